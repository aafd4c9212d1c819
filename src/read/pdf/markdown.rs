//! Writes the blocks of the pages as Markdown, with a section for each page and each heading.

use std::ops::Range;

use super::layout::{Block, Body, Paragraph, Table, Text};
use super::pages::Page;
use crate::document::SectionKind;
use crate::document::visible::visible;
use crate::document::writer::{Container, Gap, Markdown, Writer};

/// Headings may not use up the sections that the pages need.
const MOST_HEADINGS: usize = 6000;
/// In ems. An item that is indented by this much more is inside the one before. Beyond it is another column.
const NESTING: Range<f32> = 0.5..6.0;

pub fn write(pages: Vec<Page>) -> Markdown {
    // The writer allows markup in proportion to its source, which here is the text.
    let mut writer = Writer::new(pages.iter().flat_map(|page| &page.blocks).map(Block::bytes).sum::<usize>() / 2);
    let mut headings = 0;
    for (page, number) in pages.into_iter().zip(1..) {
        let section = writer.start_section(SectionKind::Page, 1);
        writer.comment(&format!("page {number}"));
        for run in page.blocks.chunk_by(|a, b| is_item(a) && is_item(b)) {
            match &run[0].body {
                Body::Paragraph(paragraph) if paragraph.bullet.is_some() => write_list(&mut writer, run),
                Body::Paragraph(paragraph) => write_paragraph(&mut writer, &paragraph.text),
                Body::Heading { text, .. } if headings == MOST_HEADINGS => write_paragraph(&mut writer, text),
                Body::Heading { level, text, bookmark } => {
                    headings += 1;
                    write_heading(&mut writer, *level, text, bookmark.as_deref());
                }
                Body::Listing(listing) => write_listing(&mut writer, listing),
                Body::Table(table) => write_table(&mut writer, table),
            }
        }
        writer.end_section(section);
    }
    writer.finish()
}

fn is_item(block: &Block) -> bool {
    matches!(&block.body, Body::Paragraph(paragraph) if paragraph.bullet.is_some())
}

fn write_list(writer: &mut Writer, items: &[Block]) {
    // The indent of each list that is open. Each has an open item.
    let mut indents: Vec<f32> = Vec::new();
    for item in items {
        let Body::Paragraph(Paragraph { text, size, bullet: Some(indent), .. }) = &item.body else { continue };
        while indents.len() > 1 && indents.pop_if(|open| *indent < *open - size / 2.0).is_some() {
            writer.close();
            writer.close();
        }
        if indents.last().is_none_or(|open| NESTING.contains(&((indent - open) / size))) {
            writer.open(Container::List(0));
        } else {
            indents.pop();
            writer.close();
        }
        indents.push(*indent);
        writer.open(Container::Item(None));
        write_text(writer, text);
    }
    for _ in 0..2 * indents.len() {
        writer.close();
    }
}

fn write_paragraph(writer: &mut Writer, text: &Text) {
    writer.gap(Gap::Paragraph);
    write_text(writer, text);
    writer.gap(Gap::Paragraph);
}

/// The section has the title of its `bookmark`, which is what a caller has seen of it in a viewer.
fn write_heading(writer: &mut Writer, level: u8, text: &Text, bookmark: Option<&str>) {
    let section = writer.start_heading(level);
    write_text(writer, text);
    if let Some(title) = bookmark {
        writer.set_title(section, title);
    }
    writer.end_heading();
}

/// Nothing is escaped in a listing, so a second space keeps its lines from being a page's mark.
fn write_listing(writer: &mut Writer, listing: &str) {
    writer.code_block(&visible(listing.into()).replace("<!-- page ", "<!--  page "), "");
}

fn write_table(writer: &mut Writer, table: &Table) {
    writer.start_table(table.width, table.rows.len(), table.rows.iter().map(Vec::len).sum());
    for row in &table.rows {
        writer.start_row();
        for (column, text) in row {
            writer.start_cell(*column);
            write_text(writer, text);
            writer.end_cell();
        }
        writer.end_row();
    }
}

fn write_text(writer: &mut Writer, text: &Text) {
    let mut written = 0;
    for (range, target) in &text.links {
        write_lines(writer, &text.string[written..range.start]);
        let label = visible(text.string[range.clone()].into());
        // An address that is spelled out needs no second copy.
        let is_spelled_out = target.trim_start_matches("mailto:").trim_end_matches('/') == label.trim_end_matches('/');
        writer.link(&label, Some(&**target).filter(|_| !is_spelled_out));
        written = range.end;
    }
    write_lines(writer, &text.string[written..]);
}

fn write_lines(writer: &mut Writer, text: &str) {
    for (index, line) in visible(text.into()).split('\n').enumerate() {
        if index > 0 {
            writer.line_break();
        }
        writer.text(line);
    }
}
