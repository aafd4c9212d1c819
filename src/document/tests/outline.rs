use super::{WINDOW, document, html, json};
use crate::document::{Fact, Selection, select};

const OUTLINE: Selection = Selection { outline: true, ..WINDOW };

#[test]
fn each_line_has_a_size_and_a_way_to_ask() {
    let page = html("<h1 id=top>Tide</h1><p>Höhe.<h2>Flags</h2><dl><dt>-f<dt>--force<dd><p>Do it.<p>Now.</dl>");
    let outline = select(&page, &OUTLINE).text;
    let lines: Vec<_> = outline.lines().collect();
    assert_eq!(lines[0], format!("- Tide ({} chars, section=top, start_index=0)", page.text.chars().count()));
    assert!(lines[1].starts_with("  - Flags (") && lines[1].ends_with("start_index=15)"), "{outline}");
    assert!(lines[2].starts_with("    - -f (") && lines[3].starts_with("    - --force ("), "{outline}");
}

#[test]
fn the_deepest_levels_give_way() {
    let page = html(&format!("<h2>Chapter</h2>{}", "<h3>Part</h3><p>Text.".repeat(20)).repeat(5));
    let outline = select(&page, &Selection { max_length: Some(500), ..OUTLINE });
    assert_eq!(outline.text.lines().filter(|line| line.starts_with("- Chapter")).count(), 5);
    assert_eq!((outline.facts, outline.next_start_index), (vec![Fact::LevelsDropped { entries: 100 }], None));
}

#[test]
fn one_long_level_comes_in_windows() {
    let page = html(&"<h2>Chapter</h2><p>Text.".repeat(50));
    let mut next = Some(0);
    let mut lines = 0;
    while let Some(start_index) = next {
        let outline = select(&page, &Selection { start_index, max_length: Some(300), ..OUTLINE });
        lines += outline.text.lines().count();
        next = outline.next_start_index;
    }
    assert_eq!(lines, 50);
}

#[test]
fn json_gives_its_shape_with_elements_described_together() {
    let data = json(r#"{"items":[{"id":1},{"id":2,"tag":null}],"ok":true}"#);
    let expected = [
        "(root): object, 2 keys, 50 chars",
        "/items: array, 2 items, 30 chars",
        "/items/0: object, 1 key, 8 chars",
        "/items/0/id: number 1",
        "/items/1/tag: null",
        "/ok: boolean true",
    ];
    assert_eq!(select(&data, &OUTLINE).text, expected.join("\n"));
}

#[test]
fn a_map_lists_its_keys_only_when_it_is_asked_for() {
    let versions: Vec<_> = (0..50).map(|number| format!(r#""v{number}":{{}}"#)).collect();
    let data = json(&format!(r#"{{"versions":{{{}}}}}"#, versions.join(",")));
    assert_eq!(select(&data, &OUTLINE).text.lines().count(), 3);
    assert_eq!(select(&data, &Selection { section: Some("/versions"), ..OUTLINE }).text.lines().count(), 51);
}

#[test]
fn a_text_without_headings_gives_its_start() {
    let text = document("text/csv", "a,b\n1,2\n");
    let outline = select(&text, &OUTLINE);
    assert_eq!((&*outline.text, outline.facts), ("a,b\n1,2\n", vec![Fact::NoOutline { lines: 2 }]));
}
