//! A screen's code is checked on each platform.

use serde_json::json;

use super::drawing::{drawn_lender, replace};
use super::{committed, drift};
use crate::support::{Repo, assert_has, each};

const KOTLIN: &str = "android/Tools.kt";

/// Lender's list of tools, live on the web and on Android.
fn on_two_platforms(repo: Repo) -> Repo {
    repo.write(
        "android/build.gradle.kts",
        "dependencies { implementation(\"androidx.compose.ui:ui\") }",
    );
    repo.write(KOTLIN, "import androidx.compose.runtime.Composable\n@Composable\nfun ToolsScreen() { Scaffold {} }\n");
    repo.edit(|map| {
        let stacks = map["project"]["metadata"]["code_stacks"].as_array_mut().unwrap();
        stacks.push(json!({"id": "compose", "apps": ["android"]}));
    });
    let add =
        json!({"platforms": ["android"], "code_paths": [KOTLIN], "code_names": ["ToolsScreen"]});
    repo.serve().call("update_node", json!({"node_id": "V-tools", "add": add}));
    repo.serve().assert_quiet("");
    repo
}

fn without_git() -> Repo {
    let repo = Repo::copy_of("examples/lender");
    repo.printed(0, &["init", "--scan"]);
    on_two_platforms(repo)
}

#[test]
fn a_deleted_app_or_screen_is_missing_on_its_platform_and_the_fix_changes_no_other() {
    let of_the_app = |repo: &Repo| std::fs::remove_dir_all(repo.path("android")).unwrap();
    let of_the_screen =
        |repo: &Repo| replace(repo, KOTLIN, "@Composable\nfun ToolsScreen() { Scaffold {} }", "");
    let removals: [&dyn Fn(&Repo); 2] = [&of_the_app, &of_the_screen];
    for remove in removals {
        for (repo, base) in [(without_git(), ""), (committed(without_git()), "HEAD")] {
            remove(&repo);
            assert_has(&repo.printed(1, &["check"]), "V-tools stands for ToolsScreen on android,");
            let check = repo.serve().assert_mends(base, &["missing V-tools"]);
            assert_eq!(check["missing"][0]["platform"], "android");
            let node = repo.stored_node("V-tools");
            assert_eq!(node["status"], "live");
            assert_eq!(node["metadata"]["platformStatuses"], json!({"android": "archived"}));
            assert_eq!(node["metadata"]["code_names"], json!(["/tools"]));
        }
    }
}

#[test]
fn a_sure_link_takes_the_place_of_a_lost_name_unless_another_platform_has_lost_one() {
    for (kotlin, names, gone) in [
        ("fun ToolsScreen", json!(["ToolsScreen", "/my/tools"]), 0),
        ("fun other", json!(["/tools", "ToolsScreen", "/my/tools"]), 1),
    ] {
        let repo = without_git();
        replace(&repo, "web/App.tsx", "path=\"/tools\"", "path=\"/my/tools\"");
        replace(&repo, KOTLIN, "fun ToolsScreen", kotlin);
        let result = repo.serve().call("sync_map", json!({}));
        assert_eq!(repo.stored_node("V-tools")["metadata"]["code_names"], names, "{result}");
        assert_eq!(result["gone_count"], gone, "{result}");
    }
}

#[test]
fn a_platform_whose_code_is_in_another_repository_outlives_the_one_here() {
    let repo = drawn_lender();
    let mut server = repo.serve();
    server.call("update_node", json!({"node_id": "V-loans", "add": {"platforms": ["ios"]}}));
    server.assert_quiet("");
    replace(&repo, "web/App.tsx", "<Route path=\"/loans\" element={<Loans />} />", "");
    assert_eq!(
        each(&server.assert_mends("", &["missing V-loans"])["missing"], "platform"),
        ["web"]
    );
    assert_eq!(repo.stored_node("V-loans")["status"], "live");
}

#[test]
fn a_screen_is_ahead_on_the_platform_that_the_map_has_in_the_backlog() {
    let repo = without_git();
    repo.edit_node("V-tools", |node| {
        node["metadata"]["platformStatuses"] = json!({"android": "backlog"})
    });
    assert_has(
        &repo.printed(0, &["check"]),
        "V-tools has code on android, but its status is backlog.",
    );
    repo.serve().assert_mends("", &["ahead V-tools"]);
    let node = repo.stored_node("V-tools");
    assert_eq!(
        [&node["status"], &node["metadata"]["platformStatuses"]["android"]],
        ["live", "development"]
    );

    repo.edit_node("V-loans", |node| {
        (node["status"], node["platforms"]) = ("idea".into(), json!(["web", "ios"]))
    });
    assert_eq!(drift(&repo.serve().check("")), ["ahead V-loans"]);
    assert_eq!(repo.serve().check("")["ahead"][0]["platform"], "web");
}
