//! A refactoring changes nothing in the map, and a changed route keeps its node.

use serde_json::json;

use super::drawing::{LEND, drawn_lender, edges, lender, replace};
use super::drift;
use crate::support::{Repo, assert_has, each};

const SERVER: &str = "server/app.ts";
const LIST_LOANS: &str = "async (request, response) => response.json(await listLoans())";

#[track_caller]
fn assert_changes_nothing(repo: &Repo) {
    let (mut server, before) = (repo.serve(), (repo.bundle(), repo.journal()));
    for base in ["", "HEAD"] {
        assert_eq!(server.assert_quiet(base).get("unconfirmed_count"), None);
    }
    server.call("sync_map", json!({"create": true}));
    assert_eq!((repo.bundle(), repo.journal()), before);
}

fn extract_handler(repo: &Repo) {
    repo.write(
        "server/loans.ts",
        format!("import {{ listLoans }} from './store.js';\nexport const all = {LIST_LOANS};\n"),
    );
    replace(repo, SERVER, LIST_LOANS, "all");
    replace(repo, SERVER, "\nconst api", "import { all } from './loans.js';\nconst api");
}

#[test]
fn renaming_functions_and_a_parameter_changes_nothing() {
    let repo = drawn_lender();
    for file in ["web/App.tsx", "web/api.ts"] {
        replace(&repo, file, "borrow", "take");
    }
    replace(&repo, "web/App.tsx", "function Tools", "function Shed");
    replace(&repo, "web/App.tsx", "<Tools", "<Shed");
    for file in [SERVER, "server/store.ts"] {
        replace(&repo, file, "listLoans", "openLoans");
    }
    replace(&repo, SERVER, ":id", ":toolId");
    assert_changes_nothing(&repo);
}

#[test]
fn moving_functions_to_other_files_changes_nothing() {
    let repo = drawn_lender();
    repo.rename("server/store.ts", "server/db/queries.ts");
    replace(&repo, SERVER, "./store.js", "./db/queries.js");
    repo.rename("web/api.ts", "web/client/requests.ts");
    repo.write("web/client/index.ts", "export * from './requests.js';\n");
    replace(&repo, "web/App.tsx", "./api.js", "./client");
    assert_changes_nothing(&repo);
}

#[test]
fn extracting_a_handler_a_component_and_a_hook_changes_nothing() {
    let repo = drawn_lender();
    extract_handler(&repo);
    repo.write(
        "web/Row.tsx",
        "import { borrow } from './api.js';\n\
         const useBorrow = (id) => ({ run: () => borrow(id) });\n\
         export const Row = ({ tool }) => <button onClick={useBorrow(tool.id).run} />;\n",
    );
    replace(
        &repo,
        "web/App.tsx",
        "<button key={tool.id} onClick={() => borrow(tool.id)}>{tool.name}</button>",
        "<Row tool={tool} />",
    );
    replace(&repo, "web/App.tsx", "import { borrow, ", "import { Row } from './Row.js'; import { ");
    assert_changes_nothing(&repo);
}

#[test]
fn extracting_a_handler_changes_nothing_where_another_app_has_the_same_route() {
    let repo = lender();
    repo.write("admin/package.json", r#"{"dependencies": {"express": "5"}}"#);
    repo.write("admin/app.js", "require('express')().get('/api/loans', () => 0);");
    repo.printed(0, &["init", "--scan"]);
    repo.commit();
    repo.write("server/loans.ts", format!("import {{ listLoans }} from './store.js';\nexport const add = (api) => api.get('/loans', {LIST_LOANS});\n"));
    replace(&repo, SERVER, &format!("api.get(\"/loans\", {LIST_LOANS})"), "add(api)");
    replace(&repo, SERVER, "\nconst api", "import { add } from './loans.js';\nconst api");
    assert_changes_nothing(&repo);
}

#[test]
fn a_link_follows_a_function_out_of_a_file_that_is_gone() {
    let repo = lender();
    extract_handler(&repo);
    repo.printed(0, &["init", "--scan"]);
    repo.commit();
    let (before, paths) =
        (edges(&repo), || repo.stored_node("API-get-api-loans")["metadata"]["code_paths"].clone());
    assert_eq!(paths(), json!(["server/loans.ts"]));
    repo.remove("server/loans.ts");
    repo.append("server/store.ts", &format!("export const all = {LIST_LOANS};\n"));
    replace(&repo, SERVER, "./loans.js", "./store.js");
    repo.printed(0, &["check", "--fix"]);
    assert_eq!((edges(&repo), paths()), (before, json!(["server/store.ts"])));
}

#[test]
fn a_changed_prefix_is_one_fact_with_one_fix_with_or_without_git() {
    let without_git = Repo::copy_of("examples/lender");
    without_git.printed(0, &["init", "--scan"]);
    for repo in [drawn_lender(), without_git] {
        let before = edges(&repo);
        repo.edit_node(LEND, |node| node["title"] = "Lend a tool".into());
        replace(&repo, SERVER, "\"/api\"", "\"/api/v2\"");
        replace(&repo, "web/api.ts", "`/api$", "`/api/v2$");
        assert_eq!(drift(&repo.serve().check("")), ["rerouted /api to /api/v2"]);
        for format in ["terminal", "markdown", "github"] {
            let said = repo.printed(1, &["check", "--format", format]);
            assert_has(&said, "The prefix /api is now /api/v2, for 3 api-endpoints.");
        }
        let result = repo.serve().call("sync_map", json!({"create": true}));
        assert_eq!([&result["followed"], &result["created"]], [3, 0]);
        assert_eq!(edges(&repo), before);
        assert_eq!(repo.stored_node("API-get-api-loans")["title"], "GET /api/v2/loans");
        let lend = repo.stored_node(LEND);
        assert_eq!(lend["title"], "Lend a tool");
        assert_eq!(lend["metadata"]["code_names"], json!(["POST /api/v2/tools/{id}/loans"]));
        repo.serve().assert_quiet("");
    }
}

#[test]
fn a_route_whose_handler_stayed_keeps_its_node_even_after_the_commit() {
    let repo = drawn_lender();
    let before = edges(&repo);
    for file in [SERVER, "web/api.ts"] {
        replace(&repo, file, "\"/loans\"", "\"/overdue\"");
    }
    replace(&repo, "web/App.tsx", "path=\"/tools\"", "path=\"/shed\"");
    replace(&repo, "web/App.tsx", "<button ", "<button disabled ");
    repo.commit();
    for base in ["", "HEAD~1"] {
        let mut found = drift(&repo.serve().check(base));
        found.sort();
        assert_eq!(
            found,
            ["rerouted /tools to /shed", "rerouted GET /api/loans to GET /api/overdue"]
        );
    }
    repo.printed(0, &["check", "--fix", "--base", "HEAD~1"]);
    assert_eq!(edges(&repo), before);
    repo.serve().assert_quiet("");
}

#[test]
fn a_route_with_another_handler_is_left_to_its_author() {
    let repo = drawn_lender();
    replace(&repo, SERVER, &format!("\"/loans\", {LIST_LOANS}"), "\"/fees\", () => 0");
    let before = repo.bundle();
    let check: serde_json::Value =
        repo.printed(1, &["check", "--fix", "--format", "json"]).parse().unwrap();
    assert_eq!(each(&check["missing"], "node_id"), ["API-get-api-loans"]);
    assert_eq!(repo.bundle(), before);
}
