//! What the headers of an HTTP request must say: that it is local, and that it is what its body says.

use super::revision::{Revision, declared_version};
use super::rpc::{self, Code, Error, excerpt};
use crate::codec::base64;
use crate::httpd;

const VERSION: &str = "MCP-Protocol-Version";

/// Whether the request is for this machine, and from no web page of another. This is what stops DNS rebinding.
pub fn is_local(request: &httpd::Request) -> bool {
    request.header("Host").is_some_and(is_local_host) && request.header_values("Origin").all(is_local_origin)
}

fn is_local_origin(origin: &str) -> bool {
    origin.strip_prefix("http://").or(origin.strip_prefix("https://")).is_some_and(is_local_host)
}

/// Any port will do, since a tunnel or a container may give ours another number.
fn is_local_host(authority: &str) -> bool {
    let host = match authority.rsplit_once(':') {
        Some((host, port)) if port.bytes().all(|byte| byte.is_ascii_digit()) => host,
        _ => authority,
    };
    ["localhost", "127.0.0.1", "[::1]"].iter().any(|local| host.eq_ignore_ascii_case(local))
}

/// The revision that the headers name, once they are found to agree with the `message`, if that is a request.
pub fn revision(request: &httpd::Request, message: Option<&rpc::Request>) -> Result<Revision, Error> {
    let declared = message.and_then(|message| declared_version(message.params));
    if let Some(declared) = &declared {
        must_mirror(request, VERSION, declared, str::eq)?;
    }
    // The header came with 2025-06-18, so a client without it speaks the revision before.
    let named = request.header(VERSION).map_or(Ok(Revision::Mar2025), Revision::named);
    match (named, message) {
        // A client that opens with `initialize` has agreed on nothing yet, whatever its header hopes for.
        (_, Some(message)) if message.method == "initialize" && declared.is_none() => Ok(Revision::Mar2025),
        (Ok(revision), Some(message)) if revision.is_stateless() => {
            must_mirror(request, "Mcp-Method", &message.method, str::eq)?;
            if message.method == "tools/call"
                && let Some(name) = message.params.get("name").as_str()
            {
                must_mirror(request, "Mcp-Name", &name, is_plain_or_encoded)?;
            }
            Ok(revision)
        }
        (named, _) => named,
    }
}

fn must_mirror(request: &httpd::Request, name: &str, body: &str, agree: fn(&str, &str) -> bool) -> Result<(), Error> {
    if request.header(name).is_some() && request.header_values(name).all(|header| agree(header, body)) {
        return Ok(());
    }
    Err(Code::HeaderMismatch.because(format!("The {name} header must be `{}`, as in the body.", excerpt(body))))
}

fn is_plain_or_encoded(header: &str, body: &str) -> bool {
    match header.strip_prefix("=?base64?").and_then(|rest| rest.strip_suffix("?=")) {
        Some(encoded) => encoded == base64::encode_standard(body.as_bytes()),
        None => header == body,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_loopback_names_are_local() {
        for host in ["localhost", "LocalHost:80", "127.0.0.1:65535", "[::1]", "[::1]:8000"] {
            assert!(is_local_host(host) && is_local_origin(&format!("http://{host}")), "{host}");
        }
        for host in [
            "",
            "evil.example",
            "localhost.evil.example",
            "evil.localhost",
            "127.0.0.1.evil.example:80",
            "localhost:80@evil.example",
            "evil.example@localhost",
            "localhost:80:80",
            "localhost, evil.example",
            "0.0.0.0",
            "::1",
        ] {
            assert!(!is_local_host(host) && !is_local_origin(&format!("https://{host}")), "{host}");
        }
        for origin in ["null", "localhost", "file://localhost", "http://evil.example/http://localhost"] {
            assert!(!is_local_origin(origin), "{origin}");
        }
    }

    #[test]
    fn a_name_may_come_in_base64() {
        // The encodings are the examples of the Streamable HTTP specification.
        for (header, body, agree) in [
            ("us-west1", "us-west1", true),
            ("US-west1", "us-west1", false),
            ("=?base64?SGVsbG8sIOS4lueVjA==?=", "Hello, 世界", true),
            ("=?base64?IHBhZGRlZCA=?=", " padded ", true),
            ("=?base64?IHBhZGRlZCA=?=", "padded", false),
            ("=?base64?PT9iYXNlNjQ/bGl0ZXJhbD89?=", "=?base64?literal?=", true),
            ("=?base64?literal?=", "=?base64?literal?=", false),
        ] {
            assert_eq!(is_plain_or_encoded(header, body), agree, "{header} for {body}");
        }
    }
}
