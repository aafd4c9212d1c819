//! Writes a JSON object as text. Building a `Value` first takes several allocations for each member.

use super::string::write_string;

/// The members of an object that is being written, in order.
pub struct ObjectText {
    text: String,
}

impl ObjectText {
    /// The compact text of the object to which `fill` adds members.
    pub fn of(fill: impl FnOnce(&mut Self)) -> String {
        let mut object = Self { text: String::new() };
        object.braced(fill);
        object.text
    }

    /// `value` is JSON text.
    pub fn json(&mut self, name: &str, value: &str) {
        self.name(name);
        self.text.push_str(value);
    }

    pub fn boolean(&mut self, name: &str, value: bool) {
        self.json(name, if value { "true" } else { "false" });
    }

    pub fn string(&mut self, name: &str, value: &str) {
        self.name(name);
        self.quoted(value);
    }

    pub fn strings(&mut self, name: &str, values: &[&str]) {
        self.array(name, values, |this, value| this.quoted(value));
    }

    pub fn object(&mut self, name: &str, fill: impl FnOnce(&mut Self)) {
        self.name(name);
        self.braced(fill);
    }

    /// An array with an object for each of `items`.
    pub fn objects<T>(&mut self, name: &str, items: &[T], fill: impl Fn(&mut Self, &T)) {
        self.array(name, items, |this, item| this.braced(|object| fill(object, item)));
    }

    fn array<T>(&mut self, name: &str, items: &[T], write: impl Fn(&mut Self, &T)) {
        self.json(name, "[");
        for item in items {
            self.separate();
            write(self, item);
        }
        self.text.push(']');
    }

    fn braced(&mut self, fill: impl FnOnce(&mut Self)) {
        self.text.push('{');
        fill(self);
        self.text.push('}');
    }

    fn name(&mut self, name: &str) {
        self.separate();
        self.quoted(name);
        self.text.push(':');
    }

    /// No value ends with an opening bracket, so after one comes a first member or item.
    fn separate(&mut self) {
        if !self.text.ends_with(['{', '[']) {
            self.text.push(',');
        }
    }

    fn quoted(&mut self, text: &str) {
        write_string(text, |part| self.text.push_str(part));
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn members_are_written_as_serde_json_writes_them() {
        let text = ObjectText::of(|object| {
            object.object("empty", |_| {});
            object.string("a\"", "{");
            object.strings("none", &[]);
            object.strings("two", &["[", "\n"]);
            object.objects("flags", &[true, false], |item, &flag| item.boolean("on", flag));
            object.json("count", "3");
        });
        let flags = json!([{"on": true}, {"on": false}]);
        let expected = json!({"empty": {}, "a\"": "{", "none": [], "two": ["[", "\n"], "flags": flags, "count": 3});
        assert_eq!(text, expected.to_string());
    }
}
