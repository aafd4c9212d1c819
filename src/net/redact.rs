//! Hiding the user's secrets where a host echoes them, before any other code sees the answer.

use super::headers::Headers;
use super::host_header::HostHeader;
use super::secret::{Secret, is_word};
use crate::url::percent;
use crate::util::order::Order;

/// Shorter text would match by chance, and is no credential.
const MIN_SECRET_BYTES: usize = 6;
/// A shorter part of a secret tells little of it.
const MIN_RUN_BYTES: usize = 10;

/// How an answer differs from what the host sent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Redaction {
    /// In the body, or in the URL that the answer leads to.
    pub hid_a_secret: bool,
    /// See [`Redactor::redact_body`].
    pub dropped_the_end: bool,
}

/// Overwrites each secret with asterisks. The length stays, so offsets into a body still hold.
#[derive(Debug)]
pub struct Redactor {
    /// Each secret as it is, and as a URL or JSON text would spell it. The longest come first.
    spellings: Vec<Secret>,
}

impl Redactor {
    pub fn new(headers: &[HostHeader]) -> Self {
        let secrets = headers.iter().flat_map(HostHeader::secrets).map(Secret::expose);
        let mut spellings: Vec<_> = secrets.filter(|secret| secret.len() >= MIN_SECRET_BYTES).flat_map(spell).collect();
        spellings.order_by(|left, right| right.len().cmp(&left.len()).then(left.cmp(right)));
        spellings.dedup();
        Self { spellings: spellings.into_iter().map(Secret::new).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.spellings.is_empty()
    }

    /// Says whether that changed where the answer leads.
    pub fn redact_headers(&self, headers: &mut Headers) -> bool {
        // A cookie is never shown, and must go back as it came.
        let redacted = headers.edited(|name, value| _ = name != "set-cookie" && self.redact(value));
        let leads_elsewhere = ["location", "refresh"].iter().any(|name| redacted.get(name) != headers.get(name));
        *headers = redacted;
        leads_elsewhere
    }

    /// A body that was cut, perhaps within a secret, also loses its end. Hiding only an end that matches would tell
    /// whoever chose that end whether it is the secret's start.
    pub fn redact_body(&self, body: &mut Vec<u8>, is_cut: bool) -> Redaction {
        let redaction = Redaction { hid_a_secret: self.redact(body), dropped_the_end: is_cut && !body.is_empty() };
        if redaction.dropped_the_end {
            let longest = self.spellings.first().map_or(0, |spelling| spelling.expose().len());
            body.truncate(body.len().saturating_sub(longest));
        }
        redaction
    }

    /// Says whether there was a secret. Case is ignored, since hosts and escapes come back in either.
    fn redact(&self, bytes: &mut [u8]) -> bool {
        let mut has_found = false;
        for spelling in &self.spellings {
            let secret = spelling.expose().as_bytes();
            let mut rest = &mut *bytes;
            while let Some(start) = rest.windows(secret.len()).position(|window| window.eq_ignore_ascii_case(secret)) {
                rest[start..start + secret.len()].fill(b'*');
                rest = &mut rest[start + secret.len()..];
                has_found = true;
            }
        }
        has_found
    }
}

/// Hosts escape punctuation in too many ways to list, so the long runs between it are hidden on their own.
fn spell(secret: &str) -> impl Iterator<Item = String> {
    let escaped = percent::encode_component(secret);
    let whole = [
        secret.to_owned(),
        secret.replace('/', "\\/"),
        escaped.replace("%20", "+"),
        escaped.replace("%2F", "/"),
        escaped,
    ];
    let runs = secret.split(|c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_');
    whole.into_iter().chain(runs.filter(|run| run.len() >= MIN_RUN_BYTES && !is_word(run)).map(str::to_owned))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_are_hidden_in_every_spelling_and_public_values_are_not() {
        let lines = [
            "Authorization: Bearer ab/cd+ef=",
            "Cookie: id=s3ss10n; a=b; theme=default; PHPSESSID=swordfish",
            "X-Team: platform",
            "X-Auth-Email: me@examplecorp.com",
            "X-ApiKey: letmein",
            "X-Key: 0123456789/abcdeFghij==",
            "Accept: application/json",
            "X-Env: prod",
        ];
        let headers = lines.map(|line| HostHeader::parse("example.org".parse().unwrap(), line, |_| None).unwrap());
        let redactor = Redactor::new(&headers);
        for (echoed, shown) in [
            ("bad: Bearer ab/cd+ef=!", "bad: ****************!"),
            ("?t=ab%2fcd%2Bef%3D&u=ab/cd%2Bef%3D", "?t=***************&u=*************"),
            (r#""ab\/cd+ef=" s3ss10ns3ss10n"#, r#""**********" **************"#),
            ("application/json in prod", "application/json in prod"),
            ("Platform default of examplecorp", "Platform default of examplecorp"),
            ("swordfish, letmein, me@examplecorp.com", "*********, *******, ******************"),
            ("0123456789&#x2F;abcdeFghij&#x3D;", "**********&#x2F;**********&#x3D;"),
        ] {
            let mut bytes = echoed.as_bytes().to_vec();
            redactor.redact(&mut bytes);
            assert_eq!(str::from_utf8(&bytes).unwrap(), shown);
        }
    }
}
