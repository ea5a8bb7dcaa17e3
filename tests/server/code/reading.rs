//! Which files are read, from where, and that nothing is left out in silence.

use std::fs::{self, File};

use serde_json::{Value, json};

use super::{CART, TABLES, committed, drift, linked, loose_shop, shop};
use crate::support::maps::node;
use crate::support::{Repo, Server, assert_has, each};

/// A shop with thirty more tables, each in a file of its own and with a node that names it.
fn large_shop() -> Repo {
    let repo = loose_shop();
    for n in 0..30 {
        repo.write(&format!("db/t{n}.sql"), format!("create table t{n};"));
    }
    let table =
        |n| node(&format!("DM-t{n}"), json!({"metadata": {"code_names": [format!("t{n}")]}}));
    repo.add_nodes((0..30).map(table));
    committed(repo)
}

/// A clone without blobs, in which only the map is checked out.
fn partial_clone(origin: &Repo) -> Repo {
    origin.git(&["config", "uploadpack.allowFilter", "true"]);
    let (clone, url) = (Repo::blank(), format!("file://{}", origin.path("").display()));
    clone.git(&["clone", "--filter=blob:none", "--sparse", &url, "."]);
    clone.git(&["sparse-checkout", "set", "docs"]);
    clone
}

/// Each fetch of a partial clone leaves one such file.
fn fetches(clone: &Repo) -> usize {
    clone.files().keys().filter(|name| name.ends_with(".promisor")).count()
}

#[test]
fn what_a_sparse_checkout_leaves_out_is_read_from_git() {
    let repo = large_shop();
    repo.append(TABLES, "create table fresh;");
    repo.commit();
    repo.git(&["sparse-checkout", "set", "docs"]);
    assert!(!repo.path(CART).exists());
    let mut server = repo.serve();
    for base in ["", "HEAD~1"] {
        let check = server.check(base);
        assert_eq!((drift(&check), check.get("note")), (vec!["unmapped fresh".to_owned()], None));
    }
}

#[test]
fn what_a_partial_clone_lacks_is_counted_as_not_checked_and_is_not_fetched() {
    let origin = large_shop();
    let clone = partial_clone(&origin);
    let before = fetches(&clone);
    let check = clone.serve().assert_quiet("");
    assert_eq!(check["not_checked"], 32);
    assert_has(check["note"].as_str().unwrap(), "`api/orders.js`");
    assert_has(&clone.printed(0, &["check"]), "but 32 paths could not be checked.");
    assert_eq!(fetches(&clone), before);
}

#[test]
fn a_partial_clone_fetches_the_files_of_a_revision_at_once() {
    let origin = large_shop();
    let clone = partial_clone(&origin);
    let before = fetches(&clone);
    assert_has(&clone.printed(0, &["check", "--at", "HEAD"]), "The map is in step with the code.");
    assert_eq!(fetches(&clone), before + 1);
}

#[test]
fn a_link_into_a_submodule_that_is_not_checked_out_is_not_broken() {
    let (library, repo) = (Repo::blank(), shop());
    library.write("button.tsx", "");
    let library = committed(library);
    repo.git(&["submodule", "add", library.path("").to_str().unwrap(), "kit"]);
    repo.add_nodes([linked("V-button", &["kit/button.tsx"])]);
    repo.commit();
    repo.git(&["submodule", "deinit", "--force", "kit"]);
    for flags in [&[][..], &["--at", "HEAD"]] {
        assert_eq!(Server::start(&mut repo.command(flags)).assert_quiet("")["not_checked"], 1);
    }
}

#[test]
fn braces_in_a_gitignore_hide_no_file() {
    let repo = loose_shop();
    repo.write(".gitignore", "*.{tsx,sql}\n");
    let repo = committed(repo);
    repo.write("db/2.sql", "create table fresh;");
    assert_eq!(drift(&repo.serve().check("")), ["unmapped fresh"]);
}

#[test]
fn utf_16_is_read_in_either_byte_order_and_without_a_mark() {
    let repo = shop();
    let units = |text: &str| text.encode_utf16().collect::<Vec<_>>();
    let little = |text| units(text).into_iter().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    repo.write("db/2.sql", little("\u{feff}-- é\r\ncreate table little;"));
    repo.write("db/3.sql", little("create table bare;"));
    let big = units("\u{feff}create table big;").into_iter().flat_map(u16::to_be_bytes);
    repo.write("db/4.sql", big.collect::<Vec<_>>());
    repo.commit();
    for flags in [&[][..], &["--at", "HEAD"]] {
        let check = Server::start(&mut repo.command(flags)).check("");
        assert_eq!(each(&check["unmapped"], "name"), ["little", "bare", "big"]);
        assert_eq!(check["unmapped"][0]["line"], 2);
    }
}

