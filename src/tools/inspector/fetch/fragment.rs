//! A URL's fragment as the name of a section.

use crate::url::Url;

/// The fragment, unless it names the top of the page or text to highlight, or is a script's route.
pub fn section_in(url: &Url) -> Option<String> {
    let name = url.fragment()?.split(":~:").next()?;
    let is_top = name.is_empty() || name == "/" || name.eq_ignore_ascii_case("top");
    (!is_top && !name.starts_with('!')).then(|| format!("#{name}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_fragment_that_can_name_a_part_is_a_section() {
        for (url, section) in [
            ("a.example/os.html#os.walk", Some("#os.walk")),
            ("a.example/#use:~:text=hello", Some("#use")),
            ("a.example/data.json#/items/0", Some("#/items/0")),
            ("a.example/#:~:text=hello", None),
            ("a.example/#Top", None),
            ("a.example/#!/inbox", None),
            ("a.example/#", None),
            ("a.example/", None),
        ] {
            assert_eq!(section_in(&Url::parse_typed(url).unwrap()).as_deref(), section, "{url}");
        }
    }
}
