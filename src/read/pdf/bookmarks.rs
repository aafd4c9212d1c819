//! The document's outline (clause 12.3.3), and the places that its entries lead to.

use std::collections::{HashMap, HashSet};

use super::file::{File, Object, text_string};
use super::font::plain_text;
use crate::document::visible::one_line;

const MOST_BOOKMARKS: usize = 16 * 1024;
const LONGEST_TITLE: usize = 300;
const LONGEST_NAME: usize = 256;
const MOST_NAME_NODES: usize = 64 * 1024;

pub struct Bookmark {
    pub title: String,
    /// From 1.
    pub level: u8,
    pub place: Place,
}

#[derive(Clone, Copy)]
pub struct Place {
    /// From 0.
    pub page: usize,
    /// In points, growing down the page.
    pub top: Option<f32>,
}

enum Destination {
    Place(Place),
    Named(Vec<u8>),
}

/// The index of each page, by its object's number.
type PageIndexes = HashMap<u32, usize>;

/// The bookmarks that lead to one of `pages`, in the order of the outline.
pub fn read(file: &File, pages: &[Object]) -> Vec<Bookmark> {
    let indexes: PageIndexes =
        pages.iter().zip(0..).filter_map(|(page, index)| Some((page.reference()?, index))).collect();
    let entries = entries(file, &indexes);
    let mut named: HashMap<&[u8], Option<Place>> = HashMap::new();
    for (_, _, destination) in &entries {
        if let Destination::Named(name) = destination {
            named.insert(name, None);
        }
    }
    if !named.is_empty() {
        find_named(file, &indexes, &mut named);
    }
    let bookmark = |(title, level, destination): &(String, u8, Destination)| {
        let place = match destination {
            Destination::Place(place) => *place,
            Destination::Named(name) => named[name.as_slice()]?,
        };
        Some(Bookmark { title: title.clone(), level: *level, place })
    };
    entries.iter().filter_map(bookmark).collect()
}

/// Each entry's title, level and destination.
fn entries(file: &File, indexes: &PageIndexes) -> Vec<(String, u8, Destination)> {
    let mut entries = Vec::new();
    let mut seen = HashSet::new();
    let mut pending = vec![(file.get(&file.catalog, "Outlines").raw("First").reference(), 1u8)];
    while let Some((number, level)) = pending.pop().filter(|_| seen.len() < MOST_BOOKMARKS) {
        let Some(number) = number.filter(|&number| seen.insert(number)) else { continue };
        file.trim_caches();
        let entry = file.resolve(&Object::Reference(number));
        pending.push((entry.raw("Next").reference(), level));
        pending.push((entry.raw("First").reference(), level.saturating_add(1)));
        let title = text_string(file.get(&entry, "Title").string());
        file.budget.work.record(16 * title.len());
        let title = one_line(plain_text(&title).into(), LONGEST_TITLE);
        let action = file.get(&entry, "A");
        let target = if entry.has("Dest") { file.get(&entry, "Dest") } else { file.get(&action, "D") };
        let destination = match &target {
            _ if title.is_empty() || action.has("F") => None,
            Object::Name(name) | Object::String(name) if name.len() <= LONGEST_NAME => {
                Some(Destination::Named(name.to_vec()))
            }
            _ => place(file, &target, indexes).map(Destination::Place),
        };
        if let Some(destination) = destination
            && file.budget.text.spend(2 * title.len() + size_of::<Bookmark>()).is_some()
        {
            entries.push((title, level, destination));
        }
    }
    entries
}

/// Fills in the places of `named`. Files do not always keep their names in order, so all are looked at.
fn find_named(file: &File, indexes: &PageIndexes, named: &mut HashMap<&[u8], Option<Place>>) {
    let mut offer = |name: &[u8], target: &Object| {
        if let Some(slot) = (name.len() <= LONGEST_NAME).then(|| named.get_mut(name)).flatten() {
            *slot = place(file, &file.resolve(target), indexes);
        }
    };
    for (name, target) in file.get(&file.catalog, "Dests").entries() {
        offer(name, target);
    }
    let mut seen = HashSet::new();
    let mut pending = Vec::new();
    let mut node = file.get(&file.get(&file.catalog, "Names"), "Dests");
    loop {
        for [name, target] in file.get(&node, "Names").items().as_chunks().0 {
            offer(file.resolve(name).string(), target);
        }
        let kids = file.get(&node, "Kids");
        file.budget.work.record(16 * kids.items().len());
        pending.extend(
            kids.items()
                .iter()
                .filter_map(Object::reference)
                .filter(|&kid| seen.len() < MOST_NAME_NODES && seen.insert(kid)),
        );
        let Some(next) = pending.pop() else { return };
        file.trim_caches();
        node = file.resolve(&Object::Reference(next));
    }
}

/// Reads `[page /XYZ left top zoom]` and its kin, bare or under the key `D`.
fn place(file: &File, target: &Object, indexes: &PageIndexes) -> Option<Place> {
    let array = if target.has("D") { file.get(target, "D") } else { target.clone() };
    let [page, kind, numbers @ ..] = array.items() else { return None };
    let page = match page.reference() {
        Some(number) => *indexes.get(&number)?,
        None => page.index()? as usize,
    };
    let top = match kind.name() {
        b"XYZ" => numbers.get(1),
        b"FitH" | b"FitBH" => numbers.first(),
        b"FitR" => numbers.get(3),
        _ => None,
    };
    Some(Place { page, top: top.and_then(Object::number).map(|top| -top) })
}
