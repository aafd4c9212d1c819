//! `fetch` with many URLs: waits, and lists as people save them.

use std::io::{BufRead, BufReader, Write};

use serde_json::Value;

use crate::support::{Counter, Host, Reply, Run, assert_contains, inspector};

fn fetch_list(list: String, flags: &[&str]) -> Run {
    Run::of(inspector(&["--allow-local", "fetch", "-"]).args(flags), list)
}

fn pages(host: &Host, count: usize) -> String {
    (0..count).map(|page| host.url(&format!("/{page}\n"))).collect()
}

fn field(run: &Run, name: &str) -> Vec<Value> {
    run.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()[name].clone()).collect()
}

/// Answers with the path, but tells its `refused`th request to come back after `seconds`.
fn limiting_once(refused: usize, seconds: &'static str) -> Host {
    let count = Counter::default();
    Host::start(move |request| {
        if count.add() == refused {
            Reply::status(429).header("Retry-After", seconds)
        } else {
            Reply::text(request.path())
        }
    })
}

#[test]
fn a_list_waits_asks_again_and_finishes() {
    for seconds in ["0", "1"] {
        let host = limiting_once(20, seconds);
        let run = fetch_list(pages(&host, 300), &["--fail"]);
        assert_eq!((run.code, run.stderr.as_str()), (0, ""));
        assert_eq!(field(&run, "content"), (0..300).map(|page| format!("/{page}")).collect::<Vec<_>>());
        assert_eq!(host.requests().len(), 301);
    }
}

#[test]
fn a_wait_past_the_limit_is_not_made_and_stderr_counts_what_was_left_out() {
    for (seconds, flags) in [("600", &["--jobs", "1"][..]), ("30", &["--jobs", "1", "--max-wait", "29"])] {
        let other = Host::start(|_| Reply::text("fine"));
        let run = fetch_list(pages(&limiting_once(2, seconds), 10) + &pages(&other, 1), flags);
        let states = [&["no-asp-signal"; 2][..], &["cooling-down"; 8], &["no-asp-signal"]].concat();
        assert_eq!(field(&run, "state"), states);
        assert_contains(&run.stderr, "8 of 11 URLs were not requested");
        assert_contains(&run.stderr, "--max-wait");
    }
}

#[test]
fn a_wait_ends_while_the_input_is_silent() {
    let host = limiting_once(1, "1");
    let mut child = inspector(&["--allow-local", "fetch", "-", "--jobs", "1"]).spawn().unwrap();
    writeln!(child.stdin.as_mut().unwrap(), "{}", host.url("/late")).unwrap();
    let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert_contains(line, r#""content":"/late""#);
    assert!(child.wait().unwrap().success());
}

#[test]
fn other_origins_go_on_during_a_wait() {
    let arrived = Counter::default();
    let count = arrived.clone();
    let other = Host::start(move |_| Reply::text(&count.add().to_string()));
    let limiting = limiting_once(1, "600");
    let mut child = inspector(&["--allow-local", "fetch", "-", "--jobs", "1", "--max-wait", "900"]).spawn().unwrap();
    write!(child.stdin.as_mut().unwrap(), "{}{}", pages(&limiting, 300), pages(&other, 20)).unwrap();
    arrived.wait_for(20);
    assert_eq!(limiting.requests().len(), 1);
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn the_rules_for_paths_and_origins_do_not_apply() {
    let host = Host::start(|_| Reply::status(403));
    let run = fetch_list((0..50).map(|number| host.url(&format!("/a?_={number}\n"))).collect(), &[]);
    assert_eq!((host.requests().len(), run.stderr.as_str()), (50, ""));
}

#[test]
fn a_saved_line_gives_its_url_or_an_error_and_never_another_url() {
    let host = Host::start(|_| Reply::text("fine"));
    let list = "URL\tHome\n\"URL\",Home\n- [Home](URL)\n| Home | URL |\nURL,Home\nURL Home\nHome\n";
    let run = fetch_list(list.replace("URL", &host.url("/a")), &[]);
    assert_eq!((run.code, host.paths()), (1, vec!["/a".to_owned(); 4]));
    for (error, cause) in field(&run, "error")[4..].iter().zip(["comma", "space", "no URL"]) {
        assert_contains(error, cause);
    }
}
