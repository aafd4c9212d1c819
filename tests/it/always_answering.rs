//! The server when hosts stall, and when its own streams, threads or descriptors fall short.

use std::io::{self, BufRead, BufReader, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::support::messages::{cancellation, fetch_params, message};
use crate::support::{Connection, Counter, Host, Mcp, PATIENCE, Reply, Run, SlowHost, assert_contains, inspector};

/// Longer than a test waits, so that no call ends by timing out.
const NO_TIMEOUT: &str = "--timeout=600";
const LOCAL: &str = "Host: localhost\r\n";

/// No thread can be started with a stack this large.
fn without_threads(command: &mut Command) -> &mut Command {
    command.env("RUST_MIN_STACK", (1_u64 << 60).to_string())
}

fn http_port(server: &mut Mcp) -> u16 {
    server.first_line_of_stderr().trim_start_matches("http://localhost:").trim_end_matches("/mcp").parse().unwrap()
}

/// Our end blocks, and the child's does not.
fn non_blocking_stream() -> (UnixStream, Stdio) {
    let (ours, theirs) = UnixStream::pair().unwrap();
    ours.set_read_timeout(Some(PATIENCE)).unwrap();
    theirs.set_nonblocking(true).unwrap();
    (ours, OwnedFd::from(theirs).into())
}

#[test]
fn a_stalled_host_gets_32_calls_and_holds_up_no_other_host() {
    let slow = SlowHost::start();
    let quick = Host::start(|_| Reply::text("quick"));
    let mut mcp = Mcp::start(&[NO_TIMEOUT]);
    (0..200).for_each(|id| mcp.begin_fetch(id, &slow.host.url(&format!("/{id}"))));
    slow.arrived.wait_for(32);
    assert_eq!(mcp.fetch(&quick.url("/"))["content"], "quick");
    assert_eq!(slow.host.paths().len(), 32);
    slow.let_go.add();
}

#[test]
fn large_downloads_that_stall_hold_up_no_ordinary_page() {
    let [stalled, let_go] = [(); 2].map(|()| Counter::default());
    let counters = (stalled.clone(), let_go.clone());
    let stall = move || {
        let (stalled, let_go) = counters.clone();
        Reply::script(move |out| {
            out.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 16000000\r\n\r\n")?;
            out.write_all(&vec![0; 15_999_999])?;
            stalled.add();
            let_go.wait_for(1);
            Ok(())
        })
    };
    // One host alone may not take all the memory for large downloads.
    let slow = [(); 4].map(|()| stall.clone()).map(|stall| Host::start(move |_| stall()));
    let quick = Host::start(|_| Reply::text(&"quick ".repeat(150_000)));
    let mut mcp = Mcp::start(&[NO_TIMEOUT, "--max-bytes=16000000"]);
    (0..4).for_each(|id| mcp.begin_fetch(id, &slow[id].url("/")));
    stalled.wait_for(4);
    assert_eq!(mcp.fetch(&quick.url("/"))["total_chars"], 900_000);
    let_go.add();
}

#[test]
fn cancelled_calls_give_their_workers_back_in_a_stalled_read() {
    let slow = SlowHost::start();
    let mut mcp = Mcp::start(&[NO_TIMEOUT]);
    (0..32).for_each(|id| mcp.begin_fetch(id, &slow.host.url(&format!("/{id}"))));
    slow.arrived.wait_for(32);
    (0..32).for_each(|id| mcp.send(cancellation(id)));
    assert_eq!(mcp.fetch(&slow.host.url("/next/quick"))["content"], "/quick");
    slow.let_go.add();
}

#[test]
fn log_lines_are_dropped_when_nobody_reads_them() {
    const CALLS: usize = 10_000;
    let mut mcp = Mcp::start(&["--verbose"]);
    (0..CALLS).for_each(|id| mcp.begin_fetch(id, "ftp://a.example/"));
    (0..CALLS).for_each(|_| assert_eq!(mcp.receive()["result"]["isError"], true));
    let mut log = BufReader::new(mcp.child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(log.any(|line| line.contains("lines were dropped")));
}

#[test]
fn a_server_works_on_non_blocking_streams() {
    let host = Host::start(|_| Reply::text(&"long ".repeat(200_000)));
    let (mut input, stdin) = non_blocking_stream();
    let (output, stdout) = non_blocking_stream();
    let mut child = inspector(&["--allow-local", "--max-chars=2000000", "--max-bytes=2000000"])
        .stdin(stdin)
        .stdout(stdout)
        .spawn()
        .unwrap();
    let mut replies = BufReader::new(output).lines();
    for id in 0..3 {
        writeln!(input, "{}", message(id, "tools/call", fetch_params(&host.url("/")))).unwrap();
        let reply = serde_json::from_str(&replies.next().unwrap().unwrap()).unwrap();
        assert_eq!(Mcp::report_in(&reply).unwrap()["content"].as_str().unwrap().len(), 1_000_000);
    }
    input.shutdown(std::net::Shutdown::Write).unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_command_works_on_non_blocking_streams() {
    let host = Host::start(|_| Reply::text(&"long ".repeat(200_000)));
    let (mut input, stdin) = non_blocking_stream();
    let (output, stdout) = non_blocking_stream();
    let arguments = ["--allow-local", "--max-chars=2000000", "--max-bytes=2000000", "fetch", "-"];
    let mut child = inspector(&arguments).stdin(stdin).stdout(stdout).spawn().unwrap();
    let mut output = BufReader::new(output);
    for path in ["/a", "/b"] {
        writeln!(input, "{}", host.url(path)).unwrap();
        let mut line = String::new();
        output.read_line(&mut line).unwrap();
        let report: Value = serde_json::from_str(&line).unwrap();
        assert_eq!(report["content"].as_str().unwrap().len(), 1_000_000);
    }
    input.shutdown(std::net::Shutdown::Write).unwrap();
    assert_eq!(io::read_to_string(output).unwrap(), "");
    assert!(child.wait().unwrap().success());
}

#[test]
fn without_threads_calls_are_answered_in_turn() {
    let host = Host::start(|request| Reply::text(request.path()));
    let call = |id| format!("{}\n", message(id, "tools/call", fetch_params(&host.url(&format!("/{id}")))));
    let run = Run::of(without_threads(&mut inspector(&["--allow-local"])), call(1) + &call(2));
    let content = |line| Mcp::report_in(&serde_json::from_str(line).unwrap()).unwrap()["content"].clone();
    assert_eq!(run.stdout.lines().map(content).collect::<Vec<_>>(), ["/1", "/2"], "{run:?}");
}

#[test]
fn without_threads_http_answers_503() {
    let mut server = Mcp::spawn(without_threads(&mut inspector(&["serve", "--http", "0"])));
    let ping = message(1, "ping", Value::Null).to_string();
    let answer = Connection::to(http_port(&mut server)).send("POST /mcp", LOCAL, &ping).answer();
    assert_eq!(answer.status, 503);
    assert_contains(&answer.json["error"]["message"], "limit of threads");
}

#[test]
fn without_descriptors_http_answers_503_and_then_recovers() {
    const LIMIT: usize = 16;
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", &format!(r#"ulimit -n {LIMIT}; exec "$0" serve --http 0"#)]).arg(inspector(&[]).get_program());
    let mut server = Mcp::spawn(shell.stdout(Stdio::piped()).stderr(Stdio::piped()));
    let port = http_port(&mut server);
    let ping = message(1, "ping", Value::Null).to_string();
    let mut open = Vec::new();
    let refusal = loop {
        let mut client = Connection::to(port);
        let answer = client.send("POST /mcp", LOCAL, &ping).answer();
        if answer.status != 200 || open.len() > LIMIT {
            break answer;
        }
        open.push(client);
    };
    assert_eq!(refusal.status, 503);
    assert_contains(&refusal.json["error"]["message"], "limit of open files");

    open.clear();
    let mut answers = (0..1000).map(|_| Connection::to(port).send("POST /mcp", LOCAL, &ping).answer());
    assert_eq!(answers.find(|answer| answer.status != 503).unwrap().json["result"], json!({}));
}
