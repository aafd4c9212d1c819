//! Hiding the user's secrets where a host echoes them, before any other code sees the answer.

use super::host_header::HostHeader;
use super::secret::Secret;
use crate::url::percent;

/// Shorter text would match by chance, and is no credential.
const MIN_SECRET_BYTES: usize = 6;
/// A shorter part of a secret may be an ordinary word, such as `Bearer`.
const MIN_RUN_BYTES: usize = 10;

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
        spellings.sort_by(|left, right| right.len().cmp(&left.len()).then(left.cmp(right)));
        spellings.dedup();
        Self { spellings: spellings.into_iter().map(Secret::new).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.spellings.is_empty()
    }

    /// Case is ignored, since hosts and escapes come back in either.
    pub fn redact(&self, bytes: &mut [u8]) {
        for spelling in &self.spellings {
            let secret = spelling.expose().as_bytes();
            let mut rest = &mut *bytes;
            while let Some(start) = rest.windows(secret.len()).position(|window| window.eq_ignore_ascii_case(secret)) {
                rest[start..start + secret.len()].fill(b'*');
                rest = &mut rest[start + secret.len()..];
            }
        }
    }

    /// Drops the end of a body that was cut, perhaps within a secret. Hiding only an end that matches would tell whoever
    /// chose that end whether it is the secret's start.
    pub fn drop_end(&self, body: &mut Vec<u8>) {
        let longest = self.spellings.first().map_or(0, |spelling| spelling.expose().len());
        body.truncate(body.len().saturating_sub(longest));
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
    whole.into_iter().chain(runs.filter(|run| run.len() >= MIN_RUN_BYTES).map(str::to_owned))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_are_hidden_in_every_spelling_and_public_values_are_not() {
        let lines = [
            "Authorization: Bearer ab/cd+ef=",
            "Cookie: id=s3ss10n; a=b",
            "X-Key: 0123456789/abcdefghij==",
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
            ("0123456789&#x2F;abcdefghij&#x3D;", "**********&#x2F;**********&#x3D;"),
        ] {
            let mut bytes = echoed.as_bytes().to_vec();
            redactor.redact(&mut bytes);
            assert_eq!(str::from_utf8(&bytes).unwrap(), shown);
        }
    }
}
