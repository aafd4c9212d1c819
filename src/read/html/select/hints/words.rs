//! What the words in a class or an id suggest.

use super::set::{Hint, Hints};

/// Only the start of a longer class list is read.
pub const LONGEST_NAMES: usize = 160;
const LONGEST_WORD: usize = 24;
/// Words that are often run together with another, as in `articlebody` or `footerlinks`.
#[rustfmt::skip]
const STEMS: [&[u8]; 22] = [
    b"article", b"author", b"banner", b"body", b"bottom", b"breadcrumb", b"caption", b"comment", b"content", b"footer",
    b"header", b"link", b"list", b"menu", b"news", b"post", b"related", b"right", b"share", b"sidebar", b"text", b"title",
];
/// For each letter, a bit for each stem that starts with it, and for each that ends with it.
const STEMS_BY_ENDS: [[u32; 32]; 2] = {
    let mut table = [[0; 32]; 2];
    let mut at = 0;
    while at < STEMS.len() {
        let stem = STEMS[at];
        table[0][stem[0] as usize % 32] |= 1 << at;
        table[1][stem[stem.len() - 1] as usize % 32] |= 1 << at;
        at += 1;
    }
    table
};
/// Parts of such a compound that suggest nothing.
#[rustfmt::skip]
const FILLERS: [&[u8]; 14] = [
    b"area", b"bar", b"block", b"box", b"col", b"column", b"container", b"div", b"inner", b"left", b"page", b"top", b"wrap",
    b"wrapper",
];
const SHORTEST_COMPOUND: usize = 7;

/// Words end at anything but a letter, and before the capitals of camel case.
pub fn of_words(names: &str) -> Hints {
    let mut hints = Hints::default();
    let mut rest = &names.as_bytes()[..names.len().min(LONGEST_NAMES)];
    let mut buffer = [0; LONGEST_WORD];
    while let Some(start) = rest.iter().position(u8::is_ascii_alphabetic) {
        rest = &rest[start..];
        let capitals = rest.iter().take_while(|byte| byte.is_ascii_uppercase()).count();
        let length = capitals + rest[capitals..].iter().take_while(|byte| byte.is_ascii_lowercase()).count();
        let mut word = &rest[..length.min(LONGEST_WORD)];
        if capitals > 0 {
            buffer.iter_mut().zip(word).for_each(|(lowercase, byte)| *lowercase = byte.to_ascii_lowercase());
            word = &buffer[..word.len()];
        }
        match of_word(word) {
            None if word.len() >= SHORTEST_COMPOUND => hints = hints.with(of_compound(word)),
            hint => hints.add(hint),
        }
        rest = &rest[length..];
    }
    hints
}

fn of_compound(word: &[u8]) -> Hints {
    let mut hints = Hints::default();
    let word = word.strip_suffix(b"s").unwrap_or(word);
    let [first, .., last] = *word else { return hints };
    let mut stems = STEMS_BY_ENDS[0][usize::from(first % 32)] | STEMS_BY_ENDS[1][usize::from(last % 32)];
    while let Some(&stem) = STEMS.get(stems.trailing_zeros() as usize) {
        stems &= stems - 1;
        if let Some(other) = word.strip_prefix(stem).or_else(|| word.strip_suffix(stem)) {
            // `commentary` and `shareholder` are no compounds.
            if of_word(other).is_some() || FILLERS.contains(&other) {
                hints.add(of_word(stem));
                hints.add(of_word(other));
            }
        }
    }
    hints
}

