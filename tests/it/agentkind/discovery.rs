//! Finding the registry, and where its documents may lead.

use super::*;
use crate::support::{Authority, Counter, assert_contains, assert_has};

fn root_naming(contracts: &str) -> Reply {
    Reply::json(200, &json!({"api": {"contracts": contracts}}))
}

#[test]
fn without_a_registry_the_server_starts_and_each_call_says_how_to_set_one() {
    let mut mcp = Mcp::connect(&mut agentkind(&[]));
    let advice = "--discovery-url, or in AGENTKIND_DISCOVERY_URL";
    for (name, _) in DOCUMENTS {
        assert_contains(mcp.call(&format!("agentkind_{name}"), json!({})).unwrap_err(), advice);
    }
    let report = verify(&mut mcp, MAINNET);
    assert_unknown(&report, advice);
    assert_eq!(report["source"], Value::Null);
}

#[test]
fn the_variable_names_the_registry_unless_the_flag_does() {
    let (host, unused) = (Host::start(sample), Host::start(sample));
    let with_variable =
        |value: &str, arguments: &[&str]| Run::of(agentkind(arguments).env("AGENTKIND_DISCOVERY_URL", value), "");
    assert_eq!(with_variable(&host.origin, &["discover"]).report(), sample_document(ROOT));
    with_variable(&unused.origin, &["discover", "--discovery-url", &host.url(ROOT)]).report();
    assert_eq!((host.paths(), unused.paths()), (vec![ROOT.to_owned(); 2], vec![]));

    let report = with_variable("file:///registry.json", &["verify", MAINNET]).report_with_exit(1);
    assert_unknown(&report, "AGENTKIND_DISCOVERY_URL is unusable");
    assert_contains(run("file:///registry.json", &["verify", MAINNET]).error_with_exit(2), "--discovery-url");
}

#[test]
fn references_are_absolute_or_relative_to_where_the_root_was_found() {
    for reference in
        ["contracts.json", "/api/contracts.json", "//HOST/api/contracts.json", "http://HOST/api/contracts.json"]
    {
        let host = Host::start(move |request| match request.path() {
            ROOT => Reply::redirect("/api/root"),
            "/api/root" => root_naming(&reference.replace("HOST", request.header("host").unwrap())),
            _ => sample(request),
        });
        assert_has(&run(&host.origin, &["verify", MAINNET]).report(), json!({"source": host.url(CONTRACTS)}));
    }
}

#[test]
fn a_root_that_names_no_list_is_never_guessed_from() {
    for api in [json!(null), json!([]), json!({}), json!({"contracts": 1}), json!({"contracts": " "})] {
        let root = json!({"api": api, "contracts": [{"address": MAINNET, "network": "mainnet"}]});
        let host = sample_but(ROOT, move || Reply::json(200, &root));
        assert_unknown(&run(&host.origin, &["verify", MAINNET]).report_with_exit(1), "no URL in `api.contracts`");
        assert_eq!(host.paths(), [ROOT]);
    }
}

#[test]
fn nothing_is_remembered_between_calls() {
    let calls = Counter::default();
    let host = Host::start(move |request| match request.path() {
        ROOT => match calls.add() {
            1 => root_naming(CONTRACTS),
            2 => root_naming("/successor"),
            _ => Reply::status(500),
        },
        "/successor" => Reply::json(200, &json!([{"address": "New", "network": "mainnet"}])),
        _ => sample(request),
    });
    let mut mcp = connect(&host.origin);
    assert_eq!([(); 3].map(|()| verify(&mut mcp, MAINNET)["verdict"].clone()), ["true", "false", "unknown"]);
}

#[test]
fn a_private_mirror_works_with_its_own_authority_and_not_without() {
    let authority = Authority::new();
    let mirror = authority.host("localhost", sample);
    let bare_host = format!("localhost:{}", mirror.port);
    assert_unknown(&run(&bare_host, &["verify", MAINNET]).report_with_exit(1), "--ca-file");
    assert!(mirror.requests().is_empty());

    let report = run(&bare_host, &["verify", MAINNET, "--ca-file", &authority.file]).report();
    assert_has(&report, json!({"verdict": "true", "source": mirror.url(CONTRACTS)}));
    let mut by_variable = agentkind(&["--discovery-url", &bare_host, "verify", MAINNET]);
    assert_eq!(Run::of(by_variable.env("SSL_CERT_FILE", &authority.file), "").report()["verdict"], "true");

    let impostor = authority.host("other.example", sample);
    let report = run(&impostor.origin, &["verify", MAINNET, "--ca-file", &authority.file]).report_with_exit(1);
    assert_unknown(&report, "certificate");
}

#[test]
fn no_document_or_redirect_leads_to_another_private_origin() {
    let authority = Authority::new();
    for other in [Host::start(sample), authority.host("localhost", sample)] {
        let [named, root, list] = [CONTRACTS, ROOT, CONTRACTS].map(|path| other.url(path));
        let registries = [
            sample_but(ROOT, move || root_naming(&named)),
            sample_but(ROOT, move || Reply::redirect(&root)),
            sample_but(CONTRACTS, move || Reply::redirect(&list)),
        ];
        let refusal = format!("refused {}", other.origin);
        for registry in &registries {
            let ask =
                |arguments: &[&str]| run(&registry.origin, &[&["--ca-file", &authority.file], arguments].concat());
            assert_unknown(&ask(&["verify", MAINNET]).report_with_exit(1), &refusal);
            assert_contains(ask(&["contracts"]).error(), &refusal);
        }
        assert!(other.requests().is_empty());

        let admitted = other.origin.split_once("//").unwrap().1;
        run(&registries[0].origin, &["verify", MAINNET, "--ca-file", &authority.file, "--allow-private", admitted])
            .report();
    }
}

#[test]
fn a_mirror_cannot_step_down_to_plain_http() {
    let authority = Authority::new();
    let mirror = authority
        .host("localhost", |request| root_naming(&format!("http://{}{CONTRACTS}", request.header("host").unwrap())));
    let report = run(&mirror.origin, &["verify", MAINNET, "--ca-file", &authority.file]).report_with_exit(1);
    assert_unknown(&report, "refused http://localhost");
}

#[test]
fn plain_http_to_loopback_never_passes_through_a_proxy() {
    let (host, proxy) = (Host::start(sample), Host::start(|_| Reply::status(502)));
    let mut command = agentkind(&["--discovery-url", &host.origin, "verify", MAINNET]);
    assert_eq!(Run::of(command.env("HTTP_PROXY", &proxy.origin), "").report()["verdict"], "true");
    assert!(proxy.requests().is_empty());
}
