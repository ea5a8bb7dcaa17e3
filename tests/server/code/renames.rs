//! What `scan` has mapped, once its code is renamed or removed.

use serde_json::{Value, json};

use super::{committed, drift};
use crate::support::maps::bundle;
use crate::support::{Repo, assert_has};

const ROUTER: &str = "src/App.tsx";
const ROUTES: &str = "api/auth.py";
const TABLES: &str = "migrations/1.sql";

/// A product that has shipped, whose nodes have titles that spell their names in the code.
fn scanned() -> Repo {
    let repo = Repo::holding(&bundle([], &[]));
    repo.write("package.json", r#"{"dependencies": {"react-router-dom": "6"}}"#);
    let router = "import { Route } from 'react-router-dom';\n\
        import PlantList from './pages/PlantList';\n\
        import Tips from './pages/Tips';\n\
        export default [<Route path='/PlantList' element={<PlantList />} />, <Route path='/Tips' element={<Tips />} />];\n";
    repo.write(ROUTER, router);
    repo.write("src/pages/PlantList.tsx", "export default () => 'Every plant that you keep';\n");
    repo.write("src/pages/Tips/index.tsx", "export default () => 'Water less in winter';\n");
    repo.write("requirements.txt", "fastapi\n");
    let routes = "from fastapi import APIRouter\nrouter = APIRouter()\n@router.post(\"/login\")\n@router.get(\"/me\")\ndef serve(): ...\n";
    repo.write(ROUTES, routes);
    repo.write(TABLES, "create table plants ();\ncreate table tips ();\n");
    repo.printed(0, &["scan", "--apply", "--create", "--status", "live"]);
    repo
}

impl Repo {
    fn substitute(&self, name: &str, old: &str, new: &str) {
        self.write(name, self.read(name).replace(old, new));
    }
}

/// Sends the one `if_renamed` of a check, which must clear all of it.
fn follow_rename(repo: &Repo, node_id: &str) -> Value {
    let mut server = repo.serve();
    let check = server.check("");
    server.call("apply_changes", json!({"changes": [check["unmapped"][0]["if_renamed"]]}));
    server.assert_quiet("");
    repo.stored_node(node_id)
}

#[test]
fn a_check_without_a_base_notices_each_kind_of_removal() {
    let repo = scanned();
    repo.substitute(TABLES, "create table tips ();", "");
    repo.substitute(ROUTES, "@router.get(\"/me\")", "");
    repo.substitute(ROUTER, "<Tips />", "null");
    repo.remove("src/pages/Tips/index.tsx");
    let expected = ["broken V-tips", "missing API-get-me", "missing DM-tips"];
    repo.serve().assert_mends("", &expected);
    for id in ["V-tips", "API-get-me", "DM-tips"] {
        assert_eq!(repo.stored_node(id)["status"], "archived", "{id}");
    }
}

#[test]
fn a_screen_that_a_router_names_is_linked_to_its_own_file() {
    let repo = scanned();
    let paths = |id| repo.stored_node(id)["metadata"]["code_paths"].clone();
    assert_eq!(paths("V-plant-list"), json!(["src/pages/PlantList.tsx"]));
    assert_eq!(paths("V-tips"), json!(["src/pages/Tips/index.tsx"]));
}

#[test]
fn a_renamed_route_can_keep_its_node() {
    let repo = scanned();
    repo.substitute(ROUTES, "/login", "/signin");
    repo.substitute(ROUTES, "@router.get(\"/me\")", "");
    let said = repo.printed(1, &["check"]);
    assert_has(&said, "It may be API-post-login under a new name.");
    assert_has(&said, "or, if it was renamed:\n        arkaik-mcp call update_node");
    assert_has(&repo.printed(1, &["check", "--format", "github"]), "If it was renamed: arkaik");

    repo.append(ROUTES, "@router.get(\"/me\")\ndef me(): ...\n");
    // A scan leaves the choice to the author.
    assert_has(&repo.printed(0, &["scan", "--apply", "--create"]), "Left 1 item undecided");
    let node = follow_rename(&repo, "API-post-login");
    assert_eq!([&node["title"], &node["status"]], ["POST /signin", "live"]);
    assert_eq!(node["metadata"], json!({"code_names": ["POST /signin"], "code_paths": [ROUTES]}));
}

#[test]
fn a_renamed_table_keeps_a_title_that_a_person_gave_it() {
    let repo = scanned();
    let patch = json!({"node_id": "DM-tips", "patch": {"title": "Advice"}});
    repo.serve().call("update_node", patch);
    repo.serve().assert_quiet("");
    repo.substitute(TABLES, "tips", "hints");
    let node = follow_rename(&repo, "DM-tips");
    assert_eq!(node["title"], "Advice");
    assert_eq!(node["metadata"], json!({"code_names": ["hints"]}));
}

#[test]
fn a_screen_that_was_renamed_with_its_file_keeps_its_node() {
    let repo = committed(scanned());
    repo.rename("src/pages/PlantList.tsx", "src/pages/Garden.tsx");
    repo.substitute(ROUTER, "PlantList", "Garden");
    assert_has(
        &repo.printed(1, &["check"]),
        "/PlantList, which V-plant-list stands for, is now /Garden.",
    );
    repo.printed(0, &["check", "--fix"]);
    let node = repo.stored_node("V-plant-list");
    assert_eq!([&node["title"], &node["status"]], ["Plant list", "live"]);
    let links = json!({"code_names": ["/Garden"], "code_paths": ["src/pages/Garden.tsx"]});
    assert_eq!(node["metadata"], links);

    repo.git(&["checkout", "docs"]);
    assert_has(&repo.printed(0, &["scan", "--apply", "--create"]), "Followed the code with");
    assert_eq!(repo.stored_node("V-plant-list")["metadata"], links);
}

#[test]
fn a_lost_node_is_offered_only_to_the_item_that_is_most_like_it() {
    let repo = scanned();
    repo.write(TABLES, "create table alarms ();\ncreate table planting ();\ncreate table tips ();");
    let check = repo.serve().check("");
    assert_eq!(drift(&check), ["unmapped alarms", "unmapped planting", "missing DM-plants"]);
    assert_eq!(check["unmapped"][0].get("if_renamed"), None);
    assert_eq!(check["unmapped"][1]["if_renamed"]["arguments"]["node_id"], "DM-plants");
}

#[test]
fn a_diff_says_that_a_node_was_renamed_and_notes_say_what_was_removed() {
    let repo = committed(scanned());
    let mut server = repo.serve();
    server.call("rename_node", json!({"node_id": "V-plant-list", "new_id": "V-garden"}));
    for id in ["V-tips", "DM-tips"] {
        server.call("update_node", json!({"node_id": id, "patch": {"status": "archived"}}));
    }
    assert_has(&repo.printed(0, &["diff"]), "+ V-garden  Plant list, renamed from V-plant-list");
    let table = repo.printed(0, &["diff", "--format", "markdown"]);
    assert_has(&table, "| Tips | `DM-tips` | `status` | live | archived |");
    let notes = repo.printed(0, &["changelog", "--unreleased"]);
    assert!(notes.ends_with("\n### Removed\n\n- Tips\n"), "{notes}");
}
