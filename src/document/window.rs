//! One page of a long text.

#[derive(Debug, PartialEq, Eq)]
pub struct Window<'a> {
    pub text: &'a str,
    /// `None` on the last page.
    pub next_start_index: Option<usize>,
}

impl<'a> Window<'a> {
    pub fn of(whole: &'a str, start_index: usize, max_length: usize) -> Self {
        let (_, rest) = split_at_char(whole, start_index);
        let (text, beyond) = split_at_char(rest, max_length);
        Self { text, next_start_index: (!beyond.is_empty()).then(|| start_index + max_length) }
    }
}

fn split_at_char(text: &str, index: usize) -> (&str, &str) {
    let mut rest = text.chars();
    if let Some(last) = index.checked_sub(1) {
        rest.nth(last);
    }
    text.split_at(text.len() - rest.as_str().len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded::Rng;

    #[test]
    fn pages_are_full_and_join_to_exactly_the_whole() {
        let mut rng = Rng::new(7);
        for _ in 0..2_000 {
            let whole = rng.splice(&["a", "\n", "é", "語", "😀", "\r\n"], 40);
            let (mut joined, mut next) = (String::new(), Some(0));
            while let Some(start_index) = next {
                let max_length = 1 + rng.below(12);
                let window = Window::of(&whole, start_index, max_length);
                next = window.next_start_index;
                let length = window.text.chars().count();
                assert!(length == max_length || (length < max_length && next.is_none()));
                joined.push_str(window.text);
            }
            assert_eq!(joined, whole);
        }
    }

    #[test]
    fn the_largest_numbers_do_not_overflow() {
        let window = |start_index| Window::of("abc", start_index, usize::MAX);
        assert_eq!(window(1), Window { text: "bc", next_start_index: None });
        assert_eq!(window(usize::MAX), Window { text: "", next_start_index: None });
    }
}
