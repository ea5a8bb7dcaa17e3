//! Version 0.2 linked its map to the code, renamed a node and tagged releases. All of that goes on.

use std::fs;

use serde_json::json;

use super::{fixture, map_of};
use crate::support::{assert_has, assert_says, each};

#[test]
fn its_notes_read_as_they_were_printed_also_after_the_next_release() {
    let repo = map_of("0.2");
    let (notes, unreleased) = (fixture("0.2/notes.md"), fixture("0.2/unreleased.md"));
    assert_eq!(repo.run(&["changelog"]).1, format!("{unreleased}\n{notes}"));

    let (_, next, _) = repo.run(&["release", "1.2.0"]);

    assert_eq!(next.split_once('\n').unwrap().1, unreleased.split_once('\n').unwrap().1);
    assert_eq!(repo.run(&["changelog"]).1, format!("{next}\n{notes}"));
    repo.serve().assert_valid();
}

#[test]
fn its_rules_paths_and_names_still_tie_it_to_the_code() {
    let repo = map_of("0.2");
    assert_eq!(repo.run(&["check"]).0, 0);

    fs::remove_file(repo.path("screens/ticket.html")).unwrap();
    repo.write("routes.txt", "GET /crossings\nGET /tides\n");

    let found = repo.serve().call("check_map", json!({}));
    assert_eq!(each(&found["unmapped"], "name"), ["GET /tides"]);
    assert_eq!(each(&found["broken"], "node_id"), ["V-ticket"]);
    assert_eq!(each(&found["missing"], "node_id"), ["API-post-crossings-id-tickets"]);
}

#[test]
fn its_old_ids_lead_to_the_renamed_node() {
    let repo = map_of("0.2");
    let mut server = repo.serve();
    for old in ["V-sailings", "V-departures"] {
        assert_says(&server.refusal("get_node", json!({"node_id": old})), &["V-timetable"]);
    }
    assert_has(&repo.run(&["log", "--node-id", "V-timetable"]).1, "from development to live");
}
