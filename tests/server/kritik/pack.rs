//! The build's check of the built-in pack, on damaged copies of it.

#[path = "../../../src/codegen/pack.rs"]
mod compiler;

use std::fs;
use std::path::Path;

use crate::support::Repo;

fn copy() -> Repo {
    let copy = Repo::blank();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/quality/pack");
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        copy.write(entry.file_name().to_str().unwrap(), fs::read(entry.path()).unwrap());
    }
    copy
}

#[test]
fn a_fault_in_the_pack_fails_the_build_with_its_file_and_criterion() {
    let shared = "signals:\n      - Look around.\n      - Look around.";
    for (old, new, says) in [
        ("id: SEC-02", "id: SEC-01", "sec.yaml: SEC-01: the id is taken"),
        ("id: SEC-02", "id: PRV-20", "the domain's code"),
        ("weight: 3", "weight: 9", "sec.yaml: SEC-01: `weight`"),
        ("weight: 3", "wieght: 3", "unknown field `wieght`"),
        ("[supabase]", "[superbase]", "SEC-02: `applies_to`"),
        ("l4:", "l5:", "l0 to l4"),
        ("l4:", "l3:", "duplicate"),
        ("signals:", shared, "is used twice"),
        ("every session,", "every #session,", "must end as a sentence"),
    ] {
        let pack = copy();
        pack.write("sec.yaml", pack.read("sec.yaml").replacen(old, new, 1));
        let faults = compiler::compile(&pack.path("")).unwrap_err();
        assert!(faults.contains(says), "{new}: {faults}");
    }
}

#[test]
fn a_domain_file_that_is_not_listed_fails_the_build() {
    let pack = copy();
    assert!(compiler::compile(&pack.path("")).is_ok());
    pack.write("new.yaml", "code: NEW");
    assert!(compiler::compile(&pack.path("")).unwrap_err().starts_with("new.yaml: "));
}
