//! The elements that change how a page is parsed or shown.

macro_rules! tags {
    ($($tag:ident = $($name:literal)|+,)*) => {
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub enum Tag {
            $($tag,)*
            /// Text with character references.
            Text,
            /// Text without them, as in a script.
            RawText,
            /// In SVG: `<text>` or `<foreignObject>`.
            SvgLabel,
            /// In SVG: `<tspan>`.
            SvgSpan,
            /// In SVG: `<title>` or `<desc>`.
            SvgTitle,
            /// In SVG: `<switch>`.
            SvgSwitch,
            /// Any other element. It stays the last variant.
            Other,
        }

        pub(super) const NAMES: &[(&[u8], Tag)] = &[$($(($name, Tag::$tag),)+)*];
    };
}

/// As `matches!`, but one look in a table: a jump by the tag is hard for the processor to foresee.
macro_rules! is_among {
    ($tag:expr, $($member:ident)|+) => {
        const {
            let mut members = [false; Tag::COUNT];
            $(members[$member as usize] = true;)+
            members
        }[$tag as usize]
    };
}

tags! {
    A = b"a", Address = b"address", Annotation = b"annotation", Area = b"area", Article = b"article",
    Aside = b"aside", Audio = b"audio", B = b"b", Base = b"base", Blockquote = b"blockquote", Body = b"body",
    Br = b"br", Button = b"button", Canvas = b"canvas", Caption = b"caption", Center = b"center", Cite = b"cite",
    Code = b"code", Col = b"col", Colgroup = b"colgroup", Datalist = b"datalist", Dd = b"dd", Del = b"del",
    Details = b"details", Dialog = b"dialog", Div = b"div", Dl = b"dl", Dt = b"dt", Em = b"em", Embed = b"embed",
    Fieldset = b"fieldset", Figcaption = b"figcaption", Figure = b"figure", Font = b"font", Footer = b"footer",
    Form = b"form", Frame = b"frame", Frameset = b"frameset", H1 = b"h1", H2 = b"h2", H3 = b"h3", H4 = b"h4",
    H5 = b"h5", H6 = b"h6", Head = b"head", Header = b"header", Hgroup = b"hgroup", Hr = b"hr", Html = b"html",
    I = b"i", Iframe = b"iframe", Img = b"img" | b"image", Input = b"input", Kbd = b"kbd", Label = b"label",
    Legend = b"legend", Li = b"li", Link = b"link", Main = b"main", Marquee = b"marquee", Math = b"math",
    Menu = b"menu", Meta = b"meta", Mfenced = b"mfenced", Mfrac = b"mfrac", Mroot = b"mroot", Msqrt = b"msqrt",
    Msub = b"msub" | b"munder", Msubsup = b"msubsup" | b"munderover", Msup = b"msup" | b"mover",
    Mtr = b"mtr" | b"mlabeledtr", Nav = b"nav", Noembed = b"noembed", Noframes = b"noframes",
    Noscript = b"noscript", Object = b"object", Ol = b"ol", Optgroup = b"optgroup", Opt = b"option", P = b"p",
    Param = b"param", Plaintext = b"plaintext", Pre = b"pre" | b"listing", Q = b"q", Rp = b"rp", Rt = b"rt", S = b"s",
    Samp = b"samp", Script = b"script", Section = b"section" | b"search", Select = b"select", Small = b"small",
    Source = b"source", Span = b"span", Strike = b"strike", Strong = b"strong", Style = b"style", Sub = b"sub",
    Summary = b"summary", Sup = b"sup", Svg = b"svg", Table = b"table", Tbody = b"tbody", Td = b"td",
    Template = b"template", Textarea = b"textarea", Tfoot = b"tfoot", Th = b"th", Thead = b"thead", Time = b"time",
    Title = b"title", Tr = b"tr", Track = b"track", Tt = b"tt", U = b"u", Ul = b"ul" | b"dir", Video = b"video",
    Wbr = b"wbr", Xmp = b"xmp",
}

use Tag::*;

#[rustfmt::skip] // One name a line would hide the sets.
impl Tag {
    pub(super) const COUNT: usize = Other as usize + 1;

    /// The tag of an SVG element that bears on the drawing's text.
    pub(super) fn from_svg_name(name: &str) -> Option<Self> {
        match name {
            "text" | "foreignObject" | "foreignobject" => Some(SvgLabel),
            "tspan" => Some(SvgSpan),
            "title" | "desc" => Some(SvgTitle),
            "switch" => Some(SvgSwitch),
            _ => None,
        }
    }

    pub fn is_text(self) -> bool {
        matches!(self, Text | RawText)
    }

    pub fn heading_level(self) -> Option<u8> {
        matches!(self, H1 | H2 | H3 | H4 | H5 | H6).then(|| self as u8 - H1 as u8 + 1)
    }

    pub fn is_list(self) -> bool {
        matches!(self, Ul | Ol | Menu)
    }

    pub(super) fn is_foreign(self) -> bool {
        matches!(self, Svg | Math | Annotation | Mfenced | Mfrac | Mroot | Msqrt | Msub | Msubsup | Msup | Mtr)
    }

    /// Starts a new line when shown.
    pub fn is_block(self) -> bool {
        self.closes_paragraph() | self.is_table_part() | is_among!(self, Body | Legend | Select | Textarea)
    }

    pub(super) fn is_void(self) -> bool {
        is_among!(
            self,
            Area | Base | Br | Col | Embed | Frame | Hr | Img | Input | Link | Meta | Param | Source | Track | Wbr
        )
    }

    pub(super) fn closes_paragraph(self) -> bool {
        is_among!(
            self,
            Address | Article | Aside | Blockquote | Center | Dd | Details | Dialog | Div | Dl | Dt | Fieldset
            | Figcaption | Figure | Footer | Form | H1 | H2 | H3 | H4 | H5 | H6 | Header | Hgroup | Hr | Li | Main
            | Menu | Nav | Ol | P | Plaintext | Pre | Section | Summary | Table | Ul | Xmp
        )
    }

    pub(super) fn is_table_part(self) -> bool {
        is_among!(
            self,
            Caption | Col | Colgroup | Tbody | Td | Tfoot | Th | Thead | Tr
        )
    }

    pub(super) fn is_formatting(self) -> bool {
        is_among!(
            self,
            A | B | Code | Em | Font | I | S | Small | Strike | Strong | Tt | U
        )
    }

    /// An end tag inside it cannot close an element outside it.
    pub(super) fn bounds_scope(self) -> bool {
        is_among!(
            self,
            Body | Caption | Marquee | Object | Table | Td | Template | Th
        )
    }

    /// The end tag of an inline element cannot close it.
    pub(super) fn is_special(self) -> bool {
        (self.is_block() & !is_among!(self, Dialog | Legend)) | self.bounds_scope() | is_among!(self, Button | Noscript)
    }

    /// A new list item inside it cannot close one outside it.
    pub(super) fn bounds_item_scope(self) -> bool {
        self.is_special() & !is_among!(self, Address | Div | P)
    }

    /// Cannot be SVG or MathML, and so ends either.
    pub(super) fn leaves_foreign_content(self) -> bool {
        is_among!(
            self,
            B | Blockquote | Body | Br | Center | Code | Dd | Div | Dl | Dt | Em | Embed | H1 | H2 | H3 | H4 | H5
            | H6 | Head | Hr | I | Img | Li | Menu | Meta | Ol | P | Pre | S | Small | Span | Strike | Strong | Sub
            | Sup | Table | Tt | U | Ul
        )
    }
}
