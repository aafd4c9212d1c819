//! Opens a file: by its cross-references if they are right, else by scanning it.

use super::lexer::find;
use super::object::Object;
use super::scan::scan;
use super::security::{Locked, Security};
use super::store::File;
use super::xref::{Location, Xref};
use crate::read::pdf::budget::Budget;

/// How far into the file its header may be. Offsets count from there.
const HEADER_BYTES: usize = 1024;

pub fn open<'a>(bytes: &'a [u8], budget: &'a Budget) -> Result<File<'a>, Locked> {
    let start = find(&bytes[..bytes.len().min(HEADER_BYTES)], b"%PDF-").unwrap_or(0);
    let bytes = &bytes[start..];
    if let Some(xref) = Xref::read(bytes, budget) {
        let mut file = File::new(bytes, xref, budget);
        unlock(&mut file)?;
        file.catalog = file.get(file.trailer(), "Root");
        if !file.get(&file.catalog, "Pages").entries().is_empty() {
            return Ok(file);
        }
    }
    rebuild(bytes, budget)
}

fn rebuild<'a>(bytes: &'a [u8], budget: &'a Budget) -> Result<File<'a>, Locked> {
    let mut found = scan(bytes, budget);
    if found.xref.trailer.is_null() && !found.encrypt.is_null() {
        if Security::needs_file_id(&found.encrypt) {
            // The identifier was in the trailer, so no object can be decrypted.
            return Ok(File::new(bytes, Xref::default(), budget));
        }
        found.xref.trailer = Object::dict(vec![(b"Encrypt"[..].into(), found.encrypt)]);
    }
    let mut file = File::new(bytes, found.xref, budget);
    unlock(&mut file)?;
    for holder in found.object_streams {
        file.trim_caches();
        let Some(stream) = file.object_stream(holder) else { continue };
        budget.work.record(16 * stream.numbers().count());
        for number in stream.numbers() {
            if number != holder && file.offset_of(number) <= file.offset_of(holder) {
                file.xref.set(number, Location::Packed(holder));
            }
        }
    }
    file.clear_caches();
    file.catalog = file.get(file.trailer(), "Root");
    if !file.catalog.has("Pages") {
        file.catalog = last_catalog(&file).unwrap_or_default();
    }
    Ok(file)
}

fn last_catalog(file: &File) -> Option<Object> {
    file.numbers_in_order().into_iter().rev().find_map(|number| {
        file.trim_caches();
        Some(file.object(number)).filter(|object| object.raw("Type").name() == b"Catalog")
    })
}

fn unlock(file: &mut File) -> Result<(), Locked> {
    let encrypt = file.get(file.trailer(), "Encrypt");
    if !encrypt.is_null() {
        let id = file.get(file.trailer(), "ID").items().first().map(|id| file.resolve(id)).unwrap_or_default();
        file.security = Some(Security::new(&encrypt, id.string(), |dict, key| file.get(dict, key))?);
    }
    // What was read so far was not decrypted.
    file.clear_caches();
    Ok(())
}
