//! A piece of work in one call: the brief, what is next, and what the release notes would miss.

mod brief;
mod next;
mod unrecorded;

use serde_json::json;

use crate::support::maps::{bundle, node};
use crate::support::{Repo, assert_has};

/// `examples/lender` with its drawn map, in two commits.
fn lender() -> Repo {
    let repo = Repo::copy_of("examples/lender");
    repo.git(&["init", "-b", "main"]);
    repo.commit();
    assert_eq!(repo.run(&["init", "--scan"]).0, 0);
    repo.commit();
    repo
}

fn replace(repo: &Repo, path: &str, old: &str, new: &str) {
    assert_has(&repo.read(path), old);
    repo.write(path, repo.read(path).replace(old, new));
}

/// A map with two acceptances of one screen, and a test for the first.
fn tested() -> Repo {
    let nodes =
        ["V-cart", "AC-adds-up", "AC-is-kept"].map(|id| node(id, json!({"platforms": ["web"]})));
    let repo =
        Repo::holding(&bundle(nodes, &["AC-adds-up covers V-cart", "AC-is-kept covers V-cart"]));
    repo.write("cart.test.ts", "import { it } from 'vitest';\nit('AC-adds-up sums', () => {});\n");
    repo.git(&["init", "-b", "main"]);
    repo
}
