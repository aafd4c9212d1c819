//! The two clients: one that can only GET, and one that can also redeem a ticket.

use std::sync::Arc;

use serde_json::{Map, Value};
use ureq::http::{self, HeaderValue, Method, header};
use ureq::{AsSendBody, Body};

use super::answer::Answer;
use super::connection::{Connection, Dialer};
use super::deadline::Deadline;
use super::error::{AnswerFault, Error};
use super::exchange::Stale;
use super::pool::Pool;
use super::redact::Redactor;
use super::request::Request;
use super::response::Response;
use super::route::Route;
use super::settings::Settings;
use super::tls::fault::TlsFault;
use crate::asp::Ticket;
use crate::url::Url;
use crate::util::cancel::Cancel;

/// The `Accept` of every request for a protocol document.
pub const ACCEPT_JSON: (&str, &str) = ("accept", "application/json, application/problem+json;q=0.9, */*;q=0.1");

/// Sends GET requests and nothing else. It follows no redirect: each hop is a request of its own, checked anew.
#[derive(Debug)]
pub struct Client {
    settings: Arc<Settings>,
    dialer: Arc<Dialer>,
    pool: Pool,
    /// `None` if the user has set no secret.
    redactor: Option<Arc<Redactor>>,
}

impl Client {
    pub fn new(settings: Settings) -> Self {
        let redactor =
            Some(Redactor::new(&settings.host_headers)).filter(|redactor| !redactor.is_empty()).map(Arc::new);
        let settings = Arc::new(settings);
        Self { dialer: Arc::new(Dialer::new(Arc::clone(&settings))), pool: Pool::default(), redactor, settings }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// How a new connection would reach the host of `url`.
    pub fn route(&self, url: &Url) -> Result<Route, Error> {
        Route::plan(url, &self.settings, &Deadline::after(self.settings.timeout, &Cancel::default()))
    }

    /// One request, read within the limits of the settings.
    pub fn get(&self, url: &Url, headers: &[(&str, &str)], cancel: &Cancel) -> Result<Response, Error> {
        let request = Request { url, headers, timeout: self.settings.timeout, cancel };
        Ok(self.open(&request)?.read(self.settings.limits()))
    }

    /// Sends a request, and waits for the head of its answer.
    pub fn open(&self, request: &Request) -> Result<Answer, Error> {
        self.with_spare_files(|| self.open_once(request))
    }

    /// Short of files, closes the idle connections and runs `send` again. Its first run has then sent nothing.
    fn with_spare_files(&self, send: impl Fn() -> Result<Answer, Error>) -> Result<Answer, Error> {
        match send() {
            Err(Error::OutOfFiles(_)) if self.pool.close_all() => send(),
            result => result,
        }
    }

    fn open_once(&self, request: &Request) -> Result<Answer, Error> {
        let deadline = self.admit(request)?;
        let connection = match self.pool.take(request.url.origin()) {
            Some(idle) => {
                idle.shared.state().deadline = deadline;
                idle
            }
            None => Connection::new(&self.dialer, request.url, deadline),
        };
        let result = match self.send(&connection, Method::GET, request, ()) {
            Err(ureq::Error::Other(error)) if error.is::<Stale>() => self.send(&connection, Method::GET, request, ()),
            result => result,
        };
        self.finish(request.url, connection, result)
    }

    /// Checks what needs no network, and starts the request's clock.
    fn admit(&self, request: &Request) -> Result<Deadline, Error> {
        self.settings.policy.check_url(request.url)?;
        if request.cancel.is_cancelled() {
            return Err(Error::Cancelled);
        }
        Ok(Deadline::after(request.timeout, request.cancel))
    }

    fn send(
        &self,
        connection: &Connection,
        method: Method,
        request: &Request,
        body: impl AsSendBody,
    ) -> Result<http::Response<Body>, ureq::Error> {
        let mut message = http::Request::builder().uri(request.url.without_fragment());
        if method == Method::GET {
            message = message.header(header::ACCEPT_ENCODING, HeaderValue::from_static("gzip"));
        }
        let Settings { host_headers, policy, .. } = &*self.settings;
        let users_headers = host_headers.iter().filter(|header| header.goes_to(request.url, policy));
        for &(name, value) in request.headers {
            if !users_headers.clone().any(|header| header.name() == name) {
                // As bytes, since a cookie need not be ASCII.
                message = message.header(name, value.as_bytes());
            }
        }
        let cookies = request.headers.iter().find(|(name, _)| *name == "cookie").map(|&(_, value)| value);
        for header in users_headers {
            message = message.header(header.name(), header.value(cookies)?);
        }
        connection.agent.run(message.method(method).body(body)?)
    }

    /// Only a host that is sent a secret can echo it. On other hosts, a match would be an ordinary word.
    fn redactor_for(&self, url: &Url) -> Option<Arc<Redactor>> {
        let has_headers = self.settings.host_headers.iter().any(|header| header.host().is_on_any_port(url));
        self.redactor.clone().filter(|_| has_headers)
    }

    fn finish(
        &self,
        url: &Url,
        connection: Connection,
        result: Result<http::Response<Body>, ureq::Error>,
    ) -> Result<Answer, Error> {
        match result {
            Ok(response) => {
                let user_headers = self.settings.header_use(url);
                Ok(Answer::new(
                    url.clone(),
                    response,
                    user_headers,
                    connection,
                    self.pool.clone(),
                    self.redactor_for(url),
                ))
            }
            Err(error) => Err(explain(url, error, &connection.shared.state().deadline)),
        }
    }
}

fn explain(url: &Url, error: ureq::Error, deadline: &Deadline) -> Error {
    if deadline.is_cancelled() {
        return Error::Cancelled;
    }
    let host = url.host().to_string();
    if let Some(fault) = TlsFault::of(&error) {
        return Error::Tls { host, fault };
    }
    let fault = match error {
        ureq::Error::Other(error) => match error.downcast::<Error>() {
            Ok(ours) => return ours.file_limit().map_or(*ours, Error::OutOfFiles),
            Err(other) => AnswerFault::Http(Arc::new(ureq::Error::Other(other))),
        },
        ureq::Error::Timeout(_) => return Error::Timeout { host, limit: deadline.timeout() },
        ureq::Error::Io(error) => AnswerFault::Io(error.into()),
        other => AnswerFault::Http(Arc::new(other)),
    };
    Error::BadAnswer { host, fault }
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

    /// Only the call's deadline ends it early. A cancellation would leave the ticket spent, and its receipt lost.
    pub fn redeem(&self, ticket: Ticket, body: &Value, cancel: &Cancel) -> Result<Response, Error> {
        self.post(ticket.url(), body, &cancel.deadline_only())
    }

    /// Sends an empty object, to learn the status of a route that takes only POST.
    pub fn post_nothing(&self, url: &Url) -> Result<Response, Error> {
        self.post(url, &Value::Object(Map::new()), &Cancel::default())
    }

    /// A ticket works once, so this is never sent twice, and never on an idle connection that may be closing.
    fn post(&self, url: &Url, body: &Value, cancel: &Cancel) -> Result<Response, Error> {
        let client = &self.client;
        let headers = &[ACCEPT_JSON, ("content-type", "application/json")];
        let request = Request { url, headers, timeout: client.settings.timeout, cancel };
        let answer = client.with_spare_files(|| {
            let connection = Connection::new(&client.dialer, url, client.admit(&request)?);
            let result = client.send(&connection, Method::POST, &request, body.to_string());
            client.finish(url, connection, result)
        })?;
        Ok(answer.read(client.settings.limits()))
    }
}
