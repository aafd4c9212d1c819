//! The network flags of both programs, and the variables that stand in for some of them.

use std::env;
use std::ffi::OsStr;
use std::fmt;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::{Value, json};

use super::exit::Failure;
use super::table::{Flag, Group, Invocation};
use crate::net::{Bypass, ExtraRoots, HostHeader, HostPattern, Policy, Proxies, Proxy, Settings, UnusableProxy};

const ALLOW_LOCAL: Flag = Flag::switch("allow-local", "Admit loopback and private addresses, and plain http");
const ALLOW_PRIVATE: Flag = Flag::with(
    "allow-private",
    "HOST|CIDR",
    "Admit one internal HOST[:PORT], over http too; or look-up answers in a range. Repeats",
);
const ALLOW_HTTP: Flag = Flag::switch("allow-http", "Admit plain http to public hosts (default: ask over https)");
const ONLY_HOST: Flag = Flag::with("only-host", "NAME", "Admit only this host and its subdomains. Repeats");
const DENY_HOST: Flag =
    Flag::with("deny-host", "NAME", "Refuse this host and its subdomains, whatever admits them. Repeats");
const PROXY: Flag = Flag::with(
    "proxy",
    "URL",
    "HTTP or SOCKS5 proxy, never bypassed on failure (default: HTTPS_PROXY, HTTP_PROXY, ALL_PROXY)",
);
const PROXY_BYPASS: Flag = Flag::with(
    "proxy-bypass",
    "LIST",
    "Hosts to reach directly; a range matches only literal addresses (default: NO_PROXY)",
);
const PROXY_RESOLVES: Flag = Flag::switch(
    "proxy-resolves",
    "Send the proxy names, not checked addresses; it must then refuse private ones itself",
);
const NO_PROXY: Flag = Flag::switch("no-proxy", "Ignore the proxy variables");
const CA_FILE: Flag = Flag::with(
    "ca-file",
    "PEM",
    "Also trust these roots, besides the built-in ones, the system's, SSL_CERT_FILE and SSL_CERT_DIR. Repeats",
);
pub const TIMEOUT: Flag = Flag::with("timeout", "SECONDS", "For each request, body included (default: 10)");
pub const MAX_BYTES: Flag = Flag::with("max-bytes", "N", "Of each body, as sent (default: 262144)");
const USER_AGENT: Flag = Flag::with("user-agent", "TEXT", "Send this User-Agent");
const MAX_REDIRECTS: Flag = Flag::with("max-redirects", "N", "Follow this many redirects (default: 5)");
const HEADER_FOR: Flag = Flag::with(
    "header-for",
    "HOST HEADER",
    "Send 'Name: value' to this HOST[:PORT] alone, and show it nowhere. ${NAME} in the value is read from the environment. \
     Plain http gets it only if the port is named or the host is admitted as private. Repeats",
);

pub const FLAGS: Group = Group {
    title: "Network options",
    flags: &[
        ALLOW_LOCAL,
        ALLOW_PRIVATE,
        ALLOW_HTTP,
        ONLY_HOST,
        DENY_HOST,
        PROXY,
        PROXY_BYPASS,
        PROXY_RESOLVES,
        NO_PROXY,
        CA_FILE,
        TIMEOUT,
        MAX_BYTES,
        MAX_REDIRECTS,
        USER_AGENT,
        HEADER_FOR,
    ],
};

const CA_VARIABLE: &str = "SSL_CERT_FILE";
const CA_DIRECTORY_VARIABLE: &str = "SSL_CERT_DIR";
/// Where Linux systems keep their roots, a file each.
const USUAL_CA_DIRECTORY: &str = "/etc/ssl/certs";
const HTTPS_VARIABLES: [&str; 3] = ["HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY"];
const HTTP_VARIABLES: [&str; 3] = ["HTTP_PROXY", "ALL_PROXY", "HTTPS_PROXY"];

