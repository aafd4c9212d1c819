//! Where the guard plugs into ureq: every new connection is made here, and a kept one was.

use std::sync::Arc;
use std::time::{Duration, Instant};

use ureq::Agent;
use ureq::config::{Config, ConfigBuilder};
use ureq::http::Uri;
use ureq::typestate::AgentScope;
use ureq::unversioned::resolver::{ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::{ConnectionDetails, Connector, LazyBuffers, NextTimeout, Transport};

use super::exchange::{Exchange, MAX_HEAD};
use super::kept::Kept;
use super::route::Route;
use super::socket::Socket;
use super::tls::Tls;
use super::{Error, Settings};
use crate::url::Url;

const INPUT_BUFFER: usize = MAX_HEAD + 1024;
/// A request line must fit: the longest URL, if every character takes four escaped bytes.
const OUTPUT_BUFFER: usize = 26 * 1024;
/// One TLS record.
const RECORD_BUFFER: usize = 17 * 1024;
const KEPT_CONNECTIONS: usize = 32;
const KEPT_FOR: Duration = Duration::from_secs(30);

/// Turns off all that ureq would decide for us: proxies, redirects, and which statuses are errors.
pub fn base_config() -> ConfigBuilder<AgentScope> {
    Config::builder()
        .proxy(None)
        .max_redirects(0)
        .http_status_as_error(false)
        .max_response_header_size(MAX_HEAD)
        .input_buffer_size(INPUT_BUFFER)
        .output_buffer_size(OUTPUT_BUFFER)
}

pub fn agent(settings: Arc<Settings>) -> Kept<Agent> {
    let config = base_config()
        .timeout_global(Some(settings.timeout))
        .user_agent(&settings.user_agent)
        .max_idle_connections(KEPT_CONNECTIONS)
        .max_idle_connections_per_host(KEPT_CONNECTIONS)
        .max_idle_age(KEPT_FOR)
        .build();
    let guarded = Guarded { settings, tls: Arc::default() };
    Kept::new(KEPT_FOR, move || Agent::with_parts(config.clone(), guarded.clone(), ResolvedOnConnect))
}

/// ureq resolves before it looks for a kept connection. Leaving that to [`Guarded`] spares such requests the look-up.
#[derive(Debug)]
struct ResolvedOnConnect;

impl Resolver for ResolvedOnConnect {
    fn resolve(&self, _: &Uri, _: &Config, _: NextTimeout) -> Result<ResolvedSocketAddrs, ureq::Error> {
        Ok(self.empty())
    }
}

#[derive(Clone, Debug)]
struct Guarded {
    settings: Arc<Settings>,
    tls: Arc<Tls>,
}

impl Connector for Guarded {
    type Out = Exchange;

    fn connect(&self, details: &ConnectionDetails, _: Option<()>) -> Result<Option<Exchange>, ureq::Error> {
        let url = Url::parse(&details.uri.to_string()).map_err(|error| ureq::Error::BadUri(error.to_string()))?;
        let deadline = Instant::now() + self.settings.timeout.min(*details.timeout.after);
        let route = Route::plan(&url, &self.settings, deadline)?;
        let open = |input, output| {
            route.open(&url, deadline).map(|stream| Socket::new(stream, LazyBuffers::new(input, output)))
        };
        let transport = if url.is_https() {
            match self.tls.connect(&self.settings.roots, details, || open(RECORD_BUFFER, RECORD_BUFFER)) {
                Err(ureq::Error::Timeout(_)) => {
                    let cause = "the handshake timed out; if this network forces a proxy, name it with --proxy URL";
                    return Err(Error::Tls { host: url.host().to_string(), cause: cause.to_owned() }.into());
                }
                result => result?,
            }
        } else {
            open(INPUT_BUFFER, OUTPUT_BUFFER)?.boxed()
        };
        Ok(Some(Exchange::new(transport)))
    }
}

impl From<Error> for ureq::Error {
    fn from(error: Error) -> Self {
        Self::Other(Box::new(error))
    }
}
