//! Pages that no retry gets past.

use super::challenge::is_challenge;
use crate::net::Response;

/// Headers with which the large bot filters mark a challenge.
const CHALLENGE_HEADERS: [&str; 4] = ["cf-mitigated", "x-amzn-waf-action", "x-vercel-mitigated", "x-dd-b"];
const CHALLENGE_WORDS: [&str; 14] = [
    "<title>just a moment",
    "cf_chl_opt",
    "cf-chl",
    "checking your browser",
    "enable javascript and cookies",
    "you are human",
    "you are a human",
    "are you a robot",
    "not a robot",
    "not a bot",
    "captcha-delivery",
    "px-captcha",
    "_incapsula_resource",
    "attention required! | cloudflare",
];
const LOG_IN_WORDS: [&str; 11] = [
    "type=\"password\"",
    "type='password'",
    "type=password",
    "log in to",
    "login to",
    "sign in to",
    "please log in",
    "please sign in",
    "login required",
    "must be logged in",
    "authentication required",
];
/// Walls are short pages; further down, such words are a site's boilerplate.
const SEARCHED_BYTES: usize = 64 * 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wall {
    BotChallenge,
    LogIn,
}

impl Wall {
    pub fn in_answer(response: &Response) -> Option<Self> {
        let status = response.status;
        // A host that names a time to come back has the last word.
        if status >= 400 && response.headers.get("retry-after").is_some() {
            return None;
        }
        let start = &response.body[..response.body.len().min(SEARCHED_BYTES)];
        if has_challenge_header(response) || (may_be_html(response) && is_challenge(&response.body, start)) {
            return Some(Self::BotChallenge);
        }
        // With these statuses, single words are enough. Any other page may have a log-in form or a CAPTCHA around it.
        if !matches!(status, 401 | 403 | 429 | 503) {
            return None;
        }
        let text = String::from_utf8_lossy(start).to_ascii_lowercase();
        let has_any = |words: &[&str]| words.iter().any(|word| text.contains(word));
        if has_any(&CHALLENGE_WORDS) {
            Some(Self::BotChallenge)
        } else if status == 401 || (status == 403 && has_any(&LOG_IN_WORDS)) {
            Some(Self::LogIn)
        } else {
            (status != 503 && text.contains("captcha")).then_some(Self::BotChallenge)
        }
    }
}

fn has_challenge_header(response: &Response) -> bool {
    let is_challenge = |value: &str| response.status != 200 || matches!(value.trim(), "challenge" | "captcha");
    CHALLENGE_HEADERS.iter().filter_map(|name| response.headers.get(name)).any(is_challenge)
}

fn may_be_html(response: &Response) -> bool {
    let names_html = |value: &str| value.as_bytes().windows(4).any(|word| word.eq_ignore_ascii_case(b"html"));
    response.headers.get("content-type").is_none_or(names_html)
}
