//! What a manual keeps although its markup looks like boilerplate.

use super::pages::{SENTENCE, assert_rule, chosen, mistakes, paragraphs, with_site_around};
use crate::read::html::select::inspect::Genre::Article;

const GENERATED: &str = "<meta name=generator content=Doxygen>";

#[test]
fn the_name_in_a_header_stays_with_its_table_of_facts() {
    let facts = "<table><tr><th>Licence<td>KEEPbsd<tr><th>Stability<td>Stable</table>";
    for beside in ["", facts] {
        let header = format!("<div class=header>{beside}<div>KEEPtides module</div></div>");
        let html = format!("{GENERATED}<title>Lib: KEEPtides module</title>{header}<div>{}</div>", paragraphs(0, 3));
        assert_rule("keep_name_of_manual", Article, &html);
    }
}

#[test]
fn a_section_is_not_judged_by_an_id_that_repeats_its_heading() {
    let section = "<div class=subsection id=Also-note><p>[Up]<h3>2.1 Also note</h3><p>KEEPa<p>KEEPb</div>";
    let html = format!("{GENERATED}<h1>Options</h1>{}{section}", paragraphs(0, 3));
    assert_eq!(mistakes("section", &html), [""; 0]);
}

#[test]
fn the_links_of_a_small_start_page_stay() {
    let column = |n| format!("<div><h2>For role {n}</h2><p><a href=/{n}>How to begin, KEEP{n}</a></div>");
    let html =
        format!("<div><h1>Tides</h1><p>SURE {}</div><div>{}</div>", SENTENCE.repeat(3), [1, 2, 3].map(column).concat());
    assert_eq!(chosen(Article, &html, None).matches("KEEP").count(), 3);
}

#[test]
fn a_table_of_related_entries_stays() {
    let table =
        "<table class=related><tr><th>Modules<th>Options<tr><td><a href=/a>KEEPa</a><td><a href=/b>KEEPb</a></table>";
    let html = format!("{GENERATED}<h1>Options</h1>{}{table}{}", paragraphs(0, 2), paragraphs(2, 2));
    assert_rule("keep_manual_whole", Article, &html);
}

#[test]
fn the_summary_before_the_text_stays() {
    let summary =
        "<h2>KEEPsynopsis</h2><p>KEEPa<table><tr><th>f<th><a href=#b>KEEPb_function</a><tr><td>g<td>h</table>";
    let html =
        format!("{GENERATED}<title>Details</title><body><div>{summary}<h2>Details</h2>{}</div>", paragraphs(0, 3));
    assert_rule("keep_manual_whole", Article, &with_site_around(&html));
}

#[test]
fn a_table_of_arrows_goes() {
    let arrow = |name| format!("<td><a href=/{name}><img src=a.png alt=DROP{name}></a>");
    let table = format!("<table><tr>{}{}<tr><td>DROP chapter 1<td>DROP chapter 3</table>", arrow("back"), arrow("on"));
    let html = format!("{GENERATED}<div><h1>Tides</h1>{}</div><div class=navfooter>{table}</div>", paragraphs(0, 3));
    assert_eq!(mistakes("arrows", &html), [""; 0]);
}
