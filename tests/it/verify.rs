//! `verify`, on files as people save them.

use serde_json::{Value, json};

use crate::support::asp::{self, MANIFEST_PATH, RESOLVE_PATH, with};
use crate::support::{Host, Mcp, Reply, Run, assert_contains, assert_has, fetch, inspector, run, scratch_file};

const KEY: &str = "11qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo";
/// That of RFC 8032, test 2.
const OTHER_KEY: &str = "PUAXw-hDiVqStwqnTRt-vJyYLM8uxJaMwM1V8Sr0Zgw";

fn verify(saved: impl Into<Vec<u8>>, anchor: &[&str]) -> Run {
    Run::of(inspector(&["--allow-local", "verify", "-"]).args(anchor), saved)
}

#[test]
fn the_vector_verifies_however_it_was_saved() {
    let mut sorted = with(asp::receipt(), json!({"statement": "not signed"}));
    sorted.sort_all_objects();
    let text = format!("\u{feff}{sorted:#}\n").replace('\n', "\r\n");
    let mut signed = asp::receipt();
    signed.as_object_mut().unwrap().retain(|name, _| name != "key_id" && name != "receipt_signature");

    for encode in
        [|text: &str| text.as_bytes().to_vec(), |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect()]
    {
        let (file, manifest) =
            (scratch_file(encode(&text)), scratch_file(encode(&format!("\u{feff}{}", asp::manifest()))));
        for anchor in [["--key", KEY], ["--manifest", &manifest]] {
            let report = run(&["verify", &file, anchor[0], anchor[1]]).report();
            assert_has(
                &report,
                json!({"tool": "verify_asp_receipt", "receipt_verified": true, "key_id": sorted["key_id"], "signed": signed}),
            );
        }
    }
}

#[test]
fn a_report_carries_even_the_signed_fields_that_we_do_not_know() {
    let long = "x".repeat(3_000);
    let receipt = with(asp::sign(with(asp::receipt(), json!({"region": long}))), json!({"unsigned": "note"}));
    let mut manifest = asp::manifest();
    manifest["receipt_verification"]["signed_fields"].as_array_mut().unwrap().push("region".into());
    let host = asp::host_except(move |request| match request.path() {
        RESOLVE_PATH => Some(Reply::json(200, &receipt)),
        MANIFEST_PATH => Some(Reply::json(200, &manifest)),
        _ => None,
    });
    let saved = fetch(&host.url("/page"), &[]);
    assert_eq!(saved.report()["receipt"].get("unsigned"), None);

    let manifest_report = scratch_file(run(&["--allow-local", "manifest", &host.origin]).stdout);
    let requests = host.requests().len();
    for anchor in [["--key", KEY], ["--manifest", &manifest_report], ["--host", &host.origin]] {
        assert_eq!(verify(saved.stdout.clone(), &anchor).report()["signed"]["region"], long);
    }
    assert_eq!(host.paths()[requests..], [MANIFEST_PATH]);
}

#[test]
fn a_receipt_saved_without_its_manifest_verifies_later_with_a_caution() {
    let receipt = asp::sign(with(asp::receipt(), json!({"place": {"region": "north"}})));
    let host = asp::host_except(move |request| match request.path() {
        RESOLVE_PATH => Some(Reply::json(200, &receipt)),
        MANIFEST_PATH => Some(Reply::status(500)),
        _ => None,
    });
    let saved = fetch(&host.url("/page"), &[]).stdout;
    assert_contains(&verify(saved.clone(), &["--key", KEY]).report_with_exit(3)["verification"], "use its manifest");
    let mut manifest = asp::manifest();
    manifest["receipt_verification"]["signed_fields"].as_array_mut().unwrap().push("place".into());
    let report = verify(saved, &["--manifest", &scratch_file(manifest.to_string())]).report();
    assert_eq!(report["signed"]["place"]["region"], "north");
    assert_contains(&report["finding"], "did not accept");
}

#[test]
fn what_does_not_verify_exits_3_with_the_reason() {
    let report_with = |changes| {
        with(json!({"tool": "asp_guarded_fetch", "receipt": asp::receipt(), "receipt_verified": true}), changes)
    };
    for (saved, key, reason) in [
        (with(asp::receipt(), json!({"t2_ms": 1})), KEY, "does not match"),
        (with(asp::receipt(), asp::manifest()), OTHER_KEY, "key_id"),
        (report_with(json!({"public_key_b64url": KEY})), OTHER_KEY, "key_id"),
        (report_with(json!({"signed_fields": ["status"]})), KEY, "does not cover"),
        (report_with(json!({"receipt": null})), KEY, "no receipt"),
    ] {
        let report = verify(saved.to_string(), &["--key", key]).report_with_exit(3);
        assert_has(&report, json!({"receipt_verified": false, "signed": null}));
        assert_contains(&report["verification"], reason);
    }
}

#[test]
fn what_cannot_be_read_exits_1_with_the_cause() {
    let receipt = asp::receipt().to_string();
    for (saved, cause) in [
        (Vec::new(), "empty"),
        (receipt[..40].into(), "not valid JSON"),
        (receipt.replacen('{', r#"{"outcome":"done","#, 1).into(), "repeats the JSON key \"outcome\""),
        (format!("{receipt}\n{receipt}").into(), "one at a time"),
        (asp::manifest().to_string().into(), "neither a receipt nor"),
        (b"{\"receipt_id\": \"\xe9\"}".into(), "save it as UTF-8"),
    ] {
        assert_contains(verify(saved, &["--key", KEY]).error(), cause);
    }
    assert_contains(run(&["verify", "missing.json", "--key", KEY]).error(), "cannot read missing.json");
    assert_contains(
        verify(receipt.clone(), &["--manifest", &scratch_file(&receipt)]).error(),
        "neither an ASP manifest",
    );
    assert_contains(
        verify(receipt.clone(), &["--host", &Host::start(|_| Reply::status(404)).origin]).error(),
        "HTTP 404",
    );
    for anchor in [&[][..], &["--key", "short"], &["--key", KEY, "--manifest", "other.json"]] {
        assert_contains(verify(receipt.clone(), anchor).error_with_exit(2), "--key");
    }
}

#[test]
fn the_tool_is_offered_on_request_and_takes_text_or_objects() {
    let mut mcp = Mcp::start(&["--tools", "verify_asp_receipt"]);
    let mut verdict =
        |arguments: Value| mcp.call("verify_asp_receipt", arguments).map(|report| report["receipt_verified"] == true);
    assert_eq!(verdict(json!({"receipt": asp::receipt().to_string(), "key": KEY})), Ok(true));
    assert_eq!(
        verdict(json!({"receipt": asp::receipt(), "manifest": asp::manifest(), "key": "", "host": null})),
        Ok(true)
    );
    assert_eq!(verdict(json!({"receipt": asp::receipt(), "key": OTHER_KEY})), Ok(false));
    assert_contains(verdict(json!({"receipt": asp::receipt()})).unwrap_err(), "exactly one");
}

#[test]
fn a_stored_report_of_version_0_5_opens() {
    let stored = |name: &str| format!("{}/fixtures/stored/0.5/{name}", env!("CARGO_MANIFEST_DIR"));
    assert_eq!(
        run(&["verify", &stored("fetch.json"), "--manifest", &stored("manifest.json")]).report()["receipt_verified"],
        true
    );
}
