//! Making a TLS connection.
//!
//! ureq verifies against one store of roots at a time. So a certificate that one store does not know is tried against
//! the next on a new connection, and a store is loaded only when its turn comes.

use std::sync::{Mutex, OnceLock};

use rustls::CertificateError;
use ureq::config::Config;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::unversioned::transport::{ConnectionDetails, Connector, RustlsConnector, Transport};

use super::chain;
use super::fault::{self, TlsFault};
use super::provider::KeyExchange;
use super::roots::ExtraRoots;
use crate::net::error::Error;
use crate::net::socket::{INPUT_BUFFER, OUTPUT_BUFFER, Socket};
use crate::url::Host;
use crate::util::locks::lock;

type Connected = Result<Box<dyn Transport>, ureq::Error>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Store {
    UserFiles,
    BuiltIn,
    UserDirectories,
    System,
}

const STORES: [Store; 4] = [Store::UserFiles, Store::BuiltIn, Store::UserDirectories, Store::System];

#[derive(Debug)]
pub struct TlsConnector {
    extra: ExtraRoots,
    /// By [`Store`]. `None` for one that is empty.
    roots: [OnceLock<Option<RootCerts>>; STORES.len()],
    /// By [`Store`], and then by [`KeyExchange`].
    handshakers: [[OnceLock<Handshaker>; 2]; STORES.len()],
    /// The store that is tried first.
    preferred: Mutex<Store>,
}

impl TlsConnector {
    pub fn new(extra: ExtraRoots) -> Self {
        Self { extra, roots: Default::default(), handshakers: Default::default(), preferred: Mutex::new(STORES[0]) }
    }

    /// `open` gives a new socket to `host` each time.
    pub fn connect(
        &self,
        host: Host,
        details: &ConnectionDetails,
        open: impl Fn() -> Result<Socket, Error>,
    ) -> Connected {
        let preferred = *lock(&self.preferred);
        let others = STORES.into_iter().filter(|&store| store != preferred);
        for store in [preferred].into_iter().chain(others) {
            let Some(roots) = self.roots(store)? else { continue };
            match self.handshake(store, roots, details, &open) {
                Ok(transport) => {
                    self.prefer(store);
                    return Ok(transport);
                }
                Err(ureq::Error::Timeout(_)) => {
                    return Err(Error::Tls { host: host.to_string(), fault: TlsFault::TimedOut }.into());
                }
                Err(error) if knows_no_issuer(store, &error) => {}
                Err(error) => return Err(error),
            }
        }
        let lacks_intermediates = open().is_ok_and(|socket| chain::lacks_intermediates(host, socket, details));
        let roots_faults = self.extra.faults();
        Err(Error::UnknownIssuer { host: host.to_string(), lacks_intermediates, roots_faults }.into())
    }

    fn roots(&self, store: Store) -> Result<Option<RootCerts>, Error> {
        let loaded = &self.roots[store as usize];
        if let Some(roots) = loaded.get() {
            return Ok(roots.clone());
        }
        let certificates = match store {
            Store::BuiltIn => return Ok(Some(RootCerts::WebPki)),
            Store::System => return Ok(Some(RootCerts::PlatformVerifier)),
            Store::UserFiles => self.extra.load_files(),
            Store::UserDirectories => self.extra.load_directories(),
        };
        let certificates = certificates.map_err(Error::OutOfFiles)?;
        Ok(loaded.get_or_init(|| (!certificates.is_empty()).then(|| certificates.into())).clone())
    }

    fn handshake(
        &self,
        store: Store,
        roots: RootCerts,
        details: &ConnectionDetails,
        open: impl Fn() -> Result<Socket, Error>,
    ) -> Connected {
        let attempt = |key_exchange: KeyExchange| {
            let handshaker = &self.handshakers[store as usize][key_exchange as usize];
            handshaker.get_or_init(|| Handshaker::new(roots.clone(), key_exchange)).run(open()?, details)
        };
        let key_exchange = KeyExchange::for_now();
        attempt(key_exchange).or_else(|error| match (key_exchange, TlsFault::of(&error)) {
            // The host may take nothing but post-quantum key exchange.
            (KeyExchange::Classical, Some(TlsFault::NoCommonCipher)) => attempt(KeyExchange::PostQuantum),
            _ => Err(error),
        })
    }

    /// The last store that worked goes first. But where the built-in roots work, one host of a company's own must not
    /// put a later store before them.
    fn prefer(&self, store: Store) {
        let mut preferred = lock(&self.preferred);
        if *preferred != Store::BuiltIn || store == Store::UserFiles {
            *preferred = store;
        }
    }
}

/// Whether another store may verify what `store` did not.
fn knows_no_issuer(store: Store, error: &ureq::Error) -> bool {
    use rustls::Error::{General, InvalidCertificate};
    match fault::cause(error) {
        // A bad signature is what another CA of the same name looks like.
        Some(InvalidCertificate(CertificateError::UnknownIssuer | CertificateError::BadSignature)) => true,
        // The system's store is empty, or gives a reason of its own.
        Some(General(_) | InvalidCertificate(CertificateError::Other(_))) => store == Store::System,
        _ => false,
    }
}

/// ureq's TLS connector, with one store of roots.
#[derive(Debug)]
struct Handshaker {
    config: Config,
    connector: RustlsConnector,
}

impl Handshaker {
    fn new(roots: RootCerts, key_exchange: KeyExchange) -> Self {
        let tls =
            TlsConfig::builder().root_certs(roots).unversioned_rustls_crypto_provider(key_exchange.provider().into());
        let config = Config::builder().proxy(None).input_buffer_size(INPUT_BUFFER).output_buffer_size(OUTPUT_BUFFER);
        Self { config: config.tls_config(tls.build()).build(), connector: RustlsConnector::default() }
    }

    fn run(&self, socket: Socket, details: &ConnectionDetails) -> Connected {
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
