//! Stored data that the format leaves open is read as other Arkaik tools read it.

use serde_json::json;

use crate::support::{Repo, each};

#[test]
fn a_negative_map_depth_is_no_bound_and_a_fraction_rounds_up() {
    let repo = Repo::example();
    let depths = [json!(null), json!(-1), json!(1), json!(0.5), json!(0)];
    let maps = depths.map(|depth| json!({"id": depth.to_string(), "title": "M", "kind": "system", "root_node_id": "API-post-rides", "depth": depth}));
    repo.edit(|bundle| bundle["project"]["metadata"]["maps"] = json!(maps));

    let listed = repo.serve().call("list_maps", json!({}));
    let counts: Vec<u64> =
        (2..7).map(|at| listed["maps"][at]["nodeCount"].as_u64().unwrap()).collect();
    assert!(counts[0] > 7);
    assert_eq!(counts, [counts[0], counts[0], 7, 7, 1]);
}

#[test]
fn a_quality_row_without_a_criterion_or_a_surface_is_neither_unknown_nor_a_duplicate() {
    let repo = Repo::example();
    let row = json!({"level": 1, "evidence": "seen"});
    for criteria in [json!([]), json!([{"id": "SEC-01"}])] {
        let section = json!({"library": {"criteria": criteria}, "profile": {"surfaces": [{"id": "web"}]}, "assessments": [row, row]});
        repo.edit(|bundle| bundle["quality"] = section);
        let verdict = repo.serve().call("validate_bundle", json!({}));
        assert_eq!(each(&verdict["warnings"], "rule"), ["quality-framework-version-missing"]);
    }
}
