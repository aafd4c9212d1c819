//! The title and the anchors of a heading in Markdown or plain text.

use crate::document::visible::one_line;
use crate::read::html::dom::{Attributes, Token, Tokenizer, decode_attribute};

const LONGEST_TITLE: usize = 300;

/// The words of a heading, without the code marks, emphasis, tags and link targets of its `source`.
pub fn title(source: &str, is_markdown: bool) -> String {
    let mut title = String::new();
    for (index, piece) in source.split('`').enumerate() {
        let is_code = index % 2 == 1;
        if is_code || !is_markdown {
            title.push_str(piece);
            continue;
        }
        for token in Tokenizer::new(piece) {
            if let Token::Text(text) = token {
                push_words(&mut title, &decode_attribute(text));
            }
        }
    }
    one_line(title.into(), LONGEST_TITLE)
}

fn push_words(title: &mut String, text: &str) {
    for (index, piece) in text.split("](").enumerate() {
        let words = if index == 0 { piece } else { piece.split_once(')').map_or(piece, |(_, after)| after) };
        title.extend(words.chars().filter(|c| !matches!(c, '*' | '[' | ']' | '\\')));
    }
}

/// The anchor that code hosts give a heading with this title.
pub fn slug(title: &str) -> String {
    let is_kept = |c: &char| matches!(c, ' ' | '-' | '_') || c.is_alphanumeric();
    title.to_lowercase().chars().filter(is_kept).map(|c| if c == ' ' { '-' } else { c }).collect()
}

/// A heading's source without a closing `{#id}`, and that id.
pub fn split_id(source: &str) -> (&str, Option<&str>) {
    let parts = source.strip_suffix('}').and_then(|rest| rest.rsplit_once("{#"));
    parts.map_or((source, None), |(words, id)| (words, Some(id.trim())))
}

/// The names that `<a id>` and `<a name>` give in a line of Markdown.
pub fn html_anchors(line: &str) -> impl Iterator<Item = String> {
    Tokenizer::new(line).filter_map(|token| {
        let Token::Start { name: "a", attributes, .. } = token else { return None };
        let attribute = |name| Attributes::new(attributes).get(name);
        attribute("id").or_else(|| attribute("name")).map(String::from)
    })
}
