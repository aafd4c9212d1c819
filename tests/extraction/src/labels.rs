//! Finds which words of a page make up its reference text.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;

/// Fewer words in a row may be the same by chance.
const SHORTEST_RUN: usize = 3;
/// A run that the reference repeats more often is tried at only this many places.
const MOST_PLACES: usize = 50;
/// How many words from the text before it a block that is too short for a run may be.
const FARTHEST_SHORT_BLOCK: usize = 200;

/// Equal words have equal numbers.
type Word = usize;

pub struct Label {
    pub words: usize,
    /// How many of them are in the reference, each of whose words counts once.
    pub matched: usize,
}

/// Each Chinese, Japanese or Korean character is a word.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let stands_alone = |c| matches!(c, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}');
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| !c.is_alphanumeric());
        let first = rest.chars().next()?;
        let end = rest.find(|c: char| !c.is_alphanumeric() || stands_alone(c)).unwrap_or(rest.len());
        let word;
        (word, rest) = rest.split_at(end.max(first.len_utf8()));
        Some(word)
    })
}

/// All the texts are in lower case.
pub fn label<'t>(blocks: &'t [String], reference: &'t str) -> Vec<Label> {
    let mut numbers = HashMap::new();
    let mut number = |word| {
        let next = numbers.len();
        *numbers.entry(word).or_insert(next)
    };
    let mut page = Vec::new();
    let mut spans = Vec::new();
    for block in blocks {
        let start = page.len();
        page.extend(words(block).map(&mut number));
        spans.push(start..page.len());
    }
    let reference: Vec<_> = words(reference).map(number).collect();
    let mut pairs = Pairs {
        is_matched: vec![false; page.len()],
        sources: vec![None; reference.len()],
        page: &page,
        reference: &reference,
    };
    pairs.match_runs();
    pairs.match_short_blocks(&spans);
    pairs.match_reworded_blocks(&spans, numbers.len());
    spans.iter().map(|span| Label { words: span.len(), matched: pairs.matched(span) }).collect()
}

/// The same words at `here` in the page and at `there` in the reference.
#[derive(Clone, Copy)]
struct Run {
    length: usize,
    here: usize,
    there: usize,
}

struct Pairs<'w> {
    page: &'w [Word],
    reference: &'w [Word],
    /// For each word of the page.
    is_matched: Vec<bool>,
    /// For each word of the reference, its place in the page.
    sources: Vec<Option<usize>>,
}

impl Pairs<'_> {
    fn matched(&self, span: &Range<usize>) -> usize {
        self.is_matched[span.clone()].iter().filter(|&&is_matched| is_matched).count()
    }

    fn is_free(&self, run: Run, step: usize) -> bool {
        !self.is_matched[run.here + step] && self.sources[run.there + step].is_none()
    }

    fn pair(&mut self, run: Run) {
        for step in 0..run.length {
            if self.is_free(run, step) {
                self.is_matched[run.here + step] = true;
                self.sources[run.there + step] = Some(run.here + step);
            }
        }
    }

    /// The longest runs go first.
    fn match_runs(&mut self) {
        let mut places = HashMap::<_, Vec<_>>::new();
        for (there, start) in self.reference.windows(SHORTEST_RUN).enumerate() {
            places.entry(start).or_default().push(there);
        }
        let mut runs = Vec::new();
        for (here, start) in self.page.windows(SHORTEST_RUN).enumerate() {
            for &there in places.get(start).into_iter().flatten().take(MOST_PLACES) {
                if here == 0 || there == 0 || self.page[here - 1] != self.reference[there - 1] {
                    let both = self.page[here..].iter().zip(&self.reference[there..]);
                    runs.push(Run { length: both.take_while(|(a, b)| a == b).count(), here, there });
                }
            }
        }
        runs.sort_by_key(|run| Reverse(run.length));
        for run in runs {
            let free = (0..run.length).filter(|&step| self.is_free(run, step)).count();
            if free >= SHORTEST_RUN && free * 2 >= run.length {
                self.pair(run);
            }
        }
    }

    /// A block too short for a run goes to the copy of it that is nearest to the words before.
    fn match_short_blocks(&mut self, spans: &[Range<usize>]) {
        let mut copies = HashMap::<_, Vec<_>>::new();
        for span in spans.iter().filter(|span| (1..SHORTEST_RUN).contains(&span.len())) {
            copies.entry(&self.page[span.clone()]).or_default().push(span.start);
        }
        let mut near = self.sources.iter().find_map(|&source| source).unwrap_or(0);
        for there in 0..self.reference.len() {
            for length in (1..SHORTEST_RUN).rev() {
                let span = there..there + length;
                if !self.sources.get(span.clone()).is_some_and(|sources| sources.iter().all(Option::is_none)) {
                    continue;
                }
                let free = copies.get(&self.reference[span]).into_iter().flatten().filter(|&&at| !self.is_matched[at]);
                if let Some(&here) = free.min_by_key(|here| here.abs_diff(near))
                    && here.abs_diff(near) < FARTHEST_SHORT_BLOCK
                {
                    self.pair(Run { length, here, there });
                }
            }
            near = self.sources[there].unwrap_or(near);
        }
    }

    /// Where the reference quotes a quarter of a block, single words count too.
    fn match_reworded_blocks(&mut self, spans: &[Range<usize>], vocabulary: usize) {
        let mut unused = vec![0; vocabulary];
        for (&word, source) in self.reference.iter().zip(&self.sources) {
            unused[word] += usize::from(source.is_none());
        }
        for span in spans {
            if self.matched(span) * 4 < span.len() {
                continue;
            }
            for at in span.clone() {
                if !self.is_matched[at] && unused[self.page[at]] > 0 {
                    self.is_matched[at] = true;
                    unused[self.page[at]] -= 1;
                }
            }
        }
    }
}
