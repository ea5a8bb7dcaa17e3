//! What becomes of a node's names and title when its route changes, is merged or can't be read.

use serde_json::json;

use super::drawing::{drawn_lender, replace};
use super::drift;
use crate::support::{Repo, assert_has};

const SERVER: &str = "server/app.ts";
const SCREENS: &str = "web/App.tsx";
const LOANS: &str = "API-get-api-loans";

fn reroute(repo: &Repo, old: &str, new: &str) {
    for file in [SERVER, "web/api.ts"] {
        replace(repo, file, &format!("\"{old}\""), &format!("\"{new}\""));
    }
}

fn change_prefix(repo: &Repo) {
    replace(repo, SERVER, "\"/api\"", "\"/api/v2\"");
    replace(repo, "web/api.ts", "`/api$", "`/api/v2$");
    sync(repo);
}

fn sync(repo: &Repo) {
    let result = repo.serve().call("sync_map", json!({"create": true}));
    assert_eq!([&result["gone_count"], &result["undecided_count"]], [0, 0], "{result}");
}

#[track_caller]
fn assert_named(repo: &Repo, id: &str, title: &str, name: &str) {
    let node = repo.stored_node(id);
    assert_eq!((&node["title"], &node["metadata"]["code_names"]), (&json!(title), &json!([name])));
}

#[test]
fn only_a_title_that_is_the_old_route_follows_it() {
    let repo = drawn_lender();
    repo.edit_node("V-tools", |node| node["title"] = "/tools".into());
    repo.edit_node(LOANS, |node| node["title"] = "GET /api/loans (legacy)".into());
    repo.edit_node("API-get-api-tools", |node| node["title"] = "GET /api/tools (root)".into());
    replace(&repo, SCREENS, "path=\"/", "path=\"/me/v2/");
    change_prefix(&repo);
    assert_named(&repo, "V-loans", "Loans", "/me/v2/loans");
    assert_named(&repo, "V-tools", "/me/v2/tools", "/me/v2/tools");
    assert_named(&repo, LOANS, "GET /api/loans (legacy)", "GET /api/v2/loans");
    assert_named(&repo, "API-get-api-tools", "GET /api/v2/tools", "GET /api/v2/tools");
}

#[test]
fn a_diff_gives_a_removed_edge_the_names_that_it_had() {
    let repo = drawn_lender();
    replace(&repo, SERVER, "\"/loans\"", "\"/borrowings\"");
    sync(&repo);
    assert_has(&repo.printed(0, &["diff"]), "Loans no longer calls `GET /api/loans`.");
}

#[test]
fn a_new_prefix_merges_with_a_renamed_route_and_the_next_sync_names_it() {
    for flag in ["--no-commit", "--commit"] {
        let repo = drawn_lender();
        let rename = |repo: &Repo| {
            reroute(repo, "/loans", "/borrowings");
            sync(repo);
        };
        repo.diverge(rename, change_prefix);
        repo.git(&["merge", flag, "side"]);
        sync(&repo);
        assert_named(&repo, LOANS, "GET /api/v2/borrowings", "GET /api/v2/borrowings");
        repo.serve().assert_quiet("");
    }
}

#[test]
fn a_route_that_was_added_beside_a_new_prefix_swaps_its_name() {
    let repo = drawn_lender();
    let add = |repo: &Repo| {
        let route = "api.get('/members', () => listTools());\napi.get(\"/tools\"";
        replace(repo, SERVER, "api.get(\"/tools\"", route);
        sync(repo);
    };
    repo.diverge(add, change_prefix);
    repo.git(&["merge", "side"]);
    sync(&repo);
    assert_named(&repo, "API-get-api-members", "GET /api/v2/members", "GET /api/v2/members");
    repo.serve().assert_quiet("");
}

#[test]
fn a_route_whose_path_became_unknown_is_not_missing_and_hides_no_later_removal() {
    let repo = drawn_lender();
    replace(&repo, SERVER, "api.get(\"/loans\"", "api.get(routes.loans");
    replace(&repo, SERVER, "\nconst api", "import { routes } from '@acme/routes';\nconst api");
    for base in ["", "HEAD"] {
        let check = repo.serve().assert_quiet(base);
        assert_eq!((&check["unserved"], check.get("without_code")), (&json!([]), None));
        assert_has(check["blind_spots"][0]["what"].as_str().unwrap(), "Routes whose path");
    }
    repo.edit_node(LOANS, |node| node["description"] = "All that are open.".into());
    repo.commit();
    repo.serve().assert_quiet("");

    replace(&repo, SERVER, "api.get(\"/tools\"", "// api.get(\"/tools\"");
    assert_eq!(drift(&repo.serve().check("")), ["missing API-get-api-tools"]);
}
