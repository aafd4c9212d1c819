//! The link to the next page of a text, a thread or a list.

mod address;

use std::cell::LazyCell;

use super::dom::{Dom, NodeId, ROOT, Tag, decode_attribute};
use super::layout::has_word;
use super::select::generator;
use crate::url::Url;
use crate::util::scan;
use address::{Difference, is_paged, is_post_id, page_number, without_page};

const PAGER_WORDS: [&str; 9] =
    ["pagination", "pager", "paging", "paginator", "paginate", "pages", "pagenav", "pagenavi", "pg"];
const CURRENT_WORDS: [&str; 7] = ["current", "active", "selected", "cur", "curr", "on", "this"];
/// What has a link called "next" that is no next page.
const NOT_PAGER_WORDS: [&str; 8] = ["carousel", "slider", "swiper", "slick", "gallery", "calendar", "disabled", "last"];
/// How the link is labelled where neither a number nor a class marks it, in lower case.
#[rustfmt::skip] // One word a line would fill a screen.
const NEXT_LABELS: [&str; 27] = [
    "next", "older", "ältere", "weiter", "nächste", "suivant", "page suivante", "siguiente", "próxim", "seguinte",
    "successiv", "volgende", "nästa", "następn", "další", "sonraki", "selanjutnya", "далее", "след", "вперед",
    "επόμεν", "التالي", "下一页", "下一頁", "下页", "次", "다음",
];
/// The [`start_key`] of each.
const NEXT_STARTS: [u32; NEXT_LABELS.len()] = {
    let mut starts = [0; _];
    let mut at = 0;
    while at < starts.len() {
        starts[at] = start_key(*NEXT_LABELS[at].as_bytes().first_chunk().unwrap());
        at += 1;
    }
    starts
};
const ARROWS: [&str; 6] = [">", "›", "»", "→", "❯", ">>"];
const POST_WORDS: [&str; 7] = ["post", "blog", "article", "story", "entry", "beitrag", "artikel"];
/// What names a part of the same text.
const PART_WORDS: [&str; 5] = ["page", "chapter", "part", "section", "seite"];
const PART_LABELS: [&str; 4] = ["页", "頁", "一章", "ページ"];
/// In words and numbers.
const SHORTEST_SLUG: usize = 3;
const MOST_LINK_NODES: usize = 12;
const LONGEST_LABEL: usize = 40;
/// How many nodes back the number before a link is looked for, and how many elements up a pager.
const NUMBER_REACH: usize = 12;
const PAGER_REACH: usize = 4;
const LONGEST_URL: usize = 2048;
/// Only this many addresses are resolved, which copies the base each time.
const MOST_RESOLVED: usize = 256;

/// Why a link is taken to lead to the next page, the weakest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    /// Its text is an arrow or a word for "next", in a pager or with the address of a page.
    Label,
    /// Its class says so, on the same terms.
    Name,
    /// Its address is the page's own, one page on.
    Address,
    /// Its text is the number after that of the current page.
    Number,
    /// `<a rel=next>`.
    Relation,
    /// `<link rel=next>`.
    Declaration,
    /// `<a rel=next accesskey=n>`, which is what a reader of a manual follows. Texinfo's `<link>` may lead elsewhere.
    Key,
}

/// The next page after the one at `url`, whose links are relative to `base`. If it `is_dated`, it may be a post.
pub fn next_url(dom: &Dom, url: &Url, base: &Url, is_dated: bool) -> Option<String> {
    let mut best: Option<(Evidence, Url)> = None;
    let mut resolved = 0;
    // The next chapter of a manual counts, whatever its address.
    let is_manual = LazyCell::new(|| generator::is_for_manuals(dom));
    let own_number = page_number(url.without_fragment()).map(|(_, number, _)| number);
    let next_number = own_number.unwrap_or(1).saturating_add(1);
    for id in dom.elements_of_either([Tag::A, Tag::Link]) {
        let Some(href) = dom.attribute(id, "href").map(str::trim_ascii) else { continue };
        if href.starts_with('#') || href.len() > LONGEST_URL || dom.descendants(id).len() > MOST_LINK_NODES * 4 {
            continue;
        }
        let number = (dom.tag(id) == Tag::A).then(|| page_number(href)).flatten().map(|(_, number, _)| number);
        // Where the next page has the number 1, pages count from 0, and that with a 2 is the third.
        let counts_from_zero = own_number.is_none() && number == Some(1);
        let shown =
            evidence(dom, id, href).map(|shown| if counts_from_zero { shown.max(Evidence::Number) } else { shown });
        let may_follow = number == Some(next_number) && !is_in(dom, id, &["disabled"], 1);
        let is_better = |evidence: &Evidence| best.as_ref().is_none_or(|(known, _)| evidence > known);
        if !shown.iter().chain(may_follow.then_some(&Evidence::Address)).any(is_better) {
            continue;
        }
        resolved += 1;
        if resolved > MOST_RESOLVED {
            break;
        }
        let Ok(target) = base.join(&decode_attribute(href)) else { continue };
        let follows = may_follow && without_page(target.without_fragment()) == without_page(url.without_fragment());
        let evidence =
            shown.filter(|&shown| !follows || shown > Evidence::Address).or(follows.then_some(Evidence::Address));
        if let Some(evidence) =
            evidence.filter(is_better).filter(|_| target.without_fragment() != url.without_fragment())
            && (evidence == Evidence::Number || !is_next_post(dom, id, url, &target, is_dated) || *is_manual)
        {
            best = Some((evidence, target));
            if evidence == Evidence::Key || (evidence == Evidence::Declaration && !*is_manual) {
                break;
            }
        }
    }
    best.map(|(_, target)| target.as_str().to_owned()).filter(|target| target.len() <= LONGEST_URL)
}

