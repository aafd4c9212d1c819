//! The language of a listing, as highlighters name it.

use crate::read::html::dom::{Dom, LONGEST_WRAPPER, NodeId, Tag};

const PREFIXES: [&str; 8] =
    ["language-", "lang-", "mw-highlight-lang-", "highlight-source-", "highlight-", "brush:", "lang:", "src src-"];
/// Names that mean a language even as a class with no prefix.
#[rustfmt::skip] // One name a line would fill a screen.
const LANGUAGES: [&str; 48] = [
    "bash", "c", "clojure", "cpp", "csharp", "css", "dart", "diff", "dockerfile", "elixir", "erlang", "go", "groovy",
    "haskell", "html", "ini", "java", "javascript", "js", "jscript", "json", "jsx", "julia", "kotlin", "lua",
    "makefile", "matlab", "nginx", "objc", "ocaml", "perl", "php", "powershell", "py", "python", "ruby", "rust",
    "scala", "sh", "shell", "sql", "swift", "toml", "ts", "typescript", "xml", "yaml", "yml",
];
/// A wrapper with one of these classes has the language as another.
const HIGHLIGHTER_CLASSES: [&str; 5] = ["highlight", "syntaxhighlighter", "hljs", "code", "codehilite"];
/// Names that follow a prefix and are no language.
const NOT_LANGUAGES: [&str; 6] = ["none", "default", "wrap", "wrapper", "container", "table"];
/// How many wrappers of a listing may name its language.
const WRAPPERS: usize = 4;
/// How far into a listing its `<pre>`, its `<code>` or its first line is looked for.
const INNER_NODES: usize = 8;
const LONGEST_NAME: usize = 24;

/// The language that is named inside `listing`, on it, or on a wrapper. Empty if none is.
pub fn language<'a>(dom: &Dom<'a>, listing: NodeId) -> &'a str {
    let inner = dom.descendants(code_cell(dom, listing).unwrap_or(listing)).take(INNER_NODES);
    let inner = inner.filter(|&id| matches!(dom.tag(id), Tag::Code | Tag::Pre) || dom.attribute(id, "lang").is_some());
    let own = inner.chain(dom.children(listing).find(|&child| dom.tag(child) == Tag::Code)).chain([listing]);
    let own: Vec<_> = own.collect();
    // Further out, a class such as `lang-en` is about the page.
    let is_wrapper = |&(distance, id): &(usize, NodeId)| {
        let source = dom.source(id);
        let is_highlighter = || source.contains("highlight") || source.contains("language-");
        dom.tag(id) != Tag::Body && source.len() <= LONGEST_WRAPPER && (distance < 2 || is_highlighter())
    };
    let outer = || dom.ancestors(listing).filter(|&id| !matches!(dom.tag(id), Tag::Tr | Tag::Tbody));
    let wrappers = || outer().take(WRAPPERS).enumerate().filter(is_wrapper).map(|(_, id)| id);
    let attributes = own.iter().copied().chain(wrappers()).flat_map(|id| dom.attributes(id));
    let mut named = attributes.filter_map(|(name, value)| match &*name {
        "data-lang" | "data-language" | "data-code-language" | "data-tagsearch-lang" | "data-enlighter-language" => {
            Some(value)
        }
        "class" if value == "mermaid" => Some(value),
        "class" if value.contains("blob-wrapper") => value.split(' ').find_map(|class| class.strip_prefix("type-")),
        "class" | "data-syntaxhighlighter-params" => language_in_class(value),
        _ => None,
    });
    let highlighters = wrappers().filter(|&id| dom.classes(id).any(|class| HIGHLIGHTER_CLASSES.contains(&class)));
    let list_wrapper = wrappers().next().filter(|_| dom.tag(listing) == Tag::Ol);
    let mut bare = own
        .iter()
        .copied()
        .chain(highlighters)
        .chain(list_wrapper)
        .flat_map(|id| dom.classes(id).chain(dom.attribute(id, "lang")))
        .map(|name| name.strip_prefix("hl-").unwrap_or(name));
    named.find(|name| is_name(name)).or_else(|| bare.find(|name| LANGUAGES.contains(name))).unwrap_or_default()
}

/// The last cell in the first row of a listing that is a table.
fn code_cell(dom: &Dom, listing: NodeId) -> Option<NodeId> {
    let mut start = dom.descendants(listing).take(INNER_NODES);
    let row = start.find(|&id| dom.tag(listing) == Tag::Table && dom.tag(id) == Tag::Tr)?;
    dom.children(row).last()
}

fn is_name(name: &str) -> bool {
    (1..=LONGEST_NAME).contains(&name.len())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+#-_.".contains(&byte))
        && !NOT_LANGUAGES.contains(&name)
}

pub fn language_in_class(class: &str) -> Option<&str> {
    let after = |prefix: &&str| {
        let mut starts = std::iter::successors(Some(class), |rest| Some(rest.split_once(' ')?.1));
        starts.find_map(|rest| rest.strip_prefix(prefix))?.trim_start().split([' ', ';']).next()
    };
    PREFIXES.iter().find_map(after).or_else(|| class.strip_prefix("sourceCode ")?.split(' ').next())
}
