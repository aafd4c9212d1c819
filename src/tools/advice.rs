//! Network failures as the two programs word them: the cause, which `net` gives, and the flag that would help.

use std::net::IpAddr;

use crate::fetch::protocol::NoObject;
use crate::fetch::{self, RedirectChain, RedirectError};
use crate::net::{
    Cut, Error, FileLimit, HeaderUse, Proxy, ProxyRefusal, Reason, Refusal, Response, RootsFault, Target, TlsFault,
};
use crate::url::Host;

const LONGER_TIMEOUT: &str = "; --timeout allows longer";
pub const FORCED_PROXY: &str = "; if this network forces a proxy, name it with --proxy URL";

pub fn fetch_error(error: fetch::Error) -> String {
    match error {
        fetch::Error::Request(error) => request_error(&error),
        fetch::Error::Redirect(RedirectError::TooMany(_)) => format!("{error}; --max-redirects raises that limit"),
        fetch::Error::Redirect(RedirectError::Downgrade(_)) => format!("{error}; --allow-http admits that"),
        fetch::Error::BeganPause(cause, cooling) => format!("{}. {cooling}", fetch_error(*cause)),
        _ => error.to_string(),
    }
}

pub fn no_object(cause: &NoObject) -> String {
    match cause {
        NoObject::Request(error) => request_error(error),
        NoObject::Cut(own) => cut(*own),
        NoObject::Status(401) => format!("{cause}; --header-for HOST 'Name: value' gives credentials"),
        _ => cause.to_string(),
    }
}

/// The way past a 401.
pub fn credentials(response: &Response) -> Option<String> {
    let host = response.url.host();
    (response.status == 401).then(|| match response.delivery.user_headers {
        HeaderUse::NoneSet => format!("the user can give credentials with --header-for {host} 'Name: value'"),
        HeaderUse::Withheld => format!(
            "the header for this host was not sent, as this is plain http; --header-for {host}:{} sends it in clear",
            response.url.port()
        ),
        HeaderUse::Sent => "the host did not accept the header that --header-for sets".to_owned(),
    })
}

/// How the answers differ from what their hosts sent.
pub fn redaction(response: &Response, chain: &RedirectChain) -> impl Iterator<Item = &'static str> {
    let hidden = (response.redaction.hid_a_secret || chain.has_redacted_hop)
        .then_some("asterisks stand where the host repeated a secret of --header-for");
    let dropped = (response.redaction.dropped_the_end)
        .then_some("the last bytes before the cut are left out, as they could start a secret of --header-for");
    hidden.into_iter().chain(dropped)
}

/// RFC 9112 has a proxy replace `Host` with the address in the request line, and a shared host then picks another site.
pub fn forwarding(response: &Response) -> Option<&'static str> {
    response.delivery.was_forwarded_by_address.then_some(
        "the proxy gives no tunnel and was asked for the host's address, so this may be another site at that address; \
         --proxy-resolves sends the name",
    )
}

pub fn request_error(error: &Error) -> String {
    match error {
        Error::Refused(refusal) => refused(refusal),
        Error::Upgraded(error) => format!(
            "the http URL was asked for over https, and {}. If the host has only plain http, --allow-http admits that",
            request_error(error)
        ),
        Error::ProxyRefused { proxy, target, refusal } => format!("{error}{}", past_the_proxy(proxy, target, *refusal)),
        Error::UnknownIssuer { roots_faults, .. } => {
            let faults: String = roots_faults.iter().map(|fault| format!(" ({})", roots_fault(fault))).collect();
            format!("{error}{faults}{}", way_out(error))
        }
        _ => format!("{error}{}", way_out(error)),
    }
}

pub fn roots_fault(fault: &RootsFault) -> String {
    match fault {
        RootsFault::Bundle(error) if error.is_of_one_certificate() => {
            format!("SSL_CERT_FILE is unusable in part: {error}")
        }
        RootsFault::Bundle(error) => format!("SSL_CERT_FILE is unusable: {error}"),
        RootsFault::Directory(error) => format!("SSL_CERT_DIR is unusable in part: {error}"),
    }
}

pub fn cut(cut: Cut) -> String {
    let way_out = match cut {
        Cut::WireLimit(_) | Cut::GrowthLimit(_) => "; --max-bytes raises that limit",
        Cut::TimedOut => LONGER_TIMEOUT,
        _ => "",
    };
    format!("{cut}{way_out}")
}

