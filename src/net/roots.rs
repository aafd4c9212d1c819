//! The root certificates that the user adds.

use std::path::{Path, PathBuf};
use std::{fmt, fs};

use ureq::tls::{Certificate, PemItem};

use super::io_cause::IoCause;
use crate::util::saved_text;

#[derive(Clone, Debug, Default)]
pub struct ExtraRoots {
    certificates: Vec<Certificate<'static>>,
    /// It is often a whole system bundle, so it is read only when a connection needs it.
    bundle: Option<PathBuf>,
}

impl ExtraRoots {
    pub fn with_bundle(bundle: Option<PathBuf>) -> Self {
        Self { certificates: Vec::new(), bundle }
    }

    pub fn add_file(&mut self, path: &Path) -> Result<(), PemError> {
        self.certificates.extend(read_pem(path)?);
        Ok(())
    }

    /// Why the bundle adds nothing, if there is one and it cannot be read.
    pub fn bundle_fault(&self) -> Option<PemError> {
        read_pem(self.bundle.as_ref()?).err()
    }

    /// A stale bundle is common in containers, and must not break the public web. [`Self::bundle_fault`] reports it.
    pub(super) fn load(&self) -> Vec<Certificate<'static>> {
        let bundle = self.bundle.as_deref().and_then(|path| read_pem(path).ok()).unwrap_or_default();
        [&self.certificates[..], &bundle].concat()
    }
}

#[derive(Clone, Debug)]
pub struct PemError {
    path: PathBuf,
    fault: PemFault,
}

#[derive(Clone, Debug)]
enum PemFault {
    Unreadable(IoCause),
    Broken(std::sync::Arc<ureq::Error>),
    NoCertificate,
}

impl fmt::Display for PemError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = self.path.display();
        match &self.fault {
            PemFault::Unreadable(cause) => write!(f, "cannot read {path}: {cause}"),
            PemFault::Broken(error) => write!(f, "{path} is broken: {error}"),
            PemFault::NoCertificate => write!(f, "{path} has no certificate in PEM form (-----BEGIN CERTIFICATE-----)"),
        }
    }
}

fn read_pem(path: &Path) -> Result<Vec<Certificate<'static>>, PemError> {
    let error = |fault| PemError { path: path.to_owned(), fault };
    let bytes = fs::read(path).map_err(|cause| error(PemFault::Unreadable(cause.into())))?;
    // Editors and YAML blocks indent; bundles joined on Windows have a BOM before each part.
    let text = saved_text::decode(&bytes);
    let lines: String =
        text.split(['\n', '\r']).flat_map(|line| [line.trim_matches([' ', '\t', '\u{feff}']), "\n"]).collect();
    let mut certificates = Vec::new();
    for item in ureq::tls::parse_pem(lines.as_bytes()) {
        if let PemItem::Certificate(certificate) = item.map_err(|cause| error(PemFault::Broken(cause.into())))? {
            certificates.push(certificate);
        }
    }
    let is_root = |certificate: &Certificate| rustls::RootCertStore::empty().add(certificate.der().into()).is_ok();
    if !certificates.iter().any(is_root) {
        return Err(error(PemFault::NoCertificate));
    }
    Ok(certificates)
}
