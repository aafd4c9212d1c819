//! Network failures as the two programs word them: the cause, which `net` gives, and the flag that would help.

use std::net::IpAddr;

use crate::net::{Cause, Cut, CutCause, Error, FileLimit, Proxy, ProxyRefusal, Reason, Refusal, Target, TlsFault};
use crate::url::Host;

const LONGER_TIMEOUT: &str = "; --timeout allows longer";
pub const FORCED_PROXY: &str = "; if this network forces a proxy, name it with --proxy URL";

pub fn request_error(error: &Error) -> String {
    let cause = Cause(error);
    match error {
        Error::Refused(refusal) => refused(refusal),
        Error::Upgraded(error) => format!(
            "the http URL was asked for over https, and {}. If the host has only plain http, --allow-http admits that",
            request_error(error)
        ),
        Error::ProxyRefused { proxy, target, refusal } => format!("{cause}{}", past_the_proxy(proxy, target, *refusal)),
        Error::UnknownIssuer { bundle_fault: Some(fault), .. } => {
            let extent = if fault.is_of_one_certificate() { "in part " } else { "" };
            format!("{cause} (SSL_CERT_FILE is {extent}unusable: {fault}){}", way_out(error))
        }
        _ => format!("{cause}{}", way_out(error)),
    }
}

pub fn cut(cut: Cut) -> String {
    let way_out = match cut {
        Cut::WireLimit(_) | Cut::GrowthLimit(_) => "; --max-bytes raises that limit",
        Cut::TimedOut => LONGER_TIMEOUT,
        _ => "",
    };
    format!("{}{way_out}", CutCause(cut))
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
