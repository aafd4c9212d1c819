//! A header that the user configured for one host, such as a token.

use std::{fmt, iter};

use ureq::http::{HeaderName, HeaderValue};

use super::host_pattern::HostPattern;
use super::policy::Policy;
use super::secret::{Secret, is_word};
use crate::url::Url;

const MAX_VALUE_BYTES: usize = 16 * 1024;

/// These frame the message or choose its recipient.
const RESERVED: [&str; 9] = [
    "accept-encoding",
    "connection",
    "content-length",
    "expect",
    "host",
    "proxy-authorization",
    "te",
    "transfer-encoding",
    "upgrade",
];

const SCHEMES: [&str; 3] = ["basic", "bearer", "token"];

/// Words in the names of headers whose values, such as `application/json`, are no secret and are common in answers.
const PUBLIC_NAME_WORDS: [&str; 7] = ["accept", "agent", "cache", "content", "origin", "referer", "version"];
/// Parts of the names of headers and cookies whose values are secret, whatever they look like.
const SECRET_NAME_PARTS: [&str; 8] = ["auth", "credential", "key", "pass", "secret", "sess", "sid", "token"];

#[derive(Clone, Debug)]
pub struct HostHeader {
    host: HostPattern,
    name: HeaderName,
    value: Secret,
    /// The parts of the value that a host may echo on their own.
    parts: Vec<Secret>,
}

/// What becomes of the user's headers in a request for one URL.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HeaderUse {
    #[default]
    NoneSet,
    /// They would have travelled in clear.
    Withheld,
    Sent,
}

/// It never quotes the header, since a slip of the hand may put the secret anywhere in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HeaderError {
    NoName,
    Reserved(&'static str),
    BadValue,
    /// The shell split the header at its space, or put nothing for a variable.
    SchemeAlone,
    BadVariable,
    UnsetVariable(String),
}

impl fmt::Display for HeaderError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoName => f.write_str("write the header like 'Name: value'"),
            Self::Reserved(name) => write!(f, "the header {name} cannot be set"),
            Self::BadValue => write!(f, "the header's value must be one line of 1 to {MAX_VALUE_BYTES} bytes"),
            Self::SchemeAlone => {
                f.write_str("the header has a scheme and no credential; put all of it in single quotes")
            }
            Self::BadVariable => f.write_str("write a variable like ${NAME}, with letters, digits and _"),
            Self::UnsetVariable(name) => write!(f, "the variable {name} is not set, or is empty"),
        }
    }
}

impl HostHeader {
    /// Reads `Name: value`, where `${NAME}` in the value stands for what `variable` gives.
    pub fn parse(
        host: HostPattern,
        line: &str,
        variable: impl Fn(&str) -> Option<String>,
    ) -> Result<Self, HeaderError> {
        let (name, template) = line.split_once(':').ok_or(HeaderError::NoName)?;
        let name: HeaderName = name.trim().parse().map_err(|_| HeaderError::NoName)?;
        if let Some(reserved) = RESERVED.into_iter().find(|&reserved| name == reserved) {
            return Err(HeaderError::Reserved(reserved));
        }
        let mut parts = Vec::new();
        let value = expand(template.trim(), variable, &mut parts)?;
        if !(1..=MAX_VALUE_BYTES).contains(&value.len()) || value.contains(char::is_control) {
            return Err(HeaderError::BadValue);
        }
        if name == "authorization" && SCHEMES.iter().any(|scheme| value.eq_ignore_ascii_case(scheme)) {
            return Err(HeaderError::SchemeAlone);
        }
        parts.extend(secrets_in(name.as_str(), &value).map(Secret::new));
        Ok(Self { host, name, value: Secret::new(value), parts })
    }

    pub fn host(&self) -> &HostPattern {
        &self.host
    }

    pub fn name(&self) -> &HeaderName {
        &self.name
    }

    /// To admit plain http for the whole web is no consent to send this in clear: the user must have admitted the host,
    /// or named its port.
    pub(super) fn goes_to(&self, url: &Url, policy: &Policy) -> bool {
        let may_go_in_clear = || policy.admits_private(url) || (self.host.has_port() && url.port() != 443);
        self.host.is(url) && (url.is_https() || may_go_in_clear())
    }

