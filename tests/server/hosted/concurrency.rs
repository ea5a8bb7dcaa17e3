//! Other writers, at the worst moments.

use std::sync::Barrier;
use std::thread;

use serde_json::json;

use super::stub::{Fault, Service};
use super::{Hosted, MUTATE, new_view, set_key};
use crate::support::assert_says;

fn add_a_view(service: &mut Service) {
    let id = format!("V-rival-{}", service.version);
    let node = json!({"id": id, "project_id": "spoke", "species": "view", "title": id, "status": "idea", "platforms": ["web"]});
    assert_eq!(service.mutate(None, &json!([{"op": "create_node", "node": node}])).status, 200);
}

#[test]
fn two_servers_that_set_different_keys_of_one_node_both_keep_theirs_100_times_of_100() {
    let hosted = Hosted::example();
    let mut servers = [("left", hosted.serve()), ("right", hosted.serve())];
    for round in 0..100 {
        let start = &Barrier::new(2);
        thread::scope(|scope| {
            for (key, server) in &mut servers {
                scope.spawn(move || {
                    start.wait();
                    server.call("update_node", set_key(key, round));
                });
            }
        });
        assert_eq!(
            hosted.node("V-home")["metadata"],
            json!({"product": "rider", "left": round, "right": round})
        );
    }
}

#[test]
fn eight_servers_that_never_pause_all_get_their_writes_in() {
    let hosted = Hosted::example();
    thread::scope(|scope| {
        for writer in 0..8 {
            let mut server = hosted.serve();
            scope.spawn(move || {
                for write in 0..10 {
                    server.call("update_node", set_key(&format!("key-{writer}-{write}"), true));
                }
            });
        }
    });
    assert_eq!(hosted.node("V-home")["metadata"].as_object().unwrap().len(), 81);
}

#[test]
fn a_conflict_plans_again_on_what_the_other_writer_left() {
    let hosted = Hosted::example();
    hosted.stub.fail(MUTATE, 1, Fault::Before(add_a_view));
    let created = hosted.serve().call("create_node", new_view("Rival 1"));
    assert_eq!(hosted.stub.routes(), ["GET", MUTATE, "GET", MUTATE]);
    assert_eq!(hosted.node("V-rival-1")["title"], "V-rival-1");
    assert_eq!(hosted.node(created["node"]["id"].as_str().unwrap())["title"], "Rival 1");
}

#[test]
fn endless_conflicts_end_in_a_refusal() {
    let hosted = Hosted::example();
    hosted.stub.fail(MUTATE, 1_000, Fault::Before(|service| service.version += 1));
    let mut server = hosted.serve();
    let refusal = server.refusal("create_node", new_view("Receipts"));
    assert_says(&refusal, &["409 version_conflict", "Try again", "Nothing was stored"]);
    assert!(hosted.stub.routes().len() <= 80);
    hosted.stub.recover();
    assert_eq!(server.call("create_node", new_view("Receipts"))["node"]["id"], "V-receipts");
}

fn flip_a_status(service: &mut Service) {
    let status = ["backlog", "releasing"][service.version as usize % 2];
    let op = json!({"op": "update_node", "node_id": "V-home", "patch": {"status": status}});
    assert_eq!(service.mutate(None, &json!([op])).status, 200);
}

#[test]
fn a_write_between_the_two_reads_is_not_reported_as_a_fault() {
    for is_older in [false, true] {
        let hosted = Hosted::example();
        hosted.stub.state().service.is_older = is_older;
        hosted.stub.fail("GET /journal", 3, Fault::Before(flip_a_status));
        hosted.serve().assert_valid();
        assert_eq!(hosted.stub.state().service.version, 4);
    }
}

#[test]
fn a_project_that_never_holds_still_gets_no_false_verdict() {
    let hosted = Hosted::example();
    hosted.stub.fail("GET /journal", 1_000, Fault::Before(flip_a_status));
    assert_says(&hosted.serve().refusal("validate_bundle", json!({})), &["keep changing"]);
}
