//! An edit touches the nodes whose own lines it changes, and those that use the changed function.

use serde_json::Value;

use super::drawing::{drawn_lender, replace};
use crate::support::maps::items;
use crate::support::{Repo, assert_has};

fn touched(repo: &Repo) -> Vec<String> {
    let line = |it: &Value| {
        let through = if it["indirect"] == true {
            format!(" through {}", it["paths"][0].as_str().unwrap())
        } else {
            String::new()
        };
        format!("{}{through}", it["node_id"].as_str().unwrap())
    };
    items(&repo.serve().assert_quiet("HEAD")["touched"]).iter().map(line).collect()
}

#[test]
fn an_edit_touches_only_the_table_the_route_or_the_screen_that_it_is_in() {
    let repo = drawn_lender();
    replace(&repo, "schema.sql", "due date", "fee int, due date");
    replace(&repo, "server/app.ts", "await listTools()", "[await listTools()]");
    replace(&repo, "web/App.tsx", "is due on", "is due by");
    assert_eq!(touched(&repo), ["API-get-api-tools", "DM-loans", "V-loans"]);
}

#[test]
fn an_edit_of_a_shared_function_touches_those_that_use_it() {
    let repo = drawn_lender();
    repo.write(
        "web/dates.ts",
        "export const short = (day) => day.slice(5);\nexport const unused = () => 1;\n",
    );
    replace(&repo, "web/App.tsx", "{loan.due}", "{short(loan.due)}");
    repo.append("web/App.tsx", "import { short } from './dates.js';\n");
    repo.commit();
    replace(&repo, "web/dates.ts", "=> 1", "=> 2");
    assert_eq!(touched(&repo), [""; 0]);

    replace(&repo, "web/dates.ts", "(5)", "(6)");
    replace(&repo, "server/store.ts", "7 days", "9 days");
    assert_eq!(
        touched(&repo),
        ["API-post-api-tools-id-loans through server/store.ts", "V-loans through web/dates.ts"]
    );
    assert_has(
        &repo.printed(0, &["check", "--base", "HEAD"]),
        "touched V-loans, through web/dates.ts",
    );
    assert_has(
        &repo.printed(0, &["check", "--base", "HEAD", "--format", "markdown"]),
        "| `V-loans` | through `web/dates.ts` |",
    );
}

#[test]
fn a_reformatted_file_and_a_moved_function_touch_nothing() {
    let repo = drawn_lender();
    for file in ["web/App.tsx", "server/app.ts", "schema.sql"] {
        repo.write(file, repo.read(file).replace(", ", ",\r\n    ").replace('"', "'"));
    }
    repo.rename("server/store.ts", "server/queries.ts");
    replace(&repo, "server/app.ts", "./store.js", "./queries.js");
    assert_eq!(touched(&repo), [""; 0]);
}

#[test]
fn a_migration_that_alters_a_table_touches_it() {
    let repo = drawn_lender();
    repo.write("migrations/2.sql", "alter table tools\n  add column owner text;\n");
    assert_eq!(touched(&repo), ["DM-tools"]);
    assert_has(&repo.printed(0, &["brief", "--paths", "migrations/2.sql"]), "DM-tools");
    repo.commit();
    repo.write("migrations/3.sql", "ALTER TABLE ONLY public.loans RENAME COLUMN due TO until;\n");
    assert_eq!(touched(&repo), ["DM-loans"]);
}

#[test]
fn an_edit_of_a_constant_touches_those_that_read_it() {
    let repo = drawn_lender();
    repo.write("server/limits.ts", "export const days = {\n  most: 7,\n};\nconst id = 1;\n");
    repo.append("server/store.ts", "const LIMIT = 50;\nconst LIMITS = 1;\n");
    replace(
        &repo,
        "server/store.ts",
        "\nconst pool",
        "import { days } from './limits.js';\nconst pool",
    );
    replace(&repo, "server/store.ts", "by name\"", "by name limit $1\", [LIMIT]");
    replace(&repo, "server/store.ts", "[id]", "[id, days.most]");
    repo.commit();
    replace(&repo, "server/store.ts", "LIMITS = 1", "LIMITS = 2");
    replace(&repo, "server/limits.ts", "id = 1", "id = 2");
    assert_eq!(touched(&repo), [""; 0]);

    replace(&repo, "server/store.ts", "= 50", "= 20");
    replace(&repo, "server/limits.ts", "7", "9");
    assert_eq!(
        touched(&repo),
        [
            "API-get-api-tools through server/store.ts",
            "API-post-api-tools-id-loans through server/limits.ts"
        ]
    );
}

#[test]
fn a_query_in_a_file_of_its_own_is_evidence_and_touches_its_endpoint() {
    let repo = drawn_lender();
    repo.write("server/fees.sql", "-- Every loan.\nselect 1 from loans;\n");
    let route = r#"api.get("/fees", () => run(readFileSync("server/fees.sql")));"#;
    repo.append("server/app.ts", &format!("import {{ readFileSync }} from 'node:fs';\n{route}\n"));
    repo.serve().call("sync_map", serde_json::json!({"create": true}));
    repo.commit();
    assert_has(&repo.printed(0, &["show", "API-get-api-fees"]), "→ server/fees.sql:1");
    replace(&repo, "server/fees.sql", "select 1", "select 2");
    assert_eq!(touched(&repo), ["API-get-api-fees through server/fees.sql"]);
}
