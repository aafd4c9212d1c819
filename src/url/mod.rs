//! http and https URLs: parsed as browsers parse them, and kept in one spelling.
//!
//! The host that the guard checks and the text that is requested both come from one [`Url`], so they cannot differ.

mod error;
mod host;
pub mod percent;
mod punycode;
mod respelled;

use std::borrow::Cow;
use std::fmt::{self, Write};
use std::net::IpAddr;

use crate::util::scan;
pub use error::UrlError;
pub use host::Host;

/// An absolute http or https URL without credentials, in ASCII.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Url {
    text: String,
    ip: Option<IpAddr>,
    port: u16,
    host_end: usize,
    path_start: usize,
    path_end: usize,
    query_end: usize,
}

const SLASHES: [char; 2] = ['/', '\\'];

impl Url {
    pub fn parse(input: &str) -> Result<Self, UrlError> {
        let input = clean(input);
        let (scheme, rest) = split_scheme(&input).ok_or(UrlError::NoScheme)?;
        Self::with_authority(scheme, rest)
    }

    /// Like [`Url::parse`], but `example.org/page` and `example.org:8443` mean https.
    pub fn parse_typed(input: &str) -> Result<Self, UrlError> {
        let input = clean(input.trim());
        let starts_with_port = |rest: &str| {
            let port = rest.split(['/', '?', '#']).next().unwrap_or(rest);
            !port.is_empty() && port.bytes().all(|byte| byte.is_ascii_digit())
        };
        match split_scheme(&input) {
            Some((scheme, rest)) if default_port(scheme).is_some() || !starts_with_port(rest) => {
                Self::with_authority(scheme, rest)
            }
            _ if input.starts_with('/') && !input.starts_with("//") => Err(UrlError::NoHost),
            _ => Self::with_authority("https", &input),
        }
    }

    /// Resolves a link or a `Location` against this URL (RFC 3986, section 5).
    pub fn join(&self, reference: &str) -> Result<Self, UrlError> {
        let reference = clean(reference);
        // Most links of a page repeat its origin, which need not be parsed again.
        if let Some(tail) = reference.strip_prefix(self.origin()).filter(|tail| tail.starts_with('/')) {
            return Ok(self.at(tail));
        }
        let relative = match split_scheme(&reference) {
            Some((scheme, rest)) if scheme.eq_ignore_ascii_case(self.scheme()) => rest,
            Some((scheme, rest)) => return Self::with_authority(scheme, rest),
            None => &reference,
        };
        if relative.strip_prefix(SLASHES).is_some_and(|rest| rest.starts_with(SLASHES)) {
            return Self::with_authority(self.scheme(), relative);
        }
        let kept = match relative.bytes().next() {
            None | Some(b'#') => self.query_end,
            Some(b'?') => self.path_end,
            Some(b'/' | b'\\') => self.path_start,
            Some(_) => self.path_start + self.path().rfind('/').map_or(0, |slash| slash + 1),
        };
        let mut text = String::with_capacity(kept + relative.len());
        text.push_str(&self.text[..kept]);
        Ok(Self { text, ..*self }.with_tail(relative))
    }

    fn with_authority(scheme: &str, rest: &str) -> Result<Self, UrlError> {
        let default_port = default_port(scheme).ok_or_else(|| unusable_scheme(scheme, rest))?;
        let rest = rest.trim_start_matches(SLASHES);
        let (authority, tail) = rest.split_at(scan::find(rest.as_bytes(), 0, ends_authority));
        if authority.contains('@') {
            return Err(UrlError::Credentials);
        }
        let (host, port) = split_port(authority)?;
        let port = port.unwrap_or(default_port);

        let mut text = String::with_capacity(rest.len() + 10);
        text.push_str(if default_port == 443 { "https://" } else { "http://" });
        let ip = host::write(host, &mut text)?;
        let host_end = text.len();
        if port != default_port {
            _ = write!(text, ":{port}");
        }
        let path_start = text.len();
        Ok(Self { text, ip, port, host_end, path_start, path_end: path_start, query_end: path_start }.with_tail(tail))
    }

