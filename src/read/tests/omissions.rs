//! What is said about the prose that is left out of the main content.

use super::pages::{PRODUCT, paragraphs, site_page};
use super::read_html;
use crate::document::Note;
use crate::read::Mode;

const SENTENCE: &str = "The ferry waits for the tide, and the tide waits for nobody, so the timetable changes daily. ";

/// An article in a site, with `after` below it.
fn article(after: &str) -> String {
    let column = format!("<div><h4>Topics</h4><ul>{}</ul></div>", "<li><a href=/a>Topic</a>".repeat(5));
    let menu = column.repeat(8);
    let text: String = (0..6).map(|n| format!("<p>{n} {}</p>", SENTENCE.repeat(3))).collect();
    format!(
        "<title>Tides</title><meta property=og:type content=article><nav>{menu}</nav>\
         <main><article><h1>Tides</h1><div class=entry-content>{text}</div></article>{after}</main>"
    )
}

fn comments(words: &str) -> String {
    let comment = |n| format!("<li class=comment><div class=author>Reader {n}</div><p>Remark {n}: {words}</p>");
    format!("<section id=comments><ol>{}</ol></section>", (0..4).map(comment).collect::<String>())
}

#[test]
fn menus_are_not_worth_a_note() {
    assert_eq!(read_html(&article(""), Mode::Main).notes, []);
}

#[test]
fn comments_of_any_length_are_named_and_the_full_page_has_them() {
    for words in [SENTENCE, "thank you for this."] {
        let html = article(&comments(words));
        let main = read_html(&html, Mode::Main);
        assert!(!main.text.contains("Remark"), "{}", main.text);
        assert_eq!(main.notes, [Note::OmitsProse { comments: true, reviews: false, teasers: false, other: false }]);

        let full = read_html(&html, Mode::Full);
        assert!(full.text.contains("Remark 3"));
        assert_eq!(full.notes, []);
    }
}

#[test]
fn what_a_short_page_loses_to_a_misleading_class_is_kept_or_named() {
    for class in ["cookie-recipe", "register", "subscription-terms", "promo-code"] {
        let html = format!(
            "<nav><a href=/>Home</a></nav><main><h1>Tides</h1><p>{SENTENCE}</p>\
             <div class={class}><p>First: {SENTENCE}</p><p>Second: {SENTENCE}</p><button>Print</button></div></main>"
        );
        let main = read_html(&html, Mode::Main);
        let is_named = matches!(main.notes[..], [Note::OmitsProse { other: true, .. }]);
        assert_ne!(main.text.contains("Second"), is_named, "{class}: {}", main.text);
    }
}

#[test]
fn an_icon_link_stays_in_the_text_unless_it_shares_the_page() {
    let icons = "<div><a href=/chart.pdf aria-label='Tide chart'><svg></svg></a></div>\
                 <div class=share><a href=/send aria-label='Send to a friend'><svg></svg></a></div><p>3 ";
    let text = read_html(&article("").replace("<p>3 ", icons), Mode::Main).text;
    assert!(text.contains("[Tide chart](https://example.com/chart.pdf)"), "{text}");
    assert!(!text.contains("friend"), "{text}");
}

#[test]
fn a_products_reviews_are_kept_or_named() {
    for words in [SENTENCE, "it boils fast and looks good."] {
        let review = |n| format!("<div class=review><div>{n} May 2024</div><p>Remark {n}: {words}</p></div>");
        let reviews: String = (1..9).map(review).collect();
        let html = format!(
            "{PRODUCT}<body><div><h1>Kettle</h1><div>$39</div><div class=description>{}</div></div><div>{reviews}</div>",
            paragraphs(0, 3)
        );
        let main = read_html(&site_page("product", &html), Mode::Main);
        let is_named = matches!(main.notes[..], [Note::OmitsProse { reviews: true, .. }]);
        assert_ne!(main.text.matches("Remark").count() == 8, is_named, "{}", main.text);
    }
}

#[test]
fn short_comments_in_the_rows_of_a_table_are_named() {
    let rows = |n| format!("<tr><td><b>Reader {n}</b> 1{n}.03.2011 10:1{n}<tr><td>Remark: {}", "so true. ".repeat(n));
    let rows: String = (1..6).map(rows).collect();
    let main = read_html(&article(&format!("<table>{rows}</table>")), Mode::Main);
    assert!(!main.text.contains("Remark"), "{}", main.text);
    assert!(matches!(main.notes[..], [Note::OmitsProse { comments: true, .. }]), "{:?}", main.notes);
}
