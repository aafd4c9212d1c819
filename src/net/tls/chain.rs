//! A look at the certificates of a host that no store could verify, to say why.
//!
//! ureq does not pass them on, so this makes a handshake of its own. It always fails, and no request is sent on it.

use std::sync::{Arc, OnceLock};

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{CertificateError, ClientConfig, ClientConnection, DigitallySignedStruct, RootCertStore, SignatureScheme};
use ureq::unversioned::transport::{ConnectionDetails, TransportAdapter};

use super::provider::KeyExchange;
use crate::net::socket::Socket;
use crate::url::Host;

/// Whether the host sends its own certificate alone, though another issued it.
pub fn lacks_intermediates(host: Host, socket: Socket, details: &ConnectionDetails) -> bool {
    let provider = KeyExchange::for_now().provider();
    let schemes = provider.signature_verification_algorithms.supported_schemes();
    let observer = Arc::new(Observer { schemes, lacks_intermediates: OnceLock::new() });
    let handshake = || {
        let name = match host {
            Host::Name(name) => ServerName::try_from(name.to_owned()).ok()?,
            Host::Ip(ip) => ip.into(),
        };
        let builder =
            ClientConfig::builder_with_provider(provider.into()).with_safe_default_protocol_versions().ok()?;
        let config = builder.dangerous().with_custom_certificate_verifier(observer.clone()).with_no_client_auth();
        let mut connection = ClientConnection::new(config.into(), name).ok()?;
        connection.complete_io(&mut TransportAdapter::new(socket, details.current_time.clone())).ok()
    };
    handshake();
    observer.lacks_intermediates.get() == Some(&true)
}

/// A certificate that issued itself has its subject twice: as the issuer, and as the subject.
fn is_self_issued(certificate: &CertificateDer) -> bool {
    let mut store = RootCertStore::empty();
    _ = store.add(certificate.clone());
    store.roots.iter().map(|anchor| &*anchor.subject).any(|subject| {
        !subject.is_empty() && certificate.windows(subject.len()).filter(|&bytes| bytes == subject).count() > 1
    })
}

/// A verifier that refuses everything.
#[derive(Debug)]
struct Observer {
    schemes: Vec<SignatureScheme>,
    lacks_intermediates: OnceLock<bool>,
}

fn refuse<T>() -> Result<T, rustls::Error> {
    Err(CertificateError::UnknownIssuer.into())
}

impl ServerCertVerifier for Observer {
    fn verify_server_cert(
        &self,
        end_entity: &CertificateDer,
        intermediates: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        _ = self.lacks_intermediates.set(intermediates.is_empty() && !is_self_issued(end_entity));
        refuse()
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        refuse()
    }

    fn verify_tls13_signature(
        &self,
        _: &[u8],
        _: &CertificateDer,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        refuse()
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.schemes.clone()
    }
}
