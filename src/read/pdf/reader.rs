//! Reads a whole file into a document, and notes what it could not read.

use super::budget::Budget;
use super::content::Shared;
use super::file::{self, File, Locked, Object};
use super::pages::{self, MOST_PAGES, Page};
use super::{bookmarks, headings, hyphens, markdown, metadata};
use crate::document::{Document, Format, Metadata, Note, PageFault};
use crate::read::input::{Options, Source};
use crate::read::links::Targets;
use crate::read::sniff::PDF;

/// A file of which no text can be read is a [`Format::Binary`], with notes that say why.
pub fn read(source: &Source, options: &Options) -> Document {
    read_within(&Budget::for_file(source.bytes.len()), source, options)
}

pub fn read_within(budget: &Budget, source: &Source, options: &Options) -> Document {
    let Contents { mut pages, metadata, notes } = match file::open(source.bytes, budget) {
        Ok(file) => contents(&file, source, options),
        Err(Locked) => Contents { notes: vec![Note::NeedsPassword], ..Contents::default() },
    };
    let mut document = if pages.iter().all(|page| page.blocks.is_empty()) {
        Document::new(Format::Binary, String::new(), PDF)
    } else {
        hyphens::restore(&mut pages);
        markdown::write(pages).into_document(PDF)
    };
    document.metadata = metadata;
    document.notes.extend(notes);
    document
}

#[derive(Default)]
struct Contents {
    pages: Vec<Page>,
    metadata: Metadata,
    notes: Vec<Note>,
}

fn contents(file: &File, source: &Source, options: &Options) -> Contents {
    let mut metadata = metadata::read(file);
    let mut references = pages::list(file);
    let mut notes = Vec::new();
    if references.len() > MOST_PAGES {
        references.truncate(MOST_PAGES);
        notes.push(Note::TooManyPages(MOST_PAGES));
    }
    if file.get(&file.catalog, "NeedsRendering") == Object::Bool(true) || file.catalog.has("Collection") {
        notes.push(Note::OnlyCover);
    }
    let is_cut = source.is_cut || file.lacks_end();
    if references.is_empty() && file.budget.take_exceeded() {
        notes.push(Note::FaultyPages { fault: PageFault::OverBudget, numbers: vec![1] });
    } else if references.is_empty() || is_cut {
        notes.push(Note::BrokenFile { is_cut });
    }

    metadata.pages = (!references.is_empty()).then_some(references.len());
    let bookmarks = bookmarks::read(file, &references);
    // A limit that was met so far is no fault of the first page.
    file.budget.take_exceeded();

    let targets = Targets::new(source.url, options.links);
    let mut shared = Shared::default();
    let mut pages: Vec<Page> = references.iter().map(|page| pages::read(file, page, &mut shared, &targets)).collect();
    let has_text = pages.iter().any(|page| !page.blocks.is_empty());
    if has_text {
        headings::mark(&mut pages, bookmarks, file.budget);
    }
    for fault in [PageFault::Scanned, PageFault::UnmappedFont, PageFault::Damaged, PageFault::OverBudget] {
        let faulty = pages.iter().zip(1..).filter(|(page, _)| page.fault == Some(fault));
        let numbers: Vec<usize> = faulty.map(|(_, number)| number).collect();
        if !numbers.is_empty() {
            notes.push(Note::FaultyPages { fault, numbers });
        }
    }
    if notes.is_empty() && !has_text {
        notes.push(Note::BlankPages);
    }
    Contents { pages, metadata, notes }
}
