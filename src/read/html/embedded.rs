//! Content that a page carries as data, for search engines or for its own scripts.

use serde_json::Value;

use crate::read::html::dom::{Dom, Tag, decode_attribute};

/// A parsed value is many times the size of its text, so no more than this is parsed.
const MOST_JSON_BYTES: usize = 1024 * 1024;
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

/// The source of each JSON-LD script.
fn linked_data<'a>(dom: &Dom<'a>) -> impl Iterator<Item = &'a str> {
    let is_linked_data =
        |&id: &_| dom.attribute(id, "type").is_some_and(|kind| kind.eq_ignore_ascii_case("application/ld+json"));
    let scripts = dom.elements(Tag::Script).filter(is_linked_data);
    scripts.filter_map(|id| Some(dom.source(dom.children(id).next()?)))
}

/// The start of the longest description in the page's JSON-LD, with its escapes. Finding it needs no parser.
pub fn description<'a>(dom: &Dom<'a>) -> &'a str {
    let values = linked_data(dom).flat_map(|json| json.split("\"description\":").skip(1).take(8));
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
}

impl Declared {
    pub fn new(dom: &Dom) -> Self {
        let microdata = (0..dom.node_count())
            .filter(|&id| matches!(dom.tag(id), Tag::Body | Tag::Div | Tag::Article | Tag::Main))
            .filter(|&id| dom.source(id).contains("itemtype"))
            .filter_map(|id| dom.attribute(id, "itemtype")?.rsplit('/').next());
        let linked = linked_data(dom)
            .flat_map(|json| json.split("\"@type\"").skip(1))
            .filter_map(|value| value.split('"').nth(1));
        let (mut declared, mut products) = (Self::default(), 0);
        for kind in linked.chain(microdata) {
            declared.thread |= matches!(kind, "DiscussionForumPosting" | "QAPage");
            declared.article |= kind.ends_with("Article") || kind == "BlogPosting";
            products += usize::from(kind == "Product");
        }
        // A listing has many.
        Self { product: (1..=3).contains(&products), ..declared }
    }
}

/// The posts that a Discourse forum preloads, or else the page's JSON-LD, as HTML. Empty if it has neither.
pub fn as_html(dom: &Dom) -> String {
    let mut html = String::new();
    preloaded_posts(dom, &mut html);
    if html.is_empty() {
        let mut allowance = MOST_JSON_BYTES;
        let sources =
            linked_data(dom).filter(|json| allowance.checked_sub(json.len()).map(|left| allowance = left).is_some());
        // Line breaks inside strings are not JSON, but are common.
        let parse = |json: &str| {
            serde_json::from_str(json).or_else(|_| serde_json::from_str(&json.replace(['\n', '\r', '\t'], " ")))
        };
        sources.filter_map(|json| parse(json).ok()).for_each(|thing| describe(&thing, &mut html));
    }
    html
}

fn preloaded_posts(dom: &Dom, html: &mut String) -> Option<()> {
    let json = dom.elements(Tag::Div).find_map(|id| dom.attribute(id, "data-preloaded"))?;
    let store: Value =
        serde_json::from_str(&decode_attribute(Some(json).filter(|json| json.len() <= 2 * MOST_JSON_BYTES)?)).ok()?;
    let topics = store.as_object()?.iter().filter(|(key, _)| key.starts_with("topic_"));
    for topic in topics.filter_map(|(_, json)| serde_json::from_str::<Value>(json.as_str()?).ok()) {
        element("h1", &topic["title"], html);
        for post in topic["post_stream"]["posts"].as_array().into_iter().flatten() {
            element("h2", &post["username"], html);
            html.extend(["<article>", post["cooked"].as_str().unwrap_or_default(), "</article>"]);
        }
    }
    Some(())
}

/// The parser's own limit on nesting bounds this recursion.
fn describe(thing: &Value, html: &mut String) {
    match thing {
        Value::Array(things) => things.iter().for_each(|thing| describe(thing, html)),
        Value::String(_) => element("p", thing, html),
        Value::Object(properties) if !thing["@type"].as_str().is_some_and(|kind| SITE_TYPES.contains(&kind)) => {
            let name = properties.get("headline").unwrap_or(&thing["name"]);
            if *name != thing["text"] {
                element(if html.is_empty() { "h1" } else { "h2" }, name, html);
            }
            let has_body = properties.contains_key("articleBody");
            let bodies = BODIES.iter().filter(|&&key| !(has_body && key == "description"));
            bodies.for_each(|&key| element("p", &thing[key], html));
            if let Some(price) = properties.get("price") {
                let price = price.as_str().map_or_else(|| price.to_string(), str::to_owned);
                element("p", &format!("{price} {}", thing["priceCurrency"].as_str().unwrap_or_default()).into(), html);
            }
            PARTS.iter().for_each(|&key| describe(&thing[key], html));
        }
        _ => {}
    }
}

/// Writes a string, or each of a list. It may be HTML, or plain text with a paragraph on each line.
fn element(tag: &str, value: &Value, html: &mut String) {
    for text in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter().filter_map(Value::as_str) {
        if text.contains("</") || text.contains("<br") {
            html.extend(["<", tag, ">", text, "</", tag, ">"]);
        } else {
            text.lines().for_each(|line| html.extend(["<", tag, ">", &line.replace('<', "&lt;"), "</", tag, ">"]));
        }
    }
}
