//! TLS, against the built-in roots and any that the user adds. Nothing here can turn verification off.
//!
//! ureq offers its built-in roots or a list of ours, never both at once. So each is a store of its own, and a
//! certificate that one does not know is tried against the other on a new connection.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use rustls::CertificateError;
use rustls::crypto::CryptoProvider;
use rustls::crypto::aws_lc_rs::{self, kx_group};
use ureq::config::Config;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::unversioned::transport::{ConnectionDetails, Connector, RustlsConnector, Transport};

use super::error::{Error, TlsFault};
use super::roots::ExtraRoots;
use super::socket::{INPUT_BUFFER, OUTPUT_BUFFER, Socket};
use crate::url::Host;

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
        let config = Config::builder().proxy(None).input_buffer_size(INPUT_BUFFER).output_buffer_size(OUTPUT_BUFFER);
        Self { config: config.tls_config(tls).build(), connector: RustlsConnector::default() }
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
        host: Host,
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
        let result = match attempt(built_in_first) {
            Err(error) if stores.len() > 1 && cause(&error).is_some_and(is_unknown_issuer) => attempt(!built_in_first),
            result => result,
        };
        result.map_err(|error| match error {
            ureq::Error::Timeout(_) => Error::Tls { host: host.to_string(), fault: TlsFault::TimedOut }.into(),
            _ if cause(&error).is_some_and(is_unknown_issuer) => {
                Error::UnknownIssuer { host: host.to_string(), bundle_fault: extra.bundle_fault() }.into()
            }
            _ => error,
        })
    }
}

fn stores(extra: &ExtraRoots) -> Vec<Store> {
    let own = extra.load();
    let own = (!own.is_empty()).then(|| RootCerts::from(own));
    own.into_iter().chain([RootCerts::WebPki]).map(Store::new).collect()
}

/// The TLS error within `error`, if it is one.
fn cause(error: &ureq::Error) -> Option<&rustls::Error> {
    match error {
        ureq::Error::Rustls(error) => Some(error),
        ureq::Error::Io(error) => error.get_ref()?.downcast_ref(),
        _ => None,
    }
}

pub fn fault(error: &ureq::Error) -> Option<TlsFault> {
    Some(match cause(error)? {
        rustls::Error::InvalidMessage(_) => TlsFault::NotTls,
        rustls::Error::InvalidCertificate(
            CertificateError::NotValidForName | CertificateError::NotValidForNameContext { .. },
        ) => TlsFault::OtherName,
        // rustls passes this reason on only as text.
        error if error.to_string().contains("CaUsedAsEndEntity") => TlsFault::CaCertificate,
        error => TlsFault::Other(error.clone()),
    })
}

/// A bad signature is what another CA of the same name looks like.
fn is_unknown_issuer(error: &rustls::Error) -> bool {
    matches!(error, rustls::Error::InvalidCertificate(CertificateError::UnknownIssuer | CertificateError::BadSignature))
}
