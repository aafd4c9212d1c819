//! The classes and ids that a page's own short style sheets hide.
//!
//! There is no cascade here, so a rule counts only where nothing in sight could overrule it. A long sheet is a theme,
//! whose rules scripts and other sheets undo, and is not read.

use super::style::{self, Hiding};
use crate::read::html::dom::{Dom, NodeId, Tag};

const LONGEST_SHEET: usize = 1024;
const MOST_SHEETS: usize = 8;
const MOST_RULES: usize = 16;

#[derive(Default)]
pub struct Sheets<'a> {
    count: usize,
    classes: Vec<(&'a str, Hiding)>,
    ids: Vec<(&'a str, Hiding)>,
}

impl<'a> Sheets<'a> {
    pub fn read(&mut self, dom: &Dom<'a>, element: NodeId) {
        let sheet = dom.children(element).next().map_or("", |text| dom.source(text));
        let is_conditional = || {
            sheet.contains('@')
                || dom.tag(dom.parent(element)) == Tag::Noscript
                || dom.attribute(element, "media").is_some_and(|media| !matches!(media, "all" | "screen"))
        };
        if self.count == MOST_SHEETS || sheet.len() > LONGEST_SHEET || is_conditional() {
            return;
        }
        self.count += 1;
        for (selectors, declarations) in sheet.split('}').filter_map(|rule| rule.split_once('{')) {
            let Some(hiding) = style::of_style(declarations, &|| false) else { continue };
            // A name that is in a second rule is shown in some state.
            for selector in selectors.split(',').map(str::trim).filter(|name| sheet.matches(name).count() == 1) {
                let (rules, name) = match selector.split_at_checked(1) {
                    Some((".", class)) => (&mut self.classes, class),
                    Some(("#", id)) => (&mut self.ids, id),
                    _ => continue,
                };
                let is_name = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_');
                if !name.is_empty() && name.bytes().all(is_name) && rules.len() < MOST_RULES {
                    rules.push((name, hiding));
                }
            }
        }
    }

    /// A second class, or a style of the element's own, may show it again.
    pub fn hiding(&self, dom: &Dom, id: NodeId, classes: &str) -> Option<Hiding> {
        let find = |rules: &[(&str, Hiding)], name| rules.iter().find(|rule| rule.0 == name).map(|rule| rule.1);
        let by_id = || find(&self.ids, (!self.ids.is_empty()).then(|| dom.attribute(id, "id"))??);
        find(&self.classes, classes).or_else(by_id).filter(|_| dom.attribute(id, "style").is_none())
    }
}
