//! What a thread keeps besides the text of its posts.

use super::assert_markdown;
use super::pages::{SENTENCE, assert_rule, site_page};
use crate::read::html::select::inspect::Genre::Thread;

fn thread(header: &str, others: &str, post: impl Fn(usize) -> String) -> String {
    let posts: String = (1..=3).map(|n| format!("<div>{}</div>", post(n))).collect();
    site_page("website", &format!("<title>Why is the ferry late?</title><body>{header}<div>{posts}{others}</div>"))
}

#[test]
fn a_post_keeps_its_author_whatever_its_classes_are() {
    let text = |n| format!("<p>SURE {n} {SENTENCE}</p>");
    let thanks = "<div><a href=/users/8>DROP thanker</a></div>";
    let beside =
        |n| format!("<div><p><a href='home?uid={n}'>KEEP{n}</a><p>DROP 5 points</div><div>{}{thanks}</div>", text(n));
    let after_editor = |n| {
        let editor = "<p><a href=/users/7>DROP editor</a>";
        format!("{}<div>{editor}<p itemprop=author><a href=/users/{n}>KEEP{n}</a></div>", text(n))
    };
    let header = "<h1>Why is the ferry late?</h1>";
    let others = "<div class=top-posters><p><a href=/users/9>DROP poster</a><p>12 posts</div>";
    assert_rule("keep_authors", Thread, &thread(header, others, beside));
    assert_rule("keep_authors", Thread, &thread(header, others, after_editor));
}

#[test]
fn a_thread_keeps_its_title_in_a_box_of_buttons() {
    let header =
        "<div class=header><p><a href=/t>Why is the ferry late? KEEP</a><div><a href=/ask>DROPask</a></div></div>";
    assert_rule("keep_headline", Thread, &thread(header, "", |n| format!("<p>SURE {n} {SENTENCE}<p>reply")));
}

#[test]
fn the_sign_that_folds_a_post_is_no_part_of_it() {
    assert_markdown(&[
        ("<p><a href='javascript:void(0)'>[–]</a> ann", "ann"),
        ("<a href=#><b>[+]</b> Why?</a>", "**[+]** Why?"),
    ]);
}
