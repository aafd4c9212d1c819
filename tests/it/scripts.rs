//! The command line as scripts and people use it.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::support::{Counter, Host, Reply, Run, asp, assert_contains, assert_has, fetch, inspector, run};

fn lines(run: &Run) -> Vec<Value> {
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn eight_urls_run_at_once_on_kept_connections_and_print_in_order() {
    let arrived = Counter::default();
    let host = Host::start(move |request| {
        arrived.add();
        arrived.wait_for(8);
        Reply::text(request.path())
    });
    let paths: Vec<_> = (0..200).map(|page| format!("/{page}")).collect();
    let list: String = paths.iter().map(|path| format!("{}\r\n\r\n# next\r\n", host.url(path))).collect();
    let done = Run::of(&mut inspector(&["--allow-local", "fetch", "-"]), format!("\u{feff}{list}"));
    assert_eq!((done.code, done.stderr.as_str()), (0, ""));
    assert_eq!(lines(&done).iter().map(|report| report["content"].as_str().unwrap()).collect::<Vec<_>>(), paths);
    assert!(host.requests().iter().all(|request| request.connection < 8));
}

#[test]
fn a_failure_is_a_line_and_all_urls_share_one_sentry() {
    let host = Host::start(asp::answer);
    let done = fetch(&host.url("/page"), &["ftp://a.example", &host.url("/page"), "--jobs", "1", "--fail"]);
    let reports = lines(&done);
    assert_eq!(
        (done.code, &reports[0]["state"], &reports[2]["state"]),
        (1, &json!("terminal-verified"), &json!("blocked-by-sentry"))
    );
    assert_has(&reports[1], json!({"tool": "asp_guarded_fetch", "url": "ftp://a.example"}));
    assert_contains(&reports[1]["error"], "ftp:");
}

#[test]
fn fail_exits_3_unless_every_answer_is_an_ordinary_2xx() {
    let host = asp::host_except(|request| request.path()[1..].parse().ok().map(Reply::status));
    for (paths, code) in
        [(&["/204"][..], 0), (&["/404"], 3), (&["/signal"], 3), (&["/200", "/200"], 0), (&["/500", "/200"], 3)]
    {
        let urls: Vec<_> = paths.iter().map(|path| host.url(path)).collect();
        let exit = |flags: &[&str]| Run::of(inspector(&["--allow-local", "fetch"]).args(&urls).args(flags), "").code;
        assert_eq!((exit(&["--fail"]), exit(&[])), (code, 0), "{paths:?}");
    }
}

#[test]
fn reports_stream_and_a_closed_pipe_is_a_quiet_success() {
    let host = Host::start(|_| Reply::text("hello"));
    let mut child = inspector(&["--allow-local", "fetch", "-"]).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    writeln!(stdin, "{}", host.origin).unwrap();
    assert_contains(BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap(), "hello");
    // Another test's child may hold the pipe's end for a moment, between its fork and its exec.
    while writeln!(stdin, "{}", host.origin).is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_closed_pipe_never_turns_a_no_into_success() {
    let host = Host::start(|_| Reply::status(404));
    for command in [&["audit"][..], &["fetch", "--fail"], &["doctor", "--deny-host", "127.0.0.1"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = inspector(command).args(["--allow-local", &host.origin]).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(3), Vec::new()), "{command:?}");
    }
}

#[test]
fn usage_errors_exit_2_and_name_the_way_out() {
    for (arguments, way_out) in [
        (&["fecth"][..], "did you mean `fetch`?"),
        (&["doctor", "--alow-local"], "did you mean `--allow-local`?"),
        (&["a.example"], "put `fetch` before it"),
        (&["fetch"], "needs URL"),
        (&["man", "extra"], "unexpected argument `extra`"),
        (&["verify", "-Vabc"], "unknown flag -a"),
        (&["audit", "a.example", "--no-redeem"], "not of `audit`"),
        (&["doctor", "--raw"], "a flag of `fetch`"),
        (&["doctor", "--timeout", "nan"], "--timeout: give seconds"),
        (&["doctor", "--user-agent", "a\r\nb"], "printable"),
        (&["doctor", "--node", "https://a.example/path"], "bare origin"),
        (&["doctor", "--allow-private"], "--allow-private"),
        (&["fetch", "-", "--jobs", "0"], "from 1 to 256"),
        (&["--http", "http"], "port"),
        (&["--tools", "asp_guarded_fech"], "did you mean `asp_guarded_fetch`?"),
        (&["completions", "csh"], "bash, zsh or fish"),
    ] {
        assert_contains(run(arguments).error_with_exit(2), way_out);
    }
}

#[test]
fn help_fits_a_screen_and_every_form_of_it_has_every_flag() {
    assert_eq!(run(&["--version"]).stdout, format!("asp-mcp-inspector {}\n", env!("CARGO_PKG_VERSION")));
    let help = run(&["--help"]).stdout;
    assert!(help.lines().count() <= 24 && help.lines().all(|line| line.len() <= 80), "{help}");

    let others = [&["man"][..], &["completions", "bash"], &["completions", "zsh"], &["completions", "fish"]];
    let others = others.map(|arguments| run(arguments).stdout.replace("\\-", "-"));
    let commands: Vec<_> =
        help.split("\n\n").nth(1).unwrap().lines().filter_map(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"fetch"));
    for command in commands {
        let own = run(&[command, "--help"]).stdout;
        assert_contains(&own, &format!("[OPTIONS] {command}"));
        let flags = own.lines().filter_map(|line| line.strip_prefix("  --")?.split(' ').next());
        for word in flags.chain([command]) {
            others.iter().for_each(|other| assert_contains(other, word));
        }
    }
}
