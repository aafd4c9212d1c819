//! The exact text of code blocks and formulas.

use crate::document::visible::visible;
use crate::read::html::dom::{Dom, NodeId, Step, Tag};
use crate::read::html::layout::{Display, Layout};

/// A parent's attributes are read again for each child, so longer ones are not read at all.
pub const LONGEST_WRAPPER: usize = 512;
const LANGUAGE_PREFIXES: [&str; 5] = ["language-", "lang-", "highlight-source-", "highlight-", "brush:"];
/// Names that mean a language even as a class with no prefix.
#[rustfmt::skip] // One name a line would fill a screen.
const LANGUAGES: [&str; 30] = [
    "bash", "c", "cpp", "csharp", "css", "diff", "go", "haskell", "html", "java", "javascript", "js", "json", "kotlin",
    "lua", "perl", "php", "powershell", "python", "ruby", "rust", "scala", "sh", "shell", "sql", "swift", "toml",
    "typescript", "xml", "yaml",
];
/// The classes of the spans that highlighters show as lines.
const LINE_CLASSES: [&str; 3] = ["line", "code-line", "token-line"];

/// The text of `pre`, without the line break that may follow its start tag or precede its end tag.
pub fn text(layout: &Layout, pre: NodeId) -> String {
    let dom = &layout.dom;
    let mut out = String::new();
    for step in dom.walk(pre) {
        let (Step::Enter(id) | Step::Leave(id)) = step;
        match (step, dom.tag(id)) {
            _ if layout.display(id) == Display::None => {}
            (_, Tag::Text | Tag::RawText) => out.push_str(&visible(dom.text(id))),
            (Step::Enter(_), Tag::Br) => out.push('\n'),
            _ if out.is_empty() || out.ends_with('\n') => {}
            (_, Tag::Div | Tag::P | Tag::Li | Tag::Tr) => out.push('\n'),
            (Step::Enter(_), Tag::Span) if dom.classes(id).any(|class| LINE_CLASSES.contains(&class)) => out.push('\n'),
            (Step::Enter(_), Tag::Code) if follows_listing(dom, id) => out.push('\n'),
            _ => {}
        }
    }
    if out.contains('\r') {
        out = out.replace("\r\n", "\n").replace('\r', "\n");
    }
    if out.ends_with('\n') {
        out.pop();
    }
    if out.starts_with('\n') {
        out.remove(0);
    }
    out
}

/// Whether `code` and the node that it touches are each a listing or a line, and not a highlighter's tokens.
fn follows_listing(dom: &Dom, code: NodeId) -> bool {
    let is_listing = |id| {
        dom.tag(id) == Tag::Code && dom.attribute(id, "class").is_none_or(|class| language_in_class(class).is_some())
    };
    let touches = |before| dom.descendants(before).end == code;
    is_listing(code) && dom.previous_sibling(code).is_some_and(|before| touches(before) && is_listing(before))
}

/// The language that highlighters name on the `code` inside `pre`, on `pre`, or on a wrapper. Empty if none does.
pub fn language<'a>(dom: &Dom<'a>, pre: NodeId) -> &'a str {
    let code = dom.children(pre).find(|&child| dom.tag(child) == Tag::Code);
    let wrappers = [dom.parent(pre), dom.parent(dom.parent(pre))];
    let wrappers =
        wrappers.into_iter().filter(|&id| dom.tag(id) != Tag::Body && dom.source(id).len() <= LONGEST_WRAPPER);
    let named = code.into_iter().chain([pre]).chain(wrappers).flat_map(|id| dom.attributes(id));
    let is_name = |name: &&str| {
        (1..=24).contains(&name.len())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+#-_.".contains(&byte))
    };
    let mut languages = named.filter_map(|(name, value)| match name {
        "data-lang" | "data-language" => Some(value),
        "class" => language_in_class(value),
        _ => None,
    });
    let mut bare = code.into_iter().chain([pre]).flat_map(|id| dom.classes(id).chain(dom.attribute(id, "lang")));
    let language = languages.find(is_name).or_else(|| bare.find(|name| LANGUAGES.contains(name)));
    language.filter(|name| !matches!(*name, "none" | "default")).unwrap_or_default()
}

fn language_in_class(class: &str) -> Option<&str> {
    let after = |prefix: &&str| {
        let (at, _) = class.match_indices(prefix).find(|&(at, _)| at == 0 || class[..at].ends_with(' '))?;
        class[at + prefix.len()..].trim_start().split([' ', ';']).next()
    };
    LANGUAGE_PREFIXES.iter().find_map(after).or_else(|| class.strip_prefix("sourceCode ")?.split(' ').next())
}
