//! Why a text is no URL.

use std::fmt;

/// It quotes only the scheme, since any other part could hold a password.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum UrlError {
    NoScheme,
    Scheme(String),
    Credentials,
    NoHost,
    BadHost,
    UnnormalizedHost,
    BadPort,
}

impl fmt::Display for UrlError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Scheme(scheme) => return write!(f, "the scheme {scheme}: cannot be fetched; use a public https URL"),
            Self::NoScheme => "the URL has no scheme; start it with https://",
            Self::Credentials => "the URL has credentials; remove the part before the @",
            Self::NoHost => "the URL has no host; write it like https://example.org/page",
            Self::BadHost => "the URL's host is neither a valid name nor an address",
            Self::UnnormalizedHost => {
                "the URL's host has a combining accent or a styled letter; use plain letters or the xn-- form"
            }
            Self::BadPort => "the URL's port is not a number from 0 to 65535",
        })
    }
}
