//! What `check` prints, and that someone's text stays text in it.

use serde_json::{Value, json};

use super::{CART, TABLES, linked, loose_shop, shop};
use crate::support::maps::edge;
use crate::support::{Repo, assert_has};

const AWKWARD: &str = "`a` | @name ::error::x it's \"50%\" $(touch run) <b> \\n";

/// The shop, with an unmapped endpoint that is called `AWKWARD`.
fn awkward(file: &str) -> Repo {
    let repo = loose_shop();
    repo.set_rules(
        json!([{"id": "r", "species": "api-endpoint", "paths": ["odd"], "pattern": "name: (.*)"}]),
    );
    repo.write(file, format!("\nname: {AWKWARD}\n"));
    repo
}

#[test]
fn json_is_the_tools_result_and_says_whether_the_map_is_valid() {
    let repo = awkward("odd/a.txt");
    let expected = repo.serve().check("");
    assert_eq!(expected["valid"], true);
    assert_eq!(repo.printed(1, &["check", "--format", "json"]).parse::<Value>().unwrap(), expected);
    assert_eq!(expected["unmapped"][0]["name"], AWKWARD);
}

#[test]
fn an_invalid_map_fails_in_every_format_although_nothing_has_drifted() {
    let repo = loose_shop();
    repo.edit(|map| map["edges"].as_array_mut().unwrap().push(edge("V-cart calls API-gone")));
    for (format, words) in [
        ("terminal", "The map is invalid, with 1 error."),
        ("markdown", "The map is invalid, with 1 error."),
        ("json", r#""valid":false"#),
        (
            "github",
            "::error file=docs/arkaik/bundle.json,title=Arkaik invalid map::The map is invalid",
        ),
    ] {
        assert_has(&repo.printed(1, &["check", "--format", format]), words);
    }
}

#[test]
fn markdown_has_a_row_for_each_entry_and_each_touched_node() {
    let repo = shop();
    repo.append(TABLES, "create table gift_cards;");
    repo.append(CART, "// An edit\n");
    let said = repo.printed(1, &["check", "--base", "HEAD", "--format", "markdown"]);
    assert!(said.starts_with("**The map is out of step with the code: 1 unmapped.**\n"), "{said}");
    assert_has(
        &said,
        "| unmapped | `db/1.sql:3` | The data-model gift_cards has no node. | Create",
    );
    assert_has(&said, "| `V-cart` | `app/cart/page.tsx` | no | `AC-checkout` |");
}

#[cfg(unix)]
#[test]
fn names_and_paths_stay_text_in_markdown() {
    let said = awkward("odd/`a`|@b.txt").printed(1, &["check", "--format", "markdown"]);
    assert_has(&said, r"| unmapped | odd/\`a\`\|@&#8203;b.txt\:2 | ");
    assert_has(
        &said,
        r#"\`a\` \| @&#8203;name \:\:error\:\:x it's "50%" \$(touch run) &lt;b\> \\n has"#,
    );
}

#[cfg(unix)]
#[test]
fn no_name_or_path_starts_a_workflow_command_of_its_own() {
    let repo = awkward("odd/a,b\n::warning::5%.txt");
    repo.add_nodes([linked("V-gone", &["x\n::notice::y"])]);
    repo.edit_node("V-cart", |node| node["status"] = "idea".into());
    let said = repo.printed(1, &["check", "--format", "github"]);
    let heads: Vec<_> = said.lines().map(|line| line.split("::").nth(1).unwrap_or(line)).collect();
    assert_eq!(
        heads,
        [
            "error file=odd/a%2Cb%0A%3A%3Awarning%3A%3A5%25.txt,line=2,title=Arkaik unmapped",
            "error file=docs/arkaik/bundle.json,title=Arkaik broken",
            "warning file=app/cart/page.tsx,title=Arkaik ahead",
            "notice title=Arkaik note",
            "The map is out of step with the code: 1 unmapped, 1 broken.",
        ]
    );
    assert_has(&said, "\"50%25\"");
    let terminal = repo.printed(1, &["check"]);
    assert!(terminal.lines().all(|line| !line.trim_start().starts_with("::")), "{terminal}");
}

#[test]
fn the_tenth_annotation_counts_those_that_github_leaves_out() {
    let repo = shop();
    repo.append(TABLES, &(0..12).map(|n| format!("create table t{n};\n")).collect::<String>());
    let said = repo.printed(1, &["check", "--format", "github"]);
    let errors: Vec<_> = said.lines().filter(|it| it.starts_with("::error")).collect();
    assert_has(errors[9], "::And 3 more, which are in the step's log.");
    assert_eq!(errors.len(), 13);
}

#[test]
fn an_annotation_finds_the_bundle_by_any_path() {
    let repo = loose_shop();
    repo.remove(CART);
    let said = repo
        .printed(1, &["check", "--format", "github", "--bundle", "db/../docs/arkaik/bundle.json"]);
    assert_has(&said, "::error file=docs/arkaik/bundle.json,title=Arkaik broken::V-cart");
}

#[cfg(unix)]
#[track_caller]
fn assert_the_printed_commands_mend(repo: &Repo, check: &[&str]) {
    let said = repo.printed(1, check);
    let commands: Vec<_> = said.lines().filter_map(|line| line.strip_prefix("  fix:  ")).collect();
    let output = repo.shell("sh").args(["-ec", &commands.join("\n")]).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    repo.printed(0, check);
}

#[cfg(unix)]
#[test]
fn the_printed_commands_run_in_a_shell_whatever_the_names_hold() {
    let repo = awkward("odd/a.txt");
    repo.add_nodes([linked("V-gone", &["it's $(touch run)\u{202e}\n`touch run`"])]);
    assert_the_printed_commands_mend(&repo, &["check"]);
    assert!(crate::support::each(&repo.bundle()["nodes"], "title").contains(&AWKWARD));
    assert!(!repo.path("run").exists());
}

#[cfg(unix)]
#[test]
fn a_printed_command_changes_the_map_that_was_checked() {
    let (repo, other) = (awkward("odd/a.txt"), "it's mine.json");
    let nearest = repo.read(Repo::BUNDLE);
    repo.write(other, &nearest);
    assert_the_printed_commands_mend(&repo, &["check", "--bundle", other]);
    assert_eq!(repo.read(Repo::BUNDLE), nearest);
}
