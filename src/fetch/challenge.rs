//! Knows a bot filter's page whatever its status, and takes no page about such filters for one.
//!
//! A challenge says almost nothing. So only a page with little text is searched, for what only a challenge has.

use std::iter;

use crate::util::scan;

/// Challenges have a few sentences, and an article about them has more.
const MAX_TEXT_BYTES: usize = 600;
/// Whole titles, less any dots at the end.
const TITLES: [&str; 14] = [
    "attention required! | cloudflare",
    "access to this page has been denied",
    "bot verification",
    "checking your browser",
    "client challenge",
    "ddos-guard",
    "human verification",
    "just a moment",
    "making sure you&#39;re not a bot!",
    "making sure you're not a bot!",
    "pardon our interruption",
    "robot challenge screen",
    "robot check",
    "vercel security checkpoint",
];
/// Not the scripts that the filters also put in the pages that they let through.
const MARKUP: [&str; 10] = [
    "/.well-known/sgcaptcha/",
    "/errors/validatecaptcha",
    "_incapsula_resource?cwudnsai",
    "_incapsula_resource?swudnsai",
    "anubis_challenge",
    "captcha-delivery.com",
    "cf_chl_opt",
    "gokuprops",
    "px-captcha",
    "sec-if-cpt-container",
];
const PHRASES: [&str; 8] = [
    "checking if the site connection is secure",
    "checking your browser before",
    "enable javascript and cookies to continue",
    "incapsula incident id",
    "verify that you're not a robot",
    "verify you are a human",
    "verify you are human",
    "verifying you are human",
];

/// The text of all the `page` counts, since a long head may come before it. Only its `start` is searched for markup.
pub fn is_challenge(page: &[u8], start: &[u8]) -> bool {
    let Some(text) = short_text(page) else { return false };
    let html = start.to_ascii_lowercase();
    let is_in_markup = |word: &&str| scan::end_of(word.as_bytes(), &html, 0).is_some() && !text.contains(word);
    title(&html).is_some_and(|title| TITLES.contains(&title.trim().trim_end_matches(['.', '…'])))
        || PHRASES.iter().any(|phrase| text.contains(phrase))
        || MARKUP.iter().any(is_in_markup)
}

fn title(html: &[u8]) -> Option<&str> {
    let mut rest = &html[scan::end_of(b"<title", html, 0)?..];
    take_until(&mut rest, b'>');
    str::from_utf8(take_until(&mut rest, b'<')).ok()
}

/// The words of [`text_pieces`] in lower case, each with a space after it. `None` if they are too long for a challenge.
fn short_text(html: &[u8]) -> Option<String> {
    // Nearly every page is too long, and counting tells so sooner than copying.
    let mut bytes = 0;
    for piece in text_pieces(html) {
        bytes += piece.iter().filter(|&&byte| byte > b' ').count();
        if bytes > MAX_TEXT_BYTES {
            return None;
        }
    }
    let words = text_pieces(html).flat_map(|piece| piece.split(u8::is_ascii_whitespace));
    let mut text = String::with_capacity(2 * bytes);
    for word in words.filter(|word| !word.is_empty()) {
        if text.len() + word.len() > MAX_TEXT_BYTES {
            return None;
        }
        text.extend(word.iter().map(|byte| char::from(byte.to_ascii_lowercase())));
        text.push(' ');
    }
    Some(text)
}

/// What stands outside tags, scripts and styles.
fn text_pieces(mut html: &[u8]) -> impl Iterator<Item = &[u8]> {
    iter::from_fn(move || {
        // Most pieces are only indentation.
        html = &html[scan::find(html, 0, |byte| (byte != b' ') & (byte != b'\n') & (byte != b'\t'))..];
        let text = (!html.is_empty()).then(|| take_until(&mut html, b'<'))?;
        if let Some(name) = [&b"script"[..], b"style"].into_iter().find(|name| has_name(html, name)) {
            html = from_end_tag(html, name);
        }
        // As in `a < b`, the sign alone opens no tag.
        if html.first().is_some_and(|&byte| byte.is_ascii_alphabetic() || matches!(byte, b'/' | b'!' | b'?')) {
            take_until(&mut html, b'>');
        }
        Some(text)
    })
}

/// The rest of `html`, from inside the end tag of the element `name`.
fn from_end_tag<'a>(mut html: &'a [u8], name: &[u8]) -> &'a [u8] {
    while !html.is_empty() {
        html = html.get(scan::find_far(html, 0, b'<') + 1..).unwrap_or_default();
        if html.strip_prefix(b"/").is_some_and(|tag| has_name(tag, name)) {
            break;
        }
    }
    html
}

/// Moves `bytes` past the next `end`, or past all, and gives what came before it.
#[inline(always)]
fn take_until<'a>(bytes: &mut &'a [u8], end: u8) -> &'a [u8] {
    let (taken, rest) = bytes.split_at(scan::find_byte(bytes, 0, end));
    *bytes = rest.get(1..).unwrap_or_default();
    taken
}

fn has_name(tag: &[u8], name: &[u8]) -> bool {
    tag.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name))
}

#[cfg(test)]
mod tests {
    fn is_challenge(page: &[u8]) -> bool {
        super::is_challenge(page, page)
    }

    #[test]
    fn text_after_a_long_head_counts() {
        let head = "<title>Just a moment</title><script>let x = 1</script>";
        let page = format!("{head}<p>{}", "Why? ".repeat(200));
        assert!(is_challenge(head.as_bytes()) && !super::is_challenge(page.as_bytes(), head.as_bytes()));
    }

    #[test]
    fn a_phrase_after_a_long_head_counts() {
        let head = "<script>let x = 1</script>";
        assert!(super::is_challenge(format!("{head}<p>Verify you are human").as_bytes(), head.as_bytes()));
    }

    #[test]
    fn text_after_a_less_than_sign_counts() {
        assert!(is_challenge(b"<p>1 < 2, so verify you are human</p>"));
        assert!(!is_challenge(
            format!("<title>Robot check</title><p>If x < 3, {}</p>", "why? ".repeat(200)).as_bytes()
        ));
    }

    #[test]
    fn challenges_are_known_by_title_phrase_or_markup() {
        let long_script = format!("<SCRIPT>if (a<b) {{ {} }} window.gokuProps = 1</SCRIPT>", "x = 1; ".repeat(500));
        for html in ["<TITLE lang=en>Just a moment...</TITLE>", "<h1>Verify you\n are <b>human</b></h1>", &long_script]
        {
            assert!(is_challenge(html.as_bytes()), "{html}");
        }
    }

    #[test]
    fn pages_that_speak_of_challenges_or_sit_behind_a_filter_are_none() {
        let article = format!("<title>Just a moment</title><p>Verify you are human, it says. {}", "Why? ".repeat(200));
        for html in [
            &article,
            "<title>Just a moment in time</title><p>A poem.",
            "<p>Look for <code>cf_chl_opt</code> in the source.",
            "<div id=app></div><script src='/cdn-cgi/challenge-platform/scripts/jsd/main.js'></script>",
            "<div id=app></div><script src='/_Incapsula_Resource?SWJIYLWA=1'></script>",
            "<form><div class=g-recaptcha></div>I'm not a robot</form>",
        ] {
            assert!(!is_challenge(html.as_bytes()), "{html}");
        }
    }
}
