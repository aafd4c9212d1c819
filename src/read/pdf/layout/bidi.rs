//! From the order in which glyphs stand on a line to the order in which they are read.

use super::script::is_right_to_left;

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Left,
    Right,
    Digit,
    Neutral,
}

fn class(c: char) -> Class {
    match c {
        _ if is_right_to_left(c) => Class::Right,
        _ if c.is_numeric() => Class::Digit,
        _ if c.is_alphabetic() => Class::Left,
        _ => Class::Neutral,
    }
}

/// The indexes of `visual` in the order of reading, each with whether it is read from right to left.
pub fn logical_order(visual: &[char], page_is_right_to_left: bool) -> Vec<(usize, bool)> {
    let classes: Vec<Class> = visual.iter().copied().map(class).collect();
    let count = |wanted| classes.iter().filter(|&&class| class == wanted).count();
    let is_backward = count(Class::Right) >= count(Class::Left) || page_is_right_to_left;
    let mut order: Vec<(usize, bool)> = (0..visual.len()).map(|index| (index, false)).collect();
    let reverse = |run: &mut [(usize, bool)]| {
        run.reverse();
        for (_, is_reversed) in run {
            *is_reversed = !*is_reversed;
        }
    };
    // The stretches that are read from right to left. Words and numbers inside them are turned twice.
    let stretches = if is_backward {
        vec![(0, visual.len())]
    } else {
        runs(&classes, |class| class == Class::Right, |index| classes[index] != Class::Left)
    };
    for (start, end) in stretches {
        let inner = &classes[start..end];
        let mut after_letter = false;
        let joins = |index: usize| {
            after_letter = inner[index] == Class::Left || (after_letter && inner[index] != Class::Right);
            after_letter || matches!(visual[start + index], '.' | ',' | ':' | '/' | '%') || inner[index] == Class::Digit
        };
        for (first, last) in runs(inner, |class| matches!(class, Class::Left | Class::Digit), joins) {
            reverse(&mut order[start + first..start + last]);
        }
        reverse(&mut order[start..end]);
    }
    order
}

/// The starts and ends of the longest runs that start and end with a member, and in which every index `joins`.
fn runs(
    classes: &[Class],
    is_member: impl Fn(Class) -> bool,
    mut joins: impl FnMut(usize) -> bool,
) -> Vec<(usize, usize)> {
    let mut runs: Vec<(usize, usize)> = Vec::new();
    let mut is_open = false;
    for (index, &class) in classes.iter().enumerate() {
        is_open &= joins(index);
        match runs.last_mut() {
            _ if !is_member(class) => continue,
            Some((_, end)) if is_open => *end = index + 1,
            _ => runs.push((index, index + 1)),
        }
        is_open = true;
    }
    runs
}

/// Some producers map a bracket in right-to-left text by its shape, and others by its meaning. Its neighbours in the order
/// of reading tell whether it opens or closes. Any other `text` stays as it is.
pub fn facing<'a>(text: &'a str, before: Option<&str>, after: Option<&str>) -> &'a str {
    const PAIRS: [[&str; 2]; 4] = [["(", ")"], ["[", "]"], ["{", "}"], ["«", "»"]];
    let Some(&[opener, closer]) = PAIRS.iter().find(|pair| pair.contains(&text)) else { return text };
    let touches =
        |neighbour: Option<&str>| neighbour.is_some_and(|other| !matches!(other, " " | "." | "," | "،" | ":"));
    match (touches(before) || before == Some("."), touches(after)) {
        (false, true) => opener,
        (true, false) => closer,
        _ => text,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(visual: &str) -> String {
        let visual: Vec<char> = visual.chars().collect();
        logical_order(&visual, false).into_iter().map(|(index, _)| visual[index]).collect()
    }

    #[test]
    fn words_and_numbers_keep_their_own_direction() {
        assert_eq!(read(".והד 12.5 ab c גבא"), "אבג ab c 12.5 דהו.");
        assert_eq!(read("the word דג בא means"), "the word אב גד means");
    }
}
