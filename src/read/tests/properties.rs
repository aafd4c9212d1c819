//! What holds for any input.

use super::{read_bytes, read_html};
use crate::read::Mode;
use crate::testing::seeded::Rng;

#[rustfmt::skip] // One piece a line would fill screens.
const MARKUP: &[&str] = &[
    "<p>", "</p>", "<div class=menu>", "<div class=post>", "</div>", "<b>", "</b>", "<i>", "</i>", "<a href=x>", "</a>", "<ul>",
    "<ol start=0>", "<li>", "</ul>", "<table>", "<tr>", "<td colspan=3>", "<th rowspan=0>", "<caption>", "</td>", "</table>",
    "<pre>", "</pre>", "<code>", "</code>", "<h1>", "</h1>", "<blockquote>", "</blockquote>", "<br>", "<hr>", "<svg>", "</svg>",
    "<math>", "<mfrac>", "<sup>", "</sup>", "<dd>", "<span class=sr-only>", "<button>",
    "<title>", "</title>", "<script>", "</script>", "<!--", "-->", "<![CDATA[", "<template id=B:1>", "</template>",
    "<div id=S:1>", "<tr id=S:1>", "<form>", "</form>", "<select>", "<nav>", "<main>", "<img alt=é>", "<input>", "<rt>", "<", ">",
    "\"", "&", "&amp", "&#x", " ", "\n", "\0", "word", "語", "\u{200B}", "\u{E0041}",
];
#[rustfmt::skip] // As above.
const TEXT: &[&str] = &[
    "`", "```", "~~~", "|", "\\", "[", "]", "(", ")", "!", "*", "#", "-", "&lt;", "\n", "\r", " ", "a", "<br>", "<span>", "</span>",
    "<sup>", "_", "<math alttext='\\|]`'></math>",
];

/// How many times `wanted` occurs with no backslash to escape it.
fn unescaped(text: &str, wanted: char) -> usize {
    let mut escaped = false;
    text.chars()
        .filter(|&c| {
            !std::mem::replace(&mut escaped, false) && {
                escaped = c == '\\';
                c == wanted
            }
        })
        .count()
}

#[test]
fn any_markup_gives_bounded_visible_text() {
    let mut rng = Rng::new(1);
    for _ in 0..3000 {
        let html = format!("<html>{}", rng.splice(MARKUP, 60));
        let mode = if rng.below(8) == 0 { Mode::Main } else { Mode::Full };
        let text = read_html(&html, mode).text;
        assert!(text.len() <= 20 * html.len(), "{html:?}");
        assert!(!text.contains(['\0', '\u{200B}', '\u{E0041}']), "{html:?}");
    }
}

#[test]
fn the_main_content_of_any_large_page_is_part_of_the_whole() {
    let hides = ["<svg>", "<title>", "<script>", "<!--", "<![CDATA[", "<template id=B:1>", "<", "<pre>"];
    let prose =
        "<p>語 The ferry waits for the tide, and the tide waits for nobody, so the timetable changes every day.";
    let more = [prose, prose, "</div>", "<div class=card><a href=x>語</a><p>$5</div>", "<dl>", "<footer>", "<h2>"];
    let markup: Vec<_> = MARKUP.iter().copied().filter(|piece| !hides.contains(piece)).chain(more).collect();
    let mut rng = Rng::new(5);
    for _ in 0..100 {
        let html = format!("<html>{prose}{}", rng.splice(&markup, 900));
        let [main, full] = [Mode::Main, Mode::Full].map(|mode| read_html(&html, mode).text);
        assert!(!main.is_empty() && main.matches('語').count() <= full.matches('語').count(), "{html:?}");
    }
}

#[test]
fn no_word_is_lost_or_doubled() {
    let hides = ["<button>", "<svg>", "<title>", "<script>", "<!--", "<![CDATA[", "<template id=B:1>", "<"];
    let markup: Vec<_> = MARKUP.iter().copied().filter(|piece| !hides.contains(piece)).collect();
    let mut rng = Rng::new(2);
    for _ in 0..3000 {
        let html = format!("<html>{}", rng.splice(&markup, 60));
        assert_eq!(read_html(&html, Mode::Full).text.matches('語').count(), html.matches('語').count(), "{html:?}");
    }
}

#[test]
fn any_bytes_of_any_type_are_read() {
    let types =
        [None, Some("text/html"), Some("text/html;charset=utf-16"), Some("text/plain;charset=gbk"), Some(";charset=")];
    let mut rng = Rng::new(3);
    for _ in 0..1000 {
        let html = rng.splice(MARKUP, 20);
        let bytes = rng.mutate(html.as_bytes());
        let page = read_bytes(&bytes, rng.pick(&types), rng.pick(&[Mode::Main, Mode::Full, Mode::Raw]));
        assert!(page.media_type.contains('/') && page.text.len() <= 20 * bytes.len(), "{}", bytes.escape_ascii());
    }
}

#[test]
fn text_cannot_leave_its_fence_cell_or_link() {
    let mut rng = Rng::new(4);
    for _ in 0..2000 {
        let text = format!("{}a{}", rng.splice(TEXT, 8), rng.splice(TEXT, 8));
        let markdown = |html: String| read_html(&html, Mode::Full).text;

        let code = markdown(format!("<pre>{text}</pre>"));
        let fence = code.lines().next().unwrap();
        assert!(code.ends_with(fence) && code.matches(fence).count() == 2, "{code}");

        let table = markdown(format!("<table><tr><th>{text}<td>b</table>"));
        assert_eq!(table.lines().map(|row| unescaped(row, '|')).collect::<Vec<_>>(), [3, 3], "{table}");

        let table = markdown(format!("<table><tr><th>a<th>b<tr><td><pre>{text}</pre><td>b</table>"));
        assert_eq!(table.lines().count(), 3, "{table}");

        let link = markdown(format!("<a href=/x>{text}</a>"));
        assert!(link.starts_with('[') && link.ends_with("](https://example.com/x)"), "{link}");
        assert_eq!(['[', ']', '`'].map(|c| unescaped(&link, c)), [1, 1, 0], "{link}");

        let paragraph = markdown(format!("<p>{text}"));
        assert!(
            paragraph.lines().all(|line| !["```", "~~~", "# ", "- "].iter().any(|mark| line.starts_with(mark))),
            "{paragraph}"
        );
    }
}

#[test]
fn deep_and_wide_pages_do_not_blow_up() {
    let long_base = format!("<base href=/{}/>", "a".repeat(20_000));
    let deep_code = format!("{}<pre>", "<blockquote><ol start=999999999><li>".repeat(100));
    let wide_row = format!("<table><tr>{}", "<th>x".repeat(2000));
    for (start, unit) in [
        ("", "<div>x"),
        ("", "<b><p>x</b>"),
        ("", "<blockquote>x"),
        ("", "<ul><li>x"),
        ("", "<table><td>x"),
        ("<table>", "<tr><td colspan=1000 rowspan=1000>x<td>x"),
        (&wide_row, "<tr><td>x"),
        (&long_base, "<a href=a>x</a><a href=b>x</a>"),
        (&deep_code, "x\n"),
    ] {
        let html = format!("{start}{}", unit.repeat(10_000));
        let text = read_html(&html, Mode::Full).text;
        assert!(text.len() < 3 * html.len() + 1_300_000, "{unit}: {} bytes", text.len());
        assert!(text.matches('x').count() >= 10_000, "{unit}");
    }
}
