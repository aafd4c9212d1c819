//! Joins lines of prose into paragraphs.

use super::block::{Block, Body, Paragraph};
use super::fragment::WIDEST_STRETCH;
use super::line::Line;
use super::markers::{bullet_length, is_contents_entry, is_marker};
use super::script::is_unspaced;
use super::text::Text;

/// Baselines that are further apart are in two paragraphs, even in double-spaced text.
const WIDEST_LEADING: f32 = 2.6;
/// The same where no neighbouring pair of lines shows the usual distance.
const WIDEST_LONE_LEADING: f32 = 1.7;
/// How much further apart than their neighbours two lines of one paragraph may be.
const LEADING_SLACK: f32 = 0.22;
const INDENT: f32 = 0.7;
/// A line that is shorter than this has been ended, not wrapped, unless it is justified or its sentence goes on.
const NARROWEST_WRAP: f32 = 22.0;
/// The right margin is that of the longest line within this many.
const MARGIN_REACH: usize = 4;

#[derive(PartialEq)]
enum Break {
    None,
    Line,
    Paragraph,
}

pub fn build(lines: &mut [Line], is_right_to_left: bool, blocks: &mut Vec<Block>) {
    let has_gaps: Vec<bool> =
        lines.iter().map(|line| line.gaps().any(|(x0, x1)| x1 - x0 > WIDEST_STRETCH * line.size)).collect();
    let texts: Vec<Text> = lines.iter_mut().map(|line| line.take_text(is_right_to_left)).collect();
    if is_right_to_left {
        for line in &mut *lines {
            (line.x0, line.x1) = (-line.x1, -line.x0);
        }
    }
    let break_before = |index: usize| match index {
        0 => Break::Paragraph,
        _ => break_between(
            lines,
            index,
            &texts[index - 1].string,
            &texts[index].string,
            has_gaps[index - 1] && has_gaps[index],
        ),
    };
    let breaks: Vec<Break> = (0..lines.len()).map(break_before).collect();
    for ((line, mut text), before) in lines.iter().zip(texts).zip(breaks) {
        if before != Break::Paragraph
            && let Some(Block { body: Body::Paragraph(open), .. }) = blocks.last_mut()
        {
            if before == Break::Line {
                open.text.append("\n", &text);
            } else {
                open.text.join_line(&text);
            }
            open.line_count += 1;
            open.is_bold &= line.is_bold;
            continue;
        }
        let bullet = bullet_length(&text.string).map(|length| text.take_start(length)).map(|_| line.x0);
        let paragraph = Paragraph { text, size: line.size, is_bold: line.is_bold, line_count: 1, bullet };
        blocks.push(Block { baseline: line.baseline, body: Body::Paragraph(paragraph) });
    }
}

/// What parts the line at `index`, whose text is `text`, from the one above.
fn break_between(lines: &[Line], index: usize, text_above: &str, text: &str, have_gaps: bool) -> Break {
    let above = &lines[index - 1];
    let line = &lines[index];
    let size = line.size.max(above.size);
    let is_mid_sentence = is_unfinished(text_above)
        && text.starts_with(char::is_lowercase)
        && !text_above.ends_with(|c: char| c.is_ascii_digit());
    let changes_size = (line.size - above.size).abs() > if is_mid_sentence { 0.25 } else { 0.08 } * size;
    let is_beside = line.x0 > above.x1 || line.x1 < above.x0;
    if changes_size || is_beside || is_set_apart(lines, index, is_mid_sentence) || bullet_length(text).is_some() {
        return Break::Paragraph;
    }
    let near = lines[index.saturating_sub(MARGIN_REACH)..].iter().take(2 * MARGIN_REACH);
    let margin = near.clone().map(|line| line.x1).fold(f32::MIN, f32::max);
    let first_word = text.split(' ').next().unwrap_or_default();
    let word_length = if first_word.starts_with(is_unspaced) { 2 } else { first_word.chars().count() + 1 };
    let word_width = (line.x1 - line.x0) * word_length as f32 / text.chars().count().max(1) as f32;
    let is_centred =
        ((line.x0 + line.x1) - (above.x0 + above.x1)).abs() < 0.3 * size && (line.x0 - above.x0).abs() > 0.3 * size;
    let room = if is_centred { above.x0 - line.x0 + line.x1 - above.x1 } else { margin - above.x1 };
    let width_above = above.x1 - above.x0;
    let is_justified =
        (above.x1 - margin).abs() < 0.1 * size && near.filter(|line| margin - line.x1 < 0.1 * size).count() > 2;
    let was_ended = if is_mid_sentence {
        room > 1.2 * word_width + size.max(0.3 * width_above)
    } else {
        room > 1.2 * word_width + size || (width_above < NARROWEST_WRAP * size && !is_justified)
    };
    let is_indented = line.x0 - above.x0 > INDENT * size && !is_centred;
    let is_outdented = above.x0 - line.x0 > INDENT * size && !is_centred;
    // The first line of a paragraph stands out from the lines on both sides of it.
    let returns = lines.get(index + 1).is_some_and(|below| (below.x0 - above.x0).abs() < 0.2 * size);
    let follows_hanging = index >= 2 && above.x0 - lines[index - 2].x0 > -0.2 * size;
    match () {
        () if is_contents_entry(text_above) || text_above.ends_with(['{', '}']) => Break::Line,
        () if (is_mid_sentence && !was_ended && !have_gaps) || ends_in_word(text_above) => Break::None,
        () if line.is_bold != above.is_bold && (was_ended || line.is_bold) => Break::Paragraph,
        () if is_unfinished(text_above) && (was_ended || have_gaps) => Break::Line,
        () if is_unfinished(text_above) && !(is_outdented && is_marker(first_word)) => Break::None,
        () if was_ended || is_marker(first_word) => Break::Paragraph,
        () if is_indented && returns && margin - line.x1 < 2.0 * size => Break::Paragraph,
        () if is_outdented && follows_hanging && returns => Break::Paragraph,
        () => Break::None,
    }
}

/// Whether there is more room above the line at `index` than between its neighbours.
fn is_set_apart(lines: &[Line], index: usize, is_mid_sentence: bool) -> bool {
    let leading = |index: usize| Some(lines.get(index)?.baseline - lines.get(index.checked_sub(1)?)?.baseline);
    let size = lines[index].size;
    let own = leading(index).unwrap_or(0.0);
    let usual = [leading(index - 1), leading(index + 1)]
        .into_iter()
        .flatten()
        .filter(|&other| other > 0.9 * size)
        .reduce(f32::min);
    let slack = if is_mid_sentence { 3.0 * LEADING_SLACK } else { LEADING_SLACK };
    let is_long = lines[index - 1].x1 - lines[index - 1].x0 > NARROWEST_WRAP * size;
    let is_regular = usual.is_some_and(|usual| (own - usual).abs() < LEADING_SLACK * size);
    let widest = if is_mid_sentence || (is_regular && is_long) { WIDEST_LEADING } else { WIDEST_LONE_LEADING };
    own > widest * size || usual.is_some_and(|usual| own > usual + slack * size)
}

fn ends_in_word(text: &str) -> bool {
    text.strip_suffix(['-', '–']).is_some_and(|before| before.ends_with(char::is_alphanumeric))
}

/// Whether `text` stops before the end of a sentence.
pub fn is_unfinished(text: &str) -> bool {
    !text.trim_end_matches(['"', '”', '’', ')', '»']).ends_with(['.', '!', '?', ':', '。', '！', '？', '：', '．', '؟'])
}
