//! The rules over time, through a sentry with a manual clock.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::{Cooling, Fault, Outcome, Pauses, Scope, Sentry, Stop, Verdict};
use crate::url::Url;
use crate::util::clock::ManualClock;

struct Agent {
    sentry: Sentry<usize, &'static str>,
    time: ManualClock,
}

fn url(reference: &str) -> Url {
    Url::parse("https://a.example/").unwrap().join(reference).unwrap()
}

fn status(status: u16) -> Outcome {
    if status < 400 { Outcome::Success } else { Fault::Status(status).into() }
}

fn rate_limit(seconds: u64) -> Outcome {
    Outcome::Failure { fault: Fault::Status(429), retry_after: Some(Duration::from_secs(seconds)) }
}

impl Agent {
    fn new() -> Self {
        Self::with(Pauses::ForAgent)
    }

    fn with(pauses: Pauses) -> Self {
        let time = ManualClock::default();
        Self { sentry: Sentry::new(pauses, time.clock()), time }
    }

    /// One call. `hops` has its URLs, with ` > ` for each redirect.
    fn call(&self, hops: &str, outcome: Outcome) -> Result<Verdict, Stop<usize, &'static str>> {
        let mut permit = self.sentry.permit();
        for hop in hops.split(" > ") {
            permit.ask(&url(hop), || true)?;
        }
        Ok(permit.finish(outcome))
    }

    /// How many of 50 calls get to ask for their first URL. `{N}` stands for the number of the call.
    fn calls_let_through(&self, pattern: &str, outcome: Outcome) -> usize {
        let calls = (0..50).map(|number| pattern.replace("{N}", &number.to_string()));
        let let_through = calls.filter(|hops| {
            let is_open = self.pause(hops.split(" > ").next().unwrap()).is_none();
            _ = self.call(hops, outcome);
            is_open
        });
        let_through.count()
    }

    fn pause(&self, reference: &str) -> Option<(Scope, u64)> {
        match self.sentry.permit().ask(&url(reference), || true) {
            Err(Stop::Cooling(Cooling { scope, retry_in, .. })) => Some((scope, retry_in.as_secs())),
            _ => None,
        }
    }

    fn wait(&self, seconds: u64) {
        self.time.advance(Duration::from_secs(seconds));
    }

    fn hold(&self, urls: &[Url], routes: &[Url], record: usize) {
        self.sentry.permit().hold(urls, routes, &Arc::new(record));
    }

    fn held(&self, reference: &str) -> Option<usize> {
        self.sentry.held(&url(reference)).as_deref().copied()
    }
}

#[test]
fn loops_are_stopped_and_honest_work_is_not() {
    for (pattern, outcome, calls) in [
        ("/a#{N}", status(422), 3),
        ("/a", Fault::BadBody.into(), 3),
        ("/a?_={N}", status(404), 5),
        ("/a?id=7&t={N}", status(400), 5),
        ("/a?whatever={N}", status(403), 5),
        ("/a?name{N}=1", status(403), 5),
        ("/a?_={N} > /b?_={N}", status(404), 5),
        ("/a?_={N} > /gone", status(404), 5),
        ("/page/{N}", status(999), 8),
        ("/page/{N}", Fault::Challenge(202).into(), 8),
        ("/page?id={N}", Fault::NoAnswer.into(), 8),
        ("/page/{N} > /login", status(403), 8),
        ("/page/{N} > https://b.example/login", status(403), 11),
        ("/page/{N}", status(404), 50),
        ("/page/{N}", status(400), 50),
        ("/page/{N} > /not-found", status(404), 50),
        ("/item?id={N}&_={N}", status(404), 50),
        ("/item?whatever={N}", status(404), 50),
        ("/topic?t=4821{N}", status(404), 50),
        ("/short/{N} > https://host{N}.example/", status(403), 50),
        ("/status?_={N}", status(200), 50),
    ] {
        assert_eq!(Agent::new().calls_let_through(pattern, outcome), calls, "{pattern} {outcome:?}");
    }
}

#[test]
fn a_list_meets_only_the_pause_of_a_url_or_one_that_was_asked_for() {
    for (pattern, outcome, calls) in [
        ("/a", status(403), 3),
        ("/a?_={N}", status(403), 50),
        ("/page/{N}", status(403), 50),
        ("/page/{N}", rate_limit(1), 1),
        ("/a", rate_limit(0), 50),
    ] {
        assert_eq!(Agent::with(Pauses::ForList).calls_let_through(pattern, outcome), calls, "{pattern}");
        assert_eq!(Agent::with(Pauses::None).calls_let_through(pattern, outcome), 50);
    }
}

