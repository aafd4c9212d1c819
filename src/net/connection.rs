//! One connection to one origin. This is where the guard plugs into ureq.
//!
//! Each connection is an agent of its own, used by one request at a time. That lets a request reach its transports
//! through [`Shared`], and spares the requests a lock on a common pool.

use std::sync::Arc;
use std::time::Duration;

use ureq::Agent;
use ureq::config::Config;
use ureq::http::Uri;
use ureq::unversioned::resolver::{ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::{ConnectionDetails, Connector, LazyBuffers, NextTimeout, Transport};

use super::deadline::Deadline;
use super::exchange::Exchange;
use super::head::MAX_HEAD;
use super::route::Route;
use super::settings::Settings;
use super::shared::Shared;
use super::socket::{INPUT_BUFFER, OUTPUT_BUFFER, RECORD_BUFFER, Socket};
use super::tls::connector::TlsConnector;
use crate::url::Url;

/// How long a connection is kept for another request.
pub const MAX_IDLE: Duration = Duration::from_secs(30);

/// What all the connections of a client have in common.
#[derive(Debug)]
pub struct Dialer {
    settings: Arc<Settings>,
    tls: TlsConnector,
}

impl Dialer {
    pub fn new(settings: Arc<Settings>) -> Self {
        Self { tls: TlsConnector::new(settings.roots.clone()), settings }
    }
}

#[derive(Debug)]
pub struct Connection {
    pub origin: String,
    pub agent: Agent,
    pub shared: Shared,
}

impl Connection {
    /// The socket is opened by the first request, and again by a later one if the host has closed it.
    pub fn new(dialer: &Arc<Dialer>, url: &Url, deadline: Deadline) -> Self {
        // All that ureq would decide for us is off: proxies, redirects, and which statuses are errors.
        let config = Config::builder()
            .proxy(None)
            .max_redirects(0)
            .http_status_as_error(false)
            .max_response_header_size(MAX_HEAD)
            .max_idle_age(MAX_IDLE)
            .user_agent(&dialer.settings.user_agent)
            .build();
        let shared = Shared::new(deadline);
        let connector = GuardedConnector { dialer: Arc::clone(dialer), url: url.at("/"), shared: shared.clone() };
        Self { origin: url.origin().to_owned(), agent: Agent::with_parts(config, connector, ResolvedOnConnect), shared }
    }
}

/// ureq resolves before it looks for an open socket. Leaving that to the connector spares such requests the look-up.
#[derive(Debug)]
struct ResolvedOnConnect;

impl Resolver for ResolvedOnConnect {
    fn resolve(&self, _: &Uri, _: &Config, _: NextTimeout) -> Result<ResolvedSocketAddrs, ureq::Error> {
        Ok(self.empty())
    }
}

#[derive(Debug)]
struct GuardedConnector {
    dialer: Arc<Dialer>,
    /// The root of the connection's origin.
    url: Url,
    shared: Shared,
}

impl Connector for GuardedConnector {
    type Out = Exchange;

    fn connect(&self, details: &ConnectionDetails, _: Option<()>) -> Result<Option<Exchange>, ureq::Error> {
        let deadline = self.shared.state().deadline.clone();
        let route = Route::plan(&self.url, &self.dialer.settings, &deadline)?;
        let socket = |stream, input, output| Socket::new(stream, LazyBuffers::new(input, output), self.shared.clone());
        let transport = if self.url.is_https() {
            let open = || Ok(socket(route.open(&self.url, &deadline)?, RECORD_BUFFER, RECORD_BUFFER));
            self.dialer.tls.connect(self.url.host(), details, open)?
        } else {
            let (stream, forwarding) = route.open_plain(&self.url, &deadline)?;
            let socket = socket(stream, INPUT_BUFFER, OUTPUT_BUFFER);
            let loses_name = forwarding.as_ref().is_some_and(|forwarding| forwarding.host() != self.url.host());
            self.shared.state().forwards_by_address = loses_name;
            match forwarding {
                Some(forwarding) => forwarding.over(socket).boxed(),
                None => socket.boxed(),
            }
        };
        Ok(Some(Exchange::new(transport, self.shared.clone())))
    }
}
