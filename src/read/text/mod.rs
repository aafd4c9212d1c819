//! Text that is given as it is. Its headings become sections: Markdown's, underlined ones, and an RFC's numbers.

mod headings;
mod names;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use super::cost::most_sections;
use crate::document::{Document, Format, Section, SectionKind};
use crate::url::Url;
use headings::{Heading, Style};

pub fn read(format: Format, text: String, media_type: &str, url: &Url) -> Document {
    let sections = style(&text, media_type, url).map(|style| sections(&text, style)).unwrap_or_default();
    Document { sections, ..Document::new(format, text, media_type) }
}

/// `None` for source code and data, where a comment can look like a heading.
fn style(text: &str, media_type: &str, url: &Url) -> Option<Style> {
    if media_type.ends_with("markdown") {
        return Some(Style::Markdown);
    }
    if !matches!(media_type, "text/plain" | "text/x-rst" | "text/prs.fallenstein.rst") {
        return None;
    }
    // Code hosts send every file as plain text.
    let file = url.path().rsplit('/').next().unwrap_or_default().to_ascii_lowercase();
    match file.rsplit_once('.').map_or("", |(_, extension)| extension) {
        "md" | "markdown" | "mdx" => Some(Style::Markdown),
        "txt" | "" if text.starts_with("# ") && text.contains("\n\n## ") => Some(Style::Markdown),
        "txt" | "text" | "rst" | "" => Some(Style::Plain),
        _ => None,
    }
}

fn sections(text: &str, style: Style) -> Vec<Section> {
    let mut sections: Vec<Section> = Vec::new();
    let mut open: Vec<usize> = Vec::new();
    let mut uses_of_slug: HashMap<String, usize> = HashMap::new();
    for Heading { start, level, source, mut anchors } in headings::of(text, style).take(most_sections(text.len())) {
        let end_before = text[..start].trim_end().len();
        while let Some(index) = open.pop_if(|index| sections[*index].level >= level) {
            sections[index].range.end = end_before;
        }
        let title = names::title(source, style == Style::Markdown);
        let slug = names::slug(&title);
        let uses = uses_of_slug.entry(slug.clone()).or_default();
        anchors.push(if *uses == 0 { slug } else { format!("{slug}-{uses}") });
        *uses += 1;
        open.push(sections.len());
        sections.push(Section { kind: SectionKind::Heading, level, title, anchors, range: start..text.len() });
    }
    sections
}
