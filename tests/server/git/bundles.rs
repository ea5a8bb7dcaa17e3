//! The merge of the bundle: under real `git merge` runs, and on three files.

use std::fs;

use serde_json::{Value, json};

use super::{choices, keep_both_and_mend, keeping_both};
use crate::support::{Repo, Server, assert_has, each};

/// Edits a small map on two branches and merges them: (repository, is clean, what git said).
fn git_merge(ours: fn(&mut Server), theirs: fn(&mut Server)) -> (Repo, bool, String) {
    let repo = Repo::blank();
    repo.git(&["init", "-b", "main"]);
    assert_eq!(repo.run(&["init"]).0, 0);
    let mut server = repo.serve();
    create(&mut server, "view", "Home");
    create(&mut server, "view", "Map");
    create(&mut server, "acceptance", "Pay");
    repo.commit();
    repo.diverge(|repo| ours(&mut repo.serve()), |repo| theirs(&mut repo.serve()));
    let (is_clean, said) = repo.try_git(&["merge", "side"]);
    (repo, is_clean, said)
}

fn create(server: &mut Server, species: &str, title: &str) {
    let node = json!({"species": species, "title": title, "platforms": ["web", "ios"]});
    server.call("create_node", node);
}

fn update(server: &mut Server, id: &str, patch: Value) {
    server.call("update_node", json!({"node_id": id, "patch": patch}));
}

fn delete_map(server: &mut Server) {
    server.call("delete_node", json!({"node_id": "V-map"}));
}

fn bundles(marked: &str) -> [Value; 2] {
    choices(marked).map(|text| text.parse().unwrap())
}

#[test]
fn git_merges_neighbouring_new_nodes_into_a_valid_map() {
    let merge = git_merge(|s| create(s, "view", "Inbox"), |s| create(s, "view", "Invite"));
    let (repo, is_clean, said) = merge;

    assert!(is_clean, "{said}");
    let ids = ["AC-pay", "V-home", "V-inbox", "V-invite", "V-map"];
    assert_eq!(each(&repo.bundle()["nodes"], "id"), ids);
    repo.serve().assert_valid();
}

#[test]
fn git_merges_two_platforms_of_one_acceptance_going_live() {
    let merge = git_merge(
        |s| update(s, "AC-pay", json!({"metadata": {"platformStatuses": {"web": "live"}}})),
        |s| update(s, "AC-pay", json!({"metadata": {"platformStatuses": {"ios": "live"}}})),
    );
    let (repo, is_clean, said) = merge;

    assert!(is_clean, "{said}");
    let statuses = &repo.bundle()["nodes"][0]["metadata"]["platformStatuses"];
    assert_eq!(statuses, &json!({"ios": "live", "web": "live"}));
    repo.serve().assert_valid();
}

