//! Whether a tool that makes documentation made the page.

use crate::read::html::dom::{Dom, Tag};

/// How the names start that such tools give in `<meta name=generator>`, in lower case.
#[rustfmt::skip]
const GENERATORS: [&str; 28] = [
    "antora", "asciidoc", "bookdown", "docbook", "docfx", "docusaurus", "docutils", "doxygen", "exdoc", "gitbook", "groff",
    "gtk-doc", "hevea", "javadoc", "latex2html", "makeinfo", "mintlify", "mkdocs", "odoc", "pdoc", "rustdoc", "sphinx",
    "starlight", "texi2", "typedoc", "vitepress", "vuepress", "xml2rfc",
];
/// How the files start that tools load which give no name: Sphinx, Haddock, RDoc, gi-docgen, erl_docgen, Scribble,
/// JSDoc and Redoc.
#[rustfmt::skip] // One name a line would fill a screen.
const SCRIPTS: [&str; 9] = [
    "documentation_options", "doctools", "haddock", "darkfish", "urlmap", "erlresolvelinks", "scribble-common",
    "linenumber.js", "redoc.standalone",
];

/// The microdata property of schema.org for the help of a program.
pub const HELP_PROPERTY: &str = "softwareHelp";

pub fn is_for_manuals(dom: &Dom) -> bool {
    let is_generator = |id| {
        dom.attribute(id, "name").is_some_and(|name| name.eq_ignore_ascii_case("generator")) && {
            let generator = dom.attribute(id, "content").unwrap_or_default().to_ascii_lowercase();
            let mut words = generator.split([' ', '/', '(']);
            words.any(|word| GENERATORS.iter().any(|name| word.starts_with(name)))
        }
    };
    let is_own_script = |id| {
        let address = dom.attribute(id, "src").unwrap_or_default().as_bytes();
        let file = address.rsplit(|&byte| byte == b'/').next().unwrap_or_default();
        let is_of_typedoc = dom.attribute(id, "id").is_some_and(|name| name.starts_with("tsd-"));
        is_of_typedoc || SCRIPTS.iter().any(|name| file.iter().copied().take(name.len()).eq(name.bytes()))
    };
    let is_scaladoc = dom.elements(Tag::H4).next().is_some_and(|first| dom.attribute(first, "id") == Some("signature"));
    let is_help = || dom.elements_with("itemprop").any(|(_, property)| property == HELP_PROPERTY);
    is_scaladoc
        || dom.elements(Tag::Meta).any(is_generator)
        || dom.elements(Tag::Script).any(is_own_script)
        || is_help()
}
