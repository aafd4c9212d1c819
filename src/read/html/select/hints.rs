//! What an element's tag, class, id and role suggest that it is. Authors name these in English in most languages.

use super::measure::{fingerprint, mix};
use super::text_parts::{is_named_by_heading, is_note};
use crate::read::html::dom::{Dom, NodeId, Tag};
use crate::read::html::layout::hides;

/// Only the start of a longer class list is read.
const LONGEST_NAMES: usize = 256;
const LONGEST_WORD: usize = 16;
/// What a note looks like at first. It is then taken for a quotation: a part of the text that is set off from it.
const NOTE_LIKE: Hints = Hints::of(&[Hint::Aside, Hint::Signature]);

#[rustfmt::skip] // One name a line would fill a screen.
#[derive(Clone, Copy)]
pub enum Hint {
    // From tags, roles and other attributes.
    Nav, Footer, Header, Aside, Main, Article, SectionTag, Form, Control, Item, Table, Figure, Quote, Details, Paragraph,
    Link, Hidden, Muted, Noscript, Dialog, Time,
    // From words in classes and ids.
    Menu, Bottom, Top, Side, Widget, Content, Body, Post, Comment, Thread, Related, Share, Signup, Promo, Consent, Popup,
    Byline, Author, Taxonomy, Breadcrumb, Contents, Pager, Product, Price, Description, Card, Listing, Slider, Panel, Review,
    Filter, Shop, Hero, Title, Caption, Action, Concealed, Mobile, Signature, Extra, Contact, Banner,
    Picture,
}

pub const HINT_COUNT: usize = Hint::Picture as usize + 1;

#[derive(Clone, Copy, Default)]
pub struct Hints(u64);

impl Hints {
    pub const fn of(hints: &[Hint]) -> Self {
        match hints {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u8 | Self::of(rest).0),
        }
    }

    pub fn has(self, hint: Hint) -> bool {
        self.0 >> hint as u8 & 1 == 1
    }

    pub fn has_any(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Each hint's number.
    pub fn indices(self) -> impl Iterator<Item = usize> {
        let without_lowest = |bits: &u64| Some(bits & bits.wrapping_sub(1));
        std::iter::successors(Some(self.0), without_lowest)
            .take_while(|&bits| bits != 0)
            .map(|bits| bits.trailing_zeros() as usize)
    }

    fn add(&mut self, hint: Option<Hint>) {
        self.0 |= hint.map_or(0, |hint| 1 << hint as u8);
    }
}

