//! The root certificates that the user adds.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use ureq::tls::Certificate;

use super::pem::{self, PemError};
use crate::net::io_cause::FileLimit;

/// The bundle and the directories are often the system's whole store, so they are read only when a connection needs them.
#[derive(Clone, Debug, Default)]
pub struct ExtraRoots {
    certificates: Vec<Certificate<'static>>,
    bundle: Option<PathBuf>,
    directories: Vec<PathBuf>,
}

/// Why roots that the user named are missing. A stale setting is common in containers, and must not break the public
/// web, so this is told only by `doctor` and when a certificate has no known issuer.
#[derive(Clone, Debug)]
pub enum RootsFault {
    Bundle(PemError),
    Directory(PemError),
}

impl ExtraRoots {
    pub fn new(bundle: Option<PathBuf>, directories: Vec<PathBuf>) -> Self {
        Self { certificates: Vec::new(), bundle, directories }
    }

    /// One damaged certificate is an error for the whole file.
    pub fn add_file(&mut self, path: &Path) -> Result<(), PemError> {
        let file = pem::read(path);
        file.error.map_or(Ok(()), Err)?;
        self.certificates.extend(file.certificates);
        Ok(())
    }

    /// The first fault of the bundle, and the first of the directories.
    pub fn faults(&self) -> Vec<RootsFault> {
        let of_bundle = self.bundle.as_deref().and_then(|path| pem::read(path).error);
        let of_directories = self.read_directories().error;
        of_bundle.map(RootsFault::Bundle).into_iter().chain(of_directories.map(RootsFault::Directory)).collect()
    }

    /// Those of the added files and of the bundle.
    pub(super) fn load_files(&self) -> Result<Vec<Certificate<'static>>, FileLimit> {
        let bundle = self.bundle.as_deref().map(pem::read).unwrap_or_default();
        Ok([self.certificates.clone(), bundle.usable()?].concat())
    }

    pub(super) fn load_directories(&self) -> Result<Vec<Certificate<'static>>, FileLimit> {
        self.read_directories().usable()
    }

    fn read_directories(&self) -> pem::Contents {
        let mut all = pem::Contents::default();
        // `openssl rehash` links each file under a second name.
        let mut files = BTreeSet::new();
        for directory in &self.directories {
            match fs::read_dir(directory) {
                Ok(entries) => files.extend(entries.filter_map(|entry| entry.ok()?.path().canonicalize().ok())),
                Err(cause) => _ = all.error.get_or_insert(PemError::unreadable(directory, cause)),
            }
        }
        for contents in files.iter().filter(|path| path.is_file()).map(|path| pem::read(path)) {
            all.certificates.extend(contents.certificates);
            // Such a directory also holds keys and revocation lists.
            all.error = all.error.or(contents.error.filter(|error| !error.is_of_another_kind_of_file()));
        }
        all
    }
}
