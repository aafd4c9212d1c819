//! Notices, controls, menus and comments, which the model's scores alone would keep.

use super::pages::{PRODUCT, SENTENCE, assert_rule, chosen, mistakes_in, paragraphs, shop, site_page};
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
            "<div class=post><p>SURE KEEP{n} {SENTENCE}<div class=signature><code>LIKELY KEEPsail{n}()</code></div>\
             <div class=signature>LIKELY DROP{n} Fair winds to all</div></div>"
        )
    };
    let html = format!("<body><h1>Chain noise</h1><div>{}</div>", (0..5).map(post).collect::<String>());
    assert_rule("drop_signatures", Thread, &site_page("website", &html));
}

#[test]
fn a_post_keeps_what_is_only_named_as_a_signature() {
    for rest in [
        "<div class=body_sig>SURE KEEPbodyN</div>",
        "<div class=signature>LIKELY int KEEPsailN(int knots)</div><p>SURE then moor at pier N",
        "<p>SURE call number N like this:<div class=method-signature>LIKELY int KEEPsailN(int knots)</div>",
        "<div class=post-signature><div class=author><a href=/u>KEEPnameN</a></div><div>LIKELY DROPN badges</div></div>",
    ] {
        let post = |n| format!("<div class=post><p>SURE {n} {SENTENCE}</p>{}</div>", rest.replace('N', n));
        let html = format!("<body><h1>Chain noise</h1><div>{}</div>", ["1", "2", "3", "4"].map(post).concat());
        let html = site_page("website", &html);
        assert_eq!(mistakes_in(&chosen(Thread, &html, None), rest, &html), [""; 0]);
    }
}

#[test]
fn a_page_of_nothing_but_reviews_keeps_them() {
    let review = |n| format!("<div class=review><div>{n} May 2024</div><p>LIKELY KEEP{n}: it boils fast.</div>");
    let reviews: String = (1..6).map(review).collect();
    let html = format!("{PRODUCT}<body><h1>Reviews of the kettle</h1><div>SURE $39</div><div>{reviews}</div>");
    assert_eq!(chosen(Listing, &site_page("product", &html), None).matches("KEEP").count(), 5);
}

#[test]
fn a_listing_goes_without_a_dialog_that_explains_nothing_and_a_product_keeps_its_own() {
    let page = |dialog: &str| {
        let dialog = format!("<div role=dialog><h2>MAYBE rent</h2>{dialog}</div><footer>");
        shop(|n| format!("<p>LIKELY {n} {SENTENCE}")).replace("<footer>", &dialog)
    };
    let has_details = |html: &str| chosen(Listing, html, None).contains("details");
    for html in [page("<p>MAYBE DROPdetails"), page(&format!("<p>MAYBE DROPdetails {SENTENCE}<p><input name=mail>"))] {
        assert_rule("drop_notices_and_footers", Listing, &html);
        assert!(has_details(&format!("{PRODUCT}{html}")));
    }
    assert!(has_details(&page(&format!("<p>MAYBE details {SENTENCE}"))));
}

#[test]
fn comments_in_the_rows_of_a_table_go_and_a_schedule_stays() {
    let page = |header: &str, mark: &str| {
        let rows = |n| format!("<tr><td>{}<tr><td>LIKELY {mark}{n} {SENTENCE}", header.replace('N', n));
        let rows = ["1", "2", "3", "4"].map(rows).concat();
        let html = format!(
            "<title>Tides</title><body><div><h1>Tides</h1><div>{}</div><table>{rows}</table></div>",
            paragraphs(0, 3)
        );
        site_page("article", &html)
    };
    assert_rule("drop_comments_in_rows", Article, &page("<b>Reader N</b> 1N.03.2011 10:1N", "DROP"));
    for header in ["Saturday 1N.03.2026, 10:30", "Version 2.N of 1N.03.2011: fixes"] {
        assert_eq!(chosen(Article, &page(header, "KEEP"), None).matches("KEEP").count(), 4, "{header}");
    }
}

#[test]
fn teasers_after_a_marked_article_go_however_short_it_is() {
    let teaser = |n| format!("<div><h4><a href=/{n}>Another story, DROP{n}</a></h4><p>LIKELY DROP{n} {SENTENCE}</div>");
    let teasers = [1, 2, 3].map(teaser).concat();
    let html = format!("<body><article><h1>Tides</h1><p>SURE KEEP {SENTENCE}{SENTENCE}</article><div>{teasers}</div>");
    assert_rule("drop_items_beside_body", Article, &site_page("article", &html));
}

#[test]
fn a_grid_under_a_short_text_stays_unless_that_is_a_news_item() {
    let page = |text: &str, mark: &str| {
        let card = |n| format!("<div><img src=a.png><a href=/{n}>{mark}{n} harbour story</a><p>Coast</div>");
        let cards: String = (0..9).map(card).collect();
        site_page("website", &format!("<body><div><h1>Harbours</h1>{text}</div><div>{cards}</div>"))
    };
    assert_rule("keep_leading_grid", Article, &page("<p>SURE All our stories.", "KEEP"));
    assert_rule("keep_leading_grid", Article, &page(&paragraphs(0, 1), "KEEP"));
    let html = page(&format!("<p>20 May 2024{}", paragraphs(0, 1)), "DROP");
    assert_eq!(mistakes_in(&chosen(Article, &html, None), "news", &html), [""; 0]);
}
