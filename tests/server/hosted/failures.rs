//! Each way in which the service can fail gives a clear error, and the next call works.

use serde_json::{Value, json};

use super::stub::{Fault, Response, TOKEN};
use super::{Hosted, MUTATE, assert_fails, new_view, set_key};
use crate::support::{Server, assert_says};

const UNKNOWN: &str = "check before you repeat it";
const NOT_STORED: &str = "Nothing was stored";

fn answer(status: u16, body: Value) -> Fault {
    Fault::Answer(Response::json(status, body))
}

/// Replies that no route gives, each with what the error says.
fn nonsense(elsewhere: &str) -> Vec<(Fault, &'static str)> {
    let redirect = |status| Fault::Answer(Response::text(status, "").with("location", elsewhere));
    vec![
        (redirect(302), "no redirect is followed"),
        (redirect(307), "no redirect is followed"),
        (Fault::Answer(Response::text(200, "<html>Sign in</html>")), "login page"),
        (answer(200, json!({})), "not what the Arkaik service sends"),
        (
            answer(200, json!({"bundle": null, "version": 7, "journal": {}, "events": 1})),
            "not what the Arkaik",
        ),
        (Fault::Answer(Response::text(204, "")), "not what the Arkaik service sends"),
        (Fault::Answer(Response::text(502, "<html>Bad gateway</html>")), "502"),
        (
            answer(500, json!({"error": "internal_error", "message": "The disk is full"})),
            "The disk is full",
        ),
        (Fault::Announce(600 << 20), "512 MiB"),
        (Fault::HangUp, "connection"),
    ]
}

/// The refusals that the service documents, each with what the error says.
fn refusals() -> Vec<(Fault, &'static str)> {
    let refusals = [
        (400, json!({"error": "invalid_json"}), "400 invalid_json"),
        (
            400,
            json!({"error": "invalid_ops", "message": "ops[0] has no node"}),
            "ops[0] has no node",
        ),
        (400, json!({"error": "too_many_ops", "limit": 500, "actual": 612}), "612 operations"),
        (400, json!({"error": "invalid_events", "message": "No reason"}), "No reason"),
        (400, json!({"error": "invalid_project"}), "invalid_project"),
        (401, json!({"error": "unauthorized"}), "Set ARKAIK_TOKEN"),
        (
            403,
            json!({"error": "insufficient_scope", "required": "graph:write"}),
            "scope graph:write",
        ),
        (
            403,
            json!({"error": "limit_exceeded", "limit": 250, "actual": 251, "tier": "free"}),
            "free tier is 250",
        ),
        (404, json!({"error": "not_found"}), "no project `team/spoke 1`"),
        (413, json!({"error": "payload_too_large", "limit": 5_242_880}), "5242880"),
        (
            422,
            json!({"error": "mutation_refused", "code": "cycle", "message": "A loop"}),
            "(cycle)",
        ),
        (422, json!({"error": "refused", "reason": "frozen"}), "(frozen)"),
        (
            422,
            json!({"error": "refused", "refusals": [{"finding_id": "F-1", "reason": "not_open"}]}),
            "not_open",
        ),
        (429, json!({}), "too many requests"),
        (503, json!({"error": "services_unavailable", "message": "No database"}), "No database"),
    ];
    refusals.map(|(status, body, words)| (answer(status, body), words)).into()
}

#[test]
fn a_failed_read_is_an_error_and_never_the_last_answer_again() {
    let (hosted, elsewhere) = (Hosted::example(), Hosted::example());
    let mut server = hosted.serve();
    for route in ["GET", "GET /journal"] {
        for (fault, words) in [refusals(), nonsense(&elsewhere.stub.url)].concat() {
            let good = server.call("get_backlog", json!({}));
            hosted.stub.fail(route, 3, fault);
            assert_says(&server.refusal("get_backlog", json!({})), &[words]);
            hosted.stub.recover();
            assert_eq!(server.call("get_backlog", json!({})), good);
        }
    }
    assert!(elsewhere.stub.routes().is_empty());
}

#[test]
fn a_refused_write_keeps_the_services_details_and_is_sent_once() {
    let hosted = Hosted::example();
    let mut server = hosted.serve();
    for (round, (fault, words)) in refusals().into_iter().enumerate() {
        let Fault::Answer(Response { status, body, .. }) = fault.clone() else { unreachable!() };
        hosted.stub.fail(MUTATE, 1, fault);
        let refusal = server.refusal("update_node", set_key("round", round));
        assert_says(&refusal, &[words, NOT_STORED]);
        assert_eq!(refusal["status"], status);
        assert_eq!(refusal["service"], serde_json::from_slice::<Value>(&body).unwrap());
        server.call("update_node", set_key("round", round));
        assert_eq!(hosted.stub.routes(), ["GET", MUTATE, "GET", MUTATE]);
    }
}

