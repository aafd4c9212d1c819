//! The words for a request that was put off: by a cool-down, or by robots.txt.

use crate::fetch::{Disallowed, ROBOTS_FAILURE_LIFETIME, RobotsFailure};
use crate::sentry::Cooling;

pub fn seconds_left(cooling: Cooling) -> u64 {
    cooling.retry_in.as_secs_f64().ceil() as u64
}

/// For a call that a pause stopped.
pub fn not_requested(cooling: Cooling, was_redirected: bool) -> String {
    let cause = match (cooling.by_request, cooling.last_status) {
        (true, _) => "the host asked for a pause".to_owned(),
        (false, Some(status)) => format!("it keeps failing with HTTP {status}"),
        (false, None) => "requests for it keep failing".to_owned(),
    };
    let subject = if was_redirected { "It redirects to a URL that was not" } else { "Not" };
    format!(
        "{subject} requested, because {cause}. Use another source, do other work or tell the user; it can be tried \
         again in {} s.",
        seconds_left(cooling)
    )
}

/// For the answer that began a pause.
pub fn began(cooling: Cooling) -> String {
    let cause = if cooling.by_request { "The host asked for a pause" } else { "This URL keeps failing" };
    format!("{cause}, so it will not be asked again for {} s.", seconds_left(cooling))
}

pub fn disallowed(disallowed: &Disallowed) -> String {
    let Disallowed::Unreachable(failure) = disallowed else {
        return "Not requested, because the site's robots.txt disallows it. Use another source.".to_owned();
    };
    let cause = match failure {
        RobotsFailure::Request(error) => error.to_string(),
        RobotsFailure::Status(status) => format!("the host answered HTTP {status}"),
        RobotsFailure::Cut(cut) => cut.to_string(),
    };
    format!(
        "Not requested, because robots.txt could not be read ({cause}). That disallows the site for now; it can be \
         tried again in {} s.",
        ROBOTS_FAILURE_LIFETIME.as_secs()
    )
}
