//! What goes over the wire, and what doesn't.

use serde_json::json;

use super::stub::{Fault, Response, list};
use super::{Hosted, MUTATE, new_view, set_key};
use crate::support::{assert_says, each};

#[test]
fn a_write_sends_ops_and_the_version_and_reports_the_services_events() {
    let hosted = Hosted::example();
    hosted.stub.state().service.version = 41;
    let result = hosted.serve().call("update_node", set_key("owner", "Maps"));
    let requests = hosted.stub.requests();
    let [read, write] = &requests[..] else { panic!("{requests:?}") };
    assert_eq!((read.route(), write.route()), ("GET".into(), MUTATE.into()));
    assert_eq!(write.header("if-match"), Some("\"41\""));
    let patch = json!({"metadata": {"product": "rider", "owner": "Maps"}});
    assert_eq!(
        write.json(),
        json!({"ops": [{"op": "update_node", "node_id": "V-home", "patch": patch}]})
    );
    assert_eq!(result["events"], json!([hosted.stub.state().service.journal.last()]));
}

#[test]
fn the_services_own_warnings_are_shown_if_they_are_about_the_write_and_else_counted() {
    let hosted = Hosted::example();
    let count = list(&hosted.stub.state().service.bundle["nodes"]).len();
    let warnings: Vec<_> =
        (0..=count).map(|at| json!({"rule": "newer", "path": format!("nodes[{at}]"), "message": "Hm.", "severity": "warning"})).collect();
    let reply = json!({"version": "2", "events": [], "warnings": warnings});
    hosted.stub.fail(MUTATE, 1, Fault::Answer(Response::json(200, reply)));
    let result = hosted.serve().call("create_node", new_view("Receipts"));
    assert_eq!(
        (&result["warnings"][0], &result["warning_count"]),
        (&warnings[count], &json!(count + 1))
    );
    assert_eq!(list(&result["warnings"]).len(), 1);
}

#[test]
fn each_call_revalidates_on_one_connection_and_sees_other_peoples_edits() {
    for is_older in [false, true] {
        let hosted = Hosted::example();
        hosted.stub.state().service.is_older = is_older;
        let mut server = hosted.serve();
        let mut find = || server.call("list_nodes", json!({"query": "lobby"}))["total"].clone();
        assert_eq!([find(), find()], [0, 0]);
        let rename =
            json!([{"op": "update_node", "node_id": "V-home", "patch": {"title": "Lobby"}}]);
        hosted.stub.state().service.mutate(None, &rename);
        assert_eq!(find(), 1);

        let requests = hosted.stub.requests();
        let conditional: Vec<_> =
            requests.iter().map(|r| r.header("if-none-match").is_some()).collect();
        assert_eq!(conditional, [false, !is_older, !is_older]);
        assert!(requests.iter().all(|request| request.connection == 0));
    }
}

#[test]
fn a_compressed_reply_is_read_and_keeps_the_connection() {
    let hosted = Hosted::example();
    let body = json!({"bundle": hosted.stub.state().service.bundle, "version": "1"});
    hosted.stub.fail("GET", 1, Fault::Answer(Response::json(200, body).gzipped()));
    let mut server = hosted.serve();
    assert_eq!(server.call("list_maps", json!({})), server.call("list_maps", json!({})));
    assert!(hosted.stub.requests().iter().all(|request| request.connection == 0));
}

#[test]
fn a_304_may_repeat_the_content_encoding() {
    let hosted = Hosted::example();
    let mut server = hosted.serve();
    let first = server.call("get_backlog", json!({}));
    for route in ["GET", "GET /journal"] {
        let unchanged = Response::text(304, "").with("content-encoding", "gzip");
        hosted.stub.fail(route, 1, Fault::Answer(unchanged));
    }
    assert_eq!(server.call("get_backlog", json!({})), first);
    let connections: Vec<_> = hosted.stub.requests().iter().map(|r| r.connection).collect();
    assert_eq!(connections, [0; 4]);
}