#[test]
fn a_write_with_an_unknown_outcome_says_so_and_is_never_sent_twice() {
    let (hosted, elsewhere) = (Hosted::example(), Hosted::example());
    let mut server = hosted.serve();
    let faults = [nonsense(&elsewhere.stub.url), vec![(Fault::CutOff, "connection")]].concat();
    for (round, (fault, words)) in faults.into_iter().enumerate() {
        let edit = json!({"title": format!("Spoke {round}")});
        for (route, tool, arguments) in
            [(MUTATE, "create_node", new_view("Receipts")), ("PATCH", "update_project", edit)]
        {
            hosted.stub.fail(route, 1, fault.clone());
            let refusal = server.refusal(tool, arguments);
            assert_says(&refusal, &[words, UNKNOWN]);
            assert_eq!(refusal["outcome"], "unknown");
            server.call("list_maps", json!({}));
            let mut writes = hosted.stub.routes();
            writes.retain(|route| route != "GET");
            assert_eq!(writes, [route]);
        }
    }
    assert!(elsewhere.stub.routes().is_empty());
}

#[test]
fn a_read_outlasts_a_brief_failure() {
    let hosted = Hosted::example();
    hosted.stub.state().service.is_older = true;
    let mut server = hosted.serve();
    let busy = Fault::Answer(Response::text(429, "").with("retry-after", 0));
    for fault in [busy, answer(503, json!({})), Fault::HangUp, Fault::CutOff] {
        hosted.stub.fail("GET", 2, fault);
        server.call("list_maps", json!({}));
        assert_eq!(hosted.stub.routes(), ["GET"; 3]);
    }
    hosted.stub.fail("GET", 3, Fault::CutOff);
    assert_says(&server.refusal("list_maps", json!({})), &["connection", "try again"]);
    server.call("list_maps", json!({}));
}

#[test]
fn a_long_retry_after_is_passed_on_instead_of_being_ignored() {
    let hosted = Hosted::example();
    let mut server = hosted.serve();
    for wait in ["120", "Fri, 01 Jan 2100 00:00:00 GMT"] {
        hosted.stub.fail(
            "GET",
            1,
            Fault::Answer(Response::text(429, "").with("retry-after", wait)),
        );
        let refusal = server.refusal("list_maps", json!({}));
        assert_says(&refusal, &["Try again in"]);
        assert!(refusal["retry_after_seconds"].as_u64().unwrap() >= 120);
        assert_eq!(hosted.stub.routes(), ["GET"]);
    }
}

#[test]
fn retry_after_is_read_in_every_date_form_and_by_the_servers_clock() {
    let hosted = Hosted::example();
    let mut server = hosted.serve();
    let busy = |until| {
        let response = Response::text(429, "").with("date", "Sun, 06 Nov 1994 08:49:37 GMT");
        Fault::Answer(response.with("retry-after", until))
    };
    for until in [
        "Sun, 06 Nov 1994 08:51:37 GMT",
        "Sunday, 06-Nov-94 08:51:37 GMT",
        "Sun Nov  6 08:51:37 1994",
        "Sun, 6 Nov 1994 09:51:37 +0100",
    ] {
        hosted.stub.fail("GET", 1, busy(until));
        assert_eq!(server.refusal("list_maps", json!({}))["retry_after_seconds"], 120, "{until}");
    }
    hosted.stub.fail("GET", 1, busy("99999999999999999999999"));
    assert_eq!(server.refusal("list_maps", json!({}))["retry_after_seconds"], u64::MAX);
    for past_or_nonsense in ["Sun Nov  6 08:00:00 1994", "soon"] {
        hosted.stub.fail("GET", 1, busy(past_or_nonsense));
        server.call("list_maps", json!({}));
    }
}

#[test]
fn an_empty_refusal_that_claims_to_be_compressed_keeps_its_status() {
    let hosted = Hosted::example();
    let empty = Response::text(429, "").with("content-encoding", "gzip");
    hosted.stub.fail(MUTATE, 1, Fault::Answer(empty));
    let refusal = hosted.serve().refusal("create_node", new_view("Receipts"));
    assert_says(&refusal, &["429", NOT_STORED]);
}

