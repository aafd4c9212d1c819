//! What layout makes of a page.

use super::text::Text;
use crate::util::order::Order;

pub struct Block {
    /// The baseline of its first line, in points. It grows down the page.
    pub baseline: f32,
    pub body: Body,
}

pub enum Body {
    Paragraph(Paragraph),
    Heading { level: u8, text: Text, bookmark: Option<String> },
    Listing(String),
    Table(Table),
}

pub struct Paragraph {
    /// A line that must stay apart from the next ends with a line feed.
    pub text: Text,
    /// Of its type, in points.
    pub size: f32,
    pub is_bold: bool,
    pub line_count: usize,
    /// How far its bullet is indented, in points, if it is an item of a list. The bullet is not in `text`.
    pub bullet: Option<f32>,
}

#[derive(Default)]
pub struct Table {
    pub width: usize,
    /// The cells that have text, in order, each with its column.
    pub rows: Vec<Vec<(usize, Text)>>,
}

impl Table {
    /// Renumbers the columns so that none is empty, and the one that is read first comes first.
    pub fn from_rows(mut rows: Vec<Vec<(usize, Text)>>, is_right_to_left: bool) -> Self {
        let mut used: Vec<usize> = rows.iter().flatten().map(|&(column, _)| column).collect();
        used.order();
        used.dedup();
        for (column, _) in rows.iter_mut().flatten() {
            let before = used.partition_point(|other| other < column);
            *column = if is_right_to_left { used.len() - 1 - before } else { before };
        }
        for row in &mut rows {
            row.order_by_key(|&(column, _)| column);
            row.shrink_to_fit();
        }
        Self { width: used.len(), rows }
    }
}

impl Block {
    /// Frees the room that its text had to grow in.
    pub fn shrink(&mut self) {
        match &mut self.body {
            Body::Paragraph(Paragraph { text: Text { string, .. }, .. }) | Body::Listing(string) => {
                string.shrink_to_fit()
            }
            Body::Heading { .. } | Body::Table(_) => {}
        }
    }

    /// About how much memory it takes, with its text once more for when that is written.
    pub fn bytes(&self) -> usize {
        let row_bytes =
            |row: &Vec<(usize, Text)>| row.iter().map(|(_, text)| size_of::<usize>() + text.bytes()).sum::<usize>();
        size_of::<Self>()
            + match &self.body {
                Body::Paragraph(Paragraph { text, .. }) | Body::Heading { text, .. } => text.bytes(),
                Body::Listing(listing) => listing.capacity() + listing.len(),
                Body::Table(table) => {
                    table.rows.capacity() * size_of::<Vec<Text>>() + table.rows.iter().map(row_bytes).sum::<usize>()
                }
            }
    }
}