    /// Appends whatever `tail` has of a path, a query and a fragment.
    fn with_tail(mut self, tail: &str) -> Self {
        let (tail, fragment) = split_off(tail, b'#');
        let (path, query) = split_off(tail, b'?');
        if !path.is_empty() || self.text.len() == self.path_start {
            self.push_path(path);
            self.path_end = self.text.len();
        }
        if let Some(query) = query {
            self.text.push('?');
            percent::push_encoded_query(&mut self.text, query);
        }
        self.query_end = self.text.len();
        if let Some(fragment) = fragment {
            self.text.push('#');
            percent::push_encoded(&mut self.text, fragment);
        }
        self
    }

    fn push_path(&mut self, path: &str) {
        if self.text.len() == self.path_start {
            self.text.push('/');
        }
        let path = path.strip_prefix(SLASHES).unwrap_or(path);
        // Nearly every path has no segment of dots and no backslash, and so is copied whole.
        let may_be_dots = |byte: u8| (byte == b'.') | (byte == b'%');
        let has_odd_start = path.bytes().next().is_some_and(may_be_dots);
        let has_odd_segment = scan::has_pair(path, |byte, next| (byte == b'/') & may_be_dots(next));
        if !(has_odd_start || has_odd_segment || scan::has(path, |byte| byte == b'\\')) {
            return percent::push_encoded(&mut self.text, path);
        }
        let mut segments = path.split(SLASHES).peekable();
        while let Some(segment) = segments.next() {
            match dots(segment) {
                1 => {}
                2 => {
                    let parent = self.text[self.path_start..self.text.len() - 1].rfind('/').unwrap_or(0);
                    self.text.truncate(self.path_start + parent + 1);
                }
                _ => {
                    percent::push_encoded(&mut self.text, segment);
                    if segments.peek().is_some() {
                        self.text.push('/');
                    }
                }
            }
        }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn is_https(&self) -> bool {
        self.text.starts_with("https")
    }

    fn scheme(&self) -> &'static str {
        if self.is_https() { "https" } else { "http" }
    }

    /// The host as the URL spells it: an IPv6 address has its brackets, and a name any trailing dot.
    pub fn host_str(&self) -> &str {
        &self.text[self.scheme().len() + 3..self.host_end]
    }

    pub fn host(&self) -> Host<'_> {
        self.ip.map_or_else(|| Host::Name(self.host_str().trim_end_matches('.')), Host::Ip)
    }

    pub fn port(&self) -> u16 {
        self.port
    }

    /// `https://example.org:8443`, with no slash.
    pub fn origin(&self) -> &str {
        &self.text[..self.path_start]
    }

    pub fn same_origin(&self, other: &Self) -> bool {
        (self.is_https(), self.host(), self.port) == (other.is_https(), other.host(), other.port)
    }

    /// The URL of `path`, which may have a query, on this origin.
    pub fn at(&self, path: &str) -> Self {
        let mut text = String::with_capacity(self.path_start + path.len());
        text.push_str(self.origin());
        Self { text, ..*self }.with_tail(path)
    }

    /// The same URL with https, if this one is http on the default port.
    pub fn to_https(&self) -> Option<Self> {
        let rest = self.text.strip_prefix("http://").filter(|_| self.port == 80)?;
        Self::with_authority("https", rest).ok()
    }

    /// This URL with the fragment of `earlier`, unless it has its own (RFC 9110, section 10.2.2).
    pub fn inheriting_fragment(mut self, earlier: &Self) -> Self {
        if self.text.len() == self.query_end {
            self.text.push_str(&earlier.text[earlier.query_end..]);
        }
        self
    }

    /// What follows the `#`.
    pub fn fragment(&self) -> Option<&str> {
        self.text[self.query_end..].strip_prefix('#')
    }

    /// This URL with the fragment of `other`, or with none if that has none.
    pub fn with_fragment_of(mut self, other: &Self) -> Self {
        self.text.truncate(self.query_end);
        self.inheriting_fragment(other)
    }

    pub fn path(&self) -> &str {
        &self.text[self.path_start..self.path_end]
    }

    pub fn query(&self) -> Option<&str> {
        self.text[self.path_end..self.query_end].strip_prefix('?')
    }

    pub fn path_and_query(&self) -> &str {
        &self.text[self.path_start..self.query_end]
    }

    pub fn into_string(self) -> String {
        self.text
    }

    pub fn without_query(&self) -> &str {
        &self.text[..self.path_end]
    }

    pub fn without_fragment(&self) -> &str {
        &self.text[..self.query_end]
    }

    /// One text for every spelling of this URL's origin.
    pub fn origin_key(&self) -> String {
        let mut key = String::with_capacity(self.query_end);
        key.push_str(self.text[..self.host_end].trim_end_matches('.'));
        key.push_str(&self.text[self.host_end..self.path_start]);
        key
    }

    /// One text for every spelling of this resource: no trailing dot, fragment, empty query or needless escape.
    pub fn key(&self) -> String {
        let mut key = self.origin_key();
        let end = if self.query() == Some("") { self.path_end } else { self.query_end };
        percent::push_normalized(&mut key, &self.text[self.path_start..end]);
        key
    }
}

