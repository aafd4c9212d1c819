//! The two clients: one that can only GET, and one that can also redeem a ticket.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::{Map, Value};
use ureq::{Agent, Body};

use super::exchange::Stale;
use super::kept::Kept;
use super::{Error, Response, Settings, connector, route, tls};
use crate::asp::Ticket;
use crate::url::Url;

/// The `Accept` of every request for a protocol document.
pub const ACCEPT_JSON: (&str, &str) = ("accept", "application/json, application/problem+json;q=0.9, */*;q=0.1");

/// Sends GET requests and nothing else. It follows no redirect: each hop is a request of its own, checked anew.
#[derive(Debug)]
pub struct Client {
    agent: Arc<Kept<Agent>>,
    settings: Arc<Settings>,
}

impl Client {
    pub fn new(settings: Settings) -> Self {
        let settings = Arc::new(settings);
        Self { agent: Arc::new(connector::agent(Arc::clone(&settings))), settings }
    }

    /// A client on the same connections that reads at least `bytes` of a body.
    pub fn reading_at_least(&self, bytes: usize) -> Self {
        let settings = Settings { max_bytes: self.settings.max_bytes.max(bytes), ..Settings::clone(&self.settings) };
        Self { agent: Arc::clone(&self.agent), settings: Arc::new(settings) }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn get(&self, url: &Url, headers: &[(&str, &str)]) -> Result<Response, Error> {
        self.settings.policy.check_url(url)?;
        let (agent, started) = (self.agent.get(), Instant::now());
        let request = || {
            let request = agent.get(url.without_fragment()).header("accept-encoding", "gzip");
            headers.iter().fold(request, |request, &(name, value)| request.header(name, value))
        };
        let result = match request().call() {
            Err(ureq::Error::Other(error)) if error.is::<Stale>() => {
                let time_left = self.settings.timeout.saturating_sub(started.elapsed());
                request().config().max_idle_age(Duration::ZERO).timeout_global(Some(time_left)).build().call()
            }
            result => result,
        };
        self.finish(url, result)
    }

    fn finish(&self, url: &Url, result: Result<ureq::http::Response<Body>, ureq::Error>) -> Result<Response, Error> {
        result
            .map(|response| Response::read(url, response, self.settings.max_bytes))
            .map_err(|error| self.explain(url, error))
    }

    fn explain(&self, url: &Url, error: ureq::Error) -> Error {
        let host = url.host().to_string();
        if let Some(cause) = tls::cause(&error) {
            return tls::explain(host, &self.settings.roots, cause);
        }
        let cause = match error {
            ureq::Error::Other(error) => match error.downcast() {
                Ok(ours) => return *ours,
                Err(other) => other.to_string(),
            },
            ureq::Error::Timeout(_) => return Error::Timeout { host, limit: self.settings.timeout },
            ureq::Error::Io(error) => route::describe(&error),
            ureq::Error::Protocol(error) => format!("it is not valid HTTP ({error})"),
            other => other.to_string(),
        };
        Error::Answer { host, cause }
    }
}

/// A [`Client`] that can also send the protocol's POST requests.
#[derive(Debug)]
pub struct Redeemer {
    client: Client,
}

impl Redeemer {
    pub fn new(settings: Settings) -> Self {
        Self { client: Client::new(settings) }
    }

    pub fn client(&self) -> &Client {
        &self.client
    }

    pub fn redeem(&self, ticket: Ticket, body: &Value) -> Result<Response, Error> {
        self.post(ticket.url(), body)
    }

    /// Sends an empty object, to learn the status of a route that takes only POST.
    pub fn post_nothing(&self, url: &Url) -> Result<Response, Error> {
        self.post(url, &Value::Object(Map::new()))
    }

    /// A ticket works once, so this is never sent twice, and never on a kept connection that may be closing.
    fn post(&self, url: &Url, body: &Value) -> Result<Response, Error> {
        self.client.settings.policy.check_url(url)?;
        let request = self.client.agent.get().post(url.without_fragment()).header(ACCEPT_JSON.0, ACCEPT_JSON.1);
        let request = request.content_type("application/json").config().max_idle_age(Duration::ZERO).build();
        self.client.finish(url, request.send(body.to_string()))
    }
}
