//! The known word nearest to a mistyped one.

/// A clause to end an error with; empty if no word is near. `prefix` is put before the suggestion.
pub fn did_you_mean<'a>(prefix: &str, typed: &str, known: impl Iterator<Item = &'a str>) -> String {
    let typed = typed.to_lowercase();
    let ranked =
        known.map(|word| (if typed.len() > 2 && word.starts_with(&typed) { 1 } else { distance(&typed, word) }, word));
    let nearest = ranked.filter(|&(edits, word)| edits <= (word.len() / 3).max(2)).min_by_key(|&(edits, _)| edits);
    nearest.map(|(_, word)| format!("; did you mean `{prefix}{word}`?")).unwrap_or_default()
}

/// Levenshtein's.
fn distance(from: &str, to: &str) -> usize {
    let mut row: Vec<usize> = (0..=to.len()).collect();
    for (index, a) in from.bytes().enumerate() {
        let mut diagonal = std::mem::replace(&mut row[0], index + 1);
        for (column, b) in to.bytes().enumerate() {
            let best = (diagonal + usize::from(a != b)).min(row[column] + 1).min(row[column + 1] + 1);
            diagonal = std::mem::replace(&mut row[column + 1], best);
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
