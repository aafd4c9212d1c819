//! A definition often links to itself wherever it uses its own name. To one who is reading it, those links say nothing.

use crate::url::Url;

/// The Markdown of the section `name` of the page at `url`, with only the words of each link to that section.
/// `None` if it has no such link.
pub fn unlinked(markdown: &str, url: &Url, name: &str) -> Option<String> {
    let anchor = name.trim().trim_start_matches('#');
    let endings = [url.without_fragment(), url.path_and_query()].map(|page| format!("]({page}#{anchor})"));
    let ending = endings.iter().find(|ending| markdown.contains(*ending))?;
    let mut text = String::with_capacity(markdown.len());
    for piece in markdown.split_inclusive(ending) {
        match piece.strip_suffix(ending).and_then(|rest| rest.rsplit_once('[')) {
            Some((before, words)) if !before.ends_with(['!', '\\']) && !words.contains([']', '\n']) => {
                text.extend([before, words]);
            }
            _ => text.push_str(piece),
        }
    }
    Some(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_links_to_the_section_itself_lose_their_target() {
        let url = Url::parse("https://example.org/os").unwrap();
        let kept = "[b](/os#b) [c](/path#walk) [`d[0]`](/os#walk) ![e](/os#walk)";
        let text = unlinked(&format!("[`walk()`](/os#walk) {kept}"), &url, "#walk");
        assert_eq!(text, Some(format!("`walk()` {kept}")));
        assert_eq!(unlinked("[a](https://example.org/os#walk).", &url, "walk").as_deref(), Some("a."));
    }
}
