//! The example product, embedded so that `demo` and `init --example` work anywhere.

use std::path::PathBuf;

use crate::store::repo::RepoStore;

macro_rules! example {
    ($path:expr) => {
        include_bytes!(concat!("../../fixtures/example/docs/", $path)).as_slice()
    };
}

/// Each file of the example, at the place where this store would look for it. The bundle is last,
/// so that a map that exists is whole.
pub(super) fn files(store: &RepoStore) -> Vec<(PathBuf, Vec<u8>)> {
    macro_rules! quality {
        ($path:literal) => {
            (store.quality_folder().join($path), example!(concat!("quality/", $path)))
        };
    }
    let files = [
        quality!("profile.json"),
        quality!("audits/2026-03/scores.json"),
        quality!("audits/2026-03/findings.json"),
        quality!("audits/2026-06/scores.json"),
        quality!("audits/2026-06/findings.json"),
        (store.journal_path(), example!("arkaik/journal.jsonl")),
        (store.bundle_path().to_owned(), example!("arkaik/bundle.json")),
    ];
    files.map(|(path, bytes)| (path, bytes.to_vec())).into()
}
