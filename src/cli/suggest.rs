//! The known word nearest to a mistyped one.

/// From this length on, the start of a word counts as one edit away from it.
const MIN_ABBREVIATION: usize = 3;
/// A word is near with this many edits, or with one for every [`LETTERS_PER_EDIT`] letters if that is more.
const MIN_ALLOWED_EDITS: usize = 2;
const LETTERS_PER_EDIT: usize = 3;

/// A clause to end an error with; empty if no word is near. `prefix` is put before the suggestion.
pub fn did_you_mean<'a>(prefix: &str, typed: &str, known: impl Iterator<Item = &'a str>) -> String {
    let typed = typed.to_lowercase();
    let edits = |word: &str| {
        let is_abbreviation = typed.len() >= MIN_ABBREVIATION && word.starts_with(&typed);
        if is_abbreviation { 1 } else { edit_distance(&typed, word) }
    };
    let near = known.filter(|word| edits(word) <= MIN_ALLOWED_EDITS.max(word.len() / LETTERS_PER_EDIT));
    let nearest = near.min_by_key(|word| edits(word));
    nearest.map(|word| format!("; did you mean `{prefix}{word}`?")).unwrap_or_default()
}

/// The Levenshtein distance, computed one row of the table at a time.
fn edit_distance(from: &str, to: &str) -> usize {
    let mut row: Vec<usize> = (0..=to.len()).collect();
    for (index, old) in from.bytes().enumerate() {
        let mut diagonal = std::mem::replace(&mut row[0], index + 1);
        for (column, new) in to.bytes().enumerate() {
            let by_replacing = diagonal + usize::from(old != new);
            let by_inserting = row[column] + 1;
            let by_deleting = row[column + 1] + 1;
            diagonal = row[column + 1];
            row[column + 1] = by_replacing.min(by_inserting).min(by_deleting);
        }
    }
    row[to.len()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn near_words_are_suggested_and_far_ones_are_not() {
        let suggest = |typed| did_you_mean("", typed, ["echo", "fetch", "manifest", "man"].into_iter());
        for (typed, word) in [("fecth", "fetch"), ("FETCH", "fetch"), ("manfest", "manifest"), ("manif", "manifest")] {
            assert_eq!(suggest(typed), format!("; did you mean `{word}`?"));
        }
        assert_eq!(suggest("download"), "");
    }
}
