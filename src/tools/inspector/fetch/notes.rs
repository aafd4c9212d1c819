//! The words for what a reader noted about a document.

use crate::document::{Note, PageFault};

/// More runs of pages than this are only counted.
const MOST_RUNS: usize = 8;

/// What decides whether a note is worth its words.
#[derive(Clone, Copy)]
pub struct Occasion {
    /// The answer is a challenge or a log-in page, which says enough.
    pub is_wall: bool,
    pub is_first_window: bool,
    /// Only there can advice name a flag.
    pub is_command_line: bool,
}

pub fn sentence(note: &Note, occasion: Occasion) -> Option<String> {
    let sentence = match note {
        Note::NeedsJavascript if occasion.is_wall => return None,
        Note::NeedsJavascript => "The page needs JavaScript to show its content, and this tool runs none.",
        Note::OmitsProse { .. } if !occasion.is_first_window => return None,
        &Note::OmitsProse { comments, reviews, teasers, other } => {
            let kinds = [(comments, "comments"), (reviews, "reviews"), (teasers, "teasers"), (other, "other prose")];
            let omitted: Vec<_> = kinds.into_iter().filter_map(|(is_set, kind)| is_set.then_some(kind)).collect();
            return Some(format!("Some text was left out ({}); `full` gives the whole page.", omitted.join(", ")));
        }
        Note::AssumedCharset(label) => {
            return Some(format!(
                "The body names no charset and is not UTF-8, so {label} was assumed; `charset` overrides it."
            ));
        }
        Note::InvalidBytes(label) => {
            let label = label.replace("utf", "UTF");
            return Some(format!(
                "The body was read as {label}, and bytes that are not are shown as U+FFFD; `charset` overrides it."
            ));
        }
        Note::LacksMarkup => "Some link targets or layout were left out to bound the size; `raw` has them.",
        Note::NeedsPassword => "The PDF needs a password, so its text cannot be read.",
        Note::BrokenFile { is_cut: true } => "The PDF is cut short, so pages may be missing.",
        Note::BrokenFile { is_cut: false } => "The PDF is damaged: no page was found in it.",
        Note::OnlyCover => "The PDF is an XFA form or a portfolio of files, of which only the cover can be read.",
        Note::BlankPages => "No page of the PDF has text.",
        Note::TooManyPages(read) => return Some(format!("Only the first {read} pages of the PDF were read.")),
        Note::FaultyPages { fault, numbers } => return Some(faulty_pages(*fault, numbers)),
    };
    Some(sentence.to_owned())
}

/// Whether `note` is about text that only the file itself can give, in another program.
pub fn needs_the_file(note: &Note) -> bool {
    matches!(note, Note::OnlyCover | Note::TooManyPages(_) | Note::FaultyPages { .. } | Note::BrokenFile { .. })
}

fn faulty_pages(fault: PageFault, numbers: &[usize]) -> String {
    let pages = page_list(numbers);
    match fault {
        PageFault::Scanned => {
            format!("There is a scan or a picture in place of text on {pages}, and this tool has no OCR.")
        }
        PageFault::UnmappedFont => {
            format!("A font on {pages} has glyphs that cannot be mapped to text; they are missing, wrong or U+FFFD.")
        }
        PageFault::Damaged => format!("The PDF is damaged on {pages}, so text there may be missing or wrong."),
        PageFault::OverBudget => format!("The PDF is too complex to read in full, so text is missing on {pages}."),
    }
}

/// Such as `page 2` or `pages 1-3, 7`.
fn page_list(numbers: &[usize]) -> String {
    let runs: Vec<&[usize]> = numbers.chunk_by(|a, b| a + 1 == *b).collect();
    let (shown, others) = runs.split_at(runs.len().min(MOST_RUNS));
    let words = |run: &&[usize]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    let list = shown.iter().map(words).collect::<Vec<_>>().join(", ");
    match others.concat().len() {
        0 if numbers.len() == 1 => format!("page {list}"),
        0 => format!("pages {list}"),
        more => format!("pages {list} and {more} more"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pages_are_listed_as_runs_and_the_list_is_bounded() {
        assert_eq!(page_list(&[2]), "page 2");
        assert_eq!(page_list(&[1, 2, 3, 7]), "pages 1-3, 7");
        assert_eq!(page_list(&[1, 3, 5, 7, 9, 11, 13, 15, 17, 18]), "pages 1, 3, 5, 7, 9, 11, 13, 15 and 2 more");
    }
}
