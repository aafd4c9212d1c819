//! Divides the lines of a region into listings, tables and prose.

use super::block::{Block, Body, Table};
use super::line::Line;
use super::paragraphs::{self, is_unfinished};
use super::table;

/// A listing goes on past this many blank lines.
const MOST_BLANK_LINES: f32 = 2.0;
/// The usual distance between the baselines of a listing.
const LEADING: f32 = 1.2;
const MOST_SPACES: usize = 120;

/// Adds the blocks of one region. `grids` are the ruled tables that some of `lines` stand for.
pub fn build(lines: &mut [Line], grids: &mut [Table], is_right_to_left: bool, blocks: &mut Vec<Block>) {
    let first_block = blocks.len();
    let mut prose_start = 0;
    let mut index = 0;
    while index < lines.len() {
        let baseline = lines[index].baseline;
        let Some((body, length)) = special_block(lines, index, grids, is_right_to_left) else {
            index += 1;
            continue;
        };
        paragraphs::build(&mut lines[prose_start..index], is_right_to_left, blocks);
        blocks.push(Block { baseline, body });
        index += length;
        prose_start = index;
    }
    paragraphs::build(&mut lines[prose_start..], is_right_to_left, blocks);
    join_across_columns(blocks, first_block);
}

/// The table or the listing that starts at `index`, and how many lines it has.
fn special_block(
    lines: &mut [Line],
    index: usize,
    grids: &mut [Table],
    is_right_to_left: bool,
) -> Option<(Body, usize)> {
    if let Some(grid) = lines[index].grid {
        return Some((Body::Table(std::mem::take(&mut grids[usize::from(grid)])), 1));
    }
    let length = listing_length(lines, index);
    if length > 0 {
        return Some((Body::Listing(listing(&lines[index..][..length])), length));
    }
    let length = table::length(&lines[index..]);
    (length > 0).then(|| (Body::Table(table::build(&mut lines[index..][..length], is_right_to_left)), length))
}

fn listing_length(lines: &[Line], index: usize) -> usize {
    let line = &lines[index];
    if !line.is_monospace {
        return 0;
    }
    let goes_on = |pair: &&[Line]| {
        pair[1].is_monospace && pair[1].baseline - pair[0].baseline < (MOST_BLANK_LINES + 1.5) * LEADING * pair[1].size
    };
    let length = 1 + lines[index..].windows(2).take_while(goes_on).count();
    // A long name or address may fill a line of a paragraph.
    let is_in_prose = index.checked_sub(1).map(|above| &lines[above]).is_some_and(|above| {
        line.baseline - above.baseline < 1.4 * above.size
            && above.cells.last().is_some_and(|cell| is_unfinished(&cell.text.string))
    });
    let has_links = line.cells.iter().any(|cell| !cell.text.links.is_empty());
    if length == 1 && (is_in_prose || has_links) { 0 } else { length }
}

/// Puts each cell in its column with spaces, and keeps blank lines.
fn listing(lines: &[Line]) -> String {
    let cells = || lines.iter().flat_map(|line| &line.cells);
    let length: usize = cells().map(|cell| cell.text.string.chars().count()).sum();
    let pitch = cells().map(|cell| cell.x1 - cell.x0).sum::<f32>() / length as f32;
    let left = lines.iter().map(|line| line.x0).fold(f32::MAX, f32::min);
    let leading = lines.windows(2).map(|pair| pair[1].baseline - pair[0].baseline).fold(f32::MAX, f32::min);
    let mut listing = String::new();
    for (index, line) in lines.iter().enumerate() {
        if index > 0 {
            let has_blank = line.baseline - lines[index - 1].baseline > 1.6 * leading.max(line.size);
            listing.push_str(if has_blank { "\n\n" } else { "\n" });
        }
        let mut column = 0;
        for cell in &line.cells {
            let wanted = ((cell.x0 - left) / pitch).round() as usize;
            let spaces = wanted.min(MOST_SPACES).saturating_sub(column).max(2 * usize::from(column > 0));
            listing.extend(std::iter::repeat_n(' ', spaces));
            listing.push_str(&cell.text.string);
            column += spaces + cell.text.string.chars().count();
        }
    }
    listing
}

/// Makes the block at `index` a part of the one before, if a sentence runs from that column into this one.
fn join_across_columns(blocks: &mut Vec<Block>, index: usize) {
    let Some([Block { body: Body::Paragraph(open), baseline: start }, Block { body: Body::Paragraph(next), baseline }]) =
        index.checked_sub(1).and_then(|before| blocks.get_mut(before..=index))
    else {
        return;
    };
    let goes_on = is_unfinished(&open.text.string) && next.text.string.starts_with(char::is_lowercase);
    let is_higher = *baseline < *start + open.size * open.line_count as f32;
    if goes_on && is_higher && next.bullet.is_none() && (open.size - next.size).abs() < 0.05 * open.size {
        open.text.join_line(&next.text);
        open.line_count += next.line_count;
        blocks.remove(index);
    }
}
