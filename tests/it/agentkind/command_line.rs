//! Exit codes, help, and the configurations that ship.

use super::*;
use crate::support::{assert_contains, assert_has};

#[test]
fn verify_exits_0_for_true_3_for_false_and_1_for_unknown() {
    let host = Host::start(sample);
    for (arguments, verdict, code) in [
        (&[MAINNET][..], "true", 0),
        (&[DEVNET, "--chain", "SampleChain", "--network", "devnet"], "true", 0),
        (&[DEVNET], "false", 3),
        (&[&format!("{MAINNET} ")], "false", 3),
        (&[""], "false", 3),
        (&["help"], "false", 3),
        (&["--", "--help"], "false", 3),
        (&[MAINNET, "--chain", "samplechain"], "unknown", 1),
    ] {
        let report = run(&host.origin, &[&["verify"], arguments].concat()).report_with_exit(code);
        assert_has(&report, json!({ "verdict": verdict }));
    }
    for arguments in [&["verify"][..], &["verify", MAINNET, DEVNET], &["verify", MAINNET, "--chian", "x"]] {
        run(&host.origin, arguments).error_with_exit(2);
    }
}

#[test]
fn a_closed_pipe_does_not_turn_a_verdict_into_success() {
    let host = Host::start(sample);
    for (arguments, code) in [(&["verify", DEVNET][..], 3), (&["verify", MAINNET, "--chain", "other"], 1)] {
        let (_, writer) = std::io::pipe().unwrap();
        let status = agentkind(&["--discovery-url", &host.origin]).args(arguments).stdout(writer).status().unwrap();
        assert_eq!(status.code(), Some(code));
    }
}

#[test]
fn help_fits_a_screen_and_each_command_lists_the_network_flags() {
    let help = |arguments: &[&str]| Run::of(agentkind(arguments).arg("--help"), "").stdout;
    let overview = help(&[]);
    assert!(overview.lines().count() <= 24, "{overview}");
    for name in DOCUMENTS.map(|(name, _)| name).into_iter().chain(["serve", "verify", "acceptance"]) {
        assert_contains(&overview, &format!("\n  {name} "));
        let own = help(&[name]);
        for flag in ["--discovery-url", "--ca-file", "--proxy", "--timeout"] {
            assert_contains(&own, flag);
        }
        assert!(own.lines().chain(overview.lines()).all(|line| line.len() <= 80), "{own}{overview}");
    }
}

#[test]
fn each_shipped_configuration_starts_a_server_that_answers() {
    let host = Host::start(sample);
    let read = |name| {
        let text = fs::read_to_string(format!("{FIXTURES}/configs/{name}")).unwrap();
        text.replace("https://registry.example", &host.origin)
    };
    let parse = |name| serde_json::from_str::<Value>(&read(name)).unwrap();
    let server = &parse("generic.json")["mcpServers"]["agentkind"];
    assert_eq!(&parse("openclaw.json")["mcp"]["servers"]["agentkind"], server);
    let arguments: Vec<_> = server["args"].as_array().unwrap().iter().map(|word| word.as_str().unwrap()).collect();
    let hermes = format!("mcp_servers:\n  agentkind:\n    command: {}\n    args: {arguments:?}\n", server["command"]);
    assert_eq!(read("hermes.yaml"), hermes);
    assert_eq!(server["command"], "agentkind-mcp");
    assert_eq!(verify(&mut Mcp::connect(&mut agentkind(&arguments)), MAINNET)["verdict"], "true");
}
