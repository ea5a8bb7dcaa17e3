//! The command line, as transcripts. `TRYCMD=overwrite cargo test --test cli` refreshes them.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, iter};

const PAGES: [&str; 5] =
    ["README.md", "docs/cli.md", "docs/code.md", "docs/features.md", "docs/walkthrough.md"];

/// trycmd runs a page in the `.in` folder beside it. Two pages start in their apps, and the
/// others in an empty folder. All are outside this repository.
#[test]
fn the_transcripts_and_the_manuals_commands_are_what_the_binary_prints() {
    let scratch = tempfile::tempdir().unwrap();
    let transcripts = fs::read_dir("tests/cmd").unwrap().map(|entry| entry.unwrap().path());
    let pages = transcripts.chain(PAGES.map(Into::into));
    let copies: Vec<_> =
        pages.map(|page| (scratch.path().join(page.file_name().unwrap()), page)).collect();

    let cases = trycmd::TestCases::new();
    for (copy, page) in &copies {
        fs::copy(page, copy).unwrap();
        fs::create_dir(copy.with_extension("in")).unwrap();
        cases.case(copy);
    }
    for (app, page) in [("examples/toolshed/.", "walkthrough.in"), ("examples/lender/.", "code.in")]
    {
        assert!(
            Command::new("cp")
                .args(["-R", app])
                .arg(scratch.path().join(page))
                .status()
                .unwrap()
                .success()
        );
    }
    isolate(&cases, scratch.path());
    cases.run();

    if env::var("TRYCMD").is_ok_and(|mode| mode == "overwrite") {
        copies.iter().for_each(|(copy, page)| fs::write(page, fs::read(copy).unwrap()).unwrap());
    }
}

/// Gives the commands our binary and the system's tools, but nobody's map or git settings.
fn isolate(cases: &trycmd::TestCases, scratch: &Path) {
    let folders: Vec<PathBuf> = env::split_paths(&env::var_os("PATH").unwrap()).collect();
    // trycmd silently skips a command that it doesn't know.
    for name in ["git", "mkdir", "cp"] {
        let file = format!("{name}{}", env::consts::EXE_SUFFIX);
        let found = folders.iter().map(|folder| folder.join(&file)).find(|path| path.is_file());
        cases.register_bin(name, found.unwrap_or_else(|| panic!("{name} is not on the PATH")));
    }
    let ours = Path::new(env!("CARGO_BIN_EXE_arkaik-mcp")).parent().unwrap().to_owned();
    let path = env::join_paths(iter::once(ours).chain(folders)).unwrap();
    cases.env("PATH", path.to_str().unwrap()).env("COLUMNS", "100");

    for name in ["ARKAIK_BUNDLE", "ARKAIK_PROJECT", "ARKAIK_QUALITY_ROOT", "CLAUDE_PROJECT_DIR"] {
        cases.env(name, "");
    }
    cases.env("XDG_CACHE_HOME", scratch.to_str().unwrap());
    let settings = scratch.join("gitconfig");
    fs::write(&settings, "[user]\nname = Test\nemail = test@example.com\n").unwrap();
    cases.env("GIT_CONFIG_GLOBAL", settings.to_str().unwrap()).env("GIT_CONFIG_NOSYSTEM", "1");
}
