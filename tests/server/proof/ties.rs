//! Which tests prove an acceptance, and on which platforms.

use serde_json::json;

use super::{WEB_APP, checked, product, tests_of, unproven, warnings};
use crate::support::maps::{bundle, node};
use crate::support::{Repo, assert_has, each};

#[test]
fn the_longest_known_id_wins_and_one_with_hyphens_is_whole() {
    let python =
        "def test_AC_gift_sent_twice_is_refused(): pass\ndef test_AC_gift_sent_once(): pass\n";
    let script = "it('AC-gift-sent-twice', () => {});\nit('AC-gift-sent-late', () => {});\nit('AC-gift-sentence', () => {});\n";
    let repo = product(
        &["AC-gift-sent", "AC-gift-sent-twice"],
        &[("test_a.py", python), ("a.test.js", script)],
    );
    assert_eq!(
        tests_of(&repo, "AC-gift-sent"),
        ["test_a.py:2 test_AC_gift_sent_once [web ios android]"]
    );
    assert_eq!(tests_of(&repo, "AC-gift-sent-twice").len(), 2);
    let check = checked(&repo, &[]);
    assert_eq!(each(&check["unproven"], "test"), ["AC-gift-sent-late", "AC-gift-sentence"]);
    assert_has(check["unproven"][0]["what"].as_str().unwrap(), "The nearest is AC-gift-sent");
}

#[test]
fn a_former_id_still_counts() {
    let repo = product(&["AC-gift-sent"], &[("a.test.js", "it('AC-gift-sent', () => {});")]);
    repo.serve()
        .call("rename_node", json!({"node_id": "AC-gift-sent", "new_id": "AC-present-sent"}));
    assert_eq!(tests_of(&repo, "AC-present-sent").len(), 1);
    assert_eq!(checked(&repo, &[])["in_step"], true);
}

#[test]
fn a_comment_counts_only_right_above_its_test() {
    let script = "\
// AC-gift-sent is far away.

it('one', () => {
  // AC-gift-sent is inside.
  const text = 'AC-gift-sent';
}); // AC-gift-sent trails.
it('two', () => {});
// it('AC-gift-sent is commented out', () => {});

/*
  Proves AC-gift-sent.
*/
it('three', () => {}); it('four', () => {});
// AC-gift-sent
// eslint-disable-next-line
it.each<number>([1])(`five %i`, () => {});
";
    let repo = product(&["AC-gift-sent"], &[("package.json", WEB_APP), ("a.test.ts", script)]);
    let due = ["a.test.ts:13 three [web]", "a.test.ts:16 five %i [web]"];
    assert_eq!(tests_of(&repo, "AC-gift-sent"), due);

    let units = format!("\u{feff}{}", script.replace('\n', "\r\n"));
    repo.write("a.test.ts", Vec::from_iter(units.encode_utf16().flat_map(u16::to_le_bytes)));
    assert_eq!(tests_of(&repo, "AC-gift-sent"), due);
}

