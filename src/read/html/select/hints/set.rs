//! The hints, and a set of them.

type Bits = u128;

macro_rules! hints {
    ($($hint:ident,)*) => {
        #[derive(Clone, Copy)]
        pub enum Hint {
            $($hint,)*
        }

        impl Hint {
            /// In the order of their numbers.
            pub const NAMES: &[&str] = &[$(stringify!($hint),)*];
        }
    };
}

hints! {
    // From tags, roles and other attributes.
    Nav, Footer, Header, Aside, Main, Article, SectionTag, Form, Control, Item, Table, Figure, Quote, Details, Paragraph,
    Link, Muted, Noscript, Dialog, Time,
    // From words in classes and ids.
    Menu, Bottom, Top, Side, Widget, Content, Body, Post, Comment, Thread, Related, Share, Signup, Promo, Consent, Popup,
    Byline, Author, Taxonomy, Breadcrumb, Contents, Pager, Product, Price, Description, Card, Listing, Slider, Panel,
    Review, Filter, Shop, Hero, Title, Caption, Action, Concealed, Mobile, Signature, Extra, Contact, Banner, Picture,
    Text, News, List, Right, Info, Media, Lead, Footnote, Status, Small, Wide, Narrow,
}

const _: () = assert!(Hint::NAMES.len() <= Bits::BITS as usize, "each hint needs a bit");

#[derive(Clone, Copy, Default)]
pub struct Hints(Bits);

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
        let without_lowest = |bits: &Bits| Some(bits & bits.wrapping_sub(1));
        std::iter::successors(Some(self.0), without_lowest)
            .take_while(|&bits| bits != 0)
            .map(|bits| bits.trailing_zeros() as usize)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(super) fn add(&mut self, hint: Option<Hint>) {
        self.0 |= hint.map_or(0, |hint| 1 << hint as u8);
    }
}