/// A setting's text, and the flag or variable that gave it.
struct Given {
    source: String,
    text: String,
}

pub fn settings(invocation: &Invocation) -> Result<Settings, Failure> {
    let defaults = Settings::new(invocation.program.name);
    let mut roots = roots_from_variables();
    for path in invocation.values(CA_FILE) {
        roots.add_file(Path::new(path)).map_err(|cause| Failure::Error(format!("--ca-file: {cause}")))?;
    }
    Ok(Settings {
        policy: Policy {
            allow_local: invocation.has(ALLOW_LOCAL),
            allow_http: invocation.has(ALLOW_HTTP),
            allow_private: invocation.all(ALLOW_PRIVATE, str::parse)?,
            only_hosts: invocation.all(ONLY_HOST, HostPattern::parse_domain)?,
            deny_hosts: invocation.all(DENY_HOST, HostPattern::parse_domain)?,
            configured_origin: None,
        },
        proxies: proxies(invocation)?,
        roots,
        timeout: timeout(invocation)?,
        max_bytes: invocation.number(MAX_BYTES, 1..=Settings::MAX_BYTES)?.unwrap_or(defaults.max_bytes),
        max_redirects: invocation.number(MAX_REDIRECTS, 0..=100)?.unwrap_or(defaults.max_redirects),
        host_headers: host_headers(invocation)?,
        user_agent: invocation.one(USER_AGENT, Settings::parse_user_agent)?.unwrap_or(defaults.user_agent),
    })
}

fn roots_from_variables() -> ExtraRoots {
    let bundle = env::var_os(CA_VARIABLE).filter(|path| !path.is_empty()).map(PathBuf::from);
    let listed = env::var_os(CA_DIRECTORY_VARIABLE).unwrap_or_default();
    let mut directories: Vec<_> = env::split_paths(&listed).filter(|path| !path.as_os_str().is_empty()).collect();
    // With either variable set, the system's verifier reads nothing else. OpenSSL, and so Python, still would.
    let hides_system_roots = cfg!(target_os = "linux") && (bundle.is_some() || !directories.is_empty());
    if hides_system_roots && Path::new(USUAL_CA_DIRECTORY).is_dir() {
        directories.push(USUAL_CA_DIRECTORY.into());
    }
    ExtraRoots::new(bundle, directories)
}

pub fn timeout(invocation: &Invocation) -> Result<Duration, Failure> {
    Ok(invocation.one(TIMEOUT, seconds)?.unwrap_or(Settings::DEFAULT_TIMEOUT))
}

fn host_headers(invocation: &Invocation) -> Result<Vec<HostHeader>, Failure> {
    let usage = |cause: &dyn Display| Failure::Usage(format!("--{}: {cause}", HEADER_FOR.name));
    let values: Vec<_> = invocation.values(HEADER_FOR).map(OsStr::to_string_lossy).collect();
    let mut headers = Vec::new();
    for [host, line] in values.as_chunks().0 {
        let host = host.parse().map_err(|cause| usage(&cause))?;
        headers.push(HostHeader::parse(host, line, |name| env::var(name).ok()).map_err(|cause| usage(&cause))?);
    }
    Ok(headers)
}

fn proxies(invocation: &Invocation) -> Result<Proxies, Failure> {
    // A bad flag is a usage error. A bad variable fails only the requests that need it, so that a server still starts.
    invocation.one(PROXY, str::parse::<Proxy>)?;
    let proxy = |variables: &[&str]| {
        let given = given_proxy(invocation, variables)?;
        Some(given.text.parse().map_err(|error| UnusableProxy { source: given.source, error }))
    };
    Ok(Proxies {
        https: proxy(&HTTPS_VARIABLES),
        http: proxy(&HTTP_VARIABLES),
        bypass: given_bypass(invocation).map(|given| Bypass::new(&given.text)).unwrap_or_default(),
        resolves: invocation.has(PROXY_RESOLVES),
    })
}

