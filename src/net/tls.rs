//! TLS, against the built-in roots and any that the user adds. Nothing here can turn verification off.
//!
//! ureq offers its built-in roots or a list of ours, never both at once. So each is a store of its own, and a
//! certificate that one does not know is tried against the other on a new connection.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use rustls::CertificateError;
use rustls::crypto::CryptoProvider;
use rustls::crypto::aws_lc_rs::{self, kx_group};
use ureq::config::Config;
use ureq::tls::{Certificate, PemItem, RootCerts, TlsConfig};
use ureq::unversioned::transport::{ConnectionDetails, Connector, RustlsConnector, Transport};

use super::socket::Socket;
use super::{Error, connector, route};
use crate::util::saved_text;

/// The roots that the user adds.
#[derive(Clone, Debug, Default)]
pub struct ExtraRoots {
    certificates: Vec<Certificate<'static>>,
    /// `SSL_CERT_FILE`. It is often a whole system bundle, so it is read only when a connection needs it.
    bundle: Option<PathBuf>,
}

impl ExtraRoots {
    pub fn with_bundle(bundle: Option<PathBuf>) -> Self {
        Self { certificates: Vec::new(), bundle }
    }

    pub fn add_file(&mut self, path: &Path) -> Result<(), String> {
        self.certificates.extend(read_pem(path)?);
        Ok(())
    }

    /// Why the bundle adds nothing, if there is one and it cannot be read.
    pub fn bundle_fault(&self) -> Option<String> {
        read_pem(self.bundle.as_ref()?).err()
    }
}

fn read_pem(path: &Path) -> Result<Vec<Certificate<'static>>, String> {
    let bytes =
        fs::read(path).map_err(|error| format!("cannot read {}: {}", path.display(), route::describe(&error)))?;
    // Editors and YAML blocks indent; bundles joined on Windows have a BOM before each part.
    let text = saved_text::decode(&bytes);
    let lines: String =
        text.split(['\n', '\r']).flat_map(|line| [line.trim_matches([' ', '\t', '\u{feff}']), "\n"]).collect();
    let mut certificates = Vec::new();
    for item in ureq::tls::parse_pem(lines.as_bytes()) {
        if let PemItem::Certificate(certificate) =
            item.map_err(|error| format!("{} is broken: {error}", path.display()))?
        {
            certificates.push(certificate);
        }
    }
    let is_root = |certificate: &Certificate| rustls::RootCertStore::empty().add(certificate.der().into()).is_ok();
    if !certificates.iter().any(is_root) {
        return Err(format!("{} has no certificate in PEM form (-----BEGIN CERTIFICATE-----)", path.display()));
    }
    Ok(certificates)
}

/// The default groups, in the browsers' order. With P-384 before X25519, as rustls has it, a host without post-quantum key
/// exchange asks for P-384, which costs a round trip and milliseconds of arithmetic.
fn provider() -> CryptoProvider {
    let kx_groups = vec![kx_group::X25519MLKEM768, kx_group::X25519, kx_group::SECP256R1, kx_group::SECP384R1];
    CryptoProvider { kx_groups, ..aws_lc_rs::default_provider() }
}

#[derive(Debug)]
struct Store {
    config: Config,
    connector: RustlsConnector,
}

impl Store {
    fn new(roots: RootCerts) -> Self {
        let tls = TlsConfig::builder().root_certs(roots).unversioned_rustls_crypto_provider(provider().into()).build();
        Self { config: connector::base_config().tls_config(tls).build(), connector: RustlsConnector::default() }
    }

    fn handshake(&self, socket: Socket, details: &ConnectionDetails) -> Result<Box<dyn Transport>, ureq::Error> {
        let details = ConnectionDetails {
            config: &self.config,
            request_level: false,
            addrs: details.resolver.empty(),
            current_time: details.current_time.clone(),
            run_connector: details.run_connector.clone(),
            register_shutdown: details.register_shutdown.clone(),
            ..*details
        };
        Ok(self.connector.connect(&details, Some(socket))?.ok_or(ureq::Error::TlsRequired)?.boxed())
    }
}

#[derive(Debug, Default)]
pub struct Tls {
    /// The user's store, if there is one, and then the built-in one.
    stores: OnceLock<Vec<Store>>,
    /// Whether the built-in store made the last connection, and so is tried first.
    built_in_first: AtomicBool,
}

impl Tls {
    pub fn connect(
        &self,
        extra: &ExtraRoots,
        details: &ConnectionDetails,
        open: impl Fn() -> Result<Socket, Error>,
    ) -> Result<Box<dyn Transport>, ureq::Error> {
        let stores = self.stores.get_or_init(|| stores(extra));
        let attempt = |built_in: bool| {
            let store = &stores[if built_in { stores.len() - 1 } else { 0 }];
            store.handshake(open()?, details).inspect(|_| self.built_in_first.store(built_in, Ordering::Relaxed))
        };
        let built_in_first = self.built_in_first.load(Ordering::Relaxed);
        match attempt(built_in_first) {
            Err(error) if stores.len() > 1 && cause(&error).is_some_and(is_unknown_issuer) => attempt(!built_in_first),
            result => result,
        }
    }
}

fn stores(extra: &ExtraRoots) -> Vec<Store> {
    // A stale SSL_CERT_FILE is common in containers, and must not break the public web. `doctor` reports it.
    let bundle = extra.bundle.as_deref().and_then(|path| read_pem(path).ok()).unwrap_or_default();
    let own = [&extra.certificates[..], &bundle].concat();
    let own = (!own.is_empty()).then(|| RootCerts::from(own));
    own.into_iter().chain([RootCerts::WebPki]).map(Store::new).collect()
}

/// The TLS error within `error`, if it is one.
pub fn cause(error: &ureq::Error) -> Option<&rustls::Error> {
    match error {
        ureq::Error::Rustls(error) => Some(error),
        ureq::Error::Io(error) => error.get_ref()?.downcast_ref(),
        _ => None,
    }
}

pub fn explain(host: String, roots: &ExtraRoots, error: &rustls::Error) -> Error {
    let cause = match error {
        _ if is_unknown_issuer(error) => return Error::UnknownIssuer { host, bundle_fault: roots.bundle_fault() },
        rustls::Error::InvalidMessage(_) => "this port does not speak TLS".to_owned(),
        rustls::Error::InvalidCertificate(
            CertificateError::NotValidForName | CertificateError::NotValidForNameContext { .. },
        ) => "its certificate is for another name".to_owned(),
        // What `openssl req -x509` makes. rustls passes the reason on only as text.
        _ if error.to_string().contains("CaUsedAsEndEntity") => {
            "it presents a CA's own certificate; issue one for the host from that CA, and name the CA with --ca-file"
                .to_owned()
        }
        _ => error.to_string(),
    };
    Error::Tls { host, cause }
}

/// A bad signature is what another CA of the same name looks like.
fn is_unknown_issuer(error: &rustls::Error) -> bool {
    matches!(error, rustls::Error::InvalidCertificate(CertificateError::UnknownIssuer | CertificateError::BadSignature))
}
