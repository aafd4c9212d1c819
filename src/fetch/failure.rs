//! The error of a fetch whose request or redirect failed, and what the sentry is told of it.

use super::chain::RedirectError;
use super::error::Error;
use super::outcome;
use super::record::Record;
use super::redirects::FailedRequest;
use crate::net::Settings;
use crate::sentry::{Fault, Permit};
use crate::util::cancel::Cancel;

pub fn of_request(permit: Permit<Record, Error>, failed: FailedRequest, network: &Settings, cancel: &Cancel) -> Error {
    let was_slow = failed.elapsed > network.timeout / 2;
    // The host had too little of the call's time to be blamed.
    if cancel.is_past_deadline() && !was_slow {
        return Error::OutOfTime;
    }
    if !failed.error.was_attempted() {
        return Error::Request(failed.error);
    }
    let fault = outcome::of_error(&failed.error, &failed.url, network);
    let error = Error::Request(failed.error);
    if was_slow {
        permit.share_failure(&error);
    }
    count(permit, fault, error)
}

pub fn of_redirect(permit: Permit<Record, Error>, error: RedirectError) -> Error {
    count(permit, Fault::BadRedirect, Error::Redirect(error))
}

/// Tells the sentry of a failure, and adds to `error` any pause that began.
fn count(permit: Permit<Record, Error>, fault: Fault, error: Error) -> Error {
    match permit.finish(fault.into()).cooling {
        Some(cooling) => Error::BeganPause(Box::new(error), cooling),
        None => error,
    }
}