/// Blogs mark the link to their next post just as that to a next page. But a next page has all of this one's path.
fn is_next_post(dom: &Dom, link: NodeId, own: &Url, target: &Url, is_dated: bool) -> bool {
    if is_paged(target.without_fragment()) {
        return is_dated && is_post_id(own.without_fragment(), target.without_fragment());
    }
    let texts = dom.descendants(link).filter(|&id| is_words(dom, id)).map(|id| dom.source(id));
    let labels = texts.chain([spoken_label(dom, link)]).filter(|label| label.len() <= LONGEST_LABEL);
    let says = |words| labels.clone().any(|label| has_word(label, words));
    if says(&PART_WORDS) || labels.clone().any(|label| PART_LABELS.iter().any(|part| label.contains(part))) {
        return false;
    }
    let difference = Difference::new(own.path(), target.path());
    let is_titled =
        difference.added >= SHORTEST_SLUG || (dom.tag(link) == Tag::Link && dom.attribute(link, "title").is_some());
    difference.lost > 0
        && (says(&POST_WORDS)
            || is_in(dom, link, &["post"], 2)
            || (is_dated && (is_titled || is_in(dom, link, &POST_WORDS, 2))))
}

/// What the link itself, and the elements around it, say.
fn evidence(dom: &Dom, link: NodeId, href: &str) -> Option<Evidence> {
    let is_next = |relations: &str| relations.split_ascii_whitespace().any(|name| name.eq_ignore_ascii_case("next"));
    if dom.attribute(link, "rel").is_some_and(is_next) {
        return Some(match dom.tag(link) {
            Tag::Link => Evidence::Declaration,
            _ if dom.attribute(link, "accesskey") == Some("n") => Evidence::Key,
            _ => Evidence::Relation,
        });
    }
    if dom.tag(link) == Tag::Link || dom.descendants(link).len() > MOST_LINK_NODES {
        return None;
    }
    let label = dom.descendants(link).find(|&id| is_words(dom, id));
    if let Some(label) = label
        && let Some(number) = number_in(dom, label)
    {
        return follows_current_page(dom, link, number, href).then_some(Evidence::Number);
    }
    let evidence = if is_named_next(dom, link) {
        Evidence::Name
    } else {
        let mut labels =
            label.map(|text| dom.source(text)).into_iter().chain(label.is_none().then(|| spoken_label(dom, link)));
        labels.any(says_next).then_some(Evidence::Label)?
    };
    // "Next" and an arrow lead to many things.
    let is_plainly_next =
        || label.is_some_and(|text| dom.source(text).contains("下一页") || has_word(dom.source(text), &["page"]));
    ((is_paged(href) || is_in_pager(dom, link) || is_plainly_next()) && !is_in(dom, link, &NOT_PAGER_WORDS, 2))
        .then_some(evidence)
}

fn is_words(dom: &Dom, id: NodeId) -> bool {
    dom.tag(id) == Tag::Text && !dom.is_white_space(id)
}

fn spoken_label<'a>(dom: &Dom<'a>, link: NodeId) -> &'a str {
    let image = || dom.descendants(link).find_map(|id| dom.attribute(id, "alt"));
    dom.attribute(link, "aria-label").or_else(|| dom.attribute(link, "title")).or_else(image).unwrap_or_default()
}

fn is_named_next(dom: &Dom, link: NodeId) -> bool {
    let is_only_child = dom.descendants(dom.parent(link)).len() <= dom.descendants(link).len() + 3;
    let mut holders = std::iter::once(link).chain(is_only_child.then(|| dom.parent(link)));
    holders.any(|id| {
        dom.attribute(id, "class").is_some_and(names_next)
            || dom.attribute(id, "id").is_some_and(names_next)
            || dom.attribute(id, "aria-label").is_some_and(names_next)
            || dom.attribute(id, "title").is_some_and(names_next)
    })
}