#[test]
fn a_test_has_its_app_s_platforms_unless_its_tag_names_some() {
    let plain = "it('AC-gift-sent', () => {});";
    let repo = product(
        &["AC-gift-sent"],
        &[
            ("package.json", WEB_APP),
            ("api/package.json", r#"{"dependencies": {"express": "5"}}"#),
            ("api/a.test.js", plain),
            ("b.test.js", plain),
            (
                "c.test.js",
                "describe('AC-gift-sent', () => {\n  it('AC-gift-sent@ios@android', () => {});\n});",
            ),
            ("droid/build.gradle", "plugins { id 'com.android.application' }"),
            ("droid/core/build.gradle", "plugins { id 'java' }"),
            (
                "droid/core/src/test/java/com/example/T.java",
                "class T { @Test void AC_gift_sent() {} }",
            ),
            ("server/e.test.js", plain),
            ("node_modules/other/d.test.js", plain),
        ],
    );
    let due = [
        "api/a.test.js:1 AC-gift-sent [web ios android]",
        "b.test.js:1 AC-gift-sent [web]",
        "c.test.js:2 AC-gift-sent > AC-gift-sent@ios@android [ios android]",
        "droid/core/src/test/java/com/example/T.java:1 T > AC_gift_sent [android]",
        "server/e.test.js:1 AC-gift-sent [web ios android]",
    ];
    assert_eq!(tests_of(&repo, "AC-gift-sent"), due);

    repo.write("b.test.js", "it('AC-gift-sent@iso', () => {});");
    assert_eq!(unproven(&checked(&repo, &[])), ["unknown_tag AC-gift-sent"]);
}

#[test]
fn attributes_and_tags_count_in_every_language() {
    let files = [
        (
            "AttributeTest.php",
            "<?php\nclass AttributeTest {\n  #[Test, Group('AC-gift-sent')]\n  public function sends() {}\n  // AC-gift-sent\n  public function helps() {}\n}",
        ),
        (
            "a.feature",
            "@AC-gift-sent@web\nFeature: Gifts\n  Background:\n    Given karma\n  Scenario: Sending\n",
        ),
        (
            "a_test.go",
            "package a\n// AC-gift-sent\nfunc TestMain(m *testing.M) {}\n// AC-gift-sent\nfunc (s *Gifts) TestSends() {}",
        ),
        (
            "src/lib.rs",
            "// AC-gift-sent\nfn send() {}\n// AC-gift-sent\n#[tokio::test(flavor = \"multi_thread\")]\nasync fn sends() {}",
        ),
    ];
    let due = [
        "AttributeTest.php:4 AttributeTest > sends [web ios android]",
        "a.feature:5 Gifts > Sending [web]",
        "a_test.go:5 TestSends [web ios android]",
        "src/lib.rs:5 sends [web ios android]",
    ];
    assert_eq!(tests_of(&product(&["AC-gift-sent"], &files), "AC-gift-sent"), due);
}

#[test]
fn what_does_not_look_like_this_map_s_ids_is_left_alone() {
    let script = "// AC-1, AC-US-12, HVAC-unit, AC-3a\nit('ac_power of an ACL', () => {});\n";
    assert_eq!(
        checked(&product(&["AC-gift-sent"], &[("a.test.js", script)]), &[])["in_step"],
        true
    );

    let numbered =
        product(&["AC-1", "AC-2"], &[("a.test.js", "it('AC-1 AC-12 AC-powered', () => {});")]);
    assert_eq!(tests_of(&numbered, "AC-1").len(), 1);
    assert_eq!(each(&checked(&numbered, &[])["unproven"], "what").len(), 1);
}

#[test]
fn test_names_tie_a_test_a_suite_or_a_file_without_an_edit_of_the_code() {
    let script = "describe('Gifts', () => {\n  it('works', () => {});\n  it('sends once', () => {});\n});\ndescribe('Shop', () => {\n  it('works', () => {});\n});\n";
    let repo = product(&["AC-gift-sent"], &[("web/a.test.ts", script)]);
    let mut server = repo.serve();
    let mut tied = |name: &str| {
        let entry = json!({"test_names": [format!("web/a.test.ts{name}")]});
        server.call("update_node", json!({"node_id": "AC-gift-sent", "add": entry}));
        let (read, check) = (
            server.call("get_node", json!({"node_id": "AC-gift-sent"})),
            server.call("check_map", json!({})),
        );
        server.call("update_node", json!({"node_id": "AC-gift-sent", "remove": entry}));
        (each(&read["tests"], "name").join(", "), check)
    };
    assert_eq!(tied("::sends once").0, "Gifts > sends once");
    assert_eq!(tied("::Shop > works").0, "Shop > works");
    assert_eq!(tied("::Shop::works").0, "Shop > works");
    assert_eq!(tied("::Gifts").0, "Gifts > works, Gifts > sends once");
    assert_eq!(tied("").0, "Gifts > works, Gifts > sends once, Shop > works");
    assert_has(&warnings(&tied("::works").1), "is ambiguous: 2 tests");
    for gone in ["::sends", "x"] {
        assert_eq!(unproven(&tied(gone).1), ["unknown_test AC-gift-sent"]);
    }
    assert_eq!(tests_of(&repo, "AC-gift-sent"), [""; 0]);
}

#[test]
fn the_overview_the_list_and_show_say_what_is_untested() {
    let repo = product(
        &["AC-gift-sent", "AC-gift-opened"],
        &[("package.json", WEB_APP), ("a.test.js", "it('AC-gift-sent once', () => {});")],
    );
    let mut server = repo.serve();
    let overview = server.call("get_overview", json!({}));
    assert_eq!(
        overview["proof"],
        json!({"web": {"untested": 1, "linked": 1}, "ios": {"untested": 2}, "android": {"untested": 2}})
    );
    assert_eq!(overview["health"]["untested"], json!({"count": 1, "ids": ["AC-gift-opened"]}));
    let mut listed = |filter| each(&server.call("list_nodes", filter)["nodes"], "id").join(" ");
    assert_eq!(listed(json!({"health": "untested"})), "AC-gift-opened");
    assert_eq!(
        listed(json!({"health": "untested", "platform": "ios"})),
        "AC-gift-sent AC-gift-opened"
    );

    repo.write("r.xml", super::xml(&[("a.test.js", "AC-gift-sent once", super::FAILED)]));
    let words =
        |arguments: &[&str]| Vec::from_iter(repo.run(arguments).1.split_whitespace()).join(" ");
    let shown = words(&["show", "AC-gift-sent", "--results", "r.xml"]);
    assert_has(&shown, "On web live failed On ios live untested");
    assert_has(&shown, "Tests a.test.js:1 failed web AC-gift-sent once");
    let status = words(&["status", "--results", "r.xml"]);
    assert_has(&status, "proof web 1 failed, 1 untested");
    assert_has(&status, "failed tests 1 AC-gift-sent");
}

#[test]
fn a_server_sees_an_edit_of_a_test_at_once_and_survives_a_damaged_cache() {
    let repo = product(&["AC-gift-sent"], &[("a.test.js", "it('AC-gift-sent', () => {});")]);
    repo.git(&["init"]);
    let mut server = repo.serve();
    let mut state =
        || server.call("get_node", json!({"node_id": "AC-gift-sent"}))["proof"]["web"].clone();
    assert_eq!(state(), "linked");
    repo.write("a.test.js", "xit('AC-gift-sent', () => {});");
    assert_eq!(state(), "skipped");
    let cache = repo
        .files()
        .into_keys()
        .find(|it| it.starts_with(".git/arkaik-mcp") && it.ends_with("/tests"));
    repo.write(&cache.unwrap(), "damaged");
    assert_eq!(state(), "skipped");
}

#[test]
fn no_test_is_read_without_acceptances_or_around_a_loose_bundle() {
    let repo = product(&["V-shop"], &[("a.test.js", "it('AC-gift-sent', () => {});")]);
    repo.git(&["init"]);
    let check = checked(&repo, &["--require-tests"]);
    assert_eq!((&check["in_step"], check.get("proof")), (&json!(true), None));
    assert_eq!(repo.serve().call("get_overview", json!({})).get("proof"), None);
    assert!(!repo.files().keys().any(|it| it.ends_with("/tests")));

    let loose = Repo::blank();
    loose.write("map.json", product(&["AC-gift-sent"], &[]).read(Repo::BUNDLE));
    loose.write("other/a.test.js", "it('AC-of-another', () => {});");
    let check = checked(&loose, &["--bundle", "map.json"]);
    assert_eq!((&check["in_step"], check.get("proof")), (&json!(true), None));
}

#[test]
fn a_mock_with_an_imported_type_hides_no_test() {
    let script = "\
vi.mock('./api', async original => {
  const api = await original<typeof import('./api')>()
  return { ...api, send: vi.fn() }
})

