use super::*;
use crate::testing::seeded::Rng;

#[test]
fn urls_work_as_people_type_them() {
    for (typed, normal) in [
        ("  HTTPS://Example.ORG  ", "https://example.org/"),
        ("\u{a0}example.org/a b?c d#e f", "https://example.org/a%20b?c%20d#e%20f"),
        ("example.org:8443", "https://example.org:8443/"),
        ("//example.org/x", "https://example.org/x"),
        ("https://example.org:443/ü|x?ü|", "https://example.org/%C3%BC%7Cx?%C3%BC|"),
        ("http://example.org:80/a/./b/../%2E%2e/c", "http://example.org/c"),
        ("https://example.org\\@other.example/", "https://example.org/@other.example/"),
        ("https://exam\nple.org/100%", "https://example.org/100%"),
        ("example.org/?next=https://other.example", "https://example.org/?next=https://other.example"),
        ("https://BÜCHER.example", "https://xn--bcher-kva.example/"),
        ("https://例え。テスト", "https://xn--r8jz45g.xn--zckzah/"),
        ("https://น้ำ.երևան", "https://xn--q3c4c8cq.xn--y9aha3e3bn/"),
        ("https://faß.de", "https://xn--fa-hia.de/"),
        ("https://[2001:DB8:0::1]:8443", "https://[2001:db8::1]:8443/"),
        ("[::1]", "https://[::1]/"),
    ] {
        assert_eq!(Url::parse_typed(typed).unwrap().as_str(), normal, "{typed}");
    }
}

#[test]
fn every_spelling_of_an_address_is_that_address() {
    for host in [
        "2130706433",
        "0x7f000001",
        "017700000001",
        "127.1",
        "127.0.1",
        "0177.0.0.01",
        "0X7F.0x.0.1",
        "127.0.0.1.",
        "%31%32%37.0.0.1",
        "１２７。０。０。１",
    ] {
        let url = Url::parse(&format!("https://{host}/")).unwrap();
        assert_eq!((url.host(), url.as_str()), (Host::Ip([127, 0, 0, 1].into()), "https://127.0.0.1/"), "{host}");
    }
}

#[test]
fn bad_urls_name_their_fault_and_no_password() {
    for (typed, error) in [
        ("", UrlError::NoHost),
        ("/etc/hosts", UrlError::NoHost),
        ("https://", UrlError::NoHost),
        ("file:///etc/hosts", UrlError::Scheme("file".into())),
        ("https://me:secret@example.org", UrlError::Credentials),
        ("me:secret@example.org", UrlError::Credentials),
        ("https://me:secret/x@example.org", UrlError::BadPort),
        ("https://example.org:65536", UrlError::BadPort),
        ("https://example.org:+80", UrlError::BadPort),
        ("https://a b.example", UrlError::BadHost),
        ("https://a..example", UrlError::BadHost),
        ("https://1.2.3.4.5", UrlError::BadHost),
        ("https://1.2.3.256", UrlError::BadHost),
        ("https://09.0.0.1", UrlError::BadHost),
        ("https://4294967296", UrlError::BadHost),
        ("https://[fe80::1%25eth0]", UrlError::BadHost),
        ("https://cafe\u{301}.example", UrlError::UnnormalizedHost),
        ("https://\u{1112}\u{1161}.example", UrlError::UnnormalizedHost),
        ("https://ﬁle.example", UrlError::UnnormalizedHost),
        ("https://①②⑦.0.0.1", UrlError::UnnormalizedHost),
    ] {
        assert_eq!(Url::parse_typed(typed), Err(error.clone()), "{typed}");
        assert!(!format!("{error} {}", redact(typed)).contains("secret"), "{typed}");
    }
}

