//! What a listing says twice, by the way of its markup or on purpose.

use super::pages::{SENTENCE, assert_rule, chosen, shop, site_page};
use crate::read::html::select::inspect::Genre::Listing;

#[test]
fn a_button_does_not_name_its_card_again() {
    let html = shop(|n| {
        format!("<div><button>DROPsave SURE steel kettle KEEP{n} or share SURE steel kettle KEEP{n}</button></div>")
    });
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
fn a_button_that_adds_a_number_or_asks_a_question_stays() {
    let html = shop(|n| {
        format!(
            "<div><button>KEEPdate{n} SURE steel kettle KEEP{n} is back on 12 May</button></div>\
             <p><button>Is SURE steel kettle KEEP{n} KEEPsafe?</button>"
        )
    });
    let text = chosen(Listing, &html, None);
    assert_eq!(["KEEPdate", "KEEPsafe"].map(|word| text.matches(word).count()), [12, 12]);
}

#[test]
fn a_card_gives_its_title_once() {
    let html = shop(|n| format!("<p>SURE {n} litres<p class=name>SURE steel kettle KEEP{n}"));
    let count = |skipped_rule| chosen(Listing, &html, skipped_rule).matches("steel kettle").count();
    assert_eq!([count(None), count(Some("drop_echoes"))], [12, 24]);
}

#[test]
fn each_part_of_a_card_keeps_its_terms() {
    for terms in ["No checked baggage", "Free cancellation until two days before arrival", SENTENCE] {
        for classes in [["out", "back"], ["room", "room"]] {
            let part = |class| format!("<div class={class}><h4>SURE {class}</h4><p>SURE terms: {terms}</div>");
            let text = chosen(Listing, &shop(|_| classes.map(part).concat()), None);
            assert_eq!(text.matches("terms:").count(), 24, "{terms} in {classes:?}");
        }
    }
}

#[test]
fn each_plan_keeps_the_features_that_it_shares() {
    let features = format!("<ul><li>SURE daily backups that are kept for thirty days<li>SURE {SENTENCE}</ul>");
    for body in [
        format!("<h2>SURE plan NAME</h2>{features}"),
        format!("<div>SURE plan NAME</div><div>SURE $9 for NAME</div>{features}"),
        format!("<h2>SURE plan NAME</h2><div>SURE $9</div><div><h3>SURE includes</h3>{features}</div>"),
    ] {
        let plan = |name| format!("<div class={name}>{}</div>", body.replace("NAME", name));
        let html = format!("<body><h1>Pricing</h1><div>{}</div>", ["basic", "team", "firm"].map(plan).concat());
        let text = chosen(Listing, &site_page("website", &html), None);
        assert_eq!(["backups", "timetable"].map(|word| text.matches(word).count()), [3, 3], "{body}");
    }
}
