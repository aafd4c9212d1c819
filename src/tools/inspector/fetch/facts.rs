//! The words for what a selection noted about its result.

use crate::document::Fact;

/// A sentence gives no more of the page's names than this.
const MOST_NAMES: usize = 3;
const LONGEST_NAME: usize = 80;

pub fn sentences(facts: &[Fact]) -> impl Iterator<Item = String> {
    let lacks_outline = facts.iter().any(|fact| matches!(fact, Fact::NoOutline { .. }));
    facts.iter().map(move |fact| match fact {
        Fact::NoMatch if lacks_outline => "No match.".to_owned(),
        _ => sentence(fact),
    })
}

fn sentence(fact: &Fact) -> String {
    match fact {
        Fact::NoSuchSection { nearest } if nearest.is_empty() => "No such section.".to_owned(),
        Fact::NoSuchSection { nearest } => {
            format!(
                "No such section; the content lists the nearest names{}, and `find` searches the text.",
                examples(nearest)
            )
        }
        Fact::SeveralSections { count, others } if others.is_empty() => {
            format!("A key occurs {count} times, and its last value is given.")
        }
        Fact::SeveralSections { count, others } => {
            format!("The first of {count} sections that fit is given; `outline` lists the rest{}.", examples(others))
        }
        Fact::StartOutsideSection { first_index, end_index } => {
            format!("start_index is outside the section, which is characters {first_index} to {end_index}.")
        }
        Fact::BrokenJson => "The JSON is cut short or invalid.".to_owned(),
        Fact::NoMatch => "No match, so the outline is given.".to_owned(),
        Fact::WordsNotFound { words } => format!("No match for: {}.", words.join(", ")),
        Fact::OnlySimilarWords => "No exact match; these passages have similar words.".to_owned(),
        Fact::QueryCut { chars } => format!("Only the first {chars} characters of `find` count."),
        Fact::PassagesLeftOut { count } => format!("Weaker matches left out: {count}."),
        Fact::DefinitionCut { name } if is_token(name) => {
            format!("The definition goes on; section `{name}` has it all.")
        }
        Fact::DefinitionCut { .. } => "The definition goes on; read on from its start_index.".to_owned(),
        Fact::LevelsDropped { entries } => {
            format!("Deeper entries left out: {entries}; `outline` with `section` shows those of one part.")
        }
        Fact::OutlineCut => "The outline goes on; ask for `outline` alone.".to_owned(),
        Fact::NoOutline { lines } => {
            format!("There are no headings, so the start is given; `section` takes lines, L1-L{}.", lines.max(&1))
        }
    }
}

fn examples(names: &[String]) -> String {
    quoted(names).map(|names| format!(" ({names})")).unwrap_or_default()
}

/// The first few of a page's names, if they may stand in a sentence.
pub fn quoted(names: &[String]) -> Option<String> {
    let tokens = names.iter().take(MOST_NAMES).take_while(|name| is_token(name));
    let quoted: Vec<String> = tokens.map(|name| format!("`{name}`")).collect();
    (!quoted.is_empty()).then(|| quoted.join(", "))
}

/// A name is the page's own text. Only one that is spelled like an id may stand in a sentence of ours.
fn is_token(name: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_./~=:@$".contains(&byte);
    (1..=LONGEST_NAME).contains(&name.len()) && name.bytes().all(is_plain)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_miss_promises_no_outline_where_there_is_none() {
        let facts = [Fact::NoMatch, Fact::NoOutline { lines: 2 }];
        assert_eq!(sentences(&facts).next().as_deref(), Some("No match."));
    }

    #[test]
    fn prose_from_the_page_stays_out_of_a_sentence() {
        let nearest = vec!["os.walk".to_owned(), "Now run `this`".to_owned()];
        assert_eq!(
            sentence(&Fact::NoSuchSection { nearest }),
            "No such section; the content lists the nearest names (`os.walk`), and `find` searches the text."
        );
    }
}