fn given_proxy(invocation: &Invocation, variables: &[&str]) -> Option<Given> {
    flag_or_variable(invocation, PROXY, variables)
}

fn given_bypass(invocation: &Invocation) -> Option<Given> {
    flag_or_variable(invocation, PROXY_BYPASS, &["NO_PROXY"])
}

/// A variable in lower case outranks the same in upper case, as in curl.
fn flag_or_variable(invocation: &Invocation, flag: Flag, variables: &[&str]) -> Option<Given> {
    if let Some(text) = invocation.values(flag).last() {
        return Some(Given { source: format!("--{}", flag.name), text: text.to_string_lossy().into_owned() });
    }
    let names = variables
        .iter()
        .flat_map(|name| [name.to_lowercase(), (*name).to_owned()])
        .filter(|_| !invocation.has(NO_PROXY));
    names
        .filter_map(|source| Some(Given { text: env::var_os(&source)?.to_string_lossy().into_owned(), source }))
        .find(|given| !given.text.trim().is_empty())
}

struct NotSeconds;

impl fmt::Display for NotSeconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "give seconds, above 0 and at most {}", Settings::MAX_TIMEOUT.as_secs())
    }
}

fn seconds(text: &str) -> Result<Duration, NotSeconds> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=Settings::MAX_TIMEOUT.as_secs_f64()).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or(NotSeconds)
}

/// Each setting in force and where it came from, with no credentials.
pub fn describe(invocation: &Invocation, settings: &Settings) -> Value {
    let setting = |name: &str, value: Value, source: Option<String>| {
        (name.replace('-', "_"), json!({ "value": value, "source": source.as_deref().unwrap_or("default") }))
    };
    let flag_name = |flag: Flag| invocation.has(flag).then(|| format!("--{}", flag.name));
    let of_flag = |flag: Flag, value: Value| setting(flag.name, value, flag_name(flag));
    let switch = |flag| of_flag(flag, invocation.has(flag).into());
    let list = |flag| of_flag(flag, invocation.values(flag).map(|value| value.to_string_lossy()).collect());
    let proxy = |name, proxy: &Option<Result<Proxy, UnusableProxy>>, variables: &[&str]| {
        let shown = proxy.as_ref().map(|proxy| proxy.as_ref().map_or("unusable".to_owned(), Proxy::to_string));
        setting(
            name,
            shown.into(),
            given_proxy(invocation, variables).map(|given| given.source).or(flag_name(NO_PROXY)),
        )
    };
    let (bypass, bypass_source) = given_bypass(invocation).map(|given| (given.text, given.source)).unzip();
    let path_in = |name, variable: &str| {
        let path = env::var_os(variable).map(|path| path.to_string_lossy().into_owned());
        setting(name, path.clone().into(), path.map(|_| variable.to_owned()))
    };
    let header_names = settings.host_headers.iter().map(|header| format!("{} {}", header.host(), header.name()));
    Value::from_iter([
        switch(ALLOW_LOCAL),
        list(ALLOW_PRIVATE),
        switch(ALLOW_HTTP),
        list(ONLY_HOST),
        list(DENY_HOST),
        proxy("https_proxy", &settings.proxies.https, &HTTPS_VARIABLES),
        proxy("http_proxy", &settings.proxies.http, &HTTP_VARIABLES),
        setting(PROXY_BYPASS.name, bypass.into(), bypass_source),
        switch(PROXY_RESOLVES),
        list(CA_FILE),
        path_in("ca_bundle", CA_VARIABLE),
        path_in("ca_directory", CA_DIRECTORY_VARIABLE),
        of_flag(TIMEOUT, settings.timeout.as_secs_f64().into()),
        of_flag(MAX_BYTES, settings.max_bytes.into()),
        of_flag(MAX_REDIRECTS, settings.max_redirects.into()),
        of_flag(USER_AGENT, settings.user_agent.as_str().into()),
        of_flag(HEADER_FOR, header_names.collect()),
    ])
}