#[test]
fn git_stops_at_one_field_with_two_values_and_the_rest_is_merged() {
    let merge = git_merge(
        |s| update(s, "V-home", json!({"title": "Start", "status": "live"})),
        |s| update(s, "V-home", json!({"title": "Today", "description": "First."})),
    );
    let (repo, is_clean, said) = merge;

    assert!(!is_clean);
    assert_has(&said, r#"Node `V-home`, `title`: ours has "Start", theirs has "Today"."#);
    let [mut ours, theirs] = bundles(&repo.read(Repo::BUNDLE));
    let home = &mut ours["nodes"][1];
    assert_eq!(
        [&home["title"], &home["status"], &home["description"]],
        ["Start", "live", "First."]
    );
    home["title"] = json!("Today");
    assert_eq!(ours, theirs);
}

#[test]
fn git_stops_at_a_node_deleted_here_and_changed_there() {
    let merge = git_merge(delete_map, |s| update(s, "V-map", json!({"title": "Atlas"})));
    let (repo, is_clean, said) = merge;

    assert!(!is_clean);
    let conflict = r#"`V-map`: ours deleted it, but theirs changed `title` from "Map" to "Atlas""#;
    assert_has(&said, conflict);
    let [ours, theirs] = bundles(&repo.read(Repo::BUNDLE));
    assert_eq!(each(&ours["nodes"], "title"), ["Pay", "Home"]);
    assert_eq!(each(&theirs["nodes"], "title"), ["Pay", "Home", "Atlas"]);
}

#[test]
fn git_stops_at_a_node_deleted_there_and_linked_here_and_either_choice_is_valid() {
    let link = |server: &mut Server| {
        let edge = json!({"source_id": "AC-pay", "target_id": "V-map", "edge_type": "covers"});
        server.call("add_edge", edge);
    };
    let (repo, is_clean, said) = git_merge(link, delete_map);

    assert!(!is_clean);
    assert_has(
        &said,
        "`V-map`: theirs deleted it, but ours linked it by the edge `e-AC-pay-V-map`",
    );
    for (choice, sizes) in choices(&repo.read(Repo::BUNDLE)).iter().zip([[3, 1], [2, 0]]) {
        repo.write(Repo::BUNDLE, choice);
        assert_eq!(["nodes", "edges"].map(|key| each(&repo.bundle()[key], "id").len()), sizes);
        repo.serve().assert_valid();
    }
}

/// Runs the driver on three files: (exit code, result, standard error).
fn drive(versions: [impl AsRef<[u8]>; 3]) -> (i32, String, String) {
    let repo = Repo::blank();
    // Linked to a hosted project, without a token: the driver must not look for a map.
    let link = json!({"project_id": "p", "remote": "http://127.0.0.1:1"});
    repo.write("docs/arkaik/arkaik.json", link.to_string());
    ["base", "ours", "theirs"].iter().zip(versions).for_each(|(name, v)| repo.write(name, v));
    let (code, _, said) = repo.run(&["merge", "base", "ours", "theirs"]);
    (code, String::from_utf8_lossy(&fs::read(repo.path("ours")).unwrap()).into_owned(), said)
}

fn node(id: &str) -> Value {
    let species = if id.starts_with("F-") { "flow" } else { "view" };
    json!({"id": id, "project_id": "p", "species": species, "title": id, "status": "idea",
        "platforms": ["web"], "metadata": {"playlist": {"entries": []}}})
}

/// A map of two flows and a view, after a change.
fn map(change: impl FnOnce(&mut Value)) -> String {
    let mut map = json!({
        "schema_version": 3,
        "project": {"id": "p", "title": "P", "created_at": "2026-01-01", "updated_at": "2026-01-01"},
        "nodes": [node("F-a"), node("F-b"), node("V-c")],
        "edges": [],
    });
    change(&mut map);
    format!("{map:#}\n")
}

/// Makes `target` the playlist of the flow at a position, with the edge that this needs.
fn play(map: &mut Value, flow: usize, target: &str) {
    let kind = if target.starts_with("F-") { "flow" } else { "view" };
    let flow = &mut map["nodes"][flow];
    flow["metadata"]["playlist"]["entries"] = json!([{"type": kind, format!("{kind}_id"): target}]);
    let source = flow["id"].as_str().unwrap();
    let edge = json!({"id": format!("e-{source}-{target}"), "project_id": "p", "source_id": source,
        "target_id": target, "edge_type": "composes"});
    map["edges"].as_array_mut().unwrap().push(edge);
}

#[test]
fn a_contested_node_takes_its_new_playlist_entry_and_root_with_it() {
    let deleted = map(|m| m["nodes"] = json!([node("F-a"), node("F-b")]));
    let linked = map(|m| {
        play(m, 0, "V-c");
        m["project"]["root_node_id"] = json!("V-c");
    });

    let (code, result, said) = drive([&map(|_| ()), &deleted, &linked]);

    assert_eq!(code, 1);
    assert_has(&said, "`project.root_node_id`");
    assert_has(&said, "the playlist of `F-a`");
    assert_eq!(bundles(&result), [deleted, linked].map(|side| side.parse::<Value>().unwrap()));
}

#[test]
fn keeping_a_contested_flow_keeps_what_it_plays_and_their_edges() {
    let base = map(|m| [(0, "F-b"), (1, "V-c")].into_iter().for_each(|(at, id)| play(m, at, id)));
    let renamed = base.replace(r#""title": "F-a""#, r#""title": "Ride""#);
    let emptied = map(|m| m["nodes"] = json!([]));

    let (code, result, _) = drive([&base, &renamed, &emptied]);

    assert_eq!(code, 1);
    assert_eq!(bundles(&result), [renamed, emptied].map(|side| side.parse::<Value>().unwrap()));
}

#[test]
fn an_error_that_only_the_merge_has_is_reported_and_the_merged_file_stays() {
    let with_old_error = |flow, target| {
        map(|m| {
            play(m, flow, target);
            m["nodes"][2]["status"] = json!("nonsense");
        })
    };

    let (code, result, said) =
        drive([map(|_| ()), with_old_error(0, "F-b"), with_old_error(1, "F-a")]);

    assert_eq!(code, 1);
    assert_has(&said, "flow-cycle");
    assert!(!said.contains("nonsense"), "{said}");
    assert_eq!(each(&result.parse::<Value>().unwrap()["edges"], "id"), ["e-F-a-F-b", "e-F-b-F-a"]);
}

#[test]
fn lists_merge_by_id_events_as_a_set_and_the_later_update_wins() {
    let version = |products: &[&str], events: &[(&str, &str)], updated: &str| {
        map(|m| {
            let products = Value::from_iter(products.iter().map(|id| json!({"id": id})));
            m["project"]["metadata"] = json!({"products": products});
            m["project"]["updated_at"] = json!(updated);
            m["journal"] = events.iter().map(|(id, t)| json!({"id": id, "type": t})).collect();
        })
    };
    let base = version(&["a", "b", "c"], &[("0", "archived"), ("1", "old")], "2026-01-01");
    let ours = version(&["c", "a", "b"], &[("1", "old"), ("2", "x")], "2026-02-01T12:00:00+05:00");
    let events = [("0", "archived"), ("1", "old"), ("2", "y")];
    let theirs = version(&["a", "new", "c"], &events, "2026-02-01T09:00:00Z");

    let (code, result, said) = drive([base, ours, theirs]);

    assert_eq!((code, &*said), (0, ""));
    let merged: Value = result.parse().unwrap();
    assert_eq!(each(&merged["project"]["metadata"]["products"], "id"), ["c", "a", "new"]);
    assert_eq!(each(&merged["journal"], "type"), ["old", "x", "y"]);
    assert_eq!(merged["project"]["updated_at"], "2026-02-01T09:00:00Z");
}

#[test]
fn a_journal_moved_out_here_and_extended_there_is_a_conflict() {
    let embedding = |events| map(|m| m["journal"] = events);
    let extended = json!([{"id": "1"}, {"id": "2"}]);

    let (code, result, _) =
        drive([embedding(json!([{"id": "1"}])), map(|_| ()), embedding(extended.clone())]);

    assert_eq!(code, 1);
    assert_eq!(bundles(&result).map(|side| side.get("journal").cloned()), [None, Some(extended)]);
}

#[test]
fn migrating_on_one_side_is_no_change() {
    let old = |status: &str| {
        map(|m| (m["schema_version"], m["nodes"][2]["status"]) = (json!(2), json!(status)))
    };
    let migrated = map(|m| m["nodes"][2]["title"] = json!("New"));

    let (code, result, _) = drive([old("backlog"), migrated, old("prioritized")]);

    let view = &result.parse::<Value>().unwrap()["nodes"][2];
    assert_eq!((code, &view["title"], &view["status"]), (0, &json!("New"), &json!("backlog")));
}

#[test]
fn an_empty_base_merges_by_key_and_an_unreadable_one_is_reported() {
    for (base, expected) in [("", 0), ("{ not JSON", 1)] {
        let [ours, theirs] = ["x", "y"].map(|key| map(|m| m["nodes"][2][key] = json!(1)));

        let (code, result, said) = drive([base, &ours, &theirs]);

        assert_eq!((code, said.contains("The base is no bundle")), (expected, expected == 1));
        let both = map(|m| (m["nodes"][2]["x"], m["nodes"][2]["y"]) = (json!(1), json!(1)));
        assert_eq!(result, both);
    }
}

#[test]
fn sides_with_a_bom_crlf_or_utf16_merge_like_clean_ones() {
    let [ours, theirs] = [0, 1].map(|at| map(|m| m["nodes"][at]["title"] = json!("Café")));
    let base = map(|_| ());
    let crlf = format!("\u{feff}{}", ours.replace('\n', "\r\n"));
    let utf16 =
        Vec::from_iter(format!("\u{feff}{theirs}").encode_utf16().flat_map(u16::to_le_bytes));

    let merged = drive([base.as_bytes(), crlf.as_bytes(), &utf16]);

    assert_eq!(merged.0, 0);
    assert_eq!(merged, drive([base, ours, theirs]));
}

#[test]
fn an_unreadable_side_is_kept_between_markers() {
    let ours = map(|m| m["project"]["title"] = json!("Ours"));
    let broken: [(&[u8], _); 3] =
        [(b"{\n  \"a\": 1,\n}\n", "line 3"), (b"[]\n", "`project`"), (b"\n\xe9\n", "line 2")];
    for (theirs, cause) in broken {
        let (code, result, said) = drive([map(|_| ()).as_bytes(), ours.as_bytes(), theirs]);

        assert_eq!(code, 1);
        assert_has(&said, "Theirs is no bundle");
        assert_has(&said, cause);
        assert_eq!(choices(&result), [&*ours, &*String::from_utf8_lossy(theirs)]);
    }
}

#[test]
fn a_missing_file_is_named_and_ours_is_left_alone() {
    let repo = Repo::example();
    let before = repo.files();

    let (code, _, said) = repo.run(&["merge", Repo::BUNDLE, Repo::BUNDLE, "gone.json"]);

    assert_eq!((code, repo.files()), (1, before));
    assert_has(&said, "gone.json");
}

#[test]
fn control_characters_in_a_conflict_never_reach_the_terminal() {
    let nasty = "\u{1b}[2J\u{9b}\r\nx";
    let side = |n: u8| map(|m| m["nodes"][2] = json!({"id": nasty, nasty: format!("{nasty}{n}")}));

    let (code, _, said) = drive([side(0), side(1), side(2)]);

    assert_eq!((code, said.lines().count()), (1, 2));
    assert!(!said.contains(|c: char| c.is_control() && c != '\n'), "{said:?}");
}

#[test]
fn two_views_that_get_one_id_are_never_fused_and_keeping_both_loses_neither() {
    let merge = git_merge(|s| create(s, "view", "iOS 设置"), |s| create(s, "view", "iOS 登录"));
    let (repo, is_clean, said) = merge;
    assert!(!is_clean);
    assert_has(&said, "each side added a different one");

    repo.write(Repo::BUNDLE, keeping_both(&repo.read(Repo::BUNDLE)));
    let mut server = repo.serve();
    assert_eq!(
        each(&server.call("validate_bundle", json!({}))["errors"], "rule"),
        ["duplicate-node-id"]
    );
    server.call("apply_changes", json!({"repair": true}));

    assert_eq!(repo.stored_node("V-ios")["title"], "iOS 设置");
    assert_eq!(repo.stored_node("V-ios-2")["title"], "iOS 登录");
    server.assert_valid();
}

#[test]
fn markers_enclose_whole_entities_wherever_they_are_in_their_list() {
    for places in [&[0][..], &[1], &[2], &[0, 1], &[1, 2], &[0, 2]] {
        let [ours, theirs] = ["Ours", "Theirs"].map(|title| {
            map(|m| places.iter().for_each(|at| m["nodes"][at]["title"] = json!(title)))
        });

        let (_, result, _) = drive([&map(|_| ()), &ours, &theirs]);

        assert_eq!(bundles(&result), [ours, theirs].map(|side| side.parse::<Value>().unwrap()));
        let both: Value = keeping_both(&result).parse().unwrap();
        let titles = each(&both["nodes"], "title");
        for title in ["Ours", "Theirs"] {
            assert_eq!(titles.iter().filter(|it| **it == title).count(), places.len(), "{result}");
        }
    }
}

#[test]
fn markers_have_the_length_that_git_asks_for() {
    let repo = Repo::tracked();
    repo.write(".gitattributes", "*.json conflict-marker-size=12\n");
    repo.commit();
    let retitle = |title: &'static str| {
        move |repo: &Repo| update(&mut repo.serve(), "V-home", json!({"title": title}))
    };
    repo.diverge(retitle("Start"), retitle("Today"));

    assert!(!repo.try_git(&["merge", "side"]).0);

    assert_has(&repo.read(Repo::BUNDLE), "\n<<<<<<<<<<<< ours\n");
    assert_has(&repo.run(&["validate"]).2, "unresolved git merge conflict");
}

/// Merges three versions of a bundle under real git, which must stop at a conflict.
fn conflicting([base, ours, theirs]: [String; 3]) -> (Repo, String) {
    let repo = Repo::blank();
    repo.write(Repo::BUNDLE, base);
    repo.git(&["init", "-b", "main"]);
    repo.run(&["doctor", "--fix"]);
    repo.commit();
    repo.diverge(|repo| repo.write(Repo::BUNDLE, ours), |repo| repo.write(Repo::BUNDLE, theirs));
    let (is_clean, said) = repo.try_git(&["merge", "side"]);
    assert!(!is_clean, "{said}");
    (repo, said)
}

#[test]
fn doctor_mends_both_sides_of_project_fields_and_of_lists_that_conflict_throughout() {
    let [base, ours, theirs] = ["Base", "Ours", "Theirs"].map(|word| {
        map(|m| {
            m["nodes"] = json!([node("V-c")]);
            let product = json!({"id": "app", "title": word});
            m["project"]["metadata"] = json!({"products": [product], "tags": [word], "z": word});
            for field in ["/project/title", "/nodes/0/title"] {
                *m.pointer_mut(field).unwrap() = json!(word);
            }
        })
    });
    let (repo, _) = conflicting([base, ours.clone(), theirs.clone()]);
    let marked = repo.read(Repo::BUNDLE);
    assert_eq!(bundles(&marked), [ours, theirs].map(|side| side.parse::<Value>().unwrap()));
    repo.write(Repo::BUNDLE, keeping_both(&marked));
    assert_has(&repo.run(&["doctor"]).1, "keeping both sides");

    let said = keep_both_and_mend(&repo);

    assert_has(&said, r#"`title` had two values. Kept `Ours`, and dropped "Theirs""#);
    let (bundle, both) = (repo.bundle(), ["Ours", "Theirs"]);
    assert_eq!(each(&bundle["nodes"], "title"), both);
    let products = json!([{"id": "app", "title": "Ours"}, {"id": "app-2", "title": "Theirs"}]);
    assert_eq!(
        bundle["project"]["metadata"],
        json!({"products": products, "tags": both, "z": "Ours"})
    );
}

#[test]
fn two_different_orders_of_one_list_are_a_conflict() {
    let versions = [["a", "b", "c"], ["c", "a", "b"], ["b", "a", "c"]].map(|ids| {
        map(|m| m["project"]["metadata"] = json!({"products": ids.map(|id| json!({"id": id}))}))
    });

    let (repo, said) = conflicting(versions.clone());

    assert_has(&said, r#"ours has the order ["c","a","b"], theirs ["b","a","c"]"#);
    assert_eq!(
        bundles(&repo.read(Repo::BUNDLE)),
        [1, 2].map(|at| versions[at].parse::<Value>().unwrap())
    );
    keep_both_and_mend(&repo);
    assert_eq!(each(&repo.bundle()["project"]["metadata"]["products"], "id").len(), 3);
}

#[test]
fn keeping_a_deleted_node_brings_back_its_playlist_entries_and_the_root() {
    let used = |title: &str| {
        map(|m| {
            play(m, 0, "V-c");
            (m["project"]["root_node_id"], m["nodes"][2]["title"]) = (json!("V-c"), json!(title));
        })
    };
    let deleted = map(|m| m["nodes"] = json!([node("F-a"), node("F-b")]));

    let (_, result, _) = drive([&used("Old"), &deleted, &used("New")]);

    assert_eq!(bundles(&result), [deleted, used("New")].map(|side| side.parse::<Value>().unwrap()));
}