fn way_out(error: &Error) -> &'static str {
    match error {
        Error::UnusableProxy(_) => "; use --proxy URL, or --no-proxy",
        Error::Lookup { behind_proxy: true, .. } => "; if only the proxy has DNS here, use --proxy-resolves",
        Error::Lookup { .. } => "; check the name's spelling",
        Error::ProxyUnreachable { .. } => "; set another with --proxy, or none with --no-proxy",
        Error::ProxySilent { .. } | Error::Timeout { .. } => LONGER_TIMEOUT,
        Error::UnknownIssuer { lacks_intermediates: true, .. } => {
            "; the host should send its whole chain, or name the issuer with --ca-file PEM"
        }
        Error::OutOfFiles(FileLimit::Process) => {
            "; ask again when fewer calls are under way, or raise it with ulimit -n"
        }
        Error::OutOfFiles(FileLimit::System) => "; ask again later",
        Error::UnknownIssuer { .. } => "; to trust a private CA, name it with --ca-file PEM",
        Error::Tls { fault: TlsFault::TimedOut, .. } => FORCED_PROXY,
        Error::Tls { fault: TlsFault::CaCertificate, .. } => {
            "; issue one for the host from that CA, and name the CA with --ca-file"
        }
        _ => "",
    }
}

fn past_the_proxy(proxy: &Proxy, target: &Target, refusal: ProxyRefusal) -> String {
    if refusal.wants_credentials() {
        return format!("; give it valid credentials, as in --proxy {}://USER:PASSWORD@HOST:PORT", proxy.scheme());
    }
    let way_out = match target {
        Target::Address(_) if refusal.is_failure_to_reach() => {
            "; it may be unable to reach the host, or need its name: --proxy-resolves sends that"
        }
        Target::Address(_) => "; if it admits hosts by name, use --proxy-resolves",
        Target::Name(_) => "; the host must be reachable from the proxy, and allowed by its rules",
    };
    if matches!(refusal, ProxyRefusal::Http(403) | ProxyRefusal::HttpTwice(403)) && target.port() != 443 {
        format!("{way_out}. Many proxies tunnel only to port 443; --proxy-bypass HOST reaches a host directly")
    } else {
        way_out.to_owned()
    }
}

fn refused(refusal: &Refusal) -> String {
    let origin = refusal.url.origin();
    let host = refusal.url.host();
    let exception = format!("--allow-private {host}:{} or --allow-local", refusal.url.port());
    match (refusal.reason, host) {
        (Reason::Denied, _) => format!("refused {origin}: --deny-host excludes this host"),
        (Reason::Unlisted, _) => {
            format!("refused {origin}: --only-host does not list it; --only-host {host} would admit it")
        }
        (Reason::PlainHttp, _) => {
            format!("{refusal}; --allow-http would admit it at a public address, and {exception} at any")
        }
        (Reason::Address { ip, .. }, Host::Name(_)) if is_vpn_placeholder(ip) => {
            format!(
                "{refusal}; {exception} would admit it. Behind a VPN that answers every name so, use --allow-private 198.18.0.0/15"
            )
        }
        _ => format!("{refusal}; {exception} would admit it"),
    }
}

/// Some VPNs answer every look-up from the benchmarking range, and route by that address.
fn is_vpn_placeholder(ip: IpAddr) -> bool {
    matches!(ip, IpAddr::V4(ip) if matches!(ip.octets(), [198, 18 | 19, ..]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::Policy;
    use crate::url::Url;

    #[test]
    fn a_refusal_names_the_reason_and_the_flags() {
        for (target, reason) in [
            ("https://0xa9fea9fe/", "169.254.169.254 is not public (link-local); --allow-private 169.254.169.254:443"),
            ("http://[::1]:8080/", "::1 is not public (loopback); --allow-private [::1]:8080"),
            ("http://example.org/", "only public https"),
        ] {
            let refusal = Policy::default().check_url(&Url::parse(target).unwrap()).unwrap_err();
            assert!(!refusal.to_string().contains("--"), "{refusal}");
            let message = request_error(&refusal.into());
            assert!(message.contains(reason) && message.contains("--allow-local"), "{message}");
        }
    }
}
