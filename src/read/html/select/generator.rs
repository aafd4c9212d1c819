//! Whether a tool that makes documentation made the page.

use crate::read::html::dom::{Dom, Tag};

/// How the names start that such tools give in `<meta name=generator>`, in lower case.
#[rustfmt::skip]
const GENERATORS: [&str; 28] = [
    "antora", "asciidoc", "bookdown", "docbook", "docfx", "docusaurus", "docutils", "doxygen", "exdoc", "gitbook", "groff",
    "gtk-doc", "hevea", "javadoc", "latex2html", "makeinfo", "mintlify", "mkdocs", "odoc", "pdoc", "rustdoc", "sphinx",
    "starlight", "texi2", "typedoc", "vitepress", "vuepress", "xml2rfc",
];
/// Files that Sphinx, Haddock, RDoc, gi-docgen, erl_docgen and Scribble load, for the versions that give no name.
const SCRIPTS: [&str; 7] =
    ["documentation_options", "doctools", "haddock", "darkfish", "urlmap", "erlresolvelinks", "scribble-common"];

pub fn is_for_manuals(dom: &Dom) -> bool {
    let is_generator = |id| {
        dom.attribute(id, "name").is_some_and(|name| name.eq_ignore_ascii_case("generator")) && {
            let generator = dom.attribute(id, "content").unwrap_or_default().to_ascii_lowercase();
            let mut words = generator.split([' ', '/', '(']);
            words.any(|word| GENERATORS.iter().any(|name| word.starts_with(name)))
        }
    };
    let mut files = dom.elements(Tag::Script).filter_map(|id| dom.attribute(id, "src")?.rsplit('/').next());
    let is_scaladoc = dom.elements(Tag::H4).next().is_some_and(|first| dom.attribute(first, "id") == Some("signature"));
    is_scaladoc
        || dom.elements(Tag::Meta).any(is_generator)
        || files.any(|file| SCRIPTS.iter().any(|name| file.starts_with(name)))
}