#[test]
fn a_file_past_the_size_limit_is_named() {
    let repo = loose_shop();
    repo.set_rules(json!([{"id": "t", "species": "data-model", "paths": ["big"], "pattern": r"\Atable (\w+)"}]));
    repo.write("big/dump.sql", format!("table first{}", " ".repeat(70_000)));
    File::options().write(true).open(repo.path("big/dump.sql")).unwrap().set_len(65 << 20).unwrap();
    let check = repo.serve().check("");
    assert_eq!(
        (drift(&check), &check["not_checked"]),
        (vec!["unmapped first".to_owned()], &json!(1))
    );
    assert_has(check["note"].as_str().unwrap(), "`big/dump.sql`");
}

#[cfg(unix)]
#[test]
fn a_tracked_file_or_folder_that_became_a_symlink_is_not_read() {
    let (repo, outside) = (shop(), Repo::blank());
    outside.write("1.sql", "create table elsewhere;");
    outside.write("orders.js", "route(\"GET /elsewhere\")");
    fs::remove_dir_all(repo.path("db")).unwrap();
    repo.remove(super::ORDERS);
    std::os::unix::fs::symlink(outside.path(""), repo.path("db")).unwrap();
    std::os::unix::fs::symlink(outside.path("orders.js"), repo.path(super::ORDERS)).unwrap();
    assert_eq!(repo.serve().check("")["unmapped"], json!([]));
}

#[test]
fn a_server_that_has_answered_before_answers_as_a_new_one_does() {
    let repo = shop();
    let same_size_and_time = |repo: &Repo| {
        let written = fs::metadata(repo.path(TABLES)).unwrap().modified().unwrap();
        repo.write(TABLES, repo.read(TABLES).replace("orders", "offers"));
        File::options().write(true).open(repo.path(TABLES)).unwrap().set_modified(written).unwrap();
    };
    let edits: [&dyn Fn(&Repo); 6] = [
        &same_size_and_time,
        &|repo| repo.write("db/2.sql", "create table orders; create table fresh;"),
        &|repo| repo.rename("db/2.sql", "db/0.sql"),
        &|repo| repo.write(".gitignore", "0.sql\n"),
        &|repo| repo.edit(|map| map["project"]["metadata"]["code_rules"][2]["ignore"] = json!([])),
        &|repo| repo.remove(TABLES),
    ];
    let answers = |server: &mut Server| -> [Value; 2] {
        [server.check(""), server.call("get_node", json!({"node_id": "DM-orders"}))]
    };
    let mut warm = repo.serve();
    let mut last = answers(&mut warm);
    for edit in edits {
        edit(&repo);
        let next = answers(&mut warm);
        assert_ne!(next, last);
        assert_eq!(next, answers(&mut repo.serve()));
        last = next;
    }
}

#[cfg(unix)]
#[test]
fn doctor_warns_of_a_git_that_is_too_old() {
    use std::os::unix::fs::PermissionsExt;

    let repo = shop();
    assert!(!repo.printed(0, &["doctor"]).contains("Upgrade git"));
    repo.write("bin/git", "#!/bin/sh\necho git version 2.9.5\n");
    fs::set_permissions(repo.path("bin/git"), fs::Permissions::from_mode(0o755)).unwrap();
    let said = repo.command(&["doctor"]).env("PATH", repo.path("bin")).output().unwrap().stdout;
    assert_has(&String::from_utf8(said).unwrap(), "This is git 2.9.5, and arkaik-mcp needs 2.29");
}

#[test]
#[cfg(target_os = "linux")]
fn nodes_that_all_link_one_folder_share_its_files() {
    const NODES: usize = 3_000;
    let nodes = (0..NODES).map(|n| linked(&format!("V-{n}"), &["src", &format!("**/{n}.ts")]));
    let repo = Repo::holding(&crate::support::maps::bundle(nodes, &[]));
    let write_all = |text| (0..NODES).for_each(|n| repo.write(&format!("src/{n}.ts"), text));
    write_all("before");
    repo.git(&["init"]);
    repo.commit();
    write_all("after");
    repo.remove("src/7.ts");
    let mut server = repo.serve();

    let check = server.check("HEAD");

    assert_eq!(drift(&check), ["broken V-7"]);
    assert_eq!(check["totals"]["touched"], NODES);
    // A list of the files for each node would take over 500 MB.
    let status = fs::read_to_string(format!("/proc/{}/status", server.process.id())).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    let kilobytes: usize = peak.trim().trim_end_matches(" kB").parse().unwrap();
    assert!(kilobytes < 200_000, "{peak}");
}
