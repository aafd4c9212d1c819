//! Laying out JSON text for people to read, without parsing it into values.

/// Gives `compact`, which is valid JSON without spaces, a line for each member or item and two spaces for each level.
pub fn indent(compact: &str) -> String {
    let mut indented = String::with_capacity(compact.len() + compact.len() / 4);
    let mut depth = 0;
    let mut rest = compact;
    while !rest.is_empty() {
        let (token, after) = rest.split_at(token_length(rest));
        rest = after;
        if matches!(token, "}" | "]") {
            depth -= 1;
            start_line(&mut indented, depth);
        }
        indented.push_str(token);
        match token {
            "{" | "[" => {
                depth += 1;
                start_line(&mut indented, depth);
            }
            "," => start_line(&mut indented, depth),
            ":" => indented.push(' '),
            _ => {}
        }
    }
    indented
}

/// The length of the token that `json` starts with. An empty object or array counts as one token.
fn token_length(json: &str) -> usize {
    match json.as_bytes() {
        [b'{', b'}', ..] | [b'[', b']', ..] => 2,
        [b'{' | b'}' | b'[' | b']' | b',' | b':', ..] => 1,
        bytes @ [b'"', ..] => {
            let mut end = 1;
            while bytes[end] != b'"' {
                end += if bytes[end] == b'\\' { 2 } else { 1 };
            }
            end + 1
        }
        _ => json.find([',', '}', ']']).unwrap_or(json.len()),
    }
}

fn start_line(text: &mut String, depth: usize) {
    text.push('\n');
    text.extend(std::iter::repeat_n("  ", depth));
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_layout_is_that_of_serde_json() {
        let nested = json!({"a\\": [1, -2.5e30, null, {}, [], [[true]]], "é\",:{": {"b": "]\\\"\n", "": {}}});
        for report in [nested, json!([]), json!("{"), json!(7), json!([{"a": false}])] {
            assert_eq!(indent(&report.to_string()), format!("{report:#}"));
        }
    }
}
