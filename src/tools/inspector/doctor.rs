//! `doctor`: one GET and its redirects, told as the steps that it passed and the first that it did not.

use serde_json::{Value, json};

use super::context::Inspector;
use crate::fetch::{self, caller_url, redirects::Plan};
use crate::net::{Error, RootsFault, Route};
use crate::tools::advice;
use crate::url::Url;
use crate::util::cancel::Cancel;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    Lookup,
    Policy,
    Proxy,
    Connect,
    Tls,
    Http,
}

impl Step {
    const ALL: [Self; 6] = [Self::Lookup, Self::Policy, Self::Proxy, Self::Connect, Self::Tls, Self::Http];

    fn name(self) -> &'static str {
        ["look-up", "policy", "proxy", "connect", "tls", "http"][self as usize]
    }

    /// The step that an error belongs to, and a way out if the error names none.
    fn of(error: &Error) -> (Self, &'static str) {
        match error {
            Error::Lookup { behind_proxy: false, .. } => {
                (Self::Lookup, "; in a sandbox with no DNS, use --proxy URL --proxy-resolves")
            }
            Error::Lookup { .. } => (Self::Lookup, ""),
            Error::Upgraded(error) => (Self::of(error).0, ""),
            Error::OutOfFiles(_) => (Self::Lookup, ""),
            Error::Refused(_) => (Self::Policy, ""),
            Error::UnusableProxy(_)
            | Error::ProxyUnreachable { .. }
            | Error::ProxySilent { .. }
            | Error::ProxyRefused { .. } => (Self::Proxy, ""),
            Error::Connect { .. } => (Self::Connect, advice::FORCED_PROXY),
            Error::UnknownIssuer { .. } | Error::Tls { .. } => (Self::Tls, ""),
            Error::Timeout { .. } | Error::BadAnswer { .. } | Error::Cancelled => (Self::Http, ""),
        }
    }
}

#[derive(Default)]
pub struct Diagnosis {
    passed: Vec<(Step, String)>,
    failed: Option<(Step, String)>,
    /// Faults of the settings that a request may well survive.
    warnings: Vec<String>,
}

impl Inspector {
    /// Without a URL, only the settings are checked: no host is contacted that the user did not name.
    pub fn diagnose(&self, url: Option<&str>) -> Result<Diagnosis, fetch::Error> {
        let settings = self.client().settings();
        let warnings = settings.roots.faults().iter().map(warning).collect();
        let mut diagnosis = Diagnosis { warnings, ..Diagnosis::default() };
        let result = match url {
            Some(url) => self.try_steps(&caller_url(url, Url::parse_typed)?, &mut diagnosis.passed),
            None => settings.proxies.fault().map_or(Ok(()), |proxy| Err(fetch::Error::Request(proxy.into()))),
        };
        if let Err(error) = result {
            let (step, way_out) = match &error {
                fetch::Error::Request(error) => Step::of(error),
                _ => (Step::Http, ""),
            };
            diagnosis.passed.retain(|(passed, _)| *passed < step);
            diagnosis.failed = Some((step, advice::fetch_error(error) + way_out));
        }
        Ok(diagnosis)
    }

    /// Lists every step of the route as passed; the caller takes back those from a failure on.
    fn try_steps(&self, typed: &Url, passed: &mut Vec<(Step, String)>) -> Result<(), fetch::Error> {
        let settings = self.client().settings();
        let upgraded = settings.policy.upgrade(typed);
        let url = upgraded.as_ref().unwrap_or(typed);
        let route = self.client().route(url).inspect_err(|error| {
            if matches!(error, Error::Refused(_))
                && settings.policy.check_url(url).is_ok()
                && !settings.proxies.resolves
            {
                passed.push((Step::Lookup, format!("{} has an address", url.host())));
            }
        });
        let route = route.map_err(fetch::Error::Request)?;
        let addresses: Vec<_> = route.addresses().iter().map(ToString::to_string).collect();
        if !addresses.is_empty() {
            passed.push((Step::Lookup, addresses.join(", ")));
        }
        passed.push((Step::Policy, if upgraded.is_some() { "admitted over https" } else { "admitted" }.to_owned()));
        let opened = if url.is_https() { "opened a tunnel" } else { "passed the request on" };
        passed.push(match &route {
            Route::Direct(_) => (Step::Connect, "directly, with no proxy".to_owned()),
            Route::Proxied(proxy, _) if addresses.is_empty() => {
                (Step::Proxy, format!("{proxy} looked the name up and {opened}"))
            }
            Route::Proxied(proxy, _) => (Step::Proxy, format!("{proxy} {opened} to a checked address")),
        });
        if url.is_https() {
            passed.push((Step::Tls, format!("the certificate is valid for {}", url.host())));
        }
        let response = Plan::new(self.client(), &[], &Cancel::default()).get(typed)?;
        let credentials = advice::credentials(&response).map(|advice| format!("; {advice}")).unwrap_or_default();
        passed.push((Step::Http, format!("HTTP {} from {}{credentials}", response.status, response.url.origin())));
        Ok(())
    }
}

fn warning(fault: &RootsFault) -> String {
    match fault {
        RootsFault::Bundle(error) if !error.is_of_one_certificate() => {
            format!("SSL_CERT_FILE adds no roots: {error}; use --ca-file PEM")
        }
        _ => advice::roots_fault(fault),
    }
}

impl Diagnosis {
    pub fn has_passed(&self) -> bool {
        self.failed.is_none()
    }

    pub fn report(&self, settings: Value) -> Value {
        let check = |step: Step| {
            let passed = self.passed.iter().find(|(own, _)| *own == step).map(|(_, detail)| ("pass", detail));
            let outcome =
                passed.or(self.failed.as_ref().filter(|(own, _)| *own == step).map(|(_, detail)| ("fail", detail)));
            json!({ "id": step.name(), "result": outcome.map_or("skip", |(result, _)| result), "detail": outcome.map(|(_, detail)| detail) })
        };
        let finding = match &self.failed {
            Some((step, detail)) => format!("The {} step failed: {detail}.", step.name()),
            None if self.passed.is_empty() => {
                "Nothing was contacted. Give a URL to try each step of a request.".to_owned()
            }
            None => "A request gets through.".to_owned(),
        };
        json!({
            "tool": "doctor",
            "finding": self.warnings.iter().fold(finding, |finding, warning| format!("{finding} {warning}.")),
            "passed": self.has_passed(),
            "settings": settings,
            "checks": Step::ALL.map(check),
        })
    }
}