    /// The value, after any `Cookie` that the call has of its own.
    pub(super) fn value(&self, cookies: Option<&str>) -> Result<HeaderValue, ureq::http::Error> {
        let mut value = match cookies.filter(|_| self.name == "cookie") {
            Some(cookies) => HeaderValue::try_from(format!("{cookies}; {}", self.value.expose()).into_bytes())?,
            None => HeaderValue::from_bytes(self.value.expose().as_bytes())?,
        };
        value.set_sensitive(true);
        Ok(value)
    }

    pub(super) fn secrets(&self) -> &[Secret] {
        &self.parts
    }
}

/// Each variable's value is also added to `secrets`.
fn expand(
    mut template: &str,
    variable: impl Fn(&str) -> Option<String>,
    secrets: &mut Vec<Secret>,
) -> Result<String, HeaderError> {
    let is_name =
        |name: &str| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let mut value = String::new();
    while let Some((before, rest)) = template.split_once("${") {
        let (name, after) = rest.split_once('}').filter(|(name, _)| is_name(name)).ok_or(HeaderError::BadVariable)?;
        // A token that was read from a file often has the file's line end.
        let text = variable(name).unwrap_or_default();
        let text = text.trim();
        if text.is_empty() {
            return Err(HeaderError::UnsetVariable(name.to_owned()));
        }
        value.extend([before, text]);
        secrets.push(Secret::new(text));
        template = after;
    }
    Ok(value + template)
}

/// Of the whole value, what follows the scheme in `Bearer TOKEN`, and the value of each cookie: those that may be secret.
fn secrets_in<'a>(header: &'a str, value: &'a str) -> impl Iterator<Item = &'a str> {
    let parts = value.split(';').filter_map(move |part| match header {
        "cookie" => part.split_once('='),
        _ => Some((header, part.trim().split_once(' ')?.1)),
    });
    let is_public = header.split('-').any(|word| PUBLIC_NAME_WORDS.contains(&word));
    let candidates = iter::once((header, value)).chain(parts).map(|(name, text)| (name, text.trim()));
    candidates.filter(move |(name, text)| names_a_secret(name) || !(is_public || is_word(text))).map(|(_, text)| text)
}

fn names_a_secret(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    SECRET_NAME_PARTS.iter().any(|part| name.contains(part))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(host: &str, line: &str) -> Result<HostHeader, HeaderError> {
        HostHeader::parse(host.parse().unwrap(), line, |name| (name == "TOKEN").then(|| "hunter2 ${X}\r\n".to_owned()))
    }

    #[test]
    fn a_variable_is_expanded_once_and_never_printed() {
        let header = parse("example.org", " Authorization : Bearer ${TOKEN}, $5").unwrap();
        assert_eq!(header.value(None).unwrap(), "Bearer hunter2 ${X}, $5");
        assert!(!format!("{header:?} {:?}", header.value(None)).contains("hunter2"));
    }

    #[test]
    fn a_malformed_header_is_an_error() {
        for (line, error) in [
            ("Bearer hunter2", HeaderError::NoName),
            ("A B: c", HeaderError::NoName),
            ("Host: a", HeaderError::Reserved("host")),
            ("A:", HeaderError::BadValue),
            ("A: b\r\nC: d", HeaderError::BadValue),
            ("Authorization:Bearer ", HeaderError::SchemeAlone),
            ("A: ${TOKEN", HeaderError::BadVariable),
            ("A: ${TOKEN:-b}", HeaderError::BadVariable),
            ("A: ${OTHER}", HeaderError::UnsetVariable("OTHER".into())),
        ] {
            assert_eq!(parse("example.org", line).unwrap_err(), error, "{line}");
        }
    }

    #[test]
    fn it_goes_to_the_exact_host_and_in_clear_only_by_consent() {
        let policy = Policy { allow_http: true, allow_private: vec!["wiki".parse().unwrap()], ..Policy::default() };
        for (host, url, is_sent) in [
            ("example.org", "https://EXAMPLE.org./a", true),
            ("example.org", "https://a.example.org", false),
            ("example.org:443", "https://example.org:8443", false),
            ("example.org", "http://example.org", false),
            ("example.org:443", "http://example.org:443", false),
            ("example.org:80", "http://example.org", true),
            ("wiki", "http://wiki", true),
        ] {
            assert_eq!(
                parse(host, "A: b").unwrap().goes_to(&Url::parse(url).unwrap(), &policy),
                is_sent,
                "{host} {url}"
            );
        }
    }
}
