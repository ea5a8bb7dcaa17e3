//! What holds for any text, since test files and results come from anywhere.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::junit::{self, ResultsFile};
use super::names::Names;
use super::{apps, tags};
use crate::code::extract::test_file;

const PATHS: [&str; 10] = [
    "a.test.ts",
    "test_a.py",
    "a_test.go",
    "ATest.java",
    "ATest.kt",
    "ATests.swift",
    "a_spec.rb",
    "ATest.php",
    "a.rs",
    "a.feature",
];
const PIECES: &str = "it(|describe(|'|\"|`|${|}|{|)|(|,|() => |\n|\n  |é|AC-|AC_|ac_|gift|@|ios|_|-|//|/*|*/|#|#[test]|fn |def test|\
    class A|:|func Test|t.Run(|@Test |fun |void |it |do |end|<?php |\\u|\\|Feature: |Scenario: |Examples:|\"\"\"|\
    <testsuite|<testcase|<failure/>| name=|>|/>|</testsuite>|&|amp;|<!--|<![CDATA[";

fn text() -> impl Strategy<Value = String> {
    let piece = proptest::sample::select(PIECES.split('|').collect::<Vec<_>>());
    proptest::collection::vec(piece, 0..40).prop_map(|it| it.concat())
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_blocks_of_any_file_nest(text in text()) {
        for (path, stack) in PATHS.iter().flat_map(|path| apps::stacks_for(path).map(move |it| (path, it))) {
            let blocks = test_file::facts(path, stack, &text).blocks;
            for (at, block) in blocks.iter().enumerate() {
                let outer_end = block.parent.map_or(blocks.len(), |it| blocks[it].end);
                prop_assert!(block.parent < Some(at) && at < block.end && block.end <= outer_end);
            }
        }
    }

    #[test]
    fn a_tag_is_on_the_line_that_it_says(text in text()) {
        for tag in tags::find(&text, 1) {
            prop_assert!(text.lines().nth(tag.line - 1).unwrap().contains(&tag.text));
        }
    }

    #[test]
    fn results_are_read_or_refused_by_name(text in text()) {
        let text = format!("<testsuite>{text}</testsuite>");
        if let Err(error) = junit::cases(&ResultsFile { name: "r.xml", path: None, bytes: text.as_bytes() }) {
            prop_assert!(error.message().contains("r.xml"));
        }
    }

    #[test]
    fn a_template_fits_whatever_fills_its_hole(before in text(), filling in text(), after in text()) {
        let names = Names::new([(0, format!("{before}\0{after}"), 7)]);
        prop_assert_eq!(names.by_template(0, &format!("{before}{filling}{after}")), [7]);
    }
}
