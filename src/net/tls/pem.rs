//! Certificate files in PEM form (RFC 7468), as people save them.
//!
//! The blocks are found here, because rustls passes over one with a damaged first line in silence.

use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use rustls::RootCertStore;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use ureq::tls::Certificate;

use crate::net::io_cause::{FileLimit, IoCause};
use crate::util::saved_text;

const DASHES: &str = "-----";
const LABELS: [&str; 3] = ["CERTIFICATE", "X509 CERTIFICATE", "TRUSTED CERTIFICATE"];

/// The usable certificates of a file, and its first fault.
#[derive(Default)]
pub struct Contents {
    pub certificates: Vec<Certificate<'static>>,
    pub error: Option<PemError>,
}

#[derive(Clone, Debug)]
pub struct PemError {
    path: PathBuf,
    fault: Fault,
}

#[derive(Clone, Debug)]
enum Fault {
    Unreadable(IoCause),
    NoCertificate,
    /// With its number in the file, from 1.
    Damaged(usize, Damage),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Damage {
    Delimiters,
    Base64,
    Content,
}

impl PemError {
    /// Whether the file's other certificates could still be read.
    pub fn is_of_one_certificate(&self) -> bool {
        matches!(self.fault, Fault::Damaged(..))
    }

    pub(super) fn is_of_another_kind_of_file(&self) -> bool {
        matches!(self.fault, Fault::NoCertificate)
    }

    pub(super) fn unreadable(path: &Path, cause: io::Error) -> Self {
        Self { path: path.to_owned(), fault: Fault::Unreadable(cause.into()) }
    }
}

impl Contents {
    /// What could be read, unless a shortage of files was the reason: that passes, so the result must not be kept.
    pub(super) fn usable(self) -> Result<Vec<Certificate<'static>>, FileLimit> {
        match self.error.map(|error| error.fault) {
            Some(Fault::Unreadable(cause)) => cause.file_limit().map_or(Ok(self.certificates), Err),
            _ => Ok(self.certificates),
        }
    }
}

impl fmt::Display for PemError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = self.path.display();
        match &self.fault {
            Fault::Unreadable(cause) => write!(f, "cannot read {path}: {cause}"),
            Fault::NoCertificate => write!(f, "{path} has no certificate in PEM form (-----BEGIN CERTIFICATE-----)"),
            Fault::Damaged(number, damage) => {
                let damage = match damage {
                    Damage::Delimiters => "its BEGIN or END line is missing or broken",
                    Damage::Base64 => "its text is not valid base64",
                    Damage::Content => "it is incomplete, or no X.509 certificate",
                };
                write!(f, "certificate {number} in {path} is damaged: {damage}; export it again")
            }
        }
    }
}

pub fn read(path: &Path) -> Contents {
    let error = |fault| PemError { path: path.to_owned(), fault };
    let blocks = match fs::read(path) {
        Ok(bytes) => parse(&saved_text::decode(&bytes)),
        Err(cause) => return Contents { certificates: Vec::new(), error: Some(PemError::unreadable(path, cause)) },
    };
    let mut file = Contents { certificates: Vec::new(), error: blocks.is_empty().then(|| error(Fault::NoCertificate)) };
    for (index, block) in blocks.into_iter().enumerate() {
        match block {
            Ok(certificate) => file.certificates.push(certificate),
            Err(damage) => _ = file.error.get_or_insert_with(|| error(Fault::Damaged(index + 1, damage))),
        }
    }
    file
}

/// Lines do not matter, since editors indent them and `cat` may join two. Keys and comments are passed over.
fn parse(text: &str) -> Vec<Result<Certificate<'static>, Damage>> {
    let is_line = |piece: &str, word| piece.strip_prefix(word).is_some_and(|label| LABELS.contains(&label));
    let mentions = |piece: &str| ["BEGIN CERTIFICATE", "END CERTIFICATE"].iter().any(|line| piece.contains(line));
    let pieces: Vec<_> = text.split(DASHES).map(|piece| piece.trim_matches('-')).collect();
    let mut rest = &pieces[..];
    let mut blocks = Vec::new();
    loop {
        rest = match rest {
            [] => return blocks,
            [begin, body, end, after @ ..] if is_line(begin, "BEGIN ") && is_line(end, "END ") => {
                blocks.push(decode(body));
                after
            }
            [piece, after @ ..] => {
                let is_delimiter = is_line(piece, "BEGIN ") || is_line(piece, "END ") || mentions(piece);
                if is_delimiter && !piece.contains("CERTIFICATE REQUEST") {
                    blocks.push(Err(Damage::Delimiters));
                }
                after
            }
        };
    }
}

fn decode(body: &str) -> Result<Certificate<'static>, Damage> {
    let base64: String = body.split_whitespace().collect();
    let pem = format!("{DASHES}BEGIN CERTIFICATE{DASHES}\n{base64}\n{DASHES}END CERTIFICATE{DASHES}\n");
    let bytes = CertificateDer::from_pem_slice(pem.as_bytes()).map_err(|_| Damage::Base64)?;
    // OpenSSL's TRUSTED CERTIFICATE has its trust settings after the certificate, which states its own length.
    let der = match *bytes {
        [0x30, 0x82, high, low, ..] => bytes.get(..4 + usize::from(u16::from_be_bytes([high, low]))),
        _ => Some(&*bytes),
    };
    let der = der.ok_or(Damage::Content)?;
    RootCertStore::empty().add(der.into()).map_err(|_| Damage::Content)?;
    Ok(Certificate::from_der(der).to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn results(text: &str) -> Vec<Option<Damage>> {
        parse(text).into_iter().map(Result::err).collect()
    }

    #[test]
    fn no_certificate_is_passed_over() {
        let made = rcgen::generate_simple_self_signed(["example.org".to_owned()]).unwrap();
        let good = made.cert.pem().replace('\r', "");
        let key = made.signing_key.serialize_pem();
        let request = good.replace("CERTIFICATE", "CERTIFICATE REQUEST");
        for whole in [
            format!("# A comment\n{key}{request}{good}\u{feff}{good}"),
            format!("{}{good}", good.trim()),
            format!("{}{}", good.replace('\n', " "), good.replace("CERTIFICATE", "TRUSTED CERTIFICATE")),
        ] {
            assert_eq!(results(&whole), [None, None], "{whole}");
        }
        let second_line = good.lines().nth(2).unwrap();
        for (damaged, damage) in [
            (good.replace("-----BEGIN", "----BEGIN"), Damage::Delimiters),
            (good.replace("-----BEGIN CERTIFICATE-----", ""), Damage::Delimiters),
            (good.replace("-----END CERTIFICATE-----", ""), Damage::Delimiters),
            (good.replace(second_line, "!?"), Damage::Base64),
            (good.replace(second_line, ""), Damage::Content),
        ] {
            let results = results(&format!("{good}{damaged}{good}"));
            assert_eq!([results[0], results[1], results[results.len() - 1]], [None, Some(damage), None], "{damaged}");
        }
    }
}
