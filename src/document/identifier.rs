//! Names from code, such as `os.walk` or `--force`: where they are defined, and where they are mentioned.

use super::section::{Section, SectionKind};

/// How surely a section defines an identifier. The surest is the greatest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Definition {
    /// It is one of the words of a heading.
    InHeading,
    /// The section defines its last member: `push` for `Vec::push`.
    Member,
    /// The section's name is the identifier in another case, or with a prefix: `os.walk` for `walk`.
    Qualified,
    /// The title declares it.
    Declared,
    Anchor,
}

/// A heading with more words than this speaks of a name and does not declare it.
const LONGEST_DECLARATION: usize = 4;

/// What programming languages put before a name that they declare.
const KEYWORDS: [&str; 14] = [
    "class",
    "const",
    "def",
    "enum",
    "fn",
    "func",
    "function",
    "interface",
    "let",
    "static",
    "struct",
    "trait",
    "type",
    "var",
];

/// `word` without the quotes, brackets and punctuation that a sentence puts around it.
pub fn trimmed(word: &str) -> &str {
    let word = word.trim_start_matches(['`', '"', '\'', '(', '“', '‘', '¿']);
    word.trim_end_matches(['`', '"', '\'', '(', ')', '”', '’', '.', ',', ':', ';', '?'])
}

/// Whether `word` is spelled as no word of prose is.
pub fn looks_like_code(word: &str) -> bool {
    let bytes = word.as_bytes();
    let is_option = word.starts_with('-') && word.contains(|c: char| c.is_ascii_alphabetic());
    let is_camel_case = bytes.windows(2).any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
    let is_dotted = bytes
        .windows(3)
        .any(|three| three[0].is_ascii_alphabetic() && three[1] == b'.' && three[2].is_ascii_lowercase());
    is_option || is_camel_case || is_dotted || word.contains('_') || word.contains("::")
}

/// Whether and how `section` defines `identifier`.
pub fn definition(section: &Section, identifier: &str) -> Option<Definition> {
    let title = section.title.replace("[no-]", "");
    let names = declared_names(&title);
    let is_declaration = section.kind == SectionKind::Definition || names.len() <= LONGEST_DECLARATION;
    let names = if is_declaration { &names[..] } else { &[] };
    let anchors = || section.anchors.iter().map(String::as_str);
    // Pages give ids such as `search` or `footer` to elements that define nothing.
    if section.kind == SectionKind::Anchor && !looks_like_code(identifier) {
        return None;
    }
    if anchors().any(|anchor| anchor == identifier) {
        return Some(Definition::Anchor);
    }
    if names.contains(&identifier) && (section.kind == SectionKind::Definition || names.last() == Some(&identifier)) {
        return Some(Definition::Declared);
    }
    if names.last().copied().into_iter().chain(anchors()).any(|name| ends_with_member(name, identifier)) {
        return Some(Definition::Qualified);
    }
    let member = identifier.rsplit(['.', ':', '#']).next().filter(|member| member.len() < identifier.len());
    if member.is_some_and(|member| names.last() == Some(&member)) {
        return Some(Definition::Member);
    }
    let is_named = mentions(&title.to_lowercase(), &identifier.to_lowercase()).next().is_some();
    (is_named && section.kind != SectionKind::Definition).then_some(Definition::InHeading)
}

/// The words of a title before its parameters or its value: `pub`, `fn` and `push` of `pub fn push(&mut self)`.
fn declared_names(title: &str) -> Vec<&str> {
    // Each spelling of an option has a value of its own: `-o <file>, --output=<file>`.
    let head = if title.starts_with('-') { title } else { title.split(['(', '<', '=', '{']).next().unwrap_or(title) };
    let words = head.split([' ', ',', '[', '=', '|']).map(trimmed);
    words.filter(|word| !word.is_empty()).collect()
}

/// Whether `name` is `member` or ends with it, in any case. Options are exempt: `-f` is not `-F`.
fn ends_with_member(name: &str, member: &str) -> bool {
    let Some((prefix, end)) = name.len().checked_sub(member.len()).and_then(|at| name.split_at_checked(at)) else {
        return false;
    };
    !member.starts_with('-') && end.eq_ignore_ascii_case(member) && (prefix.is_empty() || prefix.ends_with(['.', ':']))
}

/// The offsets at which `text` has `identifier` whole: `--force`, but not `--force-with-lease`.
pub fn mentions<'a>(text: &'a str, identifier: &'a str) -> impl Iterator<Item = usize> + 'a {
    let is_inner = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-');
    let is_whole =
        move |&at: &usize| !text[..at].ends_with(is_inner) && !text[at + identifier.len()..].starts_with(is_inner);
    text.match_indices(identifier).map(|(at, _)| at).filter(is_whole)
}