fn names_next(names: &str) -> bool {
    // Few names have even the last two letters of the word.
    scan::may_have_pair(names, [b"xt"])
        && has_word(names, &["next", "nxt", "nextpage"])
        && !has_word(names, &["prev", "previous"])
}

const fn start_key([first, second, third]: [u8; 3]) -> u32 {
    u32::from_le_bytes([first, second, third, 0])
}

fn says_next(source: &str) -> bool {
    let source = source.trim_ascii();
    if source.len() > LONGEST_LABEL {
        return false;
    }
    // Nearly every text is ruled out by its start, with no copy.
    let is_plain = |start: &&[u8; 3]| start[0].is_ascii_alphanumeric() && start.is_ascii() && !start.contains(&b'&');
    if let Some(start) = source.as_bytes().first_chunk().filter(is_plain)
        && !NEXT_STARTS.contains(&start_key(start.map(|byte| byte.to_ascii_lowercase())))
    {
        return false;
    }
    let text = decode_attribute(source);
    let text = scan::trim(&text);
    let lowercase = text.to_lowercase();
    let is_its_start = |label: &&str| lowercase.bytes().take(label.len()).eq(label.bytes());
    ARROWS.contains(&text) || NEXT_LABELS.iter().any(is_its_start)
}

/// The number that is all of a text, but for brackets and separators.
fn number_in(dom: &Dom, text: NodeId) -> Option<u32> {
    let source = dom.source(text).trim_ascii();
    let is_short = source.len() <= LONGEST_LABEL && source.ends_with(|c: char| !c.is_alphabetic());
    is_short.then(|| dom.text(text).trim_matches(|c: char| c.is_whitespace() || "[]|,·".contains(c)).parse().ok())?
}

/// The nearest text before `id` that has a letter or a digit.
fn text_before(dom: &Dom, id: NodeId) -> Option<NodeId> {
    let is_spoken = |text| {
        dom.descendants(dom.parent(text)).len() == 1
            && has_word(dom.source(dom.parent(text)), &["sr", "hidden", "reader"])
    };
    let before = (id.saturating_sub(NUMBER_REACH)..id).rev();
    before
        .filter(|&text| dom.tag(text) == Tag::Text && !is_spoken(text))
        .find(|&text| dom.text(text).contains(char::is_alphanumeric))
}

/// Whether the number before `link` is one less than its own, and is shown as the current page.
fn follows_current_page(dom: &Dom, link: NodeId, number: u32, href: &str) -> bool {
    let Some(current) = text_before(dom, link) else { return false };
    if number < 2 || number_in(dom, current) != Some(number - 1) {
        return false;
    }
    let holders =
        || dom.ancestors(current).take(PAGER_REACH).take_while(|&holder| !dom.descendants(holder).contains(&link));
    let is_marked = |id| {
        dom.attribute(id, "aria-current").is_some_and(|value| value != "false")
            || dom.attribute(id, "class").is_some_and(|classes| has_word(classes, &CURRENT_WORDS))
    };
    let is_link =
        |id| dom.wrapper_attribute(id, "href").is_some_and(|href| !href.is_empty() && !href.starts_with(['#', 'j']));
    let is_current = holders().any(is_marked) || !dom.ancestors(current).take(2).any(is_link);
    // Counts and the days of a calendar are also numbers side by side.
    let is_in_line =
        !dom.ancestors(link).take(2).any(|id| dom.tag(id) == Tag::Td) || dom.parent(current) == dom.parent(link);
    is_current
        && !is_in(dom, link, &["breadcrumb"], 1)
        && (is_paged(href) || is_in_pager(dom, link) || (is_in_line && number == 2 && href.contains('2')))
}

fn is_in_pager(dom: &Dom, link: NodeId) -> bool {
    let is_page_class = |id| {
        dom.wrapper_attribute(id, "class")
            .unwrap_or_default()
            .split(' ')
            .any(|class| matches!(class, "page" | "page-numbers" | "page-item" | "page-link"))
    };
    is_in(dom, link, &PAGER_WORDS, PAGER_REACH)
        || [link, dom.parent(link)].into_iter().any(|id| id != ROOT && is_page_class(id))
}

/// Whether the link, or one of `reach` elements around it, is named by one of `words`.
fn is_in(dom: &Dom, link: NodeId, words: &[&str], reach: usize) -> bool {
    let holders = std::iter::once(link).chain(dom.ancestors(link).take(reach));
    let holders = holders.filter(|&id| id != ROOT);
    let mut names =
        holders.flat_map(|id| ["class", "id", "aria-label"].map(|name| dom.wrapper_attribute(id, name))).flatten();
    names.any(|names| has_word(names, words))
}