/// Reads elements. A page uses the same classes again and again, so it remembers the hints in some of them.
pub struct Reader<'a> {
    recent: [(&'a str, Hints); 256],
}

impl<'a> Reader<'a> {
    pub fn new() -> Self {
        Self { recent: [("", Hints::default()); _] }
    }

    /// An element's hints, and a hash that elements made from the same template share.
    pub fn read(&mut self, dom: &Dom<'a>, id: NodeId) -> (Hints, u64) {
        let mut hints = Hints::default();
        let mut style = dom.tag(id) as u64;
        hints.add(of_tag(dom.tag(id)));
        for (name, value) in dom.attributes(id) {
            match name {
                "class" => {
                    hints = hints.with(self.classes(value));
                    let first =
                        value.trim_ascii_start().bytes().take_while(|byte| *byte > b' ' && !byte.is_ascii_digit());
                    style = first.take(32).fold(style, |hash, byte| mix(hash, byte.into()));
                }
                "id" => {
                    let named = of_words(value);
                    hints = if named.0 == 0 || is_named_by_heading(dom, id) { hints } else { hints.with(named) };
                }
                "itemprop" | "data-testid" | "aria-label" => hints = hints.with(of_words(value)),
                "role" => hints.add(of_role(value)),
                "aria-hidden" if value == "true" => hints.add(Some(Hint::Muted)),
                _ => hints.add(hides(name, value).then_some(Hint::Hidden)),
            }
        }
        if hints.has_any(NOTE_LIKE) && is_note(dom, id) {
            hints = hints.without(NOTE_LIKE);
            hints.add(Some(Hint::Quote));
        }
        (hints, style)
    }

    fn classes(&mut self, classes: &'a str) -> Hints {
        let recent = &mut self.recent[(fingerprint(classes) >> 56) as usize];
        if recent.0 != classes {
            *recent = (classes, of_words(classes));
        }
        recent.1
    }
}

/// Words end at anything but a letter, and before the capitals of camel case.
pub fn of_words(names: &str) -> Hints {
    let mut hints = Hints::default();
    let mut rest = &names.as_bytes()[..names.len().min(LONGEST_NAMES)];
    while let Some(start) = rest.iter().position(u8::is_ascii_alphabetic) {
        rest = &rest[start..];
        let capitals = rest.iter().take_while(|byte| byte.is_ascii_uppercase()).count();
        let length = capitals + rest[capitals..].iter().take_while(|byte| byte.is_ascii_lowercase()).count();
        let word = &rest[..length.min(LONGEST_WORD)];
        let mut buffer = [0; LONGEST_WORD];
        hints.add(of_word(if capitals == 0 {
            word
        } else {
            buffer.iter_mut().zip(word).for_each(|(lowercase, byte)| *lowercase = byte.to_ascii_lowercase());
            &buffer[..word.len()]
        }));
        rest = &rest[length..];
    }
    hints
}

fn of_tag(tag: Tag) -> Option<Hint> {
    Some(match tag {
        Tag::Nav => Hint::Nav,
        Tag::Footer => Hint::Footer,
        Tag::Header => Hint::Header,
        Tag::Aside => Hint::Aside,
        Tag::Main => Hint::Main,
        Tag::Article => Hint::Article,
        Tag::Section => Hint::SectionTag,
        Tag::Form | Tag::Fieldset => Hint::Form,
        Tag::Button | Tag::Select | Tag::Textarea | Tag::Label => Hint::Control,
        Tag::Li | Tag::Dd | Tag::Dt => Hint::Item,
        Tag::Table => Hint::Table,
        Tag::Figure | Tag::Figcaption => Hint::Figure,
        Tag::Blockquote => Hint::Quote,
        Tag::Details => Hint::Details,
        Tag::P => Hint::Paragraph,
        Tag::A => Hint::Link,
        Tag::Noscript => Hint::Noscript,
        Tag::Dialog => Hint::Dialog,
        Tag::Time => Hint::Time,
        _ => return None,
    })
}

fn of_role(role: &str) -> Option<Hint> {
    Some(match role {
        "navigation" | "menu" | "menubar" | "search" => Hint::Nav,
        "contentinfo" => Hint::Footer,
        "banner" => Hint::Header,
        "complementary" => Hint::Aside,
        "main" => Hint::Main,
        "article" => Hint::Article,
        "button" | "tab" | "option" | "listbox" => Hint::Control,
        "listitem" => Hint::Item,
        "table" | "grid" => Hint::Table,
        "tabpanel" => Hint::Details,
        "dialog" | "alertdialog" | "tooltip" => Hint::Dialog,
        _ => return None,
    })
}

#[rustfmt::skip] // A table.
fn of_word(word: &[u8]) -> Option<Hint> {
    use Hint::*;
    Some(match word.strip_suffix(b"s").unwrap_or(word) {
        b"nav" | b"navi" | b"navbar" | b"navigation" | b"menu" | b"submenu" | b"megamenu" | b"mega" | b"dropdown" | b"subnav"
        | b"gnav" | b"gnb" | b"lnb" | b"topnav" | b"skip" => Menu,
        b"footer" | b"foot" | b"colophon" | b"copyright" | b"disclaimer" | b"disclosure" => Bottom,
        b"header" | b"masthead" | b"topbar" | b"announcement" => Top,
        b"sidebar" | b"side" | b"aside" | b"rail" | b"sidenav" => Side,
        b"secondary" | b"sticky" | b"more" | b"suggested" | b"recent" | b"latest" => Extra,
        b"widget" | b"module" => Widget,
        b"content" | b"main" | b"primary" | b"maincontent" => Content,
        b"body" | b"prose" | b"rich" | b"richtext" | b"rte" | b"markdown" | b"wysiwyg" | b"editor" | b"cooked" | b"doc"
        | b"document" | b"documentation" | b"bb" | b"postbody" | b"md" => Body,
        b"post" | b"article" | b"entry" | b"story" | b"blog" | b"single" | b"hentry" => Post,
        b"comment" | b"commentlist" | b"respond" | b"disqu" | b"wpd" => Comment,
        b"thread" | b"topic" | b"message" | b"reply" | b"replie" | b"answer" | b"forum" | b"discussion" | b"commtext"
        | b"comtr" | b"postbit" => Thread,
        b"related" | b"recommended" | b"recommendation" | b"similar" | b"popular" | b"trending" | b"upsell"
        | b"recirc" | b"also" | b"relatedpost" | b"outbrain" | b"taboola"
        | b"ranking" | b"recommend" => Related,
        b"share" | b"sharing" | b"social" | b"follow" | b"sharedaddy" | b"facebook" | b"twitter" | b"sn" => Share,
        b"newsletter" | b"subscribe" | b"subscription" | b"signup" | b"login" | b"signin" | b"register"
        | b"optin" => Signup,
        b"form" | b"gform" | b"contact" | b"feedback" | b"account" | b"paywall" | b"privacy" | b"legal" => Contact,
        b"ad" | b"advert" | b"advertisement" | b"sponsor" | b"sponsored" | b"promo" | b"promotion" => Promo,
        b"banner" | b"cta" | b"affiliate" | b"overlay" => Banner,
        b"cookie" | b"consent" | b"gdpr" | b"cky" | b"onetrust" | b"cmplz" | b"cookiebot" => Consent,
        b"modal" | b"popup" | b"dialog" | b"drawer" | b"tooltip" | b"offcanva" | b"popover" | b"flyout"
        | b"lightbox" => Popup,
        b"meta" | b"byline" | b"date" | b"time" | b"published" | b"updated" | b"posted" | b"timestamp" | b"stat"
        | b"metadata" => Byline,
        b"author" | b"bio" | b"user" | b"username" | b"profile" | b"creator" | b"member" | b"contributor" => Author,
        b"tag" | b"category" | b"categorie" | b"cat" | b"term" | b"label" | b"badge" | b"archive" => Taxonomy,
        b"breadcrumb" | b"crumb" | b"bread" => Breadcrumb,
        b"toc" | b"tableofcontent" | b"jump" | b"outline" => Contents,
        b"pagination" | b"pager" | b"paging" | b"prev" | b"previou" | b"next" => Pager,
        b"product" | b"pdp" | b"sku" => Product,
        b"price" | b"pricing" | b"money" | b"amount" | b"plan" => Price,
        b"description" | b"desc" | b"detail" | b"spec" | b"specification" | b"feature" | b"overview" | b"summary"
        | b"intro" | b"lead" | b"subtitle" | b"dek" | b"standfirst" => Description,
        b"card" | b"teaser" | b"tile" | b"excerpt" | b"preview" | b"snippet" => Card,
        b"listing" | b"result" | b"collection" | b"feed" | b"loop" | b"catalog" | b"plp" => Listing,
        b"slider" | b"carousel" | b"swiper" | b"slick" | b"slide" | b"splide" | b"marquee" | b"gallery" => Slider,
        b"accordion" | b"faq" | b"tab" | b"collapse" | b"collapsible" | b"toggle" | b"question" | b"pane" => Panel,
        b"review" | b"rating" | b"testimonial" | b"star" | b"jdgm" | b"yotpo" | b"quote" => Review,
        b"filter" | b"facet" | b"sort" | b"search" | b"refinement" | b"toolbar" => Filter,
        b"cart" | b"shipping" | b"delivery" | b"wishlist" | b"variant" | b"swatch" | b"quantity" | b"checkout"
        | b"payment" | b"stock" | b"compare" | b"quick" | b"option" => Shop,
        b"hero" | b"jumbotron" => Hero,
        b"title" | b"heading" | b"headline" | b"name" => Title,
        b"caption" | b"credit" | b"figcaption" | b"copy" => Caption,
        b"btn" | b"button" | b"action" | b"control" | b"vote" | b"reaction" | b"like" | b"edit" | b"print" => Action,
        b"hidden" | b"hide" | b"sr" | b"visually" | b"visuallyhidden" | b"invisible" | b"reader" | b"offscreen" => Concealed,
        b"mobile" | b"sp" => Mobile,
        b"signature" | b"sig" | b"footnote" | b"reference" | b"citation" | b"reflist" => Signature,
        b"logo" | b"avatar" | b"icon" | b"thumbnail" | b"thumb" | b"gravatar" => Picture,
        _ => return None,
    })
}
