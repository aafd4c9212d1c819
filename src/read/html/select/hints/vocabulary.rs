//! The words that authors put in classes and ids, in a hash table that the compiler fills.

use std::hint::select_unpredictable;

use super::set::Hint::{self, *};
use crate::util::key_table::KeyTable;

/// Each is in lower case, and without a last `s`.
#[rustfmt::skip] // A table.
const WORDS: &[(Hint, &str)] = &[
    (Menu, "nav navi navbar navigation menu submenu megamenu mega dropdown subnav gnav gnb lnb topnav skip navheader \
        navfooter"),
    (Bottom, "footer foot colophon copyright bottom stopka disclaimer disclosure"),
    (Top, "header masthead topbar announcement"),
    (Side, "sidebar side aside rail sidenav"),
    (Extra, "secondary sticky more suggested recent latest last other hot rank most best readmore"),
    (Widget, "widget module"),
    (Content, "content main primary maincontent"),
    (Body, "body prose rich richtext rte markdown wysiwyg editor cooked doc document documentation bb postbody \
        md"),
    (Post, "post article art artikel entry story blog single hentry"),
    (Comment, "comment commentlist respond disqu wpd comm cmt komment kommentar kommentare komentarz komentarze \
        commentaire comentario pinglun"),
    (Thread, "thread topic message reply replie answer forum discussion commtext comtr postbit"),
    (Related, "related recommended recommendation similar popular trending upsell recirc also relatedpost outbrain \
        taboola ranking recommend relate relation yarpp tuijian xiangguan"),
    (Share, "share sharing social follow sharedaddy facebook twitter sn shariff addthi sociable bookmark bdshare"),
    (Signup, "newsletter subscribe subscription signup login signin register optin"),
    (Contact, "form gform contact feedback account paywall privacy legal"),
    (Promo, "ad adv reklama werbung anzeige advert advertisement sponsor sponsored promo promotion"),
    (Banner, "banner cta affiliate overlay"),
    (Consent, "cookie consent gdpr cky onetrust cmplz cookiebot"),
    (Popup, "modal popup dialog drawer tooltip offcanva popover flyout lightbox"),
    (Byline, "meta byline date time published updated posted timestamp stat metadata postmetadata dateline datum \
        source"),
    (Author, "author autor bio user username profile creator member contributor"),
    (Taxonomy, "tag category categorie cat term label badge archive"),
    (Breadcrumb, "breadcrumb crumb bread"),
    (Contents, "toc tableofcontent jump outline"),
    (Pager, "pagination pager paging prev previou next"),
    (Product, "product pdp sku"),
    (Price, "price pricing money amount plan"),
    (Description, "description desc detail spec specification feature overview summary"),
    (Lead, "intro lead subtitle dek standfirst abstract perex chapo"),
    (Card, "card teaser tile excerpt preview snippet"),
    (Listing, "listing result collection feed loop catalog plp"),
    (Slider, "slider carousel swiper slick slide splide marquee gallery"),
    (Panel, "accordion faq tab collapse collapsible toggle question pane"),
    (Review, "review rating testimonial star jdgm yotpo quote"),
    (Filter, "filter facet sort search refinement toolbar"),
    (Shop, "cart shipping delivery wishlist variant swatch quantity checkout payment stock compare quick option"),
    (Hero, "hero jumbotron"),
    (Title, "title heading headline name"),
    (Caption, "caption credit figcaption copy"),
    (Action, "btn button action control vote reaction like edit print"),
    (Concealed, "hidden hide sr visually visuallyhidden invisible reader offscreen"),
    (Mobile, "mobile sp"),
    (Signature, "signature sig"),
    (Footnote, "footnote reference citation reflist"),
    (Status, "alert error loading spinner disabled toast empty"),
    (Picture, "logo avatar icon thumbnail thumb gravatar"),
    (Text, "text txt paragraph cont con cnt inhalt zoom"),
    (News, "new nachrichten"),
    (List, "list item link"),
    (Right, "right recht"),
    (Info, "info about tool note notice"),
    (Media, "photo foto image img pic picture video media player bild"),
];

const LETTER_BITS: u32 = 5;
const SLOTS: usize = 1024;

static TABLE: KeyTable<Hint, SLOTS> = {
    let mut table = KeyTable::new();
    let mut lines = WORDS;
    while let [(hint, words), later @ ..] = lines {
        let mut rest = words.as_bytes();
        while !rest.is_empty() {
            let mut length = 0;
            while length < rest.len() && rest[length] != b' ' {
                length += 1;
            }
            let (word, after) = rest.split_at(length);
            table.insert(key(word), *hint);
            rest = after.trim_ascii_start();
        }
        lines = later;
    }
    table
};

/// `word` has only letters, of either case.
pub fn of_word(word: &[u8]) -> Option<Hint> {
    let ([singular @ .., b's' | b'S'] | singular) = word;
    TABLE.get(key(singular))
}

/// The length and the hint of the word that `names` starts with: its capitals, and the small letters after them.
///
/// One loop both finds its end and makes its key, since the processor cannot foresee where a loop ends.
#[inline]
pub fn of_first_word(names: &[u8]) -> (usize, Option<Hint>) {
    let (mut whole, mut singular, mut length) = (0, 0, 0);
    let mut may_be_capital = true;
    for &letter in names {
        may_be_capital &= letter.is_ascii_uppercase();
        if !(may_be_capital | letter.is_ascii_lowercase()) {
            break;
        }
        let longer = with_letter(whole, letter);
        singular = select_unpredictable(letter | 0x20 == b's', whole, longer);
        whole = longer;
        length += 1;
    }
    (length, TABLE.get(singular))
}

const fn with_letter(key: u64, letter: u8) -> u64 {
    key.rotate_left(LETTER_BITS) ^ (letter % 32) as u64
}

/// The letters side by side. Those of a word of more than twelve wrap around, which makes its key a hash.
const fn key(word: &[u8]) -> u64 {
    let mut letters = 0u64;
    let mut rest = word;
    while let [letter, later @ ..] = rest {
        letters = with_letter(letters, *letter);
        rest = later;
    }
    letters
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_word_is_found_in_any_case_and_number_and_none_that_is_near_it() {
        let number = |word: String| of_word(word.as_bytes()).map(|hint| hint as u8);
        for &(hint, words) in WORDS {
            for word in words.split(' ') {
                assert_eq!([word.to_uppercase(), format!("{word}s")].map(number), [Some(hint as u8); 2], "{word}");
                let other_initial = if word.starts_with('x') { 'q' } else { 'x' };
                let near = [format!("q{word}"), format!("{other_initial}{}", &word[1..]), format!("{word}qq")];
                assert_eq!(near.map(number), [None; 3], "{word}");
            }
        }
    }

    #[test]
    fn the_first_word_of_a_name_has_the_hint_that_it_has_alone() {
        for word in WORDS.iter().flat_map(|(_, words)| words.split(' ')).chain(["FOOTer", "tide"]) {
            for (word, rest) in [(word.to_owned(), "Links"), (format!("{word}s"), "-x")] {
                let (length, hint) = of_first_word(format!("{word}{rest}").as_bytes());
                let [first, alone] = [hint, of_word(word.as_bytes())].map(|hint| hint.map(|hint| hint as u8));
                assert_eq!((length, first), (word.len(), alone), "{word}");
            }
        }
    }
}
