//! The words for a request that was put off: by a cool-down, or by robots.txt.

use crate::fetch::{Disallowed, ROBOTS_FAILURE_LIFETIME, RobotsFailure};
use crate::sentry::{Cooling, Fault, Scope, Verdict};
use crate::tools::advice;
use crate::tools::table::{Table, Type};

const GUESSING: &str = "Several URLs in a row were not found on this site. Stop guessing: follow links from a page that \
                        exists, or read the sitemap (/sitemap.xml).";

/// The fields of a call that a pause stopped, or that began one.
pub fn fields(table: &mut Table<'_, '_, Cooling>) {
    table.always("paused", Type::OneOf(&["url", "path", "origin"]), |cooling| match cooling.scope {
        Scope::Url => "url",
        Scope::Path => "path",
        Scope::Origin => "origin",
    });
    table.always("retry_in_seconds", Type::Integer, Cooling::seconds_left);
    table.always("last_status", Type::Any, |cooling| cooling.fault.status());
}

/// For a call that a pause stopped.
pub fn not_requested(cooling: Cooling, was_redirected: bool) -> String {
    let fault = match cooling.fault {
        Fault::Status(status) => format!("HTTP {status}"),
        Fault::Challenge(_) => "a bot challenge".to_owned(),
        Fault::BadBody => "a body that cannot be read".to_owned(),
        Fault::BadRedirect => "redirects that lead nowhere".to_owned(),
        Fault::NoAnswer => "no answer".to_owned(),
        Fault::NotListening => "a refused connection".to_owned(),
    };
    let cause = match cooling.scope {
        _ if cooling.by_request => "the host asked for a pause, which covers the origin".to_owned(),
        Scope::Url => format!("the URL is paused: it keeps failing with {fault}"),
        Scope::Path => format!("the path is paused: it keeps failing with {fault}, however its query is varied"),
        Scope::Origin => format!("the origin is paused: every request to it fails, the last with {fault}"),
    };
    let subject = if was_redirected { "It redirects to a URL that was not" } else { "Not" };
    let advice = match cooling.fault {
        Fault::NotListening => "Check that the server is running",
        _ => "Use another source, do other work or tell the user",
    };
    format!("{subject} requested, because {cause}. {advice}; it can be tried again in {} s.", cooling.seconds_left())
}

/// For an answer that began a pause, or that shows a caller to be guessing.
pub fn remarks(verdict: Verdict) -> impl Iterator<Item = String> {
    let pause = verdict.cooling.map(|cooling| cooling.to_string());
    pause.into_iter().chain(verdict.is_guessing.then(|| GUESSING.to_owned()))
}

pub fn disallowed(disallowed: &Disallowed) -> String {
    let Disallowed::Unreachable(failure) = disallowed else {
        return "Not requested, because the site's robots.txt disallows it. Use another source.".to_owned();
    };
    let cause = match failure {
        RobotsFailure::Request(error) => advice::request_error(error),
        RobotsFailure::Status(status) => format!("the host answered HTTP {status}"),
        RobotsFailure::Cut(cut) => advice::cut(*cut),
    };
    format!(
        "Not requested, because robots.txt could not be read ({cause}). That disallows the site for now; it can be \
         tried again in {} s.",
        ROBOTS_FAILURE_LIFETIME.as_secs()
    )
}