#[rustfmt::skip] // A table.
fn of_word(word: &[u8]) -> Option<Hint> {
    use Hint::*;
    Some(match word.strip_suffix(b"s").unwrap_or(word) {
        b"nav" | b"navi" | b"navbar" | b"navigation" | b"menu" | b"submenu" | b"megamenu" | b"mega" | b"dropdown" | b"subnav"
        | b"gnav" | b"gnb" | b"lnb" | b"topnav" | b"skip" => Menu,
        b"footer" | b"foot" | b"colophon" | b"copyright" | b"bottom" | b"stopka" | b"disclaimer" | b"disclosure" => Bottom,
        b"header" | b"masthead" | b"topbar" | b"announcement" => Top,
        b"sidebar" | b"side" | b"aside" | b"rail" | b"sidenav" => Side,
        b"secondary" | b"sticky" | b"more" | b"suggested" | b"recent" | b"latest" | b"last" | b"other"
        | b"hot" | b"rank" | b"most" | b"best" | b"readmore" => Extra,
        b"widget" | b"module" => Widget,
        b"content" | b"main" | b"primary" | b"maincontent" => Content,
        b"body" | b"prose" | b"rich" | b"richtext" | b"rte" | b"markdown" | b"wysiwyg" | b"editor" | b"cooked" | b"doc"
        | b"document" | b"documentation" | b"bb" | b"postbody" | b"md" => Body,
        b"post" | b"article" | b"art" | b"artikel" | b"entry" | b"story" | b"blog" | b"single" | b"hentry" => Post,
        b"comment" | b"commentlist" | b"respond" | b"disqu" | b"wpd" | b"comm" | b"cmt" | b"komment" | b"kommentar"
        | b"kommentare" | b"komentarz" | b"komentarze" | b"commentaire" | b"comentario" | b"pinglun" => Comment,
        b"thread" | b"topic" | b"message" | b"reply" | b"replie" | b"answer" | b"forum" | b"discussion" | b"commtext"
        | b"comtr" | b"postbit" => Thread,
        b"related" | b"recommended" | b"recommendation" | b"similar" | b"popular" | b"trending" | b"upsell"
        | b"recirc" | b"also" | b"relatedpost" | b"outbrain" | b"taboola"
        | b"ranking" | b"recommend" | b"relate" | b"relation" | b"yarpp" | b"tuijian" | b"xiangguan" => Related,
        b"share" | b"sharing" | b"social" | b"follow" | b"sharedaddy" | b"facebook" | b"twitter" | b"sn"
        | b"shariff" | b"addthi" | b"sociable" | b"bookmark" | b"bdshare" => Share,
        b"newsletter" | b"subscribe" | b"subscription" | b"signup" | b"login" | b"signin" | b"register"
        | b"optin" => Signup,
        b"form" | b"gform" | b"contact" | b"feedback" | b"account" | b"paywall" | b"privacy" | b"legal" => Contact,
        b"ad" | b"adv" | b"reklama" | b"werbung" | b"anzeige" | b"advert" | b"advertisement" | b"sponsor" | b"sponsored"
        | b"promo" | b"promotion" => Promo,
        b"banner" | b"cta" | b"affiliate" | b"overlay" => Banner,
        b"cookie" | b"consent" | b"gdpr" | b"cky" | b"onetrust" | b"cmplz" | b"cookiebot" => Consent,
        b"modal" | b"popup" | b"dialog" | b"drawer" | b"tooltip" | b"offcanva" | b"popover" | b"flyout"
        | b"lightbox" => Popup,
        b"meta" | b"byline" | b"date" | b"time" | b"published" | b"updated" | b"posted" | b"timestamp" | b"stat"
        | b"metadata" | b"postmetadata" | b"dateline" | b"datum" | b"source" => Byline,
        b"author" | b"autor" | b"bio" | b"user" | b"username" | b"profile" | b"creator" | b"member" | b"contributor" => Author,
        b"tag" | b"category" | b"categorie" | b"cat" | b"term" | b"label" | b"badge" | b"archive" => Taxonomy,
        b"breadcrumb" | b"crumb" | b"bread" => Breadcrumb,
        b"toc" | b"tableofcontent" | b"jump" | b"outline" => Contents,
        b"pagination" | b"pager" | b"paging" | b"prev" | b"previou" | b"next" => Pager,
        b"product" | b"pdp" | b"sku" => Product,
        b"price" | b"pricing" | b"money" | b"amount" | b"plan" => Price,
        b"description" | b"desc" | b"detail" | b"spec" | b"specification" | b"feature" | b"overview" | b"summary"
        => Description,
        b"intro" | b"lead" | b"subtitle" | b"dek" | b"standfirst" | b"abstract" | b"perex" | b"chapo" => Lead,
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
        b"signature" | b"sig" => Signature,
        b"footnote" | b"reference" | b"citation" | b"reflist" => Footnote,
        b"alert" | b"error" | b"loading" | b"spinner" | b"disabled" | b"success" | b"toast" | b"empty" => Status,
        b"logo" | b"avatar" | b"icon" | b"thumbnail" | b"thumb" | b"gravatar" => Picture,
        b"text" | b"txt" | b"paragraph" | b"cont" | b"con" | b"cnt" | b"inhalt" | b"zoom" => Text,
        b"new" | b"nachrichten" | b"press" => News,
        b"list" | b"item" | b"link" => List,
        b"right" | b"recht" => Right,
        b"info" | b"about" | b"tool" | b"note" | b"notice" => Info,
        b"photo" | b"foto" | b"image" | b"img" | b"pic" | b"picture" | b"video" | b"media" | b"player" | b"bild" => Media,
        _ => return None,
    })
}
