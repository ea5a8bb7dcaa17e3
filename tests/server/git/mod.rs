//! The map in a team's git life.

mod audits;
mod bundles;
mod checkouts;
mod driver;
mod histories;
mod journals;
mod renames;

use crate::support::Repo;

/// The text with ours chosen at every conflict, and with theirs.
fn choices(marked: &str) -> [String; 2] {
    let (mut texts, mut into) = ([String::new(), String::new()], 0..2);
    for line in marked.split_inclusive('\n') {
        match line {
            "<<<<<<< ours\n" => into = 0..1,
            "=======\n" => into = 1..2,
            ">>>>>>> theirs\n" => into = 0..2,
            _ => texts[into.clone()].iter_mut().for_each(|text| *text += line),
        }
    }
    texts
}

/// Leaves git with the committed attributes alone, as on a hosting site.
fn remove_driver(repo: &Repo) {
    repo.git(&["config", "--remove-section", "merge.arkaik"]);
    repo.write(".git/info/attributes", "");
}

/// Keeps both sides of every conflict, and asserts that `doctor --fix` then leaves a sound map.
/// It gives what `doctor` said.
#[track_caller]
fn keep_both_and_mend(repo: &Repo) -> String {
    for file in repo.git(&["diff", "--name-only", "--diff-filter=U"]).lines() {
        repo.write(file, keeping_both(&repo.read(file)));
    }
    let (code, said, _) = repo.run(&["doctor", "--fix"]);
    assert_eq!(code, 0, "{said}");
    repo.serve().assert_valid();
    said
}

/// The text as an editor's "accept both" leaves it.
fn keeping_both(marked: &str) -> String {
    marked.split_inclusive('\n').filter(|line| !line.starts_with(['<', '=', '>'])).collect()
}
