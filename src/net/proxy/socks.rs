//! Asking a SOCKS5 proxy for a tunnel (RFC 1928), with a user name and password if it wants them (RFC 1929).
//!
//! ureq's SOCKS client opens the socket itself, so its waits could not be cancelled.

use std::io;
use std::net::IpAddr;

use super::refusal::ProxyRefusal;
use super::setting::{Login, Proxy};
use crate::net::deadline::Deadline;
use crate::net::policy::Target;
use crate::net::stream::Stream;
use crate::url::Host;

const VERSION: u8 = 5;
const LOGIN_VERSION: u8 = 1;
const NO_LOGIN: u8 = 0;
const PASSWORD_LOGIN: u8 = 2;
const CONNECT: u8 = 1;
const RESERVED: u8 = 0;
const SUCCESS: u8 = 0;
const IPV4: u8 = 1;
const NAME: u8 = 3;
const IPV6: u8 = 4;
const PORT_BYTES: usize = 2;

/// Gives the refusal, if there is one.
pub fn ask(
    proxy: &Proxy,
    stream: &mut Stream,
    target: &Target,
    deadline: &Deadline,
) -> io::Result<Option<ProxyRefusal>> {
    if !log_in(proxy.login(), stream, deadline)? {
        return Ok(Some(ProxyRefusal::SocksLogin));
    }
    stream.write_all(&request(target)?, deadline)?;
    let [_, reply] = stream.read_array(deadline)?;
    if reply != SUCCESS {
        return Ok(Some(ProxyRefusal::Socks(reply)));
    }
    // The reply ends with the proxy's own address, which is of no use.
    let address_bytes = match stream.read_array(deadline)? {
        [_, IPV4] => 4,
        [_, IPV6] => 16,
        [_, NAME] => stream.read_array::<1>(deadline)?[0].into(),
        _ => return Err(not_socks()),
    };
    for _ in 0..address_bytes + PORT_BYTES {
        stream.read_array::<1>(deadline)?;
    }
    Ok(None)
}

/// Says whether the proxy let us in.
fn log_in(login: Option<&Login>, stream: &mut Stream, deadline: &Deadline) -> io::Result<bool> {
    let mut greeting = vec![VERSION];
    push_counted(&mut greeting, if login.is_some() { &[NO_LOGIN, PASSWORD_LOGIN] } else { &[NO_LOGIN] })?;
    stream.write_all(&greeting, deadline)?;
    match (stream.read_array(deadline)?, login) {
        ([VERSION, NO_LOGIN], _) => Ok(true),
        ([VERSION, PASSWORD_LOGIN], Some(login)) => {
            let mut message = vec![LOGIN_VERSION];
            push_counted(&mut message, login.user.expose().as_bytes())?;
            push_counted(&mut message, login.password.expose().as_bytes())?;
            stream.write_all(&message, deadline)?;
            let [_, status] = stream.read_array(deadline)?;
            Ok(status == SUCCESS)
        }
        ([VERSION, _], _) => Ok(false),
        _ => Err(not_socks()),
    }
}

fn request(target: &Target) -> io::Result<Vec<u8>> {
    let mut request = vec![VERSION, CONNECT, RESERVED];
    match target.host() {
        Host::Ip(IpAddr::V4(ip)) => {
            request.push(IPV4);
            request.extend(ip.octets());
        }
        Host::Ip(IpAddr::V6(ip)) => {
            request.push(IPV6);
            request.extend(ip.octets());
        }
        Host::Name(name) => {
            request.push(NAME);
            push_counted(&mut request, name.as_bytes())?;
        }
    }
    request.extend(target.port().to_be_bytes());
    Ok(request)
}

fn push_counted(message: &mut Vec<u8>, bytes: &[u8]) -> io::Result<()> {
    let too_long = |_| io::Error::other("SOCKS5 takes at most 255 bytes of a user name or a password");
    message.push(bytes.len().try_into().map_err(too_long)?);
    message.extend(bytes);
    Ok(())
}

fn not_socks() -> io::Error {
    io::Error::other("its answer is not SOCKS5")
}
