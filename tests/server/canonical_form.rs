//! The bytes of a saved bundle, and the ids that are derived.

use serde_json::json;

use crate::support::Repo;
use crate::support::maps::{bundle, node};

#[test]
fn a_rewrite_orders_everything_and_loses_nothing() {
    let repo = Repo::blank();
    // U+FF5E sorts after an emoji's surrogates in UTF-16, but before the emoji in UTF-8.
    repo.write(Repo::BUNDLE, r#"{"zebra":{},"edges":[],"alpha":[],"nodes":[
        {"id":"DEC-～","project_id":"p","species":"decision","title":"T","status":"discovery"},
        {"theirs":null,"metadata":{"～":1.50,"🚲":1e3,"b":12345678901234567890123,"B":0.1000000000000000000001,
         "10":"\u00e9\n","9":[[]],"09":true},"status":"discovery","title":"T","species":"decision","project_id":"p","id":"DEC-🚲"}],
        "project":{"updated_at":"2020-01-01","created_at":"2020-01-01","title":"Old","id":"p"},"schema_version":3}"#);

    repo.serve().call("update_project", json!({"title": "New"}));

    let expected = r#"{
  "schema_version": 3,
  "project": {
    "id": "p",
    "title": "New",
    "created_at": "2020-01-01",
    "updated_at": "2020-01-01"
  },
  "nodes": [
    {
      "id": "DEC-🚲",
      "project_id": "p",
      "species": "decision",
      "title": "T",
      "status": "discovery",
      "metadata": {
        "9": [
          []
        ],
        "10": "é\n",
        "09": true,
        "B": 0.1000000000000000000001,
        "b": 12345678901234567890123,
        "🚲": 1000,
        "～": 1.5
      },
      "theirs": null
    },
    {
      "id": "DEC-～",
      "project_id": "p",
      "species": "decision",
      "title": "T",
      "status": "discovery"
    }
  ],
  "edges": [],
  "alpha": [],
  "zebra": {}
}
"#;
    assert_eq!(repo.read(Repo::BUNDLE), expected);
}

#[test]
fn a_large_number_in_an_argument_keeps_its_last_digit() {
    let repo = Repo::holding(&bundle([node("V-a", json!({}))], &[]));
    let update = r#"{"node_id":"V-a","patch":{"metadata":{"n":[9007199254740993,-98765432109876543210987]}}}"#;
    repo.serve().call("update_node", update.parse().unwrap());
    assert_eq!(
        repo.stored_node("V-a")["metadata"].to_string(),
        r#"{"n":[9007199254740993,-98765432109876543210987]}"#
    );
}

#[test]
fn a_node_id_is_the_prefix_and_the_titles_slug_and_event_ids_are_rising_ulids() {
    let repo = Repo::holding(&bundle([], &[]));
    let mut server = repo.serve();
    for (species, title, id) in [
        ("view", " Crème  Brûlée! ", "V-creme-brulee"),
        ("view", "creme brulee", "V-creme-brulee-2"),
        ("view", "CREME_BRULEE", "V-creme-brulee-3"),
        ("api-endpoint", "GET /a/:id", "API-get-a-id"),
        ("data-model", "ﬁle² Straße", "DM-file2-stra-e"),
        ("acceptance", "日本語", "AC-nbamha"),
        ("decision", "🚲", "DEC-gza4ha"),
    ] {
        let created = server
            .call("create_node", json!({"species": species, "title": title, "platforms": "web"}));
        assert_eq!(created["node"]["id"], id);
    }
    let journal = repo.journal();
    let ids = Vec::from_iter(journal.iter().map(|event| event["id"].as_str().unwrap()));
    assert!(
        ids.is_sorted_by(|a, b| a < b) && ids.iter().all(|id| id.parse::<ulid::Ulid>().is_ok())
    );
    let shape = journal[0]["ts"].as_str().unwrap().replace(|c: char| c.is_ascii_digit(), "0");
    assert_eq!(shape, "0000-00-00T00:00:00.000Z");
}
