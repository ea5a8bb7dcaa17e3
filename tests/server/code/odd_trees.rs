//! Files and repositories that are unusual, and simply work.

use serde_json::json;

use super::{CART, TABLES, committed, drift, linked, loose_shop, shop};
use crate::support::{Repo, Server, assert_has, each};

#[test]
fn names_with_spaces_brackets_quotes_or_chinese_are_found_linked_and_followed() {
    let repo = shop();
    let mut folders = vec!["(shop)/[user-id]", "a b", "it's", "{a,b}", "订单"];
    if cfg!(unix) {
        folders.insert(0, "\"q\"");
    }
    let mut expected = Vec::new();
    for folder in &folders {
        repo.write(&format!("new/{folder}/page.tsx"), folder);
        expected.push(format!("unmapped new/{folder}/page.tsx"));
    }
    repo.append(TABLES, "create table 客户;");
    expected.insert(0, "unmapped 客户".to_owned());
    let mut server = repo.serve();
    server.assert_mends("HEAD", &expected.iter().map(String::as_str).collect::<Vec<_>>());
    repo.commit();

    repo.rename("new", "新 的");
    repo.printed(0, &["check", "--fix", "--base", "HEAD"]);
    assert_eq!(server.call("list_nodes", json!({"paths": ["新 的"]}))["total"], folders.len());
}

#[test]
fn crlf_a_byte_order_mark_latin_1_and_a_minified_file_are_searched_and_a_binary_one_is_not() {
    let repo = shop();
    repo.set_rules(json!([{"id": "t", "species": "data-model", "paths": ["odd"], "pattern": r"(?m)^table (\w+)$|;table\((\w+)\)"}]));
    repo.write("odd/1", "\u{feff}table marked\r\n\r\ntable crlf\r\n");
    repo.write("odd/2", b"caf\xe9 \xff\ntable latin\n");
    repo.write("odd/3", format!("{};table(minified)", "x=1,".repeat(500_000)));
    repo.write("odd/4", "\0\ntable binary\n");
    let mut server = repo.serve();
    let check = server.check("HEAD");
    assert_eq!(each(&check["unmapped"], "name"), ["marked", "crlf", "latin", "minified"]);
    assert_eq!([&check["unmapped"][1]["line"], &check["unmapped"][3]["line"]], [3, 1]);

    repo.commit();
    let mut past = Server::start(&mut repo.command(&["--at", "HEAD"]));
    assert_eq!(past.check("")["unmapped"], check["unmapped"]);
}

#[test]
fn the_files_are_those_that_git_does_not_ignore_apart_from_the_maps_own() {
    let repo = shop();
    repo.set_rules(
        json!([{"id": "t", "species": "data-model", "paths": ["."], "pattern": r"table (\w+)"}]),
    );
    repo.edit_node("V-cart", |node| node["description"] = "table own".into());
    repo.write(".gitignore", "build/\n");
    repo.write(".git/info/exclude", "mine\n");
    for (file, name) in [
        ("build/a", "ignored"),
        ("build/b", "forced"),
        ("mine", "excluded"),
        (".hidden/a", "hidden"),
        ("nested/a", "nested"),
    ] {
        repo.write(file, format!("table {name}"));
    }
    repo.git(&["add", "--force", "build/b"]);
    repo.git(&["init", "nested"]);
    assert_eq!(drift(&repo.serve().check("")), ["unmapped hidden", "unmapped forced"]);
}

#[test]
fn a_submodules_files_are_checked_and_compared_with_its_commit_at_the_base() {
    let library = Repo::blank();
    library.write("help/page.tsx", "");
    library.write("button.tsx", "");
    let (library, repo) = (committed(library), shop());
    repo.git(&["submodule", "add", library.path("").to_str().unwrap(), "kit"]);
    repo.add_nodes([linked("V-button", &["kit/button.tsx"])]);
    repo.commit();
    repo.write("kit/button.tsx", "// An edit\n");
    let mut server = repo.serve();
    assert_eq!(drift(&server.check("")), ["unmapped kit/help/page.tsx"]);
    server.assert_quiet("HEAD");

    repo.write("kit/about/page.tsx", "");
    std::fs::remove_file(repo.path("kit/button.tsx")).unwrap();
    assert_eq!(drift(&server.check("HEAD")), ["unmapped kit/about/page.tsx", "broken V-button"]);
    assert_has(&repo.printed(1, &["check", "--at", "HEAD"]), "kit/help/page.tsx");
}

#[test]
fn a_submodules_old_names_stay_old_unless_its_commit_at_the_base_is_lacking() {
    let library = Repo::blank();
    library.write("1.sql", "create table old_debt;\n");
    let (library, repo) = (committed(library), shop());
    repo.git(&["submodule", "add", library.path("").to_str().unwrap(), "kit"]);
    let rule = json!({"id": "kit", "species": "data-model", "paths": ["kit/*.sql"], "pattern": "table (\\w+)"});
    let mut server = repo.serve();
    server.call("update_project", json!({"code_rules": [rule]}));
    repo.commit();
    repo.write("kit/2.sql", "create table news;\n");
    let mut unmapped = || each(&server.check("HEAD")["unmapped"], "name").join(" ");
    assert_eq!(unmapped(), "news");

    // A shallow clone of a submodule that has moved on lacks the earlier commit in the same way.
    let lacking = format!("160000,{},kit", "1".repeat(40));
    repo.git(&["update-index", "--cacheinfo", &lacking]);
    repo.git(&["commit", "-m", "Name a commit that the submodule lacks"]);
    assert_eq!(unmapped(), "old_debt news");
}

#[test]
fn a_map_in_a_subfolder_has_paths_from_the_repositorys_root() {
    let repo = loose_shop();
    repo.rename("docs", "apps/shop/docs");
    let repo = committed(repo);
    repo.rename(CART, "apps/shop/cart/page.tsx");
    let mut server = Server::start(repo.command(&[]).current_dir(repo.path("apps/shop/cart")));
    server.assert_mends("HEAD", &["unmapped apps/shop/cart/page.tsx", "broken V-cart"]);
    assert_eq!(
        each(&server.call("list_nodes", json!({"paths": ["db"]}))["nodes"], "id"),
        ["DM-orders"]
    );
    assert_eq!(each(&server.call("diff_map", json!({}))["changed"], "id"), ["V-cart"]);
}

#[test]
fn a_linked_worktree_is_checked_by_itself_even_from_inside_a_git_hook() {
    let repo = shop();
    repo.git(&["worktree", "add", "trees/side"]);
    repo.write("trees/side/app/help/page.tsx", "");
    repo.serve().assert_quiet("HEAD");
    let mut command = repo.command(&[]);
    command
        .current_dir(repo.path("trees/side"))
        .env("GIT_DIR", "elsewhere")
        .env("GIT_INDEX_FILE", "none");
    assert_eq!(drift(&Server::start(&mut command).check("main")), ["unmapped app/help/page.tsx"]);
}
