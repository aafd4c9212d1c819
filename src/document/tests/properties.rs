use super::{WINDOW, document};
use crate::document::{Document, ExcerptKind, Paging, Selection, select};
use crate::testing::seeded::Rng;

const HTML: &[&str] = &[
    "<h1>",
    "<h2 id=a>",
    "</h2>",
    "<h3>",
    "<dl><dt id=b>",
    "<dt>",
    "<dd>",
    "</dl>",
    "<p>",
    "<pre>",
    "</pre>",
    "<li>",
    "<table><td>",
    "<div id=c>",
    "</div>",
    "<a href=/x>",
    "\n",
    " ",
    "tide ",
    "é語😀",
    "os.walk",
    "--force",
    "(",
    "งู",
];
const JSON: &[&str] =
    &["{", "}", "[", "]", ",", ":", "\"a\":", "\"tide é\"", "\"", "\\", "\\u00e9", "1", "é", " ", "/*", "//", "\n"];
const TEXT: &[&str] =
    &["# ", "## a", "\n", "\n\n", "\r\n", "```", "---", "===", "1.1. ", "tide ", "é語😀", "](", "{#b}", "`"];
const NAMES: &[&str] =
    &["a", "b", "c", "#", "/", "/a", "/0", "L1", "-", "L3", "page=1", "tide", " > ", "%", "é語", "os.walk", " ", "("];

fn any_document(rng: &mut Rng) -> Document {
    let (content_type, pieces) =
        rng.pick(&[("text/html", HTML), ("application/json", JSON), ("text/markdown", TEXT), ("text/plain", TEXT)]);
    let most = rng.pick(&[20, 400]);
    document(content_type, &rng.splice(pieces, most))
}

#[test]
fn any_selection_keeps_its_length_and_goes_forward() {
    let mut rng = Rng::new(13);
    for _ in 0..800 {
        let document = any_document(&mut rng);
        let section = rng.splice(NAMES, 3);
        let query = rng.splice(NAMES, 3);
        let max_length = rng.pick(&[1, 2, 30, 250, usize::MAX]);
        let selection = Selection {
            section: rng.pick(&[None, Some(&*section)]),
            find: rng.pick(&[None, Some(&*query)]),
            outline: rng.below(3) == 0,
            start_index: rng.pick(&[0, 0, 0, 7, 90, usize::MAX]),
            max_length: Some(max_length),
            paging: rng.pick(&[WINDOW.paging, Paging::Blocks { default_bytes: 50 }]),
        };
        let excerpt = select(&document, &selection);
        assert!(excerpt.text.chars().count() <= max_length, "{selection:?} of {document:?}");
        assert!(
            excerpt.next_start_index.is_none_or(|next| next > selection.start_index),
            "{selection:?} of {document:?}"
        );
    }
}

#[test]
fn the_index_of_a_passage_leads_to_its_text() {
    let mut rng = Rng::new(14);
    let mut checked = 0;
    for _ in 0..300 {
        let page = document("text/html", &rng.splice(HTML, 400));
        let found = select(&page, &Selection { find: Some("tide"), ..WINDOW });
        for passage in found.text.split("] start_index=").skip(1).filter(|_| found.kind == ExcerptKind::Passages) {
            let mut lines = passage.lines();
            let start_index = lines.next().unwrap().parse().unwrap();
            assert!(select(&page, &Selection { start_index, ..WINDOW }).text.starts_with(lines.next().unwrap()));
            checked += 1;
        }
    }
    assert!(checked > 300);
}

#[test]
fn each_pointer_of_a_shape_selects_a_value() {
    fn value(rng: &mut Rng, depth: usize) -> String {
        let kind = rng.below(if depth == 0 { 1 } else { 3 });
        let members = (0..rng.below(4) * kind.min(1)).map(|_| value(rng, depth - 1));
        let members: Vec<String> = members.collect();
        let keyed = ["a/b", "~0", "é %41"].iter().zip(&members).map(|(key, value)| format!("\"{key}\": {value}"));
        match kind {
            0 => rng.pick(&["1", "null", "\"]\""]).into(),
            1 => format!("[{}]", members.join(", ")),
            _ => format!("{{{}}}", keyed.collect::<Vec<_>>().join(",")),
        }
    }
    let mut rng = Rng::new(15);
    for _ in 0..200 {
        let text = value(&mut rng, 4);
        let parsed: serde_json::Value = serde_json::from_str(&text).unwrap();
        let data = document("application/json", &text);
        for line in select(&data, &Selection { outline: true, ..WINDOW }).text.lines().skip(1) {
            let (pointer, _) = line.split_once(": ").unwrap();
            let selected = select(&data, &Selection { section: Some(pointer), ..WINDOW });
            assert_eq!(selected.text, parsed.pointer(pointer).unwrap().to_string());
        }
    }
}
