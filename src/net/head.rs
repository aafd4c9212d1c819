//! A response head, rewritten before ureq reads it.
//!
//! * ureq decodes a body by its `Content-Type` and `Content-Encoding`, with no way to opt out. But limits count bytes
//!   before decoding, and a BOM outranks the header. So those names are masked, and [`unmask`] gives them back.
//! * ureq refuses a whole answer for one untidy line, which browsers mend or skip. So does this.

use crate::httpd::is_token;

const MASK: &str = "masked-";
const MASKED: [&str; 2] = ["content-type", "content-encoding"];

/// The name that the host sent.
pub fn unmask(name: &str) -> &str {
    name.strip_prefix(MASK).filter(|real| MASKED.contains(real)).unwrap_or(name)
}

/// Whether `input` can still turn out to be a response.
pub fn may_be_http(input: &[u8]) -> bool {
    input.trim_ascii_start().iter().zip(b"HTTP/").all(|(got, wanted)| got == wanted)
}

/// `input` with its interim heads dropped and its final head rewritten; `None` until that head is complete.
pub fn rewrite(input: &[u8]) -> Option<Vec<u8>> {
    let mut rest = input;
    let mut lines = std::iter::from_fn(|| {
        let end = rest.iter().position(|&byte| byte == b'\n')?;
        rest.split_off(..=end).map(|line| line.strip_suffix(b"\r\n").unwrap_or(&line[..end]))
    });
    loop {
        let status_line = lines.find(|line| !line.is_empty())?;
        let mut words = status_line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        let (version, status) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
        let mut head = Vec::with_capacity(input.len() + 32);
        head.extend([version, b" ", status].into_iter().flatten());

        let mut is_in_field = false;
        while let line @ [first, ..] = lines.next()? {
            let is_folded = matches!(first, b' ' | b'\t');
            if !is_folded {
                is_in_field = push_field(&mut head, line);
            } else if is_in_field {
                push_value(&mut head, line);
            }
        }
        if !status.starts_with(b"1") || status == b"101" {
            head.extend(b"\r\n\r\n");
            head.extend_from_slice(rest);
            return Some(head);
        }
    }
}

/// Says whether the line was kept. Cookies are never used, and can be so many that ureq gives up.
fn push_field(head: &mut Vec<u8>, line: &[u8]) -> bool {
    let Some(colon) = line.iter().position(|&byte| byte == b':') else { return false };
    let name = line[..colon].trim_ascii_end();
    if !is_token(name) || name.eq_ignore_ascii_case(b"set-cookie") {
        return false;
    }
    head.extend(b"\r\n");
    if MASKED.iter().any(|masked| name.eq_ignore_ascii_case(masked.as_bytes())) {
        head.extend(MASK.as_bytes());
    }
    head.extend(name.iter().chain(b":"));
    push_value(head, &line[colon + 1..]);
    true
}

fn push_value(head: &mut Vec<u8>, value: &[u8]) {
    head.push(b' ');
    head.extend(value.trim_ascii().iter().map(|&byte| if byte.is_ascii_control() { b' ' } else { byte }));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_head_is_tidied_once_it_is_complete_and_the_body_is_untouched() {
        let head = "\r\nHTTP/1.1 103 Early Hints\r\nLink: <a>\r\n\r\nHTTP/1.1  200 OK\r\nCONTENT-TYPE : a;\r\n\tb\nno colon\r\n \
                    folded junk\r\nBad Name: c\r\nSet-Cookie: d\r\nX:e\0f\rg\r\ncontent-encoding:gzip\r\n\r\n";
        assert!((0..head.len()).all(|length| rewrite(&head.as_bytes()[..length]).is_none()));
        let body = "Content-Type: body\n\n";
        let tidy = "HTTP/1.1 200\r\nmasked-CONTENT-TYPE: a; b\r\nX: e f g\r\nmasked-content-encoding: gzip\r\n\r\n";
        assert_eq!(rewrite(format!("{head}{body}").as_bytes()), Some(format!("{tidy}{body}").into_bytes()));
        assert_eq!(["masked-content-type", "masked-location"].map(unmask), ["content-type", "masked-location"]);
    }
}
