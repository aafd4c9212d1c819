//! The server as a child process: its lines, its concurrency and its end.

use std::io::Write;
use std::sync::mpsc;
use std::thread;

use serde_json::{Value, json};

use crate::support::messages::{fetch_params, message};
use crate::support::{Host, Mcp, PATIENCE, Reply, Run, SlowHost, assert_contains, inspector};

#[test]
fn untidy_lines_are_read_and_ids_come_back_as_sent() {
    let ids = ["0", r#""7""#, "9007199254740993", "-1", "123456789012345678901234567890", r#""\u00e9""#];
    let pings = ids.map(|id| format!(r#"{{"jsonrpc":"2.0","id":{id},"method":"ping","params":null}}"#));
    let run = Run::of(&mut inspector(&[]), format!("\u{feff}{}", pings.join("\r\n\r\n \n")));
    let pongs = ids.map(|id| format!("{{\"jsonrpc\":\"2.0\",\"id\":{id},\"result\":{{}}}}\n"));
    assert_eq!((run.code, run.stdout, run.stderr), (0, pongs.concat(), String::new()));
}

#[test]
fn the_server_lives_on_after_each_bad_line() {
    let mut mcp = Mcp::spawn(&mut inspector(&[]));
    for (line, code) in [
        (&b"{not json"[..], -32700),
        (b"\"\xff\"", -32700),
        (&[b'['; 200_000], -32700),
        (&[[b'['; 9000], [b']'; 9000]].concat(), -32700),
        (b"42", -32600),
        (b"[]", -32600),
        (br#"{"jsonrpc":"2.0"}"#, -32600),
    ] {
        mcp.write([line, b"\n"].concat());
        let reply = mcp.receive();
        assert_eq!((&reply["error"]["code"], reply.get("id")), (&json!(code), Some(&Value::Null)));
        assert_eq!(mcp.request("ping", Value::Null)["result"], json!({}));
    }
}

#[test]
fn a_line_of_100_mb_is_skipped_without_being_kept() {
    let mut mcp = Mcp::start(&[]);
    let megabyte = vec![b'x'; 1_000_000];
    (0..100).for_each(|_| mcp.write(&megabyte));
    mcp.write("\n");
    assert_contains(&mcp.receive()["error"]["message"], "1 MiB");
    assert_eq!(mcp.request("ping", Value::Null)["result"], json!({}));
    if cfg!(target_os = "linux") {
        let status = std::fs::read_to_string(format!("/proc/{}/status", mcp.child.id())).unwrap();
        let peak_kb = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1).unwrap();
        assert!(peak_kb.parse::<usize>().unwrap() < 20_000, "{peak_kb} kB");
    }
}

#[test]
fn stderr_is_quiet_unless_verbose_which_gives_a_line_a_call() {
    let host = Host::start(|_| Reply::text("hello"));
    let calls = [fetch_params(&host.url("/page")), fetch_params("https://me:hunter2@not\na URL")];
    let input: String =
        calls.iter().map(|params| format!("{}\nnoise\n", message(1, "tools/call", params.clone()))).collect();
    assert_eq!(Run::of(&mut inspector(&["--allow-local"]), input.clone()).stderr, "");
    let log = Run::of(&mut inspector(&["--allow-local", "--verbose"]), input).stderr;
    assert_eq!(log.lines().map(|line| line.contains("asp_guarded_fetch")).collect::<Vec<_>>(), [true; 2], "{log}");
    assert!(log.lines().any(|line| line.contains("/page") && line.ends_with("ok")), "{log}");
    assert!(!log.contains("hunter2"), "{log}");
}

#[test]
fn calls_run_side_by_side_are_overtaken_by_pings_and_outlast_the_input() {
    let (slow, mut mcp) = (SlowHost::start(), Mcp::start(&[]));
    (0..100).for_each(|id| mcp.begin_fetch(id, &slow.host.url(&format!("/{id}"))));
    slow.arrived.wait_for(16);
    assert_eq!(mcp.request("ping", Value::Null)["result"], json!({}));
    assert_eq!(mcp.request("tools/list", Value::Null)["result"]["tools"], json!(mcp.tools));

    drop(mcp.child.stdin.take());
    slow.let_go.add();
    let mut unanswered: Vec<_> = (0..100).map(Some).collect();
    for _ in 0..100 {
        let reply = mcp.receive();
        let id = unanswered[reply["id"].as_u64().unwrap() as usize].take().unwrap();
        assert_eq!(Mcp::report_in(&reply).unwrap()["content"], format!("/{id}"));
    }
    assert_eq!((mcp.line(), mcp.child.wait().unwrap().code()), (None, Some(0)));
}

#[test]
fn a_closed_stdout_ends_the_server_quietly() {
    let mut child = inspector(&[]).spawn().unwrap();
    drop(child.stdout.take());
    let mut stdin = child.stdin.take().unwrap();
    let (ended, end) = mpsc::channel();
    thread::spawn(move || ended.send(child.wait_with_output().unwrap()));
    // More than one, since a child that another test is starting may hold the pipe open for a moment.
    let mut waits = (0..100).filter_map(|id| {
        _ = writeln!(stdin, "{}", message(id, "ping", Value::Null));
        end.recv_timeout(PATIENCE / 100).ok()
    });
    let output = waits.next().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
#[cfg(target_os = "linux")]
fn on_a_terminal_it_says_what_it_waits_for() {
    // The controlling side of a new pseudo-terminal is a terminal too.
    let terminal = std::fs::File::open("/dev/ptmx").unwrap();
    let mut mcp = Mcp::spawn(inspector(&[]).stdin(terminal));
    let hint = mcp.first_line_of_stderr();
    assert_contains(&hint, "waiting for an MCP client");
    assert_contains(&hint, "asp-mcp-inspector --help");
}