/// Whether the mention at `offset` is laid out as a definition: a term, an option, a key or a declaration.
pub fn is_defined_at(text: &str, offset: usize, identifier: &str) -> bool {
    const MARKUP: [char; 9] = [' ', '\t', '*', '`', '|', '#', '>', '[', '"'];
    let before = text[..offset].rsplit('\n').next().unwrap_or_default();
    let after = text[offset + identifier.len()..].split('\n').next().unwrap_or_default();
    if before.ends_with('"') && after.starts_with("\":") {
        return true;
    }
    let lead = before.trim_start_matches(MARKUP);
    let lead = lead.strip_prefix("- ").unwrap_or(lead).trim_matches(MARKUP);
    let rest = after.trim_start_matches(['*', '`']);
    let is_mention_in_prose =
        rest.starts_with("()") && rest[2..].contains(char::is_alphabetic) && !rest.contains(['{', '>']);
    let is_example = rest
        .strip_prefix('(')
        .is_some_and(|values| values.starts_with(['\'', '"', '[', '{']) || values.starts_with(char::is_numeric));
    if is_mention_in_prose || is_example {
        return false;
    }
    if lead.is_empty() || (lead.starts_with('-') && lead.ends_with(',')) {
        // A wrapped sentence may start with it too, but goes on with one space and a word.
        let goes_on = rest.strip_prefix(' ').is_some_and(|next| next.starts_with(char::is_lowercase));
        let is_statement = rest.starts_with('(') && before.starts_with([' ', '\t']) && !rest.trim_end().ends_with('{');
        return !goes_on && !is_statement && !rest.starts_with(['.', ')']);
    }
    declares(before, rest.trim())
}

/// Whether a line of source code declares the name that stands between `before` and `after`.
fn declares(before: &str, after: &str) -> bool {
    let words: Vec<&str> = before.split_whitespace().collect();
    let (Some(first), Some(last)) = (words.first(), words.last()) else { return false };
    if words.len() > LONGEST_DECLARATION || !(after.is_empty() || after.starts_with(['(', '<', '{', ':', '=', ';'])) {
        return false;
    }
    let is_directive = *first == ".." && last.ends_with("::");
    // C and Go have no keyword just before the name, but define their functions at the margin.
    let is_at_margin = before.starts_with(first) && !before.contains('=') && after.starts_with('(');
    is_directive || KEYWORDS.contains(last) || (is_at_margin && after.ends_with([')', '{']))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_or_an_anchor_defines() {
        use Definition::*;
        use SectionKind::{Definition as Term, Heading};
        for (kind, title, anchor, identifier, expected) in [
            (Term, "os.walk(top)", "os.walk", "os.walk", Some(Anchor)),
            (Term, "os.walk(top)", "os.walk", "walk", Some(Qualified)),
            (Term, "os.fwalk(top)", "os.fwalk", "walk", None),
            (Term, "os.walk(top)", "os.walk", "top", None),
            (Term, "-f, --[no-]force", "", "--force", Some(Declared)),
            (Term, "-o <file>, --output=<file>", "", "--output", Some(Declared)),
            (Term, "--force-with-lease", "", "--force", None),
            (Term, "-F", "", "-f", None),
            (Heading, "pub fn push(&mut self)", "method.push", "push", Some(Declared)),
            (Heading, "pub fn push(&mut self)", "method.push", "Vec::push", Some(Member)),
            (Heading, "Why os.walk is slow on some disks", "", "os.walk", Some(InHeading)),
        ] {
            let section = Section { kind, level: 1, title: title.into(), anchors: vec![anchor.into()], range: 0..0 };
            assert_eq!(definition(&section, identifier), expected, "{identifier} in {title}");
        }
    }

    #[test]
    fn layout_tells_a_definition_from_a_mention() {
        for (text, identifier, expected) in [
            ("  -f, --force\n      Do it.", "--force", true),
            ("- `--force`: do it", "--force", true),
            ("| `--force` | Do it |", "--force", true),
            ("def walk(top):", "walk", true),
            (r#"{"a":1,"walk":2}"#, "walk", true),
            ("Unless\n--force is given", "--force", false),
            ("Use --force to do it", "--force", false),
            ("    return walk(top)", "walk", false),
            ("    for x in walk(top):", "walk", false),
            ("    walk(top);", "walk", false),
            ("`walk('/tmp')` → `[]`", "walk", false),
            ("`walk` ( *`top`* `text` )", "walk", true),
            ("    pub fn walk() -> Walk {", "walk", true),
            ("static int walk(char *top)", "walk", true),
            (".. function:: walk(top)", "walk", true),
        ] {
            let offset = mentions(text, identifier).next().unwrap();
            assert_eq!(is_defined_at(text, offset, identifier), expected, "{text}");
        }
    }
}
