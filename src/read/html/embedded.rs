//! Content that a page carries as data, for search engines or for its own scripts.

use serde_json::Value;

use super::dom::{self, Dom, Tag, decode_attribute, decode_text};
use super::layout::Layout;
use super::linked_data;
use super::markdown::render;
use crate::document::visible::visible;
use crate::document::writer::{Gap, Markdown, Writer};
use crate::read::links::Targets;
use crate::util::scan::after_each;

/// A parsed value is many times the size of its text, so no more than this is parsed.
const MOST_JSON_BYTES: usize = 2 * 1024 * 1024;
const LONGEST_DESCRIPTION: usize = 1000;
/// The properties of schema.org that hold content, or things that do, in the order to show them.
const BODIES: [&str; 5] = ["articleBody", "text", "reviewBody", "description", "recipeIngredient"];
const PARTS: [&str; 11] = [
    "@graph",
    "mainEntity",
    "offers",
    "recipeInstructions",
    "step",
    "acceptedAnswer",
    "suggestedAnswer",
    "comment",
    "itemListElement",
    "item",
    "hasPart",
];
/// Things that describe the site and not the page.
const SITE_TYPES: [&str; 6] =
    ["WebSite", "Organization", "BreadcrumbList", "ImageObject", "Person", "SiteNavigationElement"];

/// The start of the longest description in the page's JSON-LD, with its escapes. Finding it needs no parser.
pub fn description<'a>(dom: &Dom<'a>) -> &'a str {
    let values = linked_data::sources(dom).flat_map(|json| after_each("\"description\":", json).take(8));
    let longest = values
        .filter_map(|value| value.trim_start().strip_prefix('"')?.split('"').next())
        .max_by_key(|text| text.len());
    longest.map_or("", |text| &text[..text.floor_char_boundary(LONGEST_DESCRIPTION)])
}

/// What a page's JSON-LD or microdata says that it is.
#[derive(Default)]
pub struct Declared {
    pub thread: bool,
    pub product: bool,
    pub article: bool,
    pub live_blog: bool,
}

impl Declared {
    pub fn new(dom: &Dom) -> Self {
        let microdata = (dom.elements_with("itemtype"))
            .filter(|&(id, _)| matches!(dom.tag(id), Tag::Body | Tag::Div | Tag::Article | Tag::Main))
            .filter_map(|(_, kind)| kind.rsplit('/').next());
        let linked = linked_data::sources(dom)
            .flat_map(|json| after_each("\"@type\"", json))
            .filter_map(|value| value.split('"').nth(1));
        let mut declared = Self::default();
        let mut products = 0;
        for kind in linked.chain(microdata) {
            declared.thread |= matches!(kind, "DiscussionForumPosting" | "QAPage");
            declared.article |= kind.ends_with("Article") || kind == "BlogPosting";
            declared.live_blog |= kind == "LiveBlogPosting";
            products += usize::from(kind == "Product");
        }
        // A listing has many.
        Self { product: (1..=3).contains(&products), ..declared }
    }
}

/// The posts that a Discourse forum preloads, or else the page's JSON-LD. Empty if it has neither.
pub fn content(dom: &Dom, targets: &Targets, source_length: usize) -> Markdown {
    let mut content = Content { writer: Writer::new(source_length), targets };
    for topic in preloaded_topics(dom).unwrap_or_default() {
        content.topic(&topic);
    }
    if content.writer.is_empty() {
        for script in linked_data::scripts(dom, &["{"]) {
            content.thing(&serde_json::from_str(&script).unwrap_or_default());
        }
    }
    content.writer.finish()
}

fn preloaded_topics(dom: &Dom) -> Option<Vec<Value>> {
    let json = dom.elements(Tag::Div).find_map(|id| dom.attribute(id, "data-preloaded"))?;
    if json.len() > MOST_JSON_BYTES {
        return None;
    }
    let store: Value = serde_json::from_str(&decode_attribute(json)).ok()?;
    let topics = store.as_object()?.iter().filter(|(key, _)| key.starts_with("topic_"));
    Some(topics.filter_map(|(_, json)| serde_json::from_str(json.as_str()?).ok()).collect())
}

/// What a string of the data is written as.
#[derive(Clone, Copy)]
enum Role {
    Heading(u8),
    Paragraph,
}

struct Content<'t> {
    writer: Writer,
    targets: &'t Targets,
}

impl Content<'_> {
    fn topic(&mut self, topic: &Value) {
        self.strings(Role::Heading(1), &topic["title"]);
        for post in topic["post_stream"]["posts"].as_array().into_iter().flatten() {
            self.strings(Role::Heading(2), &post["username"]);
            self.html(post["cooked"].as_str().unwrap_or_default());
        }
    }

    /// The parser's own limit on nesting bounds this recursion.
    fn thing(&mut self, thing: &Value) {
        match thing {
            Value::Array(things) => things.iter().for_each(|thing| self.thing(thing)),
            Value::String(_) => self.strings(Role::Paragraph, thing),
            Value::Object(properties) if !thing["@type"].as_str().is_some_and(|kind| SITE_TYPES.contains(&kind)) => {
                let name = properties.get("headline").unwrap_or(&thing["name"]);
                if *name != thing["text"] {
                    self.strings(Role::Heading(if self.writer.is_empty() { 1 } else { 2 }), name);
                }
                let has_body = properties.contains_key("articleBody");
                let bodies = BODIES.iter().filter(|&&key| !(has_body && key == "description"));
                bodies.for_each(|&key| self.strings(Role::Paragraph, &thing[key]));
                if let Some(price) = properties.get("price") {
                    let price = price.as_str().map_or_else(|| price.to_string(), str::to_owned);
                    let currency = thing["priceCurrency"].as_str().unwrap_or_default();
                    self.strings(Role::Paragraph, &format!("{price} {currency}").into());
                }
                PARTS.iter().for_each(|&key| self.thing(&thing[key]));
            }
            _ => {}
        }
    }

    /// Writes a string, or each of a list. It may be HTML, or plain text with a paragraph on each line.
    fn strings(&mut self, role: Role, value: &Value) {
        let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        for text in values.iter().filter_map(Value::as_str) {
            if text.contains("</") || text.contains("<br") {
                self.block(role, |content| content.html(text));
                continue;
            }
            for line in text.lines() {
                // Sites write character references in plain strings too.
                self.block(role, |content| content.writer.text(&visible(decode_text(line))));
            }
        }
    }

    fn block(&mut self, role: Role, write: impl FnOnce(&mut Self)) {
        if let Role::Heading(level) = role {
            self.writer.start_heading(level);
            write(self);
            self.writer.end_heading();
        } else {
            write(self);
            self.writer.gap(Gap::Paragraph);
        }
    }

    fn html(&mut self, html: &str) {
        render(&Layout::new(dom::parse(html)), &|_| true, self.targets, &mut self.writer);
    }
}
