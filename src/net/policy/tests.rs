use super::*;

const PUBLIC: &str = "93.184.215.14";

fn url(text: &str) -> Url {
    Url::parse(text).unwrap()
}

fn admits(policy: &Policy, target: &str, answers: &[&str]) -> bool {
    let answers: Vec<IpAddr> = answers.iter().map(|ip| ip.parse().unwrap()).collect();
    policy.check_addresses(&url(target), &answers).is_ok()
}

fn allowing(exception: &str) -> Policy {
    Policy { allow_private: vec![exception.parse().unwrap()], ..Policy::default() }
}

#[test]
fn every_answer_must_be_public() {
    let policy = Policy::default();
    assert!(admits(&policy, "https://example.org", &[PUBLIC, "2606:4700::1111"]));
    assert!(!admits(&policy, "https://example.org", &[PUBLIC, "10.0.0.1"]));
    assert!(!admits(&policy, "https://example.org", &["::ffff:169.254.169.254", PUBLIC]));
    assert!(!admits(&policy, "http://example.org", &[PUBLIC]));
}

#[test]
fn plain_http_to_a_public_host_is_upgraded_unless_it_is_admitted() {
    let upgrade = |policy: &Policy, target| policy.upgrade(&url(target)).map(|url| url.to_string());
    assert_eq!(upgrade(&Policy::default(), "http://example.org:80/a?b#c").unwrap(), "https://example.org/a?b#c");
    for other in
        ["https://example.org", "http://example.org:8080", "http://10.0.0.1", "http://wiki", "http://localhost"]
    {
        assert_eq!(upgrade(&Policy::default(), other), None, "{other}");
    }
    let denying = Policy { deny_hosts: vec!["example.org:80".parse().unwrap()], ..Policy::default() };
    let plain = Policy { allow_http: true, ..Policy::default() };
    for policy in [&plain, &denying, &allowing("example.org")] {
        assert_eq!(upgrade(policy, "http://example.org"), None);
    }
    assert!(admits(&plain, "http://example.org:8080", &[PUBLIC]));
    assert!(!admits(&plain, "http://example.org", &["10.0.0.1"]));
    assert!(!admits(&plain, "http://10.0.0.1", &["10.0.0.1"]));
}

#[test]
fn neither_an_upgrade_nor_allow_http_reaches_what_https_would_not() {
    let list = |name| vec![HostPattern::parse_domain(name).unwrap()];
    let policies = [
        Policy::default(),
        Policy { deny_hosts: list("example.org"), ..Policy::default() },
        Policy { deny_hosts: list(PUBLIC), ..Policy::default() },
        Policy { only_hosts: list("example.org"), ..Policy::default() },
    ];
    let hosts = ["example.org", "a.example", "wiki", "printer.local", PUBLIC, "0x7f.1", "[::ffff:10.0.0.1]"];
    for (policy, host) in policies.iter().flat_map(|policy| hosts.map(|host| (policy, host))) {
        let plain = url(&format!("http://{host}"));
        let secure = url(&format!("https://{host}"));
        let lenient = Policy { allow_http: true, ..policy.clone() };
        assert!(policy.upgrade(&plain).is_none_or(|upgraded| upgraded == secure && policy.check_name(&secure).is_ok()));
        assert_eq!(lenient.check_name(&plain).is_ok(), policy.check_name(&secure).is_ok(), "{host}");
        for answer in [PUBLIC, "127.0.0.1", "169.254.169.254", "fd00::1"] {
            let expected = admits(policy, secure.as_str(), &[answer]);
            assert_eq!(admits(&lenient, plain.as_str(), &[answer]), expected, "{host} at {answer}");
            assert!(!admits(policy, plain.as_str(), &[answer]), "{host} at {answer}");
        }
    }
}

#[test]
fn a_host_exception_admits_that_host_alone() {
    let policy = allowing("Wiki.Corp:8080");
    assert!(admits(&policy, "http://wiki.corp.:8080", &["10.0.0.1"]));
    for other in ["http://wiki.corp", "http://a.wiki.corp:8080", "https://10.0.0.1:8080"] {
        assert!(!admits(&policy, other, &["10.0.0.1"]), "{other}");
    }
    assert!(admits(&allowing("::1"), "http://[::1]:9", &["::1"]));
}

#[test]
fn a_range_exception_admits_answers_but_no_literal_and_no_http() {
    let policy = allowing("198.18.0.0/15");
    assert!(admits(&policy, "https://example.org", &["198.19.0.1"]));
    assert!(!admits(&policy, "https://example.org", &["198.19.0.1", "10.0.0.1"]));
    assert!(!admits(&policy, "https://198.19.0.1", &["198.19.0.1"]));
    assert!(!admits(&policy, "http://example.org", &["198.19.0.1"]));
}

#[test]
fn malformed_exceptions_are_errors() {
    for text in ["", "10.0.0.0/33", "wiki/page", "https://wiki", "a@b", "a,b", "*"] {
        assert!(text.parse::<Exception>().is_err(), "{text}");
    }
}

#[test]
fn host_lists_cover_subdomains_and_deny_wins() {
    let list = |names: &[&str]| names.iter().map(|name| HostPattern::parse_domain(name).unwrap()).collect();
    let policy = Policy {
        allow_local: true,
        only_hosts: list(&["*.example.org", "bücher.example", PUBLIC]),
        deny_hosts: list(&["ads.example.org", PUBLIC]),
        ..Policy::default()
    };
    for (host, admitted) in [
        ("example.org", true),
        ("a.b.EXAMPLE.org.", true),
        ("xn--bcher-kva.example", true),
        ("notexample.org", false),
        ("example.org.other.example", false),
        ("x.ads.example.org.", false),
        ("[::ffff:93.184.215.14]", false),
    ] {
        assert_eq!(admits(&policy, &format!("https://{host}"), &["93.184.215.15"]), admitted, "{host}");
    }
    assert!(!admits(&policy, "https://example.org/", &["93.184.215.15", PUBLIC]));
}

#[test]
fn a_proxy_is_never_given_a_local_name_or_a_private_literal() {
    for host in ["localhost", "a.localhost.", "intranet", "metadata.google.internal", "printer.local", "10.1", "[::1]"]
    {
        assert!(Policy::default().check_name(&url(&format!("https://{host}"))).is_err(), "{host}");
    }
    let name = Policy::default().check_name(&url("https://example.org.")).unwrap();
    assert_eq!(Target::Name(name).to_string(), "example.org:443");
    assert!(allowing("intranet").check_name(&url("https://intranet")).is_ok());
}

#[test]
fn the_configured_origin_may_be_private_and_on_loopback_plain() {
    for (origin, target, answer, admitted) in [
        ("https://mirror.corp", "https://mirror.corp/a", "10.0.0.1", true),
        ("https://mirror.corp", "https://mirror.corp:444/a", "10.0.0.1", false),
        ("https://mirror.corp", "http://mirror.corp/a", "10.0.0.1", false),
        ("http://mirror.corp", "http://mirror.corp/a", "10.0.0.1", false),
        ("http://localhost:8000", "http://localhost:8000/a", "127.0.0.1", true),
        ("http://localhost:8000", "http://localhost:8001/a", "127.0.0.1", false),
    ] {
        let policy = Policy { configured_origin: Some(url(origin)), ..Policy::default() };
        assert_eq!(admits(&policy, target, &[answer]), admitted, "{origin} {target}");
    }
}