#[test]
fn three_failures_of_any_kind_within_five_minutes_pause_that_url() {
    for (events, is_paused) in [
        (&[(0, 404), (1, 404)][..], false),
        (&[(0, 404), (1, 404), (299, 404)], true),
        (&[(0, 404), (1, 404), (300, 404)], false),
        (&[(0, 403), (1, 404), (1, 500)], true),
        (&[(0, 404), (1, 404), (1, 200), (1, 404)], false),
    ] {
        let agent = Agent::new();
        for &(gap, code) in events {
            agent.wait(gap);
            agent.call("/page", status(code)).unwrap();
        }
        assert_eq!(agent.pause("//A.example./%70age#x"), is_paused.then_some((Scope::Url, 60)), "{events:?}");
        assert_eq!(agent.pause("/other"), None);
    }
}

#[test]
fn each_failed_probe_doubles_the_wait_and_a_success_ends_it() {
    for (pattern, scope) in [("/a", Scope::Url), ("/a?_={N}", Scope::Path), ("/{N}", Scope::Origin)] {
        let agent = Agent::new();
        for wait in [60, 120, 240, 480, 900, 900] {
            let calls = agent.calls_let_through(pattern, status(403));
            assert_eq!(calls == 1, wait > 60, "{pattern}");
            assert_eq!(agent.pause(&pattern.replace("{N}", "77")), Some((scope, wait)));
            assert_eq!(agent.pause("/other").is_some(), scope == Scope::Origin);
            agent.wait(wait);
        }
        agent.call(&pattern.replace("{N}", "0"), status(200)).unwrap();
        assert_eq!(agent.call(&pattern.replace("{N}", "1"), status(403)).unwrap().cooling, None);
    }
}

#[test]
fn a_server_that_is_starting_is_probed_after_two_seconds() {
    let agent = Agent::new();
    for wait in [2, 4] {
        agent.calls_let_through("/{N}", Fault::NotListening.into());
        assert_eq!(agent.pause("/other"), Some((Scope::Origin, wait)));
        agent.wait(wait);
    }
}

#[test]
fn a_pause_long_past_is_forgotten() {
    let agent = Agent::new();
    agent.calls_let_through("/a", status(403));
    agent.wait(3600);
    assert_eq!(agent.calls_let_through("/a", status(403)), 3);
}

#[test]
fn a_success_resets_the_origin_and_its_url_stays_open() {
    let agent = Agent::new();
    for page in 0..50 {
        agent.call(&format!("/{page}"), status(if page % 8 == 0 { 200 } else { 403 })).unwrap();
    }
    assert_eq!(agent.calls_let_through("/private/{N}", status(403)), 7);
    assert_eq!(agent.pause("/new"), Some((Scope::Origin, 60)));
    assert_eq!(agent.pause("/8?_=1"), None);
    agent.call("/8", status(200)).unwrap();
    assert_eq!(agent.pause("/new"), None);

    assert_eq!(agent.calls_let_through("/8?_={N}", status(403)), 5);
    assert_eq!(agent.pause("/8"), None);
}

#[test]
fn a_counter_that_has_found_a_page_is_an_id() {
    let agent = Agent::new();
    agent.call("/topic?t=77", status(200)).unwrap();
    assert_eq!(agent.calls_let_through("/topic?t={N}", status(404)), 50);
    assert_eq!(agent.calls_let_through("/topic?t=78&_={N}", status(404)), 5);
    assert_eq!(agent.calls_let_through("/other?t={N}", status(404)), 5);
}

#[test]
fn refusals_for_unknown_parameters_are_no_loop_with_successes_between() {
    let agent = Agent::new();
    for order in 0..50 {
        agent.call(&format!("/invoice?order={order}"), status(403)).unwrap();
        agent.call(&format!("/receipt?order={order}"), status(403)).unwrap();
        agent.call(&format!("/orders/{order}"), status(200)).unwrap();
    }
    assert_eq!(agent.calls_let_through("/invoice?order=5{N}", status(403)), 5);
}

