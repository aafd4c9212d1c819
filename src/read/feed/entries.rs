//! Reads the entries of a feed one at a time. XML that is cut or not well formed gives what it has.

use super::entry::{Entry, Field};
use crate::read::html::dom::{Attributes, Token, Tokenizer, decode_attribute};

/// The root element of each format, and the element of its entries.
const FORMATS: [(&str, &str); 5] =
    [("rss", "item"), ("RDF", "item"), ("feed", "entry"), ("urlset", "url"), ("sitemapindex", "sitemap")];
/// Elements of an entry that only hold other fields.
const GROUPS: [&str; 3] = ["channel", "media:group", "news:news"];
/// The root is looked for within this many bytes.
const LONGEST_PROLOGUE: usize = 4096;

/// Whether `text` is an RSS or Atom feed, or a sitemap.
pub fn is_feed(text: &str) -> bool {
    let start = &text[..text.floor_char_boundary(LONGEST_PROLOGUE)];
    let first = Tokenizer::new(start).find(|token| !matches!(token, Token::Text(text) if text.trim().is_empty()));
    let Some(Token::Start { name, attributes, .. }) = first else { return false };
    // Most RDF is no feed.
    entry_element(name).is_some() && (local_name(name) != "RDF" || attributes.contains("purl.org/rss"))
}

fn entry_element(root: &str) -> Option<&'static str> {
    FORMATS.iter().find(|(known, _)| *known == local_name(root)).map(|(_, entry)| *entry)
}

fn local_name(name: &str) -> &str {
    name.rsplit(':').next().unwrap_or(name)
}

pub struct Entries<'a> {
    text: &'a str,
    tokens: Tokenizer<'a>,
    /// What the feed has said about itself so far.
    pub feed: Entry,
    /// The namespace prefix of the root with its colon, which its children may have too.
    prefix: &'a str,
    entry_element: Option<&'static str>,
}

impl<'a> Entries<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut tokens = Tokenizer::new(text);
        tokens.in_foreign_content = true;
        let root = tokens.find_map(|token| if let Token::Start { name, .. } = token { Some(name) } else { None });
        let root = root.unwrap_or_default();
        let prefix = root.strip_suffix(local_name(root)).unwrap_or_default();
        Self { text, tokens, feed: Entry::default(), prefix, entry_element: entry_element(root) }
    }

    fn is_entry(&self, name: &'a str) -> bool {
        Some(self.unprefixed(name)) == self.entry_element
    }

    fn unprefixed(&self, name: &'a str) -> &'a str {
        name.strip_prefix(self.prefix).unwrap_or(name)
    }

    /// Reads the element that has just started, as a field.
    fn field(&mut self, name: &str, attributes: &str, self_closing: bool) -> Field {
        let attribute = |name| Attributes::new(attributes).get(name).map(decode_attribute);
        let kind = attribute("type");
        let is_html = match local_name(name) {
            "description" | "encoded" => true,
            _ => kind.as_ref().is_some_and(|kind| kind.ends_with("html")),
        };
        let mut text = if self_closing { String::new() } else { self.content(name, is_html, kind.as_deref()) };
        match local_name(name) {
            "link" if attribute("rel").is_some_and(|relation| relation != "alternate") => text.clear(),
            "link" if text.trim().is_empty() => text = attribute("href").unwrap_or_default().into(),
            "enclosure" => text = attribute("url").unwrap_or_default().into(),
            "guid" | "id" if !text.trim().starts_with("http") => text.clear(),
            "guid" if attribute("isPermaLink").is_some_and(|says| says == "false") => text.clear(),
            _ => {}
        }
        Field { text, is_html }
    }

    /// The text up to the end tag of `element`. HTML may be escaped, in CDATA or written as child elements.
    fn content(&mut self, element: &str, is_html: bool, kind: Option<&str>) -> String {
        let is_xhtml = kind.is_some_and(|kind| kind.contains("xhtml"));
        let mut content = String::new();
        loop {
            let before = self.tokens.offset();
            match self.tokens.next() {
                None => return content,
                Some(Token::End { name }) if name == element => return content,
                // An element that was left open must not swallow the entries after it.
                Some(Token::End { name }) if self.is_entry(name) => {
                    self.tokens.rewind(before);
                    return content;
                }
                Some(Token::Text(text)) if is_xhtml => content.push_str(text),
                Some(Token::Text(text)) => content.push_str(&decode_attribute(text)),
                Some(Token::Cdata(text)) => content.push_str(text),
                Some(_) if is_html => content.push_str(&self.text[before..self.tokens.offset()]),
                Some(_) => {}
            }
        }
    }
}

impl Iterator for Entries<'_> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        let mut open: Option<Entry> = None;
        let mut start = 0;
        loop {
            let before = self.tokens.offset();
            let Some(token) = self.tokens.next() else { break };
            match token {
                Token::Start { name, self_closing: false, .. } if self.is_entry(name) => {
                    if open.is_some() {
                        self.tokens.rewind(before);
                        break;
                    }
                    open = Some(Entry::default());
                    start = before;
                }
                Token::End { name } if open.is_some() && self.is_entry(name) => break,
                Token::Start { name, .. } if GROUPS.contains(&name) => {}
                Token::Start { name, attributes, self_closing, .. } => {
                    let field = self.field(name, attributes, self_closing);
                    let name = self.unprefixed(name);
                    open.as_mut().unwrap_or(&mut self.feed).offer(name, field);
                }
                _ => {}
            }
        }
        let mut entry = open?;
        entry.range = start..self.tokens.offset();
        Some(entry)
    }
}
