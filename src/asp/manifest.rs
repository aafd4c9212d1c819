//! The manifest: what a host says of itself (section 6.2.2).

use super::level::Level;
use crate::json::{Raw, members};

members! {
    pub struct Manifest {
        ..source,
        asp_version: Raw,
        compliance_level: Raw,
        service: Raw,
        upstream_fetch: Raw,
        statement: Raw,
        ingress_routes: Raw,
        signal: DeclaredSignal,
        resolution: Resolution,
        receipt_verification: PublishedKey,
        sanctuary: Sanctuary,
        discovery_correlation: Recording,
        direct_signal_records: Recording,
        discovery_counters: Recording,
        privacy: Privacy,
    }

    /// A route that answers with the signal.
    pub struct IngressRoute {
        ..source,
        method: Raw,
        path: Raw,
        parameters: Raw,
        behaviour: Raw,
        first_contact_status: Raw,
    }

    pub struct DeclaredSignal {
        status: Raw,
        transport_envelope: Raw,
    }

    /// How tickets are redeemed.
    pub struct Resolution {
        ..source,
        endpoint: Raw,
        method: Raw,
        methods: Raw,
        get_telemetry_parameters: Raw,
        ticket_ttl_seconds: Raw,
        ticket_format: Raw,
        ticket_redemption: Raw,
    }

    /// The key that signs receipts.
    pub struct PublishedKey {
        ..source,
        algorithm: Raw,
        key_id: Raw,
        public_key_b64url: Raw,
        signed_fields: Raw,
    }

    /// The drop box for context reports.
    pub struct Sanctuary {
        ..source,
        endpoint: Raw,
        method: Raw,
        methods: Raw,
        get_parameters: Raw,
        max_submissions: Raw,
    }

    /// One of the ways in which a node may record or count requests (section 5.4).
    pub struct Recording {
        ..source,
        enabled: Raw,
        window_seconds: Raw,
        records_per_network_and_window: Raw,
        routes: Raw,
    }

    pub struct Privacy {
        plaintext_ip_storage: Raw,
    }
}

impl<'a> Manifest<'a> {
    pub fn level(&self) -> Option<Level> {
        Level::named(&self.compliance_level.as_str()?)
    }

    pub fn routes(&self) -> impl Iterator<Item = IngressRoute<'a>> + use<'a> {
        self.ingress_routes.items().filter(|route| route.is_object()).map(IngressRoute::from)
    }

    /// Whether the host offers the signal with HTTP 200.
    pub fn declares_envelope(&self) -> bool {
        let declared = self.signal.transport_envelope;
        !declared.is_null() && declared.as_bool() != Some(false)
    }
}

impl IngressRoute<'_> {
    /// Whether the route answers a first request itself, and signals only on a repeat.
    pub fn answers_first_contact(&self) -> bool {
        self.first_contact_status.as_f64() == Some(200.0)
    }
}

impl Recording<'_> {
    pub fn is_enabled(&self) -> bool {
        self.enabled.as_bool() == Some(true)
    }
}