describe('Gifts', () => {
  it('AC-gift-sent', () => {})
})
";
    let repo = product(&["AC-gift-sent"], &[("package.json", WEB_APP), ("a.test.ts", script)]);
    assert_eq!(tests_of(&repo, "AC-gift-sent"), ["a.test.ts:7 Gifts > AC-gift-sent [web]"]);
}

#[test]
fn a_screen_gives_the_proof_of_its_acceptances() {
    let nodes = ["V-shop", "AC-gift"].map(|id| node(id, json!({})));
    let repo = Repo::holding(&bundle(nodes, &["AC-gift covers V-shop"]));
    repo.write("a.test.js", "it('AC-gift@web', () => {});");
    repo.write("r.xml", super::xml(&[("a.test.js", "AC-gift@web", super::FAILED)]));
    let read = repo.serve().call("get_node", json!({"node_id": "V-shop"}));
    assert_eq!(read["covered_by"][0]["proof"]["web"], "linked");
    let shown = repo.run(&["show", "V-shop", "--results", "r.xml"]).1;
    assert_has(&shown, "failed (web), untested (ios, android)");
}

#[test]
fn an_acceptance_that_can_t_cover_an_endpoint_is_told_what_it_may_link_to() {
    let edge = json!({"source_id": "AC-gift", "target_id": "API-send", "edge_type": "covers"});
    let refusal = product(&["AC-gift", "API-send"], &[]).serve().refusal("add_edge", edge);
    assert_has(&refusal.to_string(), "covers leads to flow or view, and addresses leads to");
}
