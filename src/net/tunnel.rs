//! Asking an HTTP proxy for a tunnel (RFC 9110, section 9.3.6).

use std::io;

use super::deadline::Deadline;
use super::head::may_be_http;
use super::proxy::Proxy;
use super::stream::Stream;

const MAX_HEAD: usize = 16 * 1024;

/// Gives the proxy's status.
pub fn ask(proxy: &Proxy, stream: &mut Stream, authority: &str, deadline: &Deadline) -> io::Result<u16> {
    let request = format!("CONNECT {authority} HTTP/1.1\r\nHost: {authority}\r\n{}\r\n", proxy.authorization_line());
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
    String::from_utf8_lossy(&head).split_whitespace().nth(1).and_then(|code| code.parse().ok()).ok_or_else(not_http)
}
