//! The sections of an HTML page, and the forms of its links.

use super::read_html;
use crate::document::{Document, SectionKind};
use crate::read::{Links, Mode, Options, Source, read};
use crate::url::Url;

/// The kind, the title and the text of the first section that has `anchor`.
fn part<'a>(document: &'a Document, anchor: &str) -> Option<(SectionKind, &'a str, &'a str)> {
    let section = document.sections.iter().find(|section| section.anchors.iter().any(|name| name == anchor))?;
    Some((section.kind, &section.title, &document.text[section.range.clone()]))
}

#[test]
fn a_heading_has_every_anchor_that_leads_to_it() {
    for html in [
        "<h2 id=x>T</h2><p>b",
        "<section id=x><span id=y></span><h2>T<a class=headerlink href=#x>¶</a></h2><p>b</section>",
        "<section id=y><span id=x></span><h2>T</h2><p>b</section>",
        "<p><a name=x></a></p><h2>T</h2><p>b",
        "<h2><a name=x>T</a></h2><p>b",
        "<h2><span class=mw-headline id=x>T</span></h2><p>b",
        "<h2>T <a href='#%78'>#</a></h2><p>b",
        "<div><h2>T</h2><a id=user-content-x href=#x><svg></svg></a></div><p>b",
        "<div id=x><h2>T</h2></div><p>b",
    ] {
        for mode in [Mode::Main, Mode::Full] {
            let document = read_html(&format!("<h1>A</h1>{html}<h2>U</h2><p>c"), mode);
            assert_eq!(part(&document, "x"), Some((SectionKind::Heading, "T", "## T\n\nb")), "{html}");
        }
    }
}

#[test]
fn a_definition_runs_to_the_next_term() {
    for (html, title, text) in [
        ("<dl><dt id=x>os.<b>walk</b>(<em>top</em>)<dd><p>a<dt>b<dd>c</dl>", "os.walk(top)", "os.**walk**(*top*)\n\na"),
        ("<dl><dt id=x>a<dt>b<dd>c</dl><p>d", "a", "a\n\nb\n: c"),
        ("<dl><dt><a id=x></a>a<dd><dl><dt>b<dd>c</dl><p>d</dd><dt>e</dl>", "a", "a\n\nb\n: c\n\nd"),
        ("<p id=x><b>-f</b>, <b>--force</b><p>a<p><b>-i</b><p>b", "-f, --force", "**-f**, **--force**\n\na"),
        ("<span id=x></span><span id=structfield.a>a: u8</span><div>b</div><h2>c</h2>", "a: u8", "a: u8\n\nb"),
        (
            "<section id=x><a>Source</a><h4 class=code-header>fn a()</h4></section><h5>b</h5><h4>c</h4>",
            "fn a()",
            "#### fn a()\n\n##### b",
        ),
    ] {
        assert_eq!(part(&read_html(html, Mode::Full), "x"), Some((SectionKind::Definition, title, text)), "{html}");
    }
}

#[test]
fn levels_follow_the_nesting_and_a_table_of_contents_defines_nothing() {
    let html = "<dl><dt><span><a href=#a>A</a></span></dl><h2>A</h2><dl><dt>b<dt>c<dd><dl><dt>d<dd>e</dl><dt>f</dl>";
    let document = read_html(html, Mode::Full);
    let outline: Vec<_> = document.sections.iter().map(|section| (&*section.title, section.level)).collect();
    assert_eq!(outline, [("A", 2), ("b", 3), ("c", 3), ("d", 4), ("f", 3)]);
}

#[test]
fn any_other_id_names_its_element_or_the_text_after_it() {
    for (html, text) in [
        ("<p>a<div id=x><h2>b</h2><h2>c</h2><p>d</div><p>e", "## b\n\n## c\n\nd"),
        ("<ol><li>a<li id=x><i>b</i><li>c</ol>", "2. *b*"),
        ("<p>a<p><a name=x></a>b<p>c<h3>d</h3>", "b\n\nc"),
        ("<table><tr><th>a<th>b<tr id=x><td>c<td>d<tr><td>e<td>f</table>", "| c | d |"),
        ("<p>a<pre id=x>b</pre><p>c", "```\nb\n```"),
    ] {
        assert_eq!(part(&read_html(html, Mode::Full), "x"), Some((SectionKind::Anchor, "", text)), "{html}");
    }
}

#[test]
fn an_anchor_outside_the_main_content_is_only_in_the_whole_page() {
    let prose =
        "<p>The ferry waits for the tide, and the tide waits for nobody, so the timetable changes daily.".repeat(9);
    let html = format!("<a name=x></a><nav id=y><a href=/>Home</a></nav><main><h1>T</h1>{prose}</main>");
    for anchor in ["x", "y"] {
        assert_eq!(part(&read_html(&html, Mode::Main), anchor), None);
        assert_eq!(part(&read_html(&html, Mode::Full), anchor).unwrap().2, "[Home](https://example.com/)");
    }
}

#[test]
fn links_take_the_form_that_was_asked_for() {
    let url = Url::parse("https://example.com/dir/page").unwrap();
    let html = "<a href=a>a</a> <a href=//example.com.test/b>b</a> <a href=/.//c>c</a> <img src=/d alt=d>";
    for (links, text) in [
        (Links::FromRoot, "[a](/dir/a) [b](https://example.com.test/b) [c](https://example.com//c) ![d](/d)"),
        (Links::None, "a b c d"),
    ] {
        let options = Options { links, mode: Mode::Full, ..Options::default() };
        assert_eq!(read(&Source::new(html.as_bytes(), Some("text/html"), &url), &options).text, text);
    }
}

#[test]
fn a_signature_that_is_written_as_code_keeps_its_anchor() {
    let html = "<p>Before.<table class='boxed RBoxed'><tr><td><a id=g></a>(g x)</table>";
    let document = read_html(html, Mode::Main);
    let (_, _, text) = part(&document, "g").unwrap();
    assert!(text.starts_with("```\n(g x)"));
}

#[test]
fn the_id_of_a_tab_leads_to_its_panel() {
    let html = "<p>Install:<div role=tablist><button role=tab id=t>pip</button></div><div role=tabpanel>pip it</div>";
    let document = read_html(html, Mode::Main);
    let (_, _, text) = part(&document, "t").unwrap();
    assert_eq!(text.trim(), "**pip**\n\npip it");
}
