//! Plain http as an ordinary request to an HTTP proxy (RFC 9112, section 3.2.2), for those that tunnel only to port 443.
//!
//! The request line names the checked address, so that the proxy looks nothing up. The host's name is in `Host`.

use std::io;

use ureq::unversioned::transport::{Buffers, NextTimeout, Transport};

use super::refusal::ProxyRefusal;
use super::setting::Proxy;
use crate::net::error::Error;
use crate::net::policy::Target;
use crate::net::socket::Socket;
use crate::url::Host;

#[derive(Debug)]
pub struct Forwarding {
    proxy: Proxy,
    target: Target,
    /// The status that refused the tunnel, until the first answer has come.
    tunnel_status: Option<u16>,
}

impl Forwarding {
    pub fn new(proxy: Proxy, target: Target, tunnel_status: u16) -> Self {
        Self { proxy, target, tunnel_status: Some(tunnel_status) }
    }

    /// What the request line names.
    pub fn host(&self) -> Host<'_> {
        self.target.host()
    }

    pub fn over(self, socket: Socket) -> Forwarded {
        Forwarded { socket, forwarding: self, is_in_request: false }
    }

    /// `start` begins with a request line, whose path becomes a whole URL.
    fn rewrite(&self, start: &[u8]) -> Option<Vec<u8>> {
        let (line, rest) = start.split_at(start.iter().position(|&byte| byte == b'\n')? + 1);
        let (method, path_and_version) = str::from_utf8(line).ok()?.split_once(' ')?;
        let line = format!("{method} http://{}{path_and_version}{}", self.target, self.proxy.authorization_line());
        Some([line.as_bytes(), rest].concat())
    }

    /// A proxy that forbids the host altogether answers both ways alike. That must not pass for the host's page.
    fn check_first_answer(&mut self, start: &[u8]) -> Result<(), Error> {
        let Some(tunnel_status) = self.tunnel_status.take() else { return Ok(()) };
        let status =
            start.split(u8::is_ascii_whitespace).nth(1).and_then(|code| str::from_utf8(code).ok()?.parse().ok());
        let refusal = match status {
            Some(407) => ProxyRefusal::Http(407),
            Some(status) if status == tunnel_status => ProxyRefusal::HttpTwice(status),
            _ => return Ok(()),
        };
        Err(Error::ProxyRefused { proxy: self.proxy.clone(), target: self.target.clone(), refusal })
    }
}

#[derive(Debug)]
pub struct Forwarded {
    socket: Socket,
    forwarding: Forwarding,
    /// Whether the first line of the request under way has been sent.
    is_in_request: bool,
}

impl Transport for Forwarded {
    fn buffers(&mut self) -> &mut dyn Buffers {
        self.socket.buffers()
    }

    fn transmit_output(&mut self, amount: usize, timeout: NextTimeout) -> Result<(), ureq::Error> {
        if self.is_in_request {
            return self.socket.transmit_output(amount, timeout);
        }
        self.is_in_request = true;
        let rewritten = self.forwarding.rewrite(&self.socket.buffers().output()[..amount]);
        self.socket.send(&rewritten.ok_or_else(|| io::Error::other("the request has no first line"))?)
    }

    fn await_input(&mut self, timeout: NextTimeout) -> Result<bool, ureq::Error> {
        self.is_in_request = false;
        let has_input = self.socket.await_input(timeout)?;
        self.forwarding.check_first_answer(self.socket.buffers().input())?;
        Ok(has_input)
    }

    fn is_open(&mut self) -> bool {
        self.socket.is_open()
    }
}
