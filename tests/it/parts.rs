//! `section`, `find` and `outline`, through both tools and the command.

use serde_json::{Value, json};

use crate::support::{Host, Mcp, Reply, assert_contains, assert_has, fetch};

const FEED: &str = "<rss><channel><title>Sea</title>\
    <item><title>High tide</title><link>https://sea.example/high</link><pubDate>1 Mar 2026</pubDate>\
    <description>Stay &lt;b&gt;home&lt;/b&gt;.</description></item></channel></rss>";

fn serving(content_type: &'static str, body: impl Into<Vec<u8>>) -> Host {
    let body = body.into();
    Host::start(move |_| Reply::with_body(200, content_type, body.clone()))
}

/// More than a plain call reads, with one definition at its end.
fn manual() -> Host {
    let filler = format!("<h2>Other</h2><p>See os.walk. {}", "Nothing else is said here. ".repeat(400)).repeat(30);
    let end = "<h2>Files</h2><dl><dt id=os.walk>os.walk(top)<dd><p>Yields each directory.<dt id=os.x>os.x<dd>No.</dl>";
    serving("text/html", format!("<main><h1>os</h1>{filler}{end}</main>"))
}

fn report(mcp: &mut Mcp, arguments: Value) -> Value {
    mcp.call("asp_guarded_fetch", arguments).unwrap()
}

fn content(report: &Value) -> &str {
    report["content"].as_str().unwrap()
}

fn read_url(arguments: Value) -> String {
    let mut mcp = Mcp::start(&["--tools", "read_url"]);
    let reply = mcp.request("tools/call", json!({"name": "read_url", "arguments": arguments}));
    reply["result"]["content"][0]["text"].as_str().unwrap().to_owned()
}

#[test]
fn a_definition_takes_one_call_and_its_index_holds_in_the_next() {
    let host = manual();
    let mut mcp = Mcp::start(&[]);
    let section = report(&mut mcp, json!({"url": host.origin, "section": "#os.walk"}));
    assert!(content(&section).starts_with("os.walk(top)") && content(&section).ends_with("each directory."));

    let found = report(&mut mcp, json!({"url": host.origin, "find": "os.walk"}));
    assert!(content(&found).chars().count() <= 4_000);
    let heading = content(&found).lines().next().unwrap();
    let start_index: usize = heading.strip_prefix("[os > Files > os.walk(top)] start_index=").unwrap().parse().unwrap();
    let window = report(&mut mcp, json!({"url": host.origin, "start_index": start_index}));
    assert!(content(&window).starts_with(content(&section)));
    assert_eq!(host.requests().len(), 1);
}

#[test]
fn a_miss_says_so_and_shows_the_way() {
    let host = manual();
    let mut mcp = Mcp::start(&[]);
    let section = report(&mut mcp, json!({"url": host.origin, "section": "os.wlak"}));
    assert_contains(&section["finding"], "`os.walk`");
    let found = report(&mut mcp, json!({"url": host.origin, "find": "zebra"}));
    assert_contains(&found["finding"], "No match");
    assert_contains(content(&found), "section=os.walk");
}

#[test]
fn one_field_of_large_json_takes_one_call() {
    let items: Vec<_> =
        (0..30_000).map(|id| json!({"id": id, "name": format!("item number {id}"), "ok": true})).collect();
    let host = serving("application/json", json!({"items": items}).to_string());
    let mut mcp = Mcp::start(&[]);
    let value = report(&mut mcp, json!({"url": host.origin, "section": "/items/29999"}));
    assert_has(&value, json!({"content_format": "json", "content": items[29_999], "body_truncated": false}));
    let shape = report(&mut mcp, json!({"url": host.origin, "outline": true}));
    assert_contains(content(&shape), "/items: array, 30000 items");
    assert!(read_url(json!({"url": host.url("/#/items/7/name")})).ends_with("\n\n\"item number 7\""));
}

#[test]
fn a_feed_is_a_list_only_for_read_url() {
    let host = serving("application/rss+xml", FEED);
    let list = "\"Sea\"\n\n- [High tide](https://sea.example/high) 1 Mar 2026\n  Stay home.";
    assert!(read_url(json!({"url": host.origin})).ends_with(list));
    let mut mcp = Mcp::start(&[]);
    assert_has(&mcp.fetch(&host.origin), json!({"content_format": "text", "content": FEED, "title": null}));
    let outline = report(&mut mcp, json!({"url": host.origin, "outline": true}));
    assert!(content(&outline).starts_with("- High tide (1 Mar 2026) ("), "{outline}");
    assert_contains(content(&outline), "https://sea.example/high");
}

#[test]
fn the_command_selects_from_a_readme_sent_as_text() {
    let host = serving("text/plain; charset=utf-8", "# Tool\n\n## Set up\n\nRun it.\n\n## Licence\n\nMIT\n");
    let url = host.url("/README.md");
    assert_eq!(fetch(&url, &["--text", "--section", "set-up"]).stdout.trim_end(), "## Set up\n\nRun it.");
    assert_eq!(fetch(&url, &["--text", "--section", "L7-L9"]).stdout.trim_end(), "## Licence\n\nMIT");
    assert!(fetch(&url, &["--text", "--find", "mit"]).stdout.starts_with("[Tool > Licence, L7] start_index=28\n"));
    assert_eq!(fetch(&url, &["--text", "--outline"]).stdout.lines().count(), 3);
}
