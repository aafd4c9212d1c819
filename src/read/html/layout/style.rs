//! The ways in which an element's own attributes keep its text from being seen.

use crate::read::html::dom::{Dom, NodeId};
use crate::util::scan;

/// No text is legible below this size, in pixels or points.
const SMALLEST_FONT: f32 = 2.0;
/// Pages that size their text in `rem` may set that to far more than a browser's 16 pixels.
const LARGEST_EM: f32 = 100.0;
/// An offset of this many pixels to the left or the top is off any screen.
const OFF_SCREEN: f32 = -999.0;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Hiding {
    /// `hidden` or `display: none`.
    Removed,
    /// It is laid out but cannot be seen, as a page often is until its scripts have run.
    Invisible,
    /// Its font has no size. An element inside may set its own.
    NoFont,
}

/// Whether this attribute keeps its element off the screen.
pub fn hides(name: &str, value: &str) -> bool {
    (name == "hidden" && value != "until-found") || (name == "style" && of_style(value, &|| false).is_some())
}

#[inline(always)]
pub fn hiding(dom: &Dom, id: NodeId) -> Option<Hiding> {
    if dom.attribute(id, "hidden").is_some_and(|value| !value.eq_ignore_ascii_case("until-found")) {
        return Some(Hiding::Removed);
    }
    by_style(dom, id, dom.attribute(id, "style")?)
}

fn by_style(dom: &Dom, id: NodeId, style: &str) -> Option<Hiding> {
    // An element that fades in has a class or data by which its script finds it.
    let is_static = || dom.attributes(id).nth(1).is_none() && !style.contains("trans") && !style.contains("anim");
    of_style(style, &is_static)
}

/// The declarations that bear on whether text is seen. Of two for one property, the last counts.
#[derive(Default)]
struct Declarations<'a> {
    display: &'a str,
    visibility: &'a str,
    opacity: &'a str,
    font_size: &'a str,
    color: &'a str,
    background: &'a str,
    is_off_screen: bool,
    has_no_area: bool,
    clips: bool,
    has_padding: bool,
}

impl<'a> Declarations<'a> {
    fn parse(style: &'a str) -> Self {
        let mut found = Self::default();
        for (property, value) in declarations(style) {
            match property {
                "display" => found.display = value,
                "visibility" => found.visibility = value,
                "opacity" => found.opacity = value,
                "font-size" => found.font_size = value,
                "font" => found.font_size = value.split(['/', ' ']).next().unwrap_or_default(),
                "color" => found.color = value,
                "background" | "background-color" => found.background = value,
                "left" | "top" | "text-indent" | "margin-left" => found.is_off_screen |= is_off_screen(value),
                "height" | "max-height" | "width" | "max-width" => found.has_no_area |= is_zero(value),
                "overflow" => found.clips = value == "hidden",
                "padding" | "padding-top" | "padding-bottom" => found.has_padding |= !is_zero(value),
                _ => {}
            }
        }
        found
    }
}

/// Each property with its value, less any `!important`.
pub fn declarations(style: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let bytes = style.as_bytes();
        loop {
            let colon = scan::find(bytes, start, |byte| (byte == b':') | (byte == b';'));
            if *bytes.get(colon)? == b';' {
                start = colon + 1;
                continue;
            }
            let value_end = scan::find(bytes, colon, |byte| (byte == b'!') | (byte == b';'));
            let property = &style[start..colon];
            start = scan::find_near(bytes, value_end, |byte| byte == b';') + 1;
            return Some((property.trim_ascii(), style[colon + 1..value_end].trim_ascii()));
        }
    })
}

pub fn of_style(style: &str, is_opacity_final: &dyn Fn() -> bool) -> Option<Hiding> {
    let lowercase;
    let style = if style.bytes().fold(false, |found, byte| found | byte.is_ascii_uppercase()) {
        lowercase = style.to_ascii_lowercase();
        &lowercase
    } else {
        style
    };
    let found = Declarations::parse(style);
    let is_clipped_away = found.has_no_area && found.clips && !found.has_padding;
    if found.display == "none" || is_clipped_away {
        return Some(Hiding::Removed);
    }
    // Text with no color of its own may show its background through it.
    let has_no_color = is_transparent(found.color) && !style.contains("background");
    let has_no_contrast =
        found.color.starts_with(['#', 'w']) && short_color(found.color) == short_color(found.background);
    let is_invisible = matches!(found.visibility, "hidden" | "collapse")
        || (is_zero(found.opacity) && is_opacity_final())
        || found.is_off_screen;
    if is_invisible {
        return Some(Hiding::Invisible);
    }
    (is_illegible(found.font_size) || has_no_color || has_no_contrast).then_some(Hiding::NoFont)
}

fn is_transparent(color: &str) -> bool {
    let channels = color.strip_prefix("rgba(").and_then(|rest| rest.strip_suffix(')'));
    color == "transparent" || channels.and_then(|all| all.split(',').nth(3)).is_some_and(|alpha| is_zero(alpha.trim()))
}

/// One spelling for white.
fn short_color(color: &str) -> &str {
    if matches!(color, "white" | "#ffffff") { "#fff" } else { color }
}

/// The number and the unit of a CSS length.
fn length(value: &str) -> Option<(f32, &str)> {
    let number = value.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '%');
    Some((number.parse().ok()?, &value[number.len()..]))
}

fn is_zero(value: &str) -> bool {
    value.starts_with(['0', '.']) && length(value).is_some_and(|(number, _)| number == 0.0)
}

fn is_off_screen(value: &str) -> bool {
    value.starts_with('-') && length(value).is_some_and(|(number, _)| number <= OFF_SCREEN)
}

fn is_illegible(font_size: &str) -> bool {
    length(font_size).is_some_and(|(size, unit)| match unit {
        "px" | "pt" => size < SMALLEST_FONT,
        "em" | "rem" => size * LARGEST_EM < SMALLEST_FONT,
        _ => size == 0.0,
    })
}
