//! Notices, controls, menus and repeats, which the model's scores alone would keep.

use super::pages::{PRODUCT, SENTENCE, assert_rule, chosen, paragraphs, shop, site_page};
use crate::read::html::select::inspect::Genre::{Article, Listing, Thread};

#[test]
fn a_notice_does_not_outweigh_a_short_page() {
    let html = format!(
        "{PRODUCT}<body><div><h1>KEEPkettle</h1><p>POOR KEEPsteel</div><div class=cookie-consent><p>SURE DROPnotice {}\
         <button>Accept</button></div>",
        SENTENCE.repeat(3)
    );
    assert_rule("discount_notices", Listing, &site_page("product", &html));
}

#[test]
fn a_listing_goes_without_its_buttons_unless_they_ask_a_question() {
    let html = shop(|n| format!("<div><button>MAYBE DROPcompare</button></div><p><button>MAYBE KEEPwhy{n}?</button>"));
    assert_rule("drop_controls", Listing, &html);
}

#[test]
fn a_button_does_not_name_its_card_again() {
    let html = shop(|n| format!("<div><button>DROPsave SURE steel kettle KEEP{n} for later</button></div>"));
    assert_rule("drop_labels_of_buttons", Listing, &html);
    assert!(
        chosen(Listing, &html.replace("<button>DROPsave", "<button disabled>Sold out:"), None).contains("Sold out")
    );
}

#[test]
fn a_card_says_its_sentence_once_and_each_card_may_say_the_same() {
    let html = shop(|n| format!("<p class=wide>SURE {SENTENCE}<p>SURE {n} litres<p class=narrow>SURE {SENTENCE}"));
    let count = |skipped_rule| chosen(Listing, &html, skipped_rule).matches("waits for nobody").count();
    assert_eq!([count(None), count(Some("drop_echoes"))], [12, 24]);
}

#[test]
fn a_listing_goes_without_an_unmarked_menu_beside_it() {
    let links = "<p><a href=/c>MAYBE DROP other kitchen things</a></p>".repeat(6);
    let html = shop(|_| String::new()).replace("<footer>", &format!("<div>{links}</div><footer>"));
    assert_rule("drop_menus_beside_listing", Listing, &html);
}

#[test]
fn an_old_layout_goes_without_its_side_column() {
    let html = format!(
        "<title>Tides</title><table><tr><td width=150><p>DROPwelcome, guest</p><input name=q>{}\
         <td><h1>Tides</h1>{}</table><div class=footer>DROP</div>",
        "<a href=/s>DROP section</a><br><br>".repeat(12),
        paragraphs(0, 1)
    );
    assert_rule("drop_side_column", Article, &html);
}

#[test]
fn comments_in_the_rows_of_a_table_go() {
    let comment = |n| format!("<tr><td><b>Reader {n}</b> 1{n}.03.2011 10:1{n}<tr><td>LIKELY DROP{n} {SENTENCE}");
    let html = format!(
        "<title>Tides</title><body><div><h1>Tides</h1><div>{}</div><table>{}</table></div>",
        paragraphs(0, 3),
        (0..5).map(comment).collect::<String>()
    );
    assert_rule("drop_comments_in_rows", Article, &site_page("article", &html));
}

#[test]
fn a_listing_goes_without_its_dialog_and_a_product_keeps_its_own() {
    let dialog = format!("<div role=dialog><p>MAYBE DROPdetails {SENTENCE}</div><footer>");
    let html = shop(|n| format!("<p>LIKELY {n} {SENTENCE}")).replace("<footer>", &dialog);
    assert_rule("drop_notices_and_footers", Listing, &html);
    assert!(chosen(Listing, &format!("{PRODUCT}{html}"), None).contains("details"));
}

#[test]
fn a_card_that_other_markup_has_given_goes_whole() {
    let cards = |class: &str, last: usize| -> String {
        let card = |n| format!("<div class={class}><h3>SURE: the ferry's timetable, part {n}</h3><p>SURE by Ann</div>");
        (1..=last).map(card).collect()
    };
    let html = format!("<body><h1>News</h1><div>{}</div><section>{}</section>", cards("wide", 4), cards("narrow", 5));
    let html = site_page("website", &html);
    let counts =
        |skipped_rule| ["timetable", "Ann"].map(|word| chosen(Listing, &html, skipped_rule).matches(word).count());
    assert_eq!([counts(None), counts(Some("drop_copied_parts"))], [[5, 5], [9, 9]]);
}

#[test]
fn a_product_goes_without_its_reviews_unless_they_are_the_point() {
    let page = |score: &str, mark: &str| {
        let review = |n| format!("<div class=review><div>{n} May 2024</div><p>{score} {mark}{n} {SENTENCE}</div>");
        let reviews: String = (1..6).map(review).collect();
        let html =
            format!("{PRODUCT}<body><h1>Kettle</h1><div>$39</div><div>{}</div><div>{reviews}</div>", paragraphs(0, 1));
        site_page("product", &html)
    };
    assert_rule("drop_reviews", Listing, &page("LIKELY", "DROP"));
    assert_eq!(chosen(Listing, &page("SURE", "KEEP"), None).matches("KEEP").count(), 5);
}

#[test]
fn a_post_goes_without_its_signature_but_not_without_its_code() {
    let post = |n| {
        format!(
            "<div class=post><p>SURE KEEP{n} {SENTENCE}<div class=signature><code>SURE KEEPsail{n}()</code></div>\
             <div class=signature>LIKELY DROP{n} Fair winds to all</div></div>"
        )
    };
    let html = format!("<body><h1>Chain noise</h1><div>{}</div>", (0..5).map(post).collect::<String>());
    assert_rule("drop_signatures", Thread, &site_page("website", &html));
}
