//! Asking an HTTP proxy for a tunnel (RFC 9110, section 9.3.6).

use std::io;

use super::refusal::ProxyRefusal;
use super::setting::Proxy;
use crate::net::deadline::Deadline;
use crate::net::head::may_be_http;
use crate::net::policy::Target;
use crate::net::stream::Stream;

const MAX_HEAD: usize = 16 * 1024;

/// Gives the refusal, if there is one.
pub fn ask(
    proxy: &Proxy,
    stream: &mut Stream,
    target: &Target,
    deadline: &Deadline,
) -> io::Result<Option<ProxyRefusal>> {
    let request = format!("CONNECT {target} HTTP/1.1\r\nHost: {target}\r\n{}\r\n", proxy.authorization_line());
    stream.write_all(request.as_bytes(), deadline)?;

    let not_http = || io::Error::other("its answer is not HTTP");
    let mut head = Vec::new();
    // A byte at a time, since whatever follows the head belongs to the tunnel.
    while !head.ends_with(b"\n\r\n") && !head.ends_with(b"\n\n") {
        head.extend(stream.read_array::<1>(deadline)?);
        if head.len() > MAX_HEAD || !may_be_http(&head) {
            return Err(not_http());
        }
    }
    let status = String::from_utf8_lossy(&head).split_whitespace().nth(1).and_then(|code| code.parse().ok());
    Ok(match status.ok_or_else(not_http)? {
        200..300 => None,
        status => Some(ProxyRefusal::Http(status)),
    })
}