#[test]
fn text_with_u0000_is_refused_by_its_path_before_it_is_sent() {
    let hosted = Hosted::example();
    let mut server = hosted.serve();
    for (tool, arguments, path) in [
        ("create_node", new_view("Rece\0ipts"), "ops[0].node.title"),
        ("update_node", set_key("tags", json!(["a", "\0"])), "ops[0].patch.metadata.tags[1]"),
        ("update_node", set_key("a\0b", 1), r"ops[0].patch.metadata.a\u0000b"),
    ] {
        let dry = json!({"dry_run": true, "changes": [{"tool": tool, "arguments": arguments}]});
        let refusal = server.refusal(tool, arguments);
        assert_says(&refusal, &[path, "for the node `V-", "U+0000", "Nothing was stored"]);
        assert_eq!(refusal["path"], path);
        assert_eq!(server.refusal("apply_changes", dry), refusal);
    }
    let refusal = server.refusal("update_project", json!({"description": "a\0"}));
    assert_eq!(refusal["path"], "project.description");
    assert!(hosted.stub.routes().iter().all(|route| route == "GET"));

    server.call("update_node", set_key("spelled", r"\u0000"));
    assert_eq!(hosted.node("V-home")["metadata"]["spelled"], r"\u0000");
}

#[test]
fn the_journal_is_fetched_only_by_tools_that_read_it() {
    let hosted = Hosted::example();
    let mut server = hosted.serve();
    server.call("list_maps", json!({}));
    assert_eq!(hosted.stub.routes(), ["GET"]);
    server.call("validate_bundle", json!({}));
    assert_eq!(hosted.stub.routes(), ["GET", "GET /journal"]);
    server.call("get_backlog", json!({}));
    assert_eq!(hosted.stub.routes(), ["GET", "GET /journal"]);
}

#[test]
fn journal_only_writes_are_refused_before_any_request() {
    let hosted = Hosted::example();
    let mut server = hosted.serve();
    for tool in ["propose_idea", "file_request"] {
        assert_says(
            &server.refusal(tool, json!({"title": "Night fares"})),
            &["no journal-only write"],
        );
    }
    assert!(hosted.stub.routes().is_empty());
}

#[test]
fn dry_runs_and_changes_that_change_nothing_post_nothing() {
    let hosted = Hosted::example();
    let mut server = hosted.serve();
    let dry = |tool, arguments| json!({"dry_run": true, "changes": [{"tool": tool, "arguments": arguments}]});
    let result = server.call("apply_changes", dry("create_node", new_view("Receipts")));
    assert_eq!(each(&result["events"], "type"), ["node.created"]);
    let refusal =
        server.refusal("apply_changes", dry("delete_node", json!({"node_id": "V-scan-code"})));
    assert_says(&refusal, &["would be invalid"]);
    server.call("update_node", set_key("product", "rider"));
    server.call("update_project", json!({"title": "Spoke"}));
    assert_eq!(hosted.stub.routes(), ["GET"; 4]);
}

#[test]
fn a_species_that_only_the_service_knows_blocks_no_write() {
    let hosted = Hosted::example();
    hosted.stub.state().service.bundle["nodes"][8]["species"] = "webhook".into();
    let mut server = hosted.serve();
    assert_eq!(server.call("validate_bundle", json!({}))["valid"], false);
    let change = json!({"tool": "create_node", "arguments": new_view("Receipts")});
    server.call("apply_changes", json!({"dry_run": true, "changes": [change]}));
    server.call("apply_changes", json!({"changes": [change]}));
    server.call("update_project", json!({"title": "Spokes"}));
    assert_eq!(hosted.node("V-receipts")["title"], "Receipts");
}

#[test]
fn a_project_edit_sends_only_what_changed_and_never_a_null() {
    let hosted = Hosted::example();
    let mut server = hosted.serve();
    server.call("update_project", json!({"title": "Spoke", "version": "2.0", "root_node_id": ""}));
    let patch = hosted.stub.requests().into_iter().find(|it| it.route() == "PATCH").unwrap();
    assert_eq!(patch.json(), json!({"project": {"version": "2.0", "root_node_id": ""}}));
    server.assert_valid();
}