impl fmt::Display for Url {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// `input` made safe to show when it could not be parsed: all that might be credentials is masked.
pub fn redact(input: &str) -> Cow<'_, str> {
    let Some((before, after)) = input.rsplit_once('@') else { return input.into() };
    let scheme = split_scheme(before).filter(|(_, rest)| rest.starts_with("//"));
    scheme.map_or_else(|| format!("***@{after}"), |(scheme, _)| format!("{scheme}://***@{after}")).into()
}

/// Splits `host[:port]`, where the host may be an IPv6 address in brackets.
pub fn split_port(authority: &str) -> Result<(&str, Option<u16>), UrlError> {
    match authority.rsplit_once(':').filter(|(_, port)| !port.contains(']')) {
        None => Ok((authority, None)),
        Some((host, "")) => Ok((host, None)),
        Some((_, port)) if port.starts_with('+') => Err(UrlError::BadPort),
        Some((host, port)) => Ok((host, Some(port.parse().map_err(|_| UrlError::BadPort)?))),
    }
}

fn default_port(scheme: &str) -> Option<u16> {
    [("https", 443), ("http", 80)].into_iter().find(|(name, _)| scheme.eq_ignore_ascii_case(name)).map(|(_, port)| port)
}

fn unusable_scheme(scheme: &str, rest: &str) -> UrlError {
    // In `user:password@host` the user only looks like a scheme.
    let is_user = !scheme.eq_ignore_ascii_case("mailto") && rest.split('/').next().is_some_and(|at| at.contains('@'));
    if is_user { UrlError::Credentials } else { UrlError::Scheme(scheme.chars().take(32).collect()) }
}

/// Drops what browsers drop: blanks at the ends, and tabs and line breaks anywhere.
fn clean(input: &str) -> Cow<'_, str> {
    let input = input.trim_matches(|c| c <= ' ');
    let has_breaks = scan::has(input, |byte| (byte == b'\t') | (byte == b'\n') | (byte == b'\r'));
    if has_breaks { input.replace(['\t', '\n', '\r'], "").into() } else { input.into() }
}

fn split_scheme(input: &str) -> Option<(&str, &str)> {
    let end = input.bytes().position(|byte| !byte.is_ascii_alphanumeric() && !b"+-.".contains(&byte))?;
    let rest = input[end..].strip_prefix(':')?;
    input.starts_with(|c: char| c.is_ascii_alphabetic()).then_some((&input[..end], rest))
}

fn ends_authority(byte: u8) -> bool {
    (byte == b'/') | (byte == b'\\') | (byte == b'?') | (byte == b'#')
}

fn split_off(text: &str, mark: u8) -> (&str, Option<&str>) {
    let (before, rest) = text.split_at(scan::find(text.as_bytes(), 0, |byte| byte == mark));
    (before, rest.get(1..))
}

/// How many dots a path segment is, plain or escaped; 0 if it has anything else.
fn dots(mut segment: &str) -> usize {
    let mut count = 0;
    while let Some(rest) = [".", "%2e", "%2E"].iter().find_map(|dot| segment.strip_prefix(dot)) {
        segment = rest;
        count += 1;
    }
    if segment.is_empty() { count } else { 0 }
}

#[cfg(test)]
mod tests;
