//! Whole lists, played against model hosts in simulated time.

use std::collections::HashMap;

use super::*;
use crate::cli::exit::Exit;
use crate::cli::inspector::list::job::Wait;
use crate::url::Url;

const SECOND: Duration = Duration::from_secs(1);
const NOT_REQUESTED: &[u8] = b"not requested";
const LATENCY: Duration = Duration::from_millis(10);

enum Answer {
    Page { bytes: usize, latency: Duration },
    RetryAfter(Duration),
}

const SMALL_PAGE: Answer = Answer::Page { bytes: 100, latency: LATENCY };

#[derive(Default)]
struct Played {
    /// The index of each request, and when it was sent.
    requests: Vec<(usize, Duration)>,
    exits: Vec<Exit>,
    skipped: usize,
    most_waiting_bytes: usize,
    elapsed: Duration,
}

fn urls(count: usize, host: &str) -> Vec<String> {
    (0..count).map(|page| format!("https://{host}/{page}")).collect()
}

/// `host` gets the index and the time of a request. As the sentry does, this sends none to an origin that is paused.
fn play(urls: &[String], jobs: usize, mut host: impl FnMut(usize, Duration) -> Answer) -> Played {
    let start = Instant::now();
    let mut schedule = Schedule::new(jobs, 60 * SECOND);
    let mut input = urls.iter().map(|url| Entry { text: url.clone(), error: None });
    let mut running: Vec<(Duration, Job, Attempt)> = Vec::new();
    let mut paused_until: HashMap<String, Duration> = HashMap::new();
    let mut played = Played::default();
    loop {
        let now = played.elapsed;
        played.most_waiting_bytes = played.most_waiting_bytes.max(schedule.waiting_bytes);
        match schedule.next(start + now) {
            Step::End => return played,
            Step::Read => schedule.add(input.next()),
            Step::Print(batch) => {
                for done in &batch {
                    assert_eq!(done.warning.as_ref(), Some(&urls[played.exits.len()]));
                    assert_eq!(done.output == NOT_REQUESTED, done.was_skipped);
                    played.exits.push(done.exit);
                    played.skipped += usize::from(done.was_skipped);
                }
                schedule.printed(batch);
            }
            Step::Run(job, output) => {
                let origin = Url::parse(&job.entry.text).unwrap().origin_key();
                let pause = paused_until.get(&origin).filter(|&&until| until > now);
                let warning = Some(job.entry.text.clone());
                let mut done = Done { output, warning, exit: Exit::No, was_skipped: pause.is_some() };
                if let Some(&until) = pause {
                    done.output.extend(NOT_REQUESTED);
                    running.push((now, job, Attempt { done, wait: Some(Wait { origin, time: until - now }) }));
                    continue;
                }
                played.requests.push((job.index, now));
                match host(job.index, now) {
                    Answer::Page { bytes, latency } => {
                        done.output.reserve_exact(bytes);
                        done.exit = Exit::Success;
                        running.push((now + latency, job, Attempt { done, wait: None }));
                    }
                    Answer::RetryAfter(time) => {
                        running.push((now + LATENCY, job, Attempt { done, wait: Some(Wait { origin, time }) }));
                    }
                }
            }
            Step::Sleep(until) => {
                running.sort_by_key(|(end, ..)| *end);
                let next_events = [until.map(|until| until - start), running.first().map(|(end, ..)| *end)];
                played.elapsed = next_events.into_iter().flatten().min().expect("the list is stuck");
                if running.first().is_some_and(|(end, ..)| *end == played.elapsed) {
                    let (end, job, attempt) = running.remove(0);
                    if let Some(wait) = &attempt.wait {
                        paused_until.insert(wait.origin.clone(), end + wait.time);
                    }
                    schedule.finish(job, attempt, start + end);
                }
            }
        }
    }
}

#[test]
fn a_list_finishes_under_any_rate_limit() {
    for (jobs, per_second) in [(1, 1), (8, 1), (8, 5), (256, 3), (8, 100)] {
        let mut used = HashMap::new();
        let played = play(&urls(400, "a.example"), jobs, |_, now| {
            let used = used.entry(now.as_secs()).or_insert(0);
            *used += 1;
            if *used <= per_second { SMALL_PAGE } else { Answer::RetryAfter(SECOND) }
        });
        assert_eq!(played.exits, [Exit::Success; 400], "{jobs} jobs, {per_second} a second");
    }
}

#[test]
fn other_origins_go_on_during_a_wait() {
    let list = [urls(3_000, "a.example"), urls(3_000, "b.example")].concat();
    let played = play(&list, 8, |index, now| match index {
        0 if now.is_zero() => Answer::RetryAfter(60 * SECOND),
        _ => SMALL_PAGE,
    });
    assert_eq!(played.exits, [Exit::Success; 6_000]);
    assert_eq!(played.requests.len(), 6_001);
    assert!(played.requests.iter().all(|&(index, sent)| index < 3_000 || sent < 10 * SECOND));
}

#[test]
fn waiting_has_bounds() {
    let list = urls(1_000, "a.example");
    let too_long = play(&list, 8, |_, _| Answer::RetryAfter(61 * SECOND));
    assert_eq!((too_long.requests.len(), too_long.skipped, too_long.elapsed), (8, 992, LATENCY));

    let never_opens = play(&list, 8, |_, _| Answer::RetryAfter(SECOND));
    assert!(never_opens.elapsed < 62 * SECOND && never_opens.requests.len() < 150);

    let one_bad_url = play(&list, 8, |index, _| if index == 3 { Answer::RetryAfter(SECOND) } else { SMALL_PAGE });
    assert_eq!(one_bad_url.requests.len(), 1_004);
    assert_eq!(one_bad_url.exits.iter().filter(|&&exit| exit == Exit::Success).count(), 999);
}

#[test]
fn results_behind_a_slow_one_are_bounded_in_bytes() {
    for (jobs, most_requests) in [(8, 100), (64, 164)] {
        let played = play(&urls(100, "a.example"), jobs, |index, _| Answer::Page {
            bytes: 16 * MIB,
            latency: if index == 0 { 10 * SECOND } else { LATENCY },
        });
        assert_eq!(played.exits, [Exit::Success; 100]);
        assert!(played.most_waiting_bytes <= MAX_WAITING_BYTES + 16 * MIB);
        assert!(played.requests.len() <= most_requests, "{}", played.requests.len());
    }
}
