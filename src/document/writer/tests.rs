//! The writer, driven with no reader.

use super::{Container, Markdown, Writer};
use crate::document::SectionKind;

fn heading(writer: &mut Writer, level: u8, title: &str) {
    writer.start_heading(level);
    writer.text(title);
    writer.end_heading();
}

/// The title and the text of each section.
fn parts(markdown: &Markdown) -> Vec<(&str, &str)> {
    markdown.sections.iter().map(|section| (&*section.title, &markdown.text[section.range.clone()])).collect()
}

#[test]
fn a_heading_runs_to_the_next_of_its_rank() {
    let mut writer = Writer::new(0);
    heading(&mut writer, 1, "A *star*");
    heading(&mut writer, 2, "B");
    writer.link("b", Some("https://example.com/a b"));
    heading(&mut writer, 1, " ");
    heading(&mut writer, 2, "C");
    heading(&mut writer, 1, "D");
    assert_eq!(
        parts(&writer.finish()),
        [
            ("A *star*", "# A \\*star\\*\n\n## B\n\n[b](https://example.com/a%20b)\n\n## C"),
            ("B", "## B\n\n[b](https://example.com/a%20b)"),
            ("C", "## C"),
            ("D", "# D"),
        ]
    );
}

#[test]
fn a_section_of_the_readers_own_is_whole_lines_and_may_cross_headings() {
    let mut writer = Writer::new(0);
    heading(&mut writer, 1, "A");
    let page = writer.start_section(SectionKind::Page, 1);
    writer.set_title(page, "Page 2");
    writer.open(Container::Item(None));
    writer.link("a", Some("/a"));
    writer.close();
    heading(&mut writer, 1, "B");
    writer.end_section(page);
    writer.paragraph("b");
    assert_eq!(parts(&writer.finish()), [("A", "# A\n\n- [a](/a)"), ("Page 2", "- [a](/a)\n\n# B"), ("B", "# B\n\nb")]);
}

#[test]
fn appended_sections_keep_their_text() {
    let [mut first, second] = ["A", "B"].map(|title| {
        let mut writer = Writer::new(0);
        heading(&mut writer, 1, title);
        writer.finish()
    });
    first.append(second);
    assert_eq!(parts(&first), [("A", "# A"), ("B", "# B")]);
}