#[test]
fn references_resolve_as_in_rfc_3986_section_5_4() {
    let base = Url::parse("http://a/b/c/d;p?q#old").unwrap();
    for (reference, target) in [
        ("g", "http://a/b/c/g"),
        ("./g", "http://a/b/c/g"),
        ("g/", "http://a/b/c/g/"),
        ("/g", "http://a/g"),
        ("//g", "http://g/"),
        ("?y", "http://a/b/c/d;p?y"),
        ("#s", "http://a/b/c/d;p?q#s"),
        ("g;x?y#s", "http://a/b/c/g;x?y#s"),
        ("", "http://a/b/c/d;p?q"),
        (".", "http://a/b/c/"),
        ("..", "http://a/b/"),
        ("../..", "http://a/"),
        ("../../../../g", "http://a/g"),
        ("/../g", "http://a/g"),
        ("..g", "http://a/b/c/..g"),
        ("./g/.", "http://a/b/c/g/"),
        ("g;x=1/../y", "http://a/b/c/y"),
        ("g?y/../x", "http://a/b/c/g?y/../x"),
        ("http:g", "http://a/b/c/g"),
        ("https://b", "https://b/"),
    ] {
        let joined = base.join(reference).unwrap();
        assert_eq!(joined, Url::parse(target).unwrap(), "{reference}");
        assert_eq!(joined.as_str(), target);
    }
}

#[test]
fn respellings_share_a_key_and_other_resources_do_not() {
    let key = |url| Url::parse(url).unwrap().key();
    for url in ["HTTPS://EXAMPLE.org.:443/a~%2fb#x", "https://example.org/x/../%61%7e%2Fb?"] {
        assert_eq!(key(url), "https://example.org/a~%2Fb");
    }
    for url in ["https://example.org/a~/b", "https://example.org/A~%2Fb", "http://example.org/a~%2Fb"] {
        assert_ne!(key(url), "https://example.org/a~%2Fb");
    }
}

#[test]
fn a_key_is_stable_and_what_was_checked_is_what_is_requested() {
    let pieces = [
        "a",
        "B",
        ".",
        "..",
        "/",
        "\\",
        ":",
        "@",
        "?",
        "#",
        "%",
        "%2e",
        "%41",
        "%2F",
        "%25",
        "0x",
        "7",
        "80",
        "[::1]",
        "[",
        " ",
        "\t",
        "ü",
        "。",
        "|",
        "example.org",
        "\0",
        "`",
    ];
    let mut rng = Rng::new(1);
    let mut parsed = 0;
    let base = Url::parse("https://example.org/a/b?c").unwrap();
    for _ in 0..10_000 {
        let text = rng.splice(&pieces, 8);
        for url in [Url::parse_typed(&text), base.join(&text)].into_iter().flatten() {
            parsed += 1;
            assert_eq!(Url::parse(url.as_str()).as_ref(), Ok(&url), "{text:?}");
            assert_eq!(Url::parse(&url.key()).unwrap().key(), url.key(), "{text:?}");
            let requested: ureq::http::Uri = url.without_fragment().parse().unwrap();
            assert_eq!(requested.host(), Some(url.host_str()), "{text:?}");
            assert_eq!(requested.port_u16().unwrap_or(443), url.port(), "{text:?}");
            assert_eq!(requested.path_and_query().unwrap().as_str(), url.path_and_query(), "{text:?}");
        }
    }
    assert!(parsed > 5_000);
}

#[test]
fn a_link_that_repeats_the_origin_is_read_as_any_other() {
    let mut rng = Rng::new(7);
    for origin in ["https://a.example", "http://a.example.:8080", "http://[::1]"] {
        let base = Url::parse(&format!("{origin}/b/c?d#e")).unwrap();
        for _ in 0..1000 {
            let tail = rng.splice(&["/", "/", "\\", "..", ".", "a", "?", "#", "@", ":1", " ", "é"], 6);
            let link = format!("{origin}{tail}");
            assert_eq!(base.join(&link).ok(), Url::parse(&link).ok(), "{link}");
        }
    }
}
