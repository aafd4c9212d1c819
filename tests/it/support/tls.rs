//! A certificate authority of the test's own.

use std::sync::Arc;

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, IsCa, KeyPair};
use rustls::ServerConfig;
use rustls::crypto::{CryptoProvider, aws_lc_rs};
use rustls::pki_types::{CertificateDer, PrivatePkcs8KeyDer};

use super::{Host, Reply, Request, scratch_file};

pub struct Authority {
    /// The path of its certificate, in PEM.
    pub file: String,
    issuer: CertifiedIssuer<'static, KeyPair>,
}

impl Authority {
    pub fn new() -> Self {
        let issuer = CertifiedIssuer::self_signed(authority_params("Test CA"), KeyPair::generate().unwrap()).unwrap();
        Self { file: scratch_file(issuer.pem()), issuer }
    }

    /// An authority below this one. Its hosts do not send its certificate.
    pub fn intermediate(&self) -> Self {
        let params = authority_params("Test intermediate");
        let issuer = CertifiedIssuer::signed_by(params, KeyPair::generate().unwrap(), &self.issuer).unwrap();
        Self { file: scratch_file(issuer.pem()), issuer }
    }

    /// An https host that presents the authority's own certificate.
    pub fn posing_as_host(&self) -> Host {
        serve(self.issuer.der().clone(), self.issuer.key(), aws_lc_rs::default_provider(), |_| Reply::status(200))
    }

    /// An https host on loopback, with a certificate for `name`.
    pub fn host(&self, name: &str, answer: impl Fn(&Request) -> Reply + Send + Sync + 'static) -> Host {
        self.host_with(aws_lc_rs::default_provider(), name, answer)
    }

    pub fn host_with(
        &self,
        provider: CryptoProvider,
        name: &str,
        answer: impl Fn(&Request) -> Reply + Send + Sync + 'static,
    ) -> Host {
        let key = KeyPair::generate().unwrap();
        let certificate = CertificateParams::new([name.to_owned()]).unwrap().signed_by(&key, &self.issuer).unwrap();
        serve(certificate.into(), &key, provider, answer)
    }
}

fn authority_params(name: &str) -> CertificateParams {
    let mut params = CertificateParams::default();
    params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    params.distinguished_name.push(rcgen::DnType::CommonName, name);
    params
}

fn serve(
    certificate: CertificateDer<'static>,
    key: &KeyPair,
    provider: CryptoProvider,
    answer: impl Fn(&Request) -> Reply + Send + Sync + 'static,
) -> Host {
    let key = PrivatePkcs8KeyDer::from(key.serialize_der()).into();
    let builder = ServerConfig::builder_with_provider(provider.into());
    let config = builder
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(vec![certificate], key);
    Host::listen(Some(Arc::new(config.unwrap())), answer)
}
