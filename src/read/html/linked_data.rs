//! The things that a page describes in JSON-LD, read in place.

use std::borrow::Cow;

use super::dom::{Dom, Tag, decode_text};
use crate::document::visible::one_line;
use crate::json::Raw;
use crate::util::scan;

const MEDIA_TYPE: &str = "application/ld+json";
/// No more than this is read of a page's scripts.
const MOST_BYTES: usize = 1024 * 1024;
const MOST_THINGS: usize = 256;
/// How far down things are looked for: in a list, in a `@graph`, and as the `mainEntity` of a page.
const DEEPEST: usize = 4;
const LONGEST_TEXT: usize = 300;

/// The source of each JSON-LD script.
pub fn sources<'a>(dom: &Dom<'a>) -> impl Iterator<Item = &'a str> {
    let is_its_type = |kind: &str| scan::after_start(MEDIA_TYPE, kind).is_some();
    let is_linked_data = move |&id: &_| dom.attribute(id, "type").is_some_and(is_its_type);
    let scripts = dom.elements(Tag::Script).filter(is_linked_data);
    scripts.filter_map(|id| Some(dom.source(dom.children(id).next()?)))
}

/// The scripts that have one of `keys`, without the faults that are common in them.
pub fn scripts<'a>(dom: &Dom<'a>, keys: &[&str]) -> Vec<Cow<'a, str>> {
    let mut bytes_left = MOST_BYTES;
    let wanted = sources(dom).filter(|json| keys.iter().any(|key| json.contains(key)));
    let repaired = wanted.filter_map(|json| {
        bytes_left = bytes_left.checked_sub(json.len())?;
        // Comments and CDATA marks may wrap it, and line breaks may be in its strings.
        let json = without_cdata_marks(json);
        let json = json.get(json.find(['{', '['])?..=json.rfind(['}', ']'])?)?;
        let is_break = |byte: u8| byte < b' ';
        if !json.bytes().fold(false, |found, byte| found | is_break(byte)) {
            return Some(json.into());
        }
        let spaced = json.bytes().map(|byte| if is_break(byte) { b' ' } else { byte }).collect();
        String::from_utf8(spaced).ok().map(Cow::Owned)
    });
    repaired.collect()
}

fn without_cdata_marks(json: &str) -> &str {
    let before_objects = &json[..json.find('{').unwrap_or(json.len())];
    let json = &json[scan::end_of(b"CDATA[", before_objects.as_bytes(), 0).unwrap_or(0)..];
    let after_objects = &json[json.rfind('}').unwrap_or(0)..];
    scan::after_each("]]>", after_objects).last().map_or(json, |after| &json[..json.len() - after.len() - "]]>".len()])
}

/// The properties of a thing that the reader uses. One that it lacks is null.
#[derive(Default)]
pub struct Thing<'j> {
    /// All of it.
    pub json: Raw<'j>,
    pub kind: Raw<'j>,
    pub id: Raw<'j>,
    pub name: Raw<'j>,
    pub author: Raw<'j>,
    pub published: Raw<'j>,
    pub offers: Raw<'j>,
    pub variants: Raw<'j>,
}

impl Thing<'_> {
    /// Whether one of its types ends in one of these.
    pub fn is(&self, endings: &[&str]) -> bool {
        each(self.kind).filter_map(Raw::as_str).any(|kind| endings.iter().any(|ending| kind.ends_with(ending)))
    }
}

/// The things that `scripts` are about, without those that are only parts of them, such as reviews.
pub fn things<'j>(scripts: &'j [Cow<str>]) -> Vec<Thing<'j>> {
    let mut things = Vec::new();
    for json in scripts.iter().filter_map(|script| Raw::parse(script.as_bytes()).ok()) {
        collect(json, DEEPEST, &mut things);
    }
    things
}

fn collect<'j>(json: Raw<'j>, depth_left: usize, things: &mut Vec<Thing<'j>>) {
    if depth_left == 0 || things.len() >= MOST_THINGS {
        return;
    }
    if !json.is_object() {
        return json.items().for_each(|item| collect(item, depth_left - 1, things));
    }
    let mut thing = Thing { json, ..Thing::default() };
    for (name, value) in json.members() {
        match &*name {
            "@graph" | "mainEntity" => collect(value, depth_left - 1, things),
            "@type" => thing.kind = value,
            "@id" => thing.id = value,
            "name" => thing.name = value,
            "author" => thing.author = value,
            "creator" if thing.author.is_null() => thing.author = value,
            "datePublished" => thing.published = value,
            "dateCreated" | "uploadDate" | "datePosted" if thing.published.is_null() => thing.published = value,
            "offers" | "Offers" => thing.offers = value,
            "hasVariant" => thing.variants = value,
            _ => {}
        }
    }
    things.push(thing);
}

/// Any property may have one value or a list of them.
pub fn each(value: Raw<'_>) -> impl Iterator<Item = Raw<'_>> {
    let single = (!value.is_array() && !value.is_null()).then_some(value);
    single.into_iter().chain(value.items())
}

/// A string or a number, on one line. Sites write character references in these too.
pub fn text(value: Raw) -> Option<String> {
    let text = value.as_str().or_else(|| value.as_f64().map(|_| value.text().into()))?;
    Some(one_line(decode_text(&text), LONGEST_TEXT)).filter(|text| !text.is_empty())
}
