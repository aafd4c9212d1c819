//! The outline of JSON: keys, types and lengths.
//!
//! Each line begins with a pointer that exists. The elements of an array are described together, each key at the first
//! element that has it. A large object whose members are all of one type is a map, and is described in the same way.

use std::collections::HashSet;

use super::pointer::child;
use super::text::{is_valid, unescaped};
use super::walk::{Member, Type, members, root_start};
use crate::document::excerpt::{Excerpt, ExcerptKind, Fact};
use crate::document::offsets::{first_chars, shortened};
use crate::document::visible::one_line;
use crate::util::order::Order;

const DEEPEST: usize = 12;
/// How many elements of an array are searched for keys that the first lacks.
const SAMPLED_ELEMENTS: usize = 200;
/// An object with more members may be a map.
const LARGEST_RECORD: usize = 40;
/// How many keys of a map are shown from each end.
const SHOWN_MAP_KEYS: usize = 3;
/// A longer scalar is described by its length.
const LONGEST_SHOWN_VALUE: usize = 40;
/// No more lines are gathered for one depth.
const MOST_LINES: usize = 5_000;

struct Line {
    text: String,
    depth: usize,
    /// The offset of the value, by which lines are ordered.
    start: usize,
    /// The value's place among its parent's members.
    index: usize,
}

/// A value whose members are yet to be described.
struct Pending {
    start: usize,
    pointer: String,
    /// The pointer with a `*` for each index or key of a map. Values with the same pattern share a line.
    pattern: String,
}

/// The shape of `text`, which is the value at `pointer`, in `max_chars`.
pub fn shape(text: &str, pointer: &str, max_chars: usize) -> Excerpt<'static> {
    let start = root_start(text);
    let name = if pointer.is_empty() { "(root)" } else { pointer };
    let mut lines =
        vec![Line { text: format!("{name}: {}", describe(text[start..].trim_end())), depth: 0, start, index: 0 }];
    let mut room = max_chars.saturating_sub(lines[0].text.chars().count());
    let mut dropped = 0;
    let mut pending = vec![Pending { start, pointer: pointer.into(), pattern: String::new() }];
    for depth in 1..=DEEPEST + 1 {
        let mut level = Level { text, depth, seen: HashSet::new(), lines: Vec::new(), next: Vec::new(), unlisted: 0 };
        pending.iter().for_each(|parent| level.describe_members(parent));
        let cost = |line: &Line| line.text.chars().count() + 1;
        let is_last = depth > DEEPEST || level.lines.iter().map(cost).sum::<usize>() > room;
        dropped += level.unlisted;
        // A level that does not fit keeps the first members of each value, so that a wide one cannot crowd out the rest.
        level.lines.order_by_key(|line| line.index);
        for line in level.lines {
            match room.checked_sub(cost(&line)) {
                Some(left) if depth <= DEEPEST => {
                    room = left;
                    lines.push(line);
                }
                _ => dropped += 1,
            }
        }
        if is_last {
            break;
        }
        pending = level.next;
    }
    lines.order_by_key(|line| (line.start, line.depth));
    let lines: Vec<_> = lines.into_iter().map(|line| line.text).collect();
    let mut excerpt = Excerpt::new(ExcerptKind::Outline, first_chars(&lines.join("\n"), max_chars).to_owned());
    excerpt.facts.extend((!is_valid(text)).then_some(Fact::BrokenJson));
    excerpt.facts.extend((dropped > 0).then_some(Fact::LevelsDropped { entries: dropped }));
    excerpt
}

/// The lines of one depth.
struct Level<'a> {
    text: &'a str,
    depth: usize,
    /// The patterns that have a line, each with its type.
    seen: HashSet<(String, Type)>,
    lines: Vec<Line>,
    next: Vec<Pending>,
    unlisted: usize,
}

impl Level<'_> {
    fn describe_members(&mut self, parent: &Pending) {
        // Whoever asks for the outline of a map by its pointer wants its keys.
        let is_asked_for = self.depth == 1 && !parent.pointer.is_empty();
        let is_array = Type::of(&self.text[parent.start..]) == Type::Array;
        let is_list = is_array || (!is_asked_for && is_map(self.text, parent.start));
        for member in members(self.text, parent.start).take(if is_list { SAMPLED_ELEMENTS } else { usize::MAX }) {
            if self.lines.len() == MOST_LINES {
                self.unlisted += 1;
                continue;
            }
            let value = &self.text[member.value.clone()];
            let kind = Type::of(value);
            let start = member.value.start;
            let pointer = child(&parent.pointer, &member.name());
            let pattern = child(&parent.pattern, member.key.filter(|_| !is_list).unwrap_or("*"));
            if self.seen.insert((pattern.clone(), kind)) {
                let text = format!("{pointer}: {}", describe(value));
                self.lines.push(Line { text, depth: self.depth, start, index: member.index });
            }
            if kind.has_members() && (member.index == 0 || self.next.len() < MOST_LINES) {
                self.next.push(Pending { start, pointer, pattern });
            }
        }
    }
}

/// Whether the keys of the object at `start` are data, such as versions or ids, and not the names of fields.
fn is_map(text: &str, start: usize) -> bool {
    let sample = members(text, start).take(SAMPLED_ELEMENTS);
    let types: Vec<_> = sample.map(|member| Type::of(&text[member.value])).collect();
    // The fields of a wide record may all be strings, so scalars make a map only when there are very many.
    let is_large = types.len() == SAMPLED_ELEMENTS || (types.len() > LARGEST_RECORD && types[0].has_members());
    is_large && types.iter().all(|kind| *kind == types[0])
}

fn describe(value: &str) -> String {
    let size = || value.chars().count();
    let is_short = first_chars(value, LONGEST_SHOWN_VALUE).len() == value.len();
    let shown = || one_line(value.into(), LONGEST_SHOWN_VALUE);
    match Type::of(value) {
        Type::Object if is_map(value, 0) => describe_map(value),
        Type::Object => format!("object, {}, {} chars", counted(members(value, 0).count(), "key"), size()),
        Type::Array => format!("array, {}, {} chars", counted(members(value, 0).count(), "item"), size()),
        Type::String if is_short => format!("string {}", shown()),
        Type::String => format!("string, {} chars", unescaped(value).chars().count().saturating_sub(2)),
        Type::Number if is_short => format!("number {}", shown()),
        Type::Number => format!("number, {} chars", size()),
        Type::Boolean => format!("boolean {value}"),
        Type::Null => "null".into(),
        Type::Invalid => format!("not JSON, {} chars", size()),
    }
}

fn describe_map(value: &str) -> String {
    let count = members(value, 0).count();
    let key = |member: Member| shortened(&one_line(member.name(), LONGEST_SHOWN_VALUE + 1), LONGEST_SHOWN_VALUE);
    let first: Vec<_> = members(value, 0).take(SHOWN_MAP_KEYS).map(key).collect();
    let last: Vec<_> = members(value, 0).skip(count - SHOWN_MAP_KEYS).map(key).collect();
    format!("object, {count} keys ({}, …, {}), {} chars", first.join(", "), last.join(", "), value.chars().count())
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
