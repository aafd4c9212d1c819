//! Pages for the tests of the main content. In them, each word that starts with `KEEP` is content and each that starts
//! with `DROP` is not.

use super::read_html;
use crate::read::Mode;
use crate::read::html::select::inspect::{Genre, chosen_texts};

pub const SENTENCE: &str =
    "The ferry waits for the tide, and the tide waits for nobody, so the timetable changes every day. ";

/// Enough navigation that a page is judged by the model, and not as a plain one.
pub fn with_site_around(html: &str) -> String {
    let column = |n| format!("<div><h4>DROP {n}</h4><ul>{}</ul></div>", "<li><a href=/a>DROP topic</a>".repeat(5));
    let columns: String = (0..8).map(column).collect();
    let html = html.replacen("<body>", &format!("<body><div class=site-nav>{columns}</div>"), 1);
    format!("{html}<footer>{columns}</footer>")
}

/// Returns what is wrong with the main content of `html`.
pub fn mistakes(name: &str, html: &str) -> Vec<String> {
    mistakes_in(&read_html(html, Mode::Main).text, name, html)
}

pub fn mistakes_in(text: &str, name: &str, html: &str) -> Vec<String> {
    let marks = |text: &'_ str, mark| -> Vec<String> {
        text.match_indices(mark)
            .map(|(at, _)| text[at..].chars().take_while(char::is_ascii_alphanumeric).collect())
            .collect()
    };
    let kept = marks(text, "KEEP");
    let lost = marks(html, "KEEP").into_iter().filter(|word| !kept.contains(word));
    lost.chain(marks(text, "DROP")).map(|word| format!("{name}: {word}")).collect()
}

/// A page that says what it is, and so is not taken for a document that stands alone.
pub fn site_page(kind: &str, html: &str) -> String {
    format!("<meta property=og:type content={kind}>{}", with_site_around(html))
}

pub const PRODUCT: &str = "<script type=application/ld+json>{\"@type\": \"Product\"}</script>";

/// A shop's page of twelve cards, each of which ends with its `rest`.
pub fn shop(rest: impl Fn(usize) -> String) -> String {
    let card = |n| {
        format!(
            "<div class=card><h3><a href=/p/{n}>SURE steel kettle KEEP{n}</a></h3><p>SURE ${n}</p>{}</div>",
            rest(n)
        )
    };
    let cards: String = (10..22).map(card).collect();
    site_page("website", &format!("<body><div><h1>SURE kettles</h1><div>{cards}</div></div>"))
}

pub fn kettles(cards: &str) -> String {
    format!("<body><h1>Kettles</h1><div>{cards}</div>")
}

/// `count` paragraphs that differ, numbered from `first`.
pub fn paragraphs(first: usize, count: usize) -> String {
    (first..first + count).map(|n| format!("<p>SURE {n} {}</p>", SENTENCE.repeat(3))).collect()
}

/// Stands in for the model, so that the test of a rule does not depend on its training.
fn score(text: &str) -> f32 {
    let words = [("SURE", 0.95), ("LIKELY", 0.6), ("MAYBE", 0.45), ("POOR", 0.2)];
    words.into_iter().find(|(word, _)| text.contains(word)).map_or(0.01, |(_, score)| score)
}

/// The text that the rules choose, where each block has the [`score`] that a word in it names.
pub fn chosen(genre: Genre, html: &str, skipped_rule: Option<&str>) -> String {
    chosen_texts(html, genre, score, skipped_rule).join("\n")
}

/// Checks that what is [`chosen`] is right, and would not be without `rule`.
#[track_caller]
pub fn assert_rule(rule: &str, genre: Genre, html: &str) {
    assert_eq!(mistakes_in(&chosen(genre, html, None), rule, html), [""; 0]);
    assert_ne!(mistakes_in(&chosen(genre, html, Some(rule)), rule, html), [""; 0], "the page does not need {rule}");
}
