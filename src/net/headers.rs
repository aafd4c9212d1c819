//! The header fields of an answer.

use std::ops::Range;

/// Fields that are no lists: joined, two of them would make one wrong value. The first counts.
const FIRST_COUNTS: [&str; 3] = ["location", "retry-after", "date"];
/// Browsers take the last of these.
const LAST_COUNTS: &str = "content-type";
const SEPARATOR: &str = ", ";

/// Fields by their lower-case names. A value has no control characters.
///
/// All text is in one buffer, where the values of a name follow each other with [`SEPARATOR`] between them. So both the
/// single values and their joined form are slices of it.
#[derive(Clone, Debug, Default)]
pub struct Headers {
    text: String,
    /// In order of name, and for one name in the order sent.
    fields: Vec<Field>,
}

#[derive(Clone, Debug)]
struct Field {
    name: Range<usize>,
    value: Range<usize>,
}

impl Headers {
    /// From names, which are ASCII, and values as sent, which may be folded over several lines.
    pub fn new(mut sent: Vec<(&[u8], &[u8])>) -> Self {
        sent.sort_by(|(left, _), (right, _)| lower_case(left).cmp(lower_case(right)));
        let length = sent.iter().map(|(name, value)| name.len() + value.len() + SEPARATOR.len()).sum();
        let mut headers = Self { text: String::with_capacity(length), fields: Vec::with_capacity(sent.len()) };
        for (name, value) in sent {
            headers.push(name, value);
        }
        headers
    }

    /// The value of a field. Those of a repeated field are joined by `, `, unless it is no list.
    pub fn get(&self, name: &str) -> Option<&str> {
        let fields = self.named(name);
        let first = &fields.first()?.value;
        let last = &fields.last()?.value;
        let range = match name {
            LAST_COUNTS => last.clone(),
            _ if FIRST_COUNTS.contains(&name) => first.clone(),
            _ => first.start..last.end,
        };
        Some(&self.text[range])
    }

    /// Each value of a field, in the order sent.
    pub fn all(&self, name: &str) -> impl Iterator<Item = &str> {
        self.named(name).iter().map(|field| &self.text[field.value.clone()])
    }

    /// The memory that they take.
    pub fn bytes(&self) -> usize {
        self.text.capacity() + self.fields.capacity() * size_of::<Field>()
    }

    /// Lets `edit` overwrite the bytes of each value, with its name.
    pub(super) fn edited(&self, edit: impl Fn(&str, &mut [u8])) -> Self {
        let mut bytes = self.text.clone().into_bytes();
        for field in &self.fields {
            edit(&self.text[field.name.clone()], &mut bytes[field.value.clone()]);
        }
        Self::new(self.fields.iter().map(|field| (&bytes[field.name.clone()], &bytes[field.value.clone()])).collect())
    }

    fn named(&self, name: &str) -> &[Field] {
        // Most names differ in length, which spares the comparison.
        let has_name = |field: &Field| field.name.len() == name.len() && self.text[field.name.clone()] == *name;
        let start = self.fields.iter().position(has_name).unwrap_or(self.fields.len());
        let count = self.fields[start..].iter().take_while(|field| has_name(field)).count();
        &self.fields[start..start + count]
    }

    fn push(&mut self, name: &[u8], value: &[u8]) {
        let name = match self.fields.last() {
            Some(last) if self.text[last.name.clone()].as_bytes().eq_ignore_ascii_case(name) => {
                self.text.push_str(SEPARATOR);
                last.name.clone()
            }
            _ => {
                let start = self.text.len();
                self.text.extend(lower_case(name).map(char::from));
                start..self.text.len()
            }
        };
        let start = self.text.len();
        for line in value.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).filter(|line| !line.is_empty()) {
            if self.text.len() > start {
                self.text.push(' ');
            }
            push_line(&mut self.text, line);
        }
        self.fields.push(Field { name, value: start..self.text.len() });
    }
}

fn lower_case(name: &[u8]) -> impl Iterator<Item = u8> {
    name.iter().map(u8::to_ascii_lowercase)
}

fn push_line(text: &mut String, line: &[u8]) {
    let printable = |c: char| if c.is_ascii_control() { ' ' } else { c };
    match str::from_utf8(line) {
        Ok(line) if !line.bytes().any(|byte| byte.is_ascii_control()) => text.push_str(line),
        Ok(line) => text.extend(line.chars().map(printable)),
        // Bytes that are not UTF-8 are Latin-1, as HTTP once had it.
        Err(_) => text.extend(line.iter().map(|&byte| printable(byte.into()))),
    }
}

#[cfg(test)]
impl Headers {
    pub fn from_pairs(pairs: &[(&str, &str)]) -> Self {
        Self::new(pairs.iter().map(|(name, value)| (name.as_bytes(), value.as_bytes())).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeated_fields_stay_apart_and_lists_are_joined() {
        let sent = [("Link", "<a>"), ("Location", "/a"), ("Age", ""), ("LINK", "<b>, <c>"), ("location", "/b")];
        let headers = Headers::from_pairs(&sent);
        assert_eq!(headers.all("link").collect::<Vec<_>>(), ["<a>", "<b>, <c>"]);
        assert_eq!(headers.get("link"), Some("<a>, <b>, <c>"));
        assert_eq!(headers.get("location"), Some("/a"));
        assert_eq!(headers.get("age"), Some(""));
        assert_eq!(headers.get("lin"), None);
    }
}
