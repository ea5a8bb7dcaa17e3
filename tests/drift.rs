//! Each checked-in generated file must equal its fresh rendering. `UPDATE_GENERATED=1` rewrites them.

use std::path::{Path, PathBuf};
use std::{env, fs};

fn files_below(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_below(&path) } else { vec![path] }).collect()
}

#[test]
fn checked_in_generated_files_are_fresh() {
    let rendered = Path::new(env!("OUT_DIR")).join("generated/checked-in");
    let files = files_below(&rendered);
    assert!(!files.is_empty());
    let mut stale = Vec::new();
    for file in &files {
        let name = file.strip_prefix(&rendered).unwrap();
        let (copy, fresh) =
            (Path::new(env!("CARGO_MANIFEST_DIR")).join(name), fs::read(file).unwrap());
        if env::var_os("UPDATE_GENERATED").is_some_and(|value| value == "1") {
            fs::create_dir_all(copy.parent().unwrap()).unwrap();
            fs::write(&copy, &fresh).unwrap();
        }
        if fs::read(&copy).ok() != Some(fresh) {
            stale.push(name);
        }
    }
    assert!(
        stale.is_empty(),
        "stale or missing: {stale:?}; run `UPDATE_GENERATED=1 cargo test --test drift`"
    );
}
