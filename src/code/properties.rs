//! What holds for any name, path and move.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use super::Files;
use super::moves::{Departures, Move, follow, keeps_lines};
use super::names::{self, letters, words};
use crate::model::{Species, pattern};

fn key(name: &str) -> String {
    names::key(Species::ApiEndpoint, name)
}

fn certain(to: String) -> Option<Move> {
    Some(Move { to, is_certain: true })
}

const PARAMETERS: [&str; 8] = [
    ":id",
    "{order_id}",
    "{id:[0-9]+}",
    "[id]",
    "[...rest]",
    "[[...rest]]",
    "<int:pk>",
    "(?P<slug>[^/]+)",
];

/// Some of these start with another, and sort on either side of its files.
fn path() -> impl Strategy<Value = String> {
    let folders = ["a", "a-b", "a.b", "ab", "[id]", "[user-id]", "(shop)", "{x}", "a b", "订单"];
    let folders = prop::collection::vec(select(folders.to_vec()), 1..4);
    (folders, select(vec!["page.tsx", "[id].tsx", "b.sql"]))
        .prop_map(|(folders, name)| format!("{}/{name}", folders.join("/")))
}

fn paths() -> impl Strategy<Value = Vec<String>> {
    prop::collection::vec(path(), 1..30)
}

fn covered<'a>(files: &'a Files, entry: &str) -> Vec<&'a String> {
    files.covered(entry).iter().map(|&file| &files.paths()[file]).collect()
}

proptest! {
    #![proptest_config(Config {
        cases: 100,
        rng_seed: RngSeed::Fixed(13),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn a_name_has_the_same_letters_in_any_case_and_with_any_separator(
        parts in prop::collection::vec("[a-zéж][a-z0-9]{0,5}", 1..5),
        separator in select(vec!["", " ", "_", "-", "/", "."]),
    ) {
        prop_assert_eq!(letters(&key(&parts.join(separator).to_uppercase())), parts.concat());
    }

    #[test]
    fn a_parameter_is_one_word_however_it_is_written(
        one in select(PARAMETERS.to_vec()),
        other in select(PARAMETERS.to_vec()),
        word in "[a-z]{1,6}",
    ) {
        let route = |parameter: &str| key(&format!("GET /orders/{parameter}/{word}"));
        prop_assert_eq!(route(one), route(other));
        prop_assert_ne!(route(one), route("id"));
        prop_assert_ne!(route(one), route(""));
        prop_assert_ne!(route(one), key(&format!("GET /orders/{word}/{one}")));
    }

    #[test]
    fn splitting_a_name_into_words_loses_no_letter(name in "\\PC{0,20}") {
        let letters: String = name.chars().filter(|c| c.is_alphanumeric()).collect();
        prop_assert_eq!(words(&name).concat(), letters);
    }

    #[test]
    fn a_file_and_its_folder_are_taken_literally(paths in paths(), chosen: Index) {
        let files = Files::new(paths);
        let file = chosen.get(files.paths());
        prop_assert_eq!(covered(&files, file), [file]);
        prop_assert_eq!(covered(&files, &format!("./{}", file.replace('/', "//"))), [file]);

        let folder = &file[..=file.rfind('/').unwrap()];
        let mut below: Vec<_> = files.paths().iter().filter(|it| it.starts_with(folder)).collect();
        prop_assert_eq!(&covered(&files, folder), &below);
        below.retain(|path| path.ends_with(".tsx"));
        prop_assert_eq!(&covered(&files, &format!("{folder}**/*.tsx")), &below);
        below.retain(|path| !path[folder.len()..].contains('/'));
        prop_assert_eq!(&covered(&files, &format!("{folder}*.tsx")), &below);
    }

    #[test]
    fn any_entry_covers_each_file_once_and_in_order(
        paths in paths(),
        entry in "[ab*?/.,{}\\[\\]\\\\订-]{0,10}",
    ) {
        let files = Files::new(paths);
        prop_assert!(files.covered(&entry).is_sorted_by(|a, b| a < b));
        prop_assert!(files.covered(&format!("../{entry}")).is_empty(), "it left the repository");
    }

    #[test]
    fn a_glob_covers_what_it_matches_however_many_were_asked_before(
        paths in paths(),
        pieces in prop::collection::vec(select(vec!["*", "**/", "/**", "?", "/", "a", "a-b", "page", ".tsx", "{a,ab}", "[a.]", "\\[id\\]"]), 0..5),
    ) {
        let (files, glob) = (Files::new(paths), format!("**/{}*", pieces.concat()));
        prop_assume!(!glob.contains("//"));
        let matcher = pattern::glob(&glob).unwrap();
        let expected: Vec<_> = files.paths().iter().filter(|it| matcher.is_match(it)).collect();
        prop_assert_eq!(&covered(&files, &glob), &expected);
        let asked = Files::new(files.paths().to_vec());
        (0..110).for_each(|n| drop(asked.covered(&format!("**/none{n}"))));
        prop_assert_eq!(&covered(&asked, &glob), &expected);
    }

    #[test]
    fn a_file_keeps_its_lines_until_one_that_is_no_import_goes(count in 1..9_usize, lost: Index) {
        let mut lines: Vec<String> = (0..count).map(|n| format!("call({n});")).collect();
        let old = format!("import a from '../a';\n{}", lines.join("\n"));
        prop_assert!(keeps_lines(old.as_bytes(), (lines.join("\r\n  ") + "\nmore();").as_bytes()));
        lines.remove(lost.index(count));
        prop_assert!(!keeps_lines(old.as_bytes(), lines.join("\n").as_bytes()));
    }

    #[test]
    fn every_kind_of_entry_follows_a_renamed_folder(paths in paths(), chosen: Index) {
        let files = Files::new(paths);
        let rename = |path: &String| (format!("old/{path}"), certain(format!("x/new/{path}")));
        let renames: Departures = files.paths().iter().map(rename).collect();
        let file = chosen.get(files.paths());
        let folder = &file[..file.rfind('/').unwrap()];
        for rest in [String::new(), format!("/{file}"), format!("/{folder}"), format!("/{folder}/*.tsx")] {
            prop_assert_eq!(follow(&format!("old{rest}"), &renames), certain(format!("x/new{rest}")));
        }
        prop_assert_eq!(follow("ol", &renames), None);
    }
}

#[test]
fn a_verb_after_a_colon_is_no_parameter() {
    assert_ne!(key("POST /orders:cancel"), key("POST /orders:ship"));
    assert_ne!(key("POST /orders/{id}:cancel"), key("POST /orders/{id}:ship"));
}

#[test]
fn a_folder_goes_where_most_of_its_files_went() {
    let moved = |from: &str, to: &str| (from.to_owned(), certain(to.to_owned()));
    let mut departures = Departures::from([moved("old/a", "one/a"), moved("old/b", "two/b")]);
    assert_eq!(follow("old", &departures), None);
    departures.extend([moved("old/c", "two/c")]);
    assert_eq!(follow("old", &departures), certain("two".to_owned()));
    departures.insert("old/removed".to_owned(), None);
    assert_eq!(follow("old", &departures), Some(Move { to: "two".to_owned(), is_certain: false }));
}
