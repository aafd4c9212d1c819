use super::{WINDOW, document, html, json};
use crate::document::{Document, ExcerptKind, Fact, Section, SectionKind, Selection, select};

const GUIDE: &str = "<h1>Guide</h1><h2 id=größe>1.2. Getting started</h2><p>First.<h3>Options</h3><p>Few.\
    <div class=note><h3 class=title>Note</h3><p>Mind.</div><p>More.<h2>Use</h2><h3>Options</h3>\
    <dl><dt>-f<dt>--force<dd>Do it.<dt id=os.walk>os.walk(top)<dd>Walks.</dl>";

fn part(document: &Document, name: &str) -> String {
    select(document, &Selection { section: Some(name), ..WINDOW }).text.into_owned()
}

fn facts(document: &Document, name: &str) -> Vec<Fact> {
    select(document, &Selection { section: Some(name), ..WINDOW }).facts
}

#[test]
fn a_part_has_many_names_and_runs_to_the_next_of_its_rank() {
    let guide = html(GUIDE);
    for name in ["größe", "#gr%C3%B6%C3%9Fe", "GETTING STARTED", "getting-started", "## 1.2. Getting started"] {
        let part = part(&guide, name);
        assert!(part.starts_with("## 1.2. Getting started") && part.ends_with("More."), "{name}: {part}");
    }
    assert!(part(&guide, "Use > Options").ends_with("Walks."));
    assert!(part(&guide, "--force").ends_with("Do it."));
    assert!(part(&guide, "walk").starts_with("os.walk(top)"));
}

#[test]
fn the_label_of_a_box_ends_no_section() {
    assert_eq!(part(&html(GUIDE), "Options"), "### Options\n\nFew.\n\n### Note\n\nMind.\n\nMore.");
}

#[test]
fn a_name_that_fits_twice_says_so() {
    assert!(matches!(facts(&html(GUIDE), "options")[..], [Fact::SeveralSections { count: 2, .. }]));
}

#[test]
fn a_miss_lists_the_nearest_name_first() {
    assert!(part(&html(GUIDE), "os.wlak").starts_with("- os.walk\n"));
    assert!(matches!(facts(&html(GUIDE), "os.wlak")[..], [Fact::NoSuchSection { .. }]));
}

#[test]
fn lines_count_from_one() {
    let text = document("text/plain", "one\r\ntwo\r\nthree\r\nfour");
    for (name, lines) in [("L2", "two\r\n"), ("#L2-L3", "two\r\nthree\r\n"), ("L4-99", "four"), ("L5", "- L1-L4")] {
        assert_eq!(part(&text, name), lines);
    }
    assert_eq!(part(&text, "L0"), "- L1-L4");
}

#[test]
fn pages_are_named_as_in_the_url_of_a_pdf() {
    let mut pdf = document("text/plain", "aabbcc");
    let page = |range| Section { kind: SectionKind::Page, level: 1, title: String::new(), anchors: Vec::new(), range };
    pdf.sections = vec![page(0..2), page(2..4), page(4..6)];
    for (name, pages) in [("page=2", "bb"), ("page=2-9", "bbcc"), ("zoom=50&page=1", "aa"), ("page=4", "- page=1-3")] {
        assert_eq!(part(&pdf, name), pages);
    }
}

#[test]
fn a_pointer_gives_a_compact_value_or_else_windows_of_it() {
    let data = json(r#"{"a b": [ {"n": 1.50}, "second" ]}"#);
    let value = select(&data, &Selection { section: Some("#/a%20b/0"), ..WINDOW });
    assert_eq!((value.kind, &*value.text), (ExcerptKind::JsonValue, r#"{"n":1.50}"#));
    let cut = select(&data, &Selection { section: Some("/a b/1"), max_length: Some(4), ..WINDOW });
    assert_eq!((cut.kind, &*cut.text, cut.next_start_index), (ExcerptKind::Window, "\"sec", Some(27)));
}