#[test]
fn all_of_200_writes_get_past_a_server_that_closes_idle_connections() {
    let hosted = Hosted::example();
    hosted.stub.state().closes_idle_before = |request| request.method != "GET";
    let mut server = hosted.serve();
    for round in 0..199 {
        server.call("update_node", set_key("round", round));
    }
    server.call("update_project", json!({"version": "9.0"}));
    assert_eq!(hosted.stub.state().service.version, 201);
    let requests = hosted.stub.requests();
    assert!(requests.iter().all(|request| (request.method == "GET") == (request.connection == 0)));
}

#[test]
fn a_read_that_finds_its_connection_closed_is_repeated() {
    let hosted = Hosted::example();
    hosted.stub.state().closes_idle_before = |_| true;
    let mut server = hosted.serve();
    for round in 0..3 {
        server.call("update_node", set_key("round", round));
    }
    assert_eq!(hosted.stub.routes(), ["GET", MUTATE].repeat(3));
}

#[test]
fn a_connection_that_the_service_closed_is_replaced() {
    let hosted = Hosted::example();
    let mut server = hosted.serve();
    hosted.stub.fail(MUTATE, 3, Fault::CloseAfter);
    for round in 0..3 {
        server.call("update_node", set_key("round", round));
    }
    assert_eq!(hosted.stub.routes(), ["GET", MUTATE].repeat(3));
}

#[test]
fn a_silent_service_ends_in_a_timeout() {
    let hosted = Hosted::example();
    let mut server = Server::start(hosted.command(&[]).env("ARKAIK_TEST_PATIENCE_MS", "2000"));
    for stall in [Fault::Silence, Fault::Announce(10)] {
        hosted.stub.fail("GET", 1, stall);
        assert_says(&server.refusal("list_maps", json!({})), &["timed out"]);
    }
    hosted.stub.fail(MUTATE, 1, Fault::Silence);
    assert_says(&server.refusal("create_node", new_view("Receipts")), &["timed out", UNKNOWN]);
    assert_eq!(
        server.call("list_nodes", json!({"query": "V-receipts"}))["nodes"][0]["id"],
        "V-receipts"
    );
    assert_eq!(hosted.stub.routes(), ["GET", "GET", "GET", MUTATE, "GET"]);
}

#[test]
fn a_token_that_is_echoed_is_not_repeated() {
    let hosted = Hosted::example();
    let mut server = Server::start(&mut hosted.command(&[]));
    let echo = format!("Bearer {TOKEN}");
    let echoes = [
        Response::json(401, json!({"error": echo, "message": echo, TOKEN: [{"header": echo}]})),
        Response::json(422, json!({"error": "invalid_bundle", "errors": [{"message": echo}]})),
        // Here the excerpt ends inside the token.
        Response::text(400, &format!("{}{TOKEN}", "x".repeat(485))),
        Response::text(200, &format!("<p>{echo}</p>")),
        Response::text(302, "").with("location", format!("/login/{TOKEN}")),
    ];
    for response in echoes {
        for route in ["GET", MUTATE] {
            hosted.stub.fail(route, 1, Fault::Answer(response.clone()));
            let refusal = server.refusal("create_node", new_view("Receipts")).to_string();
            assert!(refusal.contains("[token]") && !refusal.contains(&TOKEN[..10]), "{refusal}");
        }
    }
    assert_fails(&mut hosted.command(&["validate", "--project", TOKEN]), &["404", "[token]"]);
}

#[test]
fn a_wrong_or_read_only_token_is_named_as_the_cause() {
    let hosted = Hosted::example();
    assert_fails(
        hosted.command(&["validate"]).env("ARKAIK_TOKEN", "t"),
        &["401 unauthorized", "The token is wrong"],
    );
    hosted.stub.state().service.can_write = false;
    assert_says(&hosted.serve().refusal("create_node", new_view("Receipts")), &["graph:write"]);
}

#[test]
#[cfg(target_os = "linux")]
fn an_endless_reply_is_refused_at_the_limit_within_a_gibibyte_of_memory() {
    let hosted = Hosted::example();
    hosted.stub.fail("GET", 1, Fault::Flood);
    let mut capped = crate::support::isolated("sh");
    let script = r#"ulimit -v 1048576 && exec "$0" call list_nodes"#;
    capped.args(["-c", script, env!("CARGO_BIN_EXE_arkaik-mcp")]);
    capped.current_dir(hosted.folder.path(""));
    assert_fails(&mut super::pointed_at(&hosted.stub.url, capped), &["512 MiB"]);
}
