//! Results, concurrency and cancellation.

use super::*;

fn cancel(id: usize) -> Value {
    json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": id}})
}

#[test]
fn params_and_hints_become_the_listing() {
    let listed = Session::start().ask(request(1, "tools/list", Value::Null));
    let tools = &listed["result"]["tools"];
    let property = |kind| json!({"type": kind, "description": "It."});
    let properties = json!({"it": property("string"), "n": property("integer"), "f": property("boolean")});
    assert_eq!(tools[0]["inputSchema"], json!({"type": "object", "properties": properties, "required": ["it"]}));
    assert_eq!(tools[2]["inputSchema"], json!({"type": "object", "properties": {}}));
    let hints = ["readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint"];
    assert_eq!(hints.map(|hint| tools[0]["annotations"][hint].clone()), [true, false, false, true]);
}

#[test]
fn a_report_that_is_no_object_is_wrapped_only_as_structured_content() {
    let session = Session::start();
    for (report, structured) in [
        (json!({"a": "\"\n"}), json!({"a": "\"\n"})),
        (json!([1, 2]), json!({"result": [1, 2]})),
        (json!("text"), json!({"result": "text"})),
    ] {
        let content = json!([{"type": "text", "text": report.to_string()}]);
        let result = &session.ask(call(1, "echo", json!({"it": report})))["result"];
        assert_eq!(*result, json!({"content": content, "isError": false, "structuredContent": structured}));
    }
}

#[test]
fn arguments_may_come_as_json_text() {
    let session = Session::start();
    assert_eq!(session.ask(call(1, "echo", json!(r#"{"it":1}"#)))["result"]["content"][0]["text"], "1");
    assert_eq!(session.ask(call(2, "echo", json!("")))["result"]["content"][0]["text"], "No `it`.");
    for arguments in [json!("it"), json!([1]), json!(1)] {
        assert_eq!(session.ask(call(3, "echo", arguments))["error"]["code"], -32602);
    }
}

#[test]
fn a_panic_fails_that_call_alone() {
    let session = Session::start();
    session.send(call(1, "wait", Value::Null));
    // More than there are workers, and then on the reading thread.
    for panicking in vec![call(2, "panic", Value::Null); 40].into_iter().chain([call(2, "wait", json!({"held": 9}))]) {
        let result = &session.ask(panicking)["result"];
        assert!(result["isError"] == true && result.get("structuredContent").is_none(), "{result}");
    }
    assert_eq!(session.finish()[0]["result"]["isError"], false);
}

#[test]
fn what_needs_no_waiting_overtakes_busy_workers_and_a_queue() {
    let session = Session::start();
    (0..100).for_each(|id| session.send(call(id, "wait", Value::Null)));
    session.gate.expect(32, 0);
    assert_eq!(session.ask(request(100, "ping", Value::Null))["id"], 100);
    assert_eq!(session.ask(request(101, "tools/list", Value::Null))["id"], 101);
    assert_eq!(session.ask(call(102, "wait", json!({"held": true})))["result"]["structuredContent"]["waited"], false);
    assert_eq!(sorted_ids(&session.finish()), Vec::from_iter(0..100));
}

#[test]
fn a_cancelled_call_gets_no_reply_and_a_queued_one_never_starts() {
    let session = Session::start();
    let gate = Arc::clone(&session.gate);
    (0..34).for_each(|id| session.send(call(id, "wait", Value::Null)));
    gate.expect(32, 0);
    [32, 0, 0, 999].into_iter().for_each(|id| session.send(cancel(id)));
    gate.expect(33, 1);
    assert_eq!(sorted_ids(&session.finish()), Vec::from_iter((1..32).chain([33])));
    gate.expect(33, 1);
}

#[test]
fn a_cancel_that_races_its_reply_leaves_at_most_one() {
    let input: String = (0..2000).map(|id| format!("{}\n{}\n", call(id, "echo", Value::Null), cancel(id))).collect();
    assert!(sorted_ids(&replies_to(input.into())).is_sorted_by(|earlier, later| earlier < later));
}

#[test]
fn calls_that_share_an_id_are_each_answered() {
    let session = Session::start();
    (0..2).for_each(|_| session.send(call(7, "wait", Value::Null)));
    assert_eq!(sorted_ids(&session.finish()), [7, 7]);
}

#[test]
fn a_batch_is_answered_after_its_last_call_without_those_cancelled() {
    let session = Session::start();
    session.send(json!([call(1, "wait", Value::Null), request(2, "ping", Value::Null), call(3, "wait", Value::Null)]));
    session.send(json!([cancel(3)]));
    assert_eq!(session.ask(request(4, "ping", Value::Null))["id"], 4);
    let [batch] = &session.finish()[..] else { panic!("expected one line") };
    assert_eq!(sorted_ids(batch.as_array().unwrap()), [1, 2]);
}

#[test]
fn thousands_of_pipelined_calls_each_get_their_own_answer() {
    let input: String = (0..5000).map(|id| format!("{}\n", call(id, "echo", json!({"it": {"n": id}})))).collect();
    let replies = replies_to(input.into());
    assert_eq!(sorted_ids(&replies), Vec::from_iter(0..5000));
    assert!(replies.iter().all(|reply| reply["result"]["structuredContent"]["n"] == reply["id"]));
}

#[test]
fn text_and_images_have_no_structured_content_or_schema() {
    let session = Session::start();
    assert_eq!(session.ask(request(1, "tools/list", Value::Null))["result"]["tools"][3].get("outputSchema"), None);
    let text = json!({"type": "text", "text": "x"});
    assert_eq!(session.ask(call(2, "give", Value::Null))["result"], json!({"content": [text], "isError": false}));
    let image = json!({"type": "image", "data": "UE5HIQ==", "mimeType": "image/png"});
    let result = &session.ask(call(3, "give", json!({"f": true})))["result"];
    assert_eq!(*result, json!({"content": [text, image], "isError": false}));
}

#[test]
fn instructions_speak_only_of_the_tools_on_offer() {
    let agreed = Session::start().ask(request(1, "initialize", Value::Null));
    assert_eq!(agreed["result"]["instructions"], "Echo. Always.");
}

#[test]
fn one_host_gets_32_workers_and_another_its_own() {
    let session = Session::start();
    (0..100).for_each(|id| session.send(call(id, "wait", json!({"host": "slow"}))));
    session.gate.expect(32, 0);
    session.send(call(100, "wait", json!({"host": "other"})));
    session.gate.expect(33, 0);
    assert_eq!(session.finish().len(), 101);
}

#[test]
fn a_call_whose_time_is_spent_in_the_queue_says_so_and_never_starts() {
    let session = Session::with_time_limit(Duration::ZERO);
    let result = &session.ask(call(1, "wait", Value::Null))["result"];
    assert!(result["isError"] == true && result["content"][0]["text"].to_string().contains("not started"), "{result}");
    session.gate.expect(0, 0);
}

#[test]
fn a_reply_too_large_for_its_batch_becomes_an_error_and_the_room_comes_back() {
    let session = Session::start();
    let twenty_megabytes = |id| call(id, "give", json!({"n": 20_000_000}));
    let batch = session.ask(json!([twenty_megabytes(1), twenty_megabytes(2)]));
    assert_eq!(sorted_ids(batch.as_array().unwrap()), [1, 2]);
    assert_eq!(batch[0]["result"]["isError"], false);
    assert!(batch[1]["error"]["message"].to_string().contains("over 32 MiB; send this request on its own"));
    assert_eq!(session.ask(json!([twenty_megabytes(3)]))[0]["result"]["isError"], false);
}
