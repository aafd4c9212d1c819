//! The `Link` header of RFC 8288.

/// The target of the first link with this relation type, as it is written.
pub fn target<'a>(header: &'a str, relation: &str) -> Option<&'a str> {
    let mut rest = header;
    loop {
        let (target, after) = rest.split_once('<')?.1.split_once('>')?;
        let (parameters, next_link) = split_unquoted(after, ',');
        // A link with an anchor is about another resource.
        let is_own = parameter(parameters, "anchor").is_none();
        let relations = parameter(parameters, "rel").unwrap_or_default();
        if is_own && relations.split_ascii_whitespace().any(|own| own.eq_ignore_ascii_case(relation)) {
            return Some(target.trim());
        }
        rest = next_link;
    }
}

/// The first value with this name, without its quotes.
fn parameter<'a>(mut parameters: &'a str, name: &str) -> Option<&'a str> {
    while !parameters.is_empty() {
        let (pair, rest) = split_unquoted(parameters, ';');
        if let Some((own, value)) = pair.split_once('=')
            && own.trim().eq_ignore_ascii_case(name)
        {
            return Some(value.trim().trim_matches('"'));
        }
        parameters = rest;
    }
    None
}

/// What comes before and after the first `separator` outside a quoted string.
fn split_unquoted(text: &str, separator: char) -> (&str, &str) {
    let mut is_quoted = false;
    let mut chars = text.char_indices();
    while let Some((index, c)) = chars.next() {
        match c {
            '"' => is_quoted = !is_quoted,
            '\\' if is_quoted => _ = chars.next(),
            _ if c == separator && !is_quoted => return (&text[..index], &text[index + 1..]),
            _ => {}
        }
    }
    (text, "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_link_of_a_relation_is_found() {
        for (header, next) in [
            (r#"</1>; rel="prev", </3?a=1,2;3>; rel="next""#, Some("/3?a=1,2;3")),
            ("</3>;REL=Next", Some("/3")),
            (r#"</3>; rel="prefetch next""#, Some("/3")),
            (r#"</1>; title="a \", <b>; rel=next"; rel=prev, </3>; rel=next"#, Some("/3")),
            (r#"</3>; rel=next; anchor="/other""#, None),
            ("</3>; rel=prev; rel=next", None),
            ("</3>; rel=next-archive", None),
            ("</3; rel=next", None),
            ("", None),
        ] {
            assert_eq!(target(header, "next"), next, "{header}");
        }
    }
}
