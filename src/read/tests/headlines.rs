//! The headline of an article, and what comes before it.

use super::pages::{assert_rule, chosen, mistakes_in, paragraphs, site_page};
use crate::read::html::select::inspect::Genre::Article;

const TITLE: &str = "<title>KEEPhigh water closes the port | DROP Coast Courier and Gazette</title>";

#[test]
fn a_headline_in_a_header_stays() {
    for headline in
        ["<h1><a href=/a>KEEPhigh water closes the port</a></h1>", "<div>KEEPhigh water closes the port</div>"]
    {
        let header = format!("<div class=header>{headline}<a href=/b>DROP news</a></div>");
        let html = format!("<body>{header}<div>{}</div>", paragraphs(0, 4));
        assert_rule("keep_headline", Article, &(TITLE.to_owned() + &site_page("article", &html)));
    }
}

#[test]
fn the_name_of_the_site_is_no_headline() {
    let banner =
        "<div class=header><h1><a href=/>DROP Coast Courier and Gazette</a></h1><a href=/b>DROP news</a></div>";
    let html = format!("<body>{banner}<div><h3>KEEPhigh water</h3>{}</div>", paragraphs(0, 4));
    let text = chosen(Article, &(TITLE.to_owned() + &site_page("article", &html)), None);
    assert_eq!(mistakes_in(&text, "banner", &html), [""; 0]);
}

#[test]
fn a_headline_brings_no_breadcrumbs() {
    let trail =
        "<ol><li><a href=/>DROP home</a><li><a href=/a>DROP news</a><li><h1>KEEPhigh water closes the port</h1></ol>";
    let html = site_page("article", &format!("<body>{trail}<div>{}</div>", paragraphs(0, 4)));
    assert_eq!(mistakes_in(&chosen(Article, &format!("{TITLE}{html}"), None), "trail", &html), [""; 0]);
}

#[test]
fn an_unmarked_menu_before_the_title_goes() {
    let menu: String = (0..12).map(|n| format!("<tr><td><a href=/{n}>DROP {n}</a>")).collect();
    let text = format!("<p>KEEPinterview<p><b>KEEPhigh water closes the port</b>{}", paragraphs(0, 4));
    assert_rule("drop_side_column", Article, &format!("{TITLE}<p>DROP Welcome<table>{menu}</table>{text}"));
}
