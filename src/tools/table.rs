//! One list of a report's fields gives both its JSON and its `outputSchema`, so the two cannot differ.
//!
//! The JSON is written straight into a buffer, with no [`Value`] between.

use std::borrow::Cow;

use serde_json::Value;

use crate::json::{Object, ObjectText, Raw};

/// Room for the short fields of any report, so that most are written with one allocation.
const USUAL_BYTES: usize = 1024;

/// A tool's result.
pub trait Report: Sized {
    /// Names each field, in the order of the JSON.
    fn fields(table: &mut Table<'_, '_, Self>);

    /// Appends the report as compact JSON.
    fn write_json(&self, out: &mut Vec<u8>) {
        out.push(b'{');
        Self::fields(&mut Table(Target::Json { report: self, out }));
        if out.last() == Some(&b',') {
            out.pop();
        }
        out.push(b'}');
    }

    fn to_json(&self) -> String {
        self.to_json_in(Vec::new())
    }

    /// `out` is empty.
    fn to_json_in(&self, mut out: Vec<u8>) -> String {
        out.reserve(USUAL_BYTES);
        self.write_json(&mut out);
        String::from_utf8(out).expect("JSON is written from strings")
    }

    /// As JSON text.
    fn schema() -> String {
        let mut required = Vec::new();
        ObjectText::of(|schema| {
            schema.string("type", "object");
            schema.object("properties", |properties| {
                Self::fields(&mut Table(Target::Schema { properties, required: Some(&mut required) }));
            });
            schema.strings("required", &required);
        })
    }
}

/// What the schema says of a field.
#[derive(Clone, Copy)]
pub enum Type {
    /// For a field that may be null, and for one that comes from a host.
    Any,
    Boolean,
    Integer,
    String,
    StringOrNull,
    Array,
    Object,
    /// One of these strings.
    OneOf(&'static [&'static str]),
}

impl Type {
    fn describe(self, schema: &mut ObjectText) {
        match self {
            Self::Any => {}
            Self::Boolean => schema.string("type", "boolean"),
            Self::Integer => schema.string("type", "integer"),
            Self::String => schema.string("type", "string"),
            Self::StringOrNull => schema.strings("type", &["string", "null"]),
            Self::Array => schema.string("type", "array"),
            Self::Object => schema.string("type", "object"),
            Self::OneOf(names) => {
                schema.string("type", "string");
                schema.strings("enum", names);
            }
        }
    }
}

enum Target<'r, 'o, R> {
    Json {
        report: &'r R,
        out: &'o mut Vec<u8>,
    },
    /// No field of a group is required.
    Schema {
        properties: &'o mut ObjectText,
        required: Option<&'o mut Vec<&'static str>>,
    },
}

/// Not generic, so that the binary has one copy.
fn add_property(properties: &mut ObjectText, name: &str, kind: Type) {
    properties.object(name, |schema| kind.describe(schema));
}

/// Takes the fields of an `R`, and writes either one report or the schema of all.
pub struct Table<'r, 'o, R>(Target<'r, 'o, R>);

impl<'r, R> Table<'r, '_, R> {
    /// A field that is always there, or always there with its group.
    pub fn always<V: ToJson>(&mut self, name: &'static str, kind: Type, value: impl FnOnce(&'r R) -> V) {
        if let Target::Schema { required: Some(required), .. } = &mut self.0 {
            required.push(name);
        }
        self.sometimes(name, kind, |report| Some(value(report)));
    }

    /// A field that is left out when its value is `None`.
    pub fn sometimes<V: ToJson>(&mut self, name: &'static str, kind: Type, value: impl FnOnce(&'r R) -> Option<V>) {
        match &mut self.0 {
            Target::Schema { properties, .. } => add_property(properties, name, kind),
            Target::Json { report, out } => {
                let Some(value) = value(report) else { return };
                name.write_to(out);
                out.push(b':');
                value.write_to(out);
                out.push(b',');
            }
        }
    }

    /// Fields that are there only when the report has this part.
    pub fn group<P: 'r>(
        &mut self,
        part: impl FnOnce(&'r R) -> Option<&'r P>,
        fields: impl FnOnce(&mut Table<'r, '_, P>),
    ) {
        match &mut self.0 {
            Target::Schema { properties, .. } => fields(&mut Table(Target::Schema { properties, required: None })),
            Target::Json { report, out } => {
                if let Some(report) = part(report) {
                    fields(&mut Table(Target::Json { report, out }));
                }
            }
        }
    }
}

/// The value of a field.
pub trait ToJson {
    fn write_to(&self, out: &mut Vec<u8>);
}

macro_rules! written_by_serde {
    ($($kind:ty),*) => {$(
        impl ToJson for $kind {
            fn write_to(&self, out: &mut Vec<u8>) {
                serde_json::to_writer(out, self).expect("writing to memory cannot fail");
            }
        }
    )*};
}
written_by_serde!(bool, u16, u32, u64, usize, str, String, Cow<'_, str>, Value, Object);

impl<V: ToJson + ?Sized> ToJson for &V {
    fn write_to(&self, out: &mut Vec<u8>) {
        V::write_to(self, out);
    }
}

/// A host's JSON, compacted straight from its text.
impl ToJson for Raw<'_> {
    fn write_to(&self, out: &mut Vec<u8>) {
        for token in self.compact_tokens() {
            out.extend_from_slice(token.as_bytes());
        }
    }
}

/// `None` is null.
impl<V: ToJson> ToJson for Option<V> {
    fn write_to(&self, out: &mut Vec<u8>) {
        match self {
            Some(value) => value.write_to(out),
            None => out.extend_from_slice(b"null"),
        }
    }
}

impl<V: ToJson> ToJson for [V] {
    fn write_to(&self, out: &mut Vec<u8>) {
        out.push(b'[');
        for (index, item) in self.iter().enumerate() {
            if index > 0 {
                out.push(b',');
            }
            item.write_to(out);
        }
        out.push(b']');
    }
}

impl<V: ToJson> ToJson for Vec<V> {
    fn write_to(&self, out: &mut Vec<u8>) {
        self.as_slice().write_to(out);
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    struct Sample {
        name: &'static str,
        size: Option<usize>,
    }

    impl Report for Sample {
        fn fields(table: &mut Table<'_, '_, Self>) {
            table.always("name", Type::String, |sample| sample.name);
            table.always("size", Type::Any, |sample| sample.size);
            table.group(|sample| sample.size.as_ref(), |table| table.always("both", Type::Array, |&n| vec![n, n]));
        }
    }

    #[test]
    fn one_list_gives_the_json_and_its_schema() {
        assert_eq!(Sample { name: "a\"", size: None }.to_json(), r#"{"name":"a\"","size":null}"#);
        assert_eq!(Sample { name: "", size: Some(2) }.to_json(), r#"{"name":"","size":2,"both":[2,2]}"#);
        let properties = json!({ "name": { "type": "string" }, "size": {}, "both": { "type": "array" } });
        let schema = json!({ "type": "object", "properties": properties, "required": ["name", "size"] });
        assert_eq!(Sample::schema(), schema.to_string());
    }
}
