//! Building a [`Config`].

use std::path::Path;
use std::time::{Duration, SystemTime};

use super::error::Error;
use crate::fetch::Config;
use crate::net::{Bypass, HostHeader, HostPattern, Proxy, Settings};
use crate::util::clock::Clock;

impl Default for Config {
    fn default() -> Self {
        Self::with_network(Settings::new(env!("CARGO_PKG_NAME")))
    }
}

impl Config {
    /// Admits every address that is not public, and plain http. Do not use it where a model chooses the URLs.
    #[must_use]
    pub fn allow_local(mut self) -> Self {
        self.network.policy.allow_local = true;
        self
    }

    /// Admits one internal `HOST[:PORT]`, over plain http too; or look-up answers in a range such as `10.8.0.0/16`.
    pub fn allow_private(mut self, host_or_range: &str) -> Result<Self, Error> {
        let exception = host_or_range.parse().map_err(Error::invalid("allow_private"))?;
        self.network.policy.allow_private.push(exception);
        Ok(self)
    }

    /// Admits plain http to public hosts. Without this, an `http://` URL is asked for over https.
    #[must_use]
    pub fn allow_http(mut self) -> Self {
        self.network.policy.allow_http = true;
        self
    }

    /// Admits only this host and its subdomains, and those of other calls to this method.
    pub fn only_host(mut self, name: &str) -> Result<Self, Error> {
        self.network.policy.only_hosts.push(HostPattern::parse_domain(name).map_err(Error::invalid("only_host"))?);
        Ok(self)
    }

    /// Refuses this host and its subdomains, whatever else admits them.
    pub fn deny_host(mut self, name: &str) -> Result<Self, Error> {
        self.network.policy.deny_hosts.push(HostPattern::parse_domain(name).map_err(Error::invalid("deny_host"))?);
        Ok(self)
    }

    /// Sends every request through an `http://`, `socks5://` or `socks5h://` proxy.
    ///
    /// `bypass` lists the hosts to reach directly, in the form of `NO_PROXY`. It may be empty.
    pub fn proxy(mut self, url: &str, bypass: &str) -> Result<Self, Error> {
        let proxy: Proxy = url.parse().map_err(Error::invalid("proxy"))?;
        self.network.proxies.http = Some(Ok(proxy.clone()));
        self.network.proxies.https = Some(Ok(proxy));
        self.network.proxies.bypass = Bypass::new(bypass);
        Ok(self)
    }

    /// Trusts the certificates in a PEM file, as well as the built-in roots and the system's.
    pub fn ca_file(mut self, path: impl AsRef<Path>) -> Result<Self, Error> {
        self.network.roots.add_file(path.as_ref()).map_err(Error::invalid("ca_file"))?;
        Ok(self)
    }

    /// Sends a header, given as `Name: value`, to this exact `HOST[:PORT]` and to no other.
    ///
    /// `${NAME}` in the value is read from the environment. No result or error shows the value.
    pub fn header_for(mut self, host: &str, header: &str) -> Result<Self, Error> {
        let host = host.parse().map_err(Error::invalid("header_for"))?;
        let header =
            HostHeader::parse(host, header, |name| std::env::var(name).ok()).map_err(Error::invalid("header_for"))?;
        self.network.host_headers.push(header);
        Ok(self)
    }

    /// Sends this `User-Agent`: 1 to 1,024 printable ASCII characters.
    pub fn user_agent(mut self, text: &str) -> Result<Self, Error> {
        self.network.user_agent = Settings::parse_user_agent(text).map_err(Error::invalid("user_agent"))?;
        Ok(self)
    }

    /// The time for each request, its body included, up to a day. The default is 30 s.
    #[must_use]
    pub fn timeout(mut self, limit: Duration) -> Self {
        self.network.timeout = limit.min(Settings::MAX_TIMEOUT);
        self.fixes_timeout = true;
        self
    }

    /// The most bytes of a body to read, as sent, up to 1 GiB. The default is 16 MiB.
    #[must_use]
    pub fn max_bytes(mut self, limit: usize) -> Self {
        self.network.max_bytes = limit.min(Settings::MAX_BYTES);
        self.fixes_max_bytes = true;
        self
    }

    /// Asks for no URL that its origin's robots.txt forbids.
    #[must_use]
    pub fn obey_robots(mut self) -> Self {
        self.obeys_robots = true;
        self
    }

    /// Holds a URL on its host's signal without asking for the receipt, which the host may record.
    #[must_use]
    pub fn no_redeem(mut self) -> Self {
        self.redeems = false;
        self
    }

    /// Times pauses by `elapsed`, which must never decrease, so that a test of an agent need not sleep.
    ///
    /// Network timeouts keep to the system's clock.
    #[must_use]
    pub fn clock(mut self, elapsed: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        self.clock = Clock::custom(SystemTime::now(), elapsed);
        self
    }
}