#[test]
fn the_fifth_different_url_in_a_row_that_is_not_found_is_a_guess() {
    let agent = Agent::new();
    let is_guess = |path| agent.call(path, status(404)).unwrap().is_guessing;
    assert_eq!(["/a", "/b", "/b", "/c", "/d"].map(is_guess), [false; 5]);
    assert_eq!(["/e", "/f", "//b.example/a"].map(is_guess), [true, true, false]);
    agent.call("/", status(200)).unwrap();
    assert!(!is_guess("/g"));
}

#[test]
fn retry_after_pauses_the_origin_for_fifteen_minutes_at_most() {
    for (asked, wait) in [(30, Some(30)), (u64::MAX, Some(900)), (0, None)] {
        let agent = Agent::new();
        agent.call("/known", status(200)).unwrap();
        agent.call("/a", rate_limit(asked)).unwrap();
        assert_eq!(agent.pause("/known"), wait.map(|wait| (Scope::Origin, wait)));
        assert_eq!(agent.pause("//a.example:444"), None);
    }
}

#[test]
fn a_burst_that_meets_a_rate_limit_waits_only_as_long_as_the_host_says() {
    let agent = Agent::new();
    agent.call("/", status(200)).unwrap();
    let mut permits: Vec<_> = (0..20).map(|_| agent.sentry.permit()).collect();
    for (page, permit) in permits.iter_mut().enumerate() {
        permit.ask(&url(&format!("/{page}")), || true).unwrap();
    }
    for permit in permits {
        permit.finish(rate_limit(1));
    }
    assert_eq!(agent.pause("/next"), Some((Scope::Origin, 1)));
}

#[test]
fn a_url_that_led_into_a_pause_shares_it_and_earns_no_longer_one() {
    let agent = Agent::new();
    agent.calls_let_through("/gone", status(404));
    agent.wait(59);
    assert_eq!(agent.calls_let_through("/detour > /gone", status(404)), 1);
    agent.wait(1);
    assert_eq!(agent.call("/detour", status(404)).unwrap().cooling, None);
}

#[test]
fn floods_push_out_neither_a_pause_nor_a_hold_but_the_oldest() {
    let agent = Agent::new();
    agent.calls_let_through("/gone", status(404));
    for page in 0..=1024 {
        agent.hold(&[url(&format!("/{page}")), url(&format!("/{}", page.max(1)))], &[], page);
    }
    for page in 2_000..12_000 {
        agent.call(&format!("/{page}"), status(404)).unwrap();
        agent.call(&format!("/detour/{page} > /2"), status(200)).unwrap_err();
    }
    assert_eq!(["/0", "/1", "/2"].map(|path| agent.held(path)), [None, Some(0), Some(2)]);
    assert_eq!(agent.pause("/gone"), Some((Scope::Url, 60)));
}

#[test]
fn a_hold_covers_cache_busters_and_its_target_on_that_route() {
    let agent = Agent::new();
    let call = [url("/reader?url=https://x.example/a")];
    agent.hold(&call, &call, 1);
    agent.hold(&[url("/page?v=1")], &[], 2);
    for (reference, record) in [
        ("/reader?anything=2&url=https%3A%2F%2FX.example%2Fa%3F_%3D5", Some(1)),
        ("/reader?target=x.example/a", Some(1)),
        ("/reader?url=https://x.example/b", None),
        ("/reader?url=https://x.example/b&from=https://x.example/a", None),
        ("/other?url=https://x.example/a", None),
        ("//b.example/reader?url=https://x.example/a", None),
        ("/page?retry=2&v=1", Some(2)),
        ("/page?v=2", None),
    ] {
        assert_eq!(agent.held(reference), record, "{reference}");
    }
}

#[test]
fn a_waiting_call_ends_when_unwanted_or_with_the_failure_it_waited_for() {
    let sentry = Agent::new().sentry;
    let mut leader = sentry.permit();
    leader.ask(&url("/a"), || true).unwrap();
    let looks = AtomicU64::new(0);
    assert_eq!(sentry.permit().ask(&url("/a"), || looks.fetch_add(1, Ordering::Relaxed) == 0), Err(Stop::Unwanted));
    std::thread::scope(|scope| {
        let waiter = scope.spawn(|| sentry.permit().ask(&url("/a"), || looks.fetch_add(1, Ordering::Relaxed) > 0));
        // It looks and begins to wait under one lock.
        while looks.load(Ordering::Relaxed) < 3 {
            std::thread::yield_now();
        }
        leader.share_failure(&"timed out");
        assert_eq!(waiter.join().unwrap(), Err(Stop::Failed("timed out")));
    });
}
