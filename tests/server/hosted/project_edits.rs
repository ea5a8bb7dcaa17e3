//! `update_project`, whose route takes no version.

use std::fs::File;
use std::sync::Barrier;
use std::thread;

use serde_json::{Value, json};

use super::stub::{Fault, Response, Service};
use super::{Hosted, set_key};
use crate::support::{Repo, Server, assert_says, each};

fn new_map(id: &str) -> Value {
    json!({"maps": [{"id": id, "title": "Map", "kind": "system"}]})
}

fn map_ids(hosted: &Hosted) -> Vec<String> {
    let maps = &hosted.stub.state().service.bundle["project"]["metadata"]["maps"];
    each(maps, "id").into_iter().map(str::to_owned).collect()
}

/// Has each server add a map at the same moment, and gives their results.
fn add_maps_at_once(hosted: &Hosted, servers: Vec<Server>) -> Vec<Value> {
    let (before, start) = (map_ids(hosted).len(), &Barrier::new(servers.len()));
    let results: Vec<Value> = thread::scope(|scope| {
        let calls = servers.into_iter().enumerate().map(|(index, mut server)| {
            scope.spawn(move || {
                start.wait();
                server.call("update_project", new_map(&format!("map-{index}")))
            })
        });
        Vec::from_iter(calls).into_iter().map(|call| call.join().unwrap()).collect()
    });
    assert_eq!(map_ids(hosted).len(), before + results.len());
    results
}

#[test]
fn twenty_simultaneous_edits_from_twenty_home_folders_are_all_kept() {
    let hosted = Hosted::example();
    let servers = (0..20).map(|user| {
        let home = hosted.home.path(&user.to_string());
        Server::start(hosted.command(&[]).env("HOME", &home).env("LOCALAPPDATA", &home))
    });
    add_maps_at_once(&hosted, servers.collect());
}

#[test]
fn one_users_processes_take_turns_and_never_overwrite_each_other() {
    let hosted = Hosted::example();
    let results = add_maps_at_once(&hosted, (0..5).map(|_| hosted.serve()).collect());
    assert!(results.iter().all(|result| result["note"].is_null()));
    assert_eq!(hosted.stub.routes().iter().filter(|route| *route == "PATCH").count(), 5);
}

/// Another writer, who read the project before our edit, stores a map of their own.
fn overwrite(service: &mut Service) {
    let mut metadata = Repo::example().bundle()["project"]["metadata"].take();
    metadata["maps"].as_array_mut().unwrap().push(new_map("theirs")["maps"][0].take());
    service.bundle["project"]["metadata"] = metadata;
    service.version += 1;
}

/// Lets the two reads before the first `PATCH` pass, and then applies the fault to `times` more.
fn fail_reading_back(hosted: &Hosted, times: usize, fault: Fault) {
    hosted.stub.fail("GET", 2, Fault::Before(|_| {}));
    hosted.stub.fail("GET", times, fault);
}

#[test]
fn an_edit_that_was_overwritten_is_applied_again_on_top_of_the_other() {
    let hosted = Hosted::example();
    let (mut server, old) = (hosted.serve(), map_ids(&hosted));
    fail_reading_back(&hosted, 1, Fault::Before(overwrite));
    let mut edit = new_map("ours");
    (edit["remove_maps"], edit["version"]) = (json!(old), json!(""));
    server.call("update_project", edit);
    assert_eq!(map_ids(&hosted), ["theirs", "ours"]);
}

#[test]
fn an_edit_that_cannot_be_confirmed_fails_and_says_so() {
    let retitle = |service: &mut Service| {
        service.bundle["project"]["title"] = "Theirs".into();
        service.version += 1;
    };
    for (fault, cause) in [
        (Fault::Before(overwrite), "keep changing"),
        (Fault::Before(retitle), "changed `title` as well"),
        (Fault::Answer(Response::text(401, "")), "401"),
    ] {
        let hosted = Hosted::example();
        fail_reading_back(&hosted, 100, fault);
        let mut server = Server::start(hosted.command(&[]).env("ARKAIK_TEST_PATIENCE_MS", "2000"));
        let mut edit = new_map("ours");
        edit["title"] = "Ours".into();
        let refusal = server.refusal("update_project", edit);
        assert_says(&refusal, &["can't be confirmed", cause]);
        assert_eq!(refusal["outcome"], "unknown");
    }
}

#[test]
fn a_write_between_the_read_and_the_patch_gets_a_note() {
    let hosted = Hosted::example();
    let mut server = hosted.serve();
    hosted.stub.fail("PATCH", 1, Fault::Before(|service| service.version += 1));
    let result = server.call("update_project", json!({"title": "Spokes"}));
    assert!(result["note"].as_str().unwrap().contains("may have been overwritten"), "{result}");
    assert_eq!(result["events"], json!([]));
    assert_eq!(server.call("update_project", json!({"title": "Hubs"}))["note"], Value::Null);
}

#[test]
fn the_errors_of_the_patchs_own_gate_are_findings() {
    let hosted = Hosted::example();
    let errors = json!([{"path": "project.title", "rule": "newer", "message": "It is taken.", "severity": "error"}]);
    hosted.stub.fail("PATCH", 1, Fault::Answer(Response::json(422, json!({"errors": errors}))));
    let refusal = hosted.serve().refusal("update_project", json!({"title": "Spokes"}));
    assert_says(&refusal, &["Nothing was written"]);
    assert_eq!(refusal["findings"], errors);
}

#[test]
fn the_wait_for_a_turn_is_bounded_and_holds_up_no_other_write() {
    let hosted = Hosted::example();
    hosted.serve().call("update_project", json!({"title": "Spokes"}));
    let lock = hosted.home.files().into_keys().next().unwrap();
    let held = File::open(hosted.home.path(&lock)).unwrap();
    held.lock().unwrap();

    let mut server = Server::start(hosted.command(&[]).env("ARKAIK_TEST_PATIENCE_MS", "2000"));
    let refusal = server.refusal("update_project", json!({"title": "Hubs"}));
    assert_says(&refusal, &["held the lock", "nothing was read or written"]);
    server.call("update_node", set_key("owner", "Maps"));
    held.unlock().unwrap();
    server.call("update_project", json!({"title": "Hubs"}));
}

#[test]
fn a_project_edit_works_where_no_lock_file_can_be_made() {
    let hosted = Hosted::example();
    for name in [".cache", "arkaik-mcp"] {
        hosted.home.write(name, "This is not a folder.");
    }
    hosted.serve().call("update_project", json!({"title": "Spokes"}));
    assert_eq!(hosted.stub.state().service.bundle["project"]["title"], "Spokes");
}
