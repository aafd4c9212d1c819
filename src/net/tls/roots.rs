//! The root certificates that the user adds.

use std::path::{Path, PathBuf};

use ureq::tls::Certificate;

use super::pem::{self, PemError};
use crate::net::io_cause::FileLimit;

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

    /// One damaged certificate is an error for the whole file.
    pub fn add_file(&mut self, path: &Path) -> Result<(), PemError> {
        let file = pem::read(path);
        file.error.map_or(Ok(()), Err)?;
        self.certificates.extend(file.certificates);
        Ok(())
    }

    /// Why the bundle, or a part of it, adds nothing.
    pub fn bundle_fault(&self) -> Option<PemError> {
        pem::read(self.bundle.as_ref()?).error
    }

    /// A stale bundle is common in containers, and must not break the public web. [`Self::bundle_fault`] reports it.
    pub(super) fn load(&self) -> Result<Vec<Certificate<'static>>, FileLimit> {
        let bundle = self.bundle.as_deref().map(pem::read).unwrap_or_default();
        bundle.error.and_then(|error| error.file_limit()).map_or(Ok(()), Err)?;
        Ok([&self.certificates[..], &bundle.certificates].concat())
    }
}
