//! Cookies for the hops of one call.

mod cookie;
mod expiry;
mod public_suffix;

use std::cmp::Reverse;
use std::time::SystemTime;

use super::headers::Headers;
use crate::url::Url;
use crate::util::date;
use cookie::Cookie;

use crate::util::order::Order;

/// RFC 6265 asks for 50 a domain.
const MAX_COOKIES: usize = 64;
/// Of all names and values. Hosts refuse a longer `Cookie`.
const MAX_BYTES: usize = 16 * 1024;
/// Of one answer, only the last are read, since no more could be kept.
const MAX_READ: usize = 2 * MAX_COOKIES;

/// When it is full, the oldest cookie goes.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct CookieJar {
    /// The oldest first.
    cookies: Vec<Cookie>,
}

impl CookieJar {
    /// Takes the cookies that `url` answered with.
    pub fn store(&mut self, url: &Url, headers: &Headers) {
        // An expiry counts by the host's own clock where it gives one, since ours may differ.
        let now = headers.get("date").and_then(date::parse_http).unwrap_or_else(SystemTime::now);
        let surplus = headers.all("set-cookie").count().saturating_sub(MAX_READ);
        for cookie in headers.all("set-cookie").skip(surplus).filter_map(|header| Cookie::parse(header, url, now)) {
            match self.cookies.iter_mut().find(|old| cookie.replaces(old)) {
                Some(old) => *old = cookie,
                None => self.cookies.push(cookie),
            }
            self.cookies.retain(|cookie| !cookie.has_expired);
            while self.cookies.len() > MAX_COOKIES || self.bytes() > MAX_BYTES {
                self.cookies.remove(0);
            }
        }
    }

    /// The value of `Cookie` for a request to `url`.
    pub fn header_for(&self, url: &Url) -> Option<String> {
        let mut cookies: Vec<_> = self.cookies.iter().filter(|cookie| cookie.goes_to(url)).collect();
        cookies.order_by_key(|cookie| Reverse(cookie.path.len()));
        let pairs: Vec<_> = cookies.iter().map(|cookie| format!("{}={}", cookie.name, cookie.value)).collect();
        (!pairs.is_empty()).then(|| pairs.join("; "))
    }

    fn bytes(&self) -> usize {
        self.cookies.iter().map(|cookie| cookie.name.len() + cookie.value.len()).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sent(from: &str, set: &[&str], to: &str) -> Option<String> {
        let mut jar = CookieJar::default();
        let fields: Vec<_> = set.iter().map(|&value| ("set-cookie", value)).collect();
        jar.store(&Url::parse_typed(from).unwrap(), &Headers::from_pairs(&fields));
        jar.header_for(&Url::parse_typed(to).unwrap())
    }

    #[test]
    fn a_cookie_goes_back_by_host_domain_path_and_scheme() {
        for (from, attributes, to, is_sent) in [
            ("example.org", "", "example.org:8443/a", true),
            ("example.org", "", "www.example.org", false),
            ("consent.example.org", "Domain=.EXAMPLE.org", "www.example.org", true),
            ("example.org", "domain=example.org", "www.example.org", true),
            ("example.org", "Domain=example.org", "notexample.org", false),
            ("example.org", "Domain=other.org", "other.org", false),
            ("example.org", "Domain=www.example.org", "www.example.org", false),
            ("example.org", "Domain=org", "other.org", false),
            ("a.co.uk", "Domain=co.uk", "b.co.uk", false),
            ("a.example.co.uk", "Domain=example.co.uk", "b.example.co.uk", true),
            ("a.github.io", "Domain=github.io", "b.github.io", false),
            ("github.io", "Domain=github.io", "b.github.io", false),
            ("github.io", "Domain=github.io", "github.io", true),
            ("a.s3.amazonaws.com", "Domain=amazonaws.com", "b.s3.amazonaws.com", false),
            ("192.0.2.1", "Domain=2.1", "192.0.2.1", false),
            ("192.0.2.1", "Domain=192.0.2.1", "192.0.2.1", true),
            ("example.org/a/b", "", "example.org/a", true),
            ("example.org/a/b", "Path=relative", "example.org/c", false),
            ("example.org/a/b", "Path=/x; Path=/", "example.org/c", true),
            ("example.org", "Path=/a", "example.org/ab", false),
            ("example.org", "Secure", "example.org", true),
            ("example.org", "secure", "http://example.org", false),
        ] {
            let header = sent(from, &[&format!("a=1; {attributes}")], to);
            assert_eq!(header.as_deref(), is_sent.then_some("a=1"), "{from} {attributes} {to}");
        }
    }

    #[test]
    fn cookies_are_replaced_deleted_and_ordered() {
        let set = [
            "a=1",
            "b=1",
            "c=1",
            "d=1; Path=/x",
            "a = x=2",
            "b=; Max-Age=0",
            "c=; Expires=Thu, 01-Jan-1970 00:00:01 -0000",
            "e=1; Max-Age=60; Expires=Thu, 01 Jan 1970 00:00:01 GMT",
            "no pair",
        ];
        assert_eq!(sent("example.org", &set, "example.org/x").unwrap(), "d=1; a=x=2; e=1");
    }

    #[test]
    fn a_full_jar_keeps_the_newest() {
        for (length, kept) in [(1, MAX_COOKIES), (4_000, 4), (5_000, 0)] {
            let set: Vec<_> = (0..300).map(|number| format!("n{number}={}", "v".repeat(length))).collect();
            let set: Vec<_> = set.iter().map(String::as_str).collect();
            let header = sent("example.org", &set, "example.org").unwrap_or_default();
            assert_eq!(header.matches('=').count(), kept);
            assert_eq!(header.contains("n299="), kept > 0);
        }
    }
}
