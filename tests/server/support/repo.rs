use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use super::Server;

pub struct Repo(TempDir);

impl Repo {
    pub const BUNDLE: &str = "docs/arkaik/bundle.json";
    pub const JOURNAL: &str = "docs/arkaik/journal.jsonl";

    /// A folder with nothing in it.
    pub fn blank() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A copy of `fixtures/example`.
    pub fn example() -> Self {
        Self::copy_of("fixtures/example")
    }

    /// A copy of a folder of this project.
    pub fn copy_of(folder: &str) -> Self {
        let repo = Self::blank();
        for (name, bytes) in files_below(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)) {
            repo.write(&name, bytes);
        }
        repo
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Every file's bytes, to show that nothing changed.
    pub fn files(&self) -> BTreeMap<String, Vec<u8>> {
        files_below(self.0.path())
    }

    pub fn bundle(&self) -> Value {
        self.read(Self::BUNDLE).parse().unwrap()
    }

    /// Changes the bundle as an editor would.
    pub fn edit(&self, change: impl FnOnce(&mut Value)) {
        let mut bundle = self.bundle();
        change(&mut bundle);
        self.write(Self::BUNDLE, format!("{bundle:#}\n"));
    }

    /// The sidecar's events.
    pub fn journal(&self) -> Vec<Value> {
        self.read(Self::JOURNAL).lines().map(|line| line.parse().unwrap()).collect()
    }

    /// The binary, in this folder.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = super::binary();
        command.current_dir(self.0.path()).args(arguments);
        command
    }

    /// Runs a command to its end: (exit code, standard output, standard error).
    pub fn run(&self, arguments: &[&str]) -> (i32, String, String) {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let (said, complaint) = (text(output.stdout), text(output.stderr));
        super::assert_no_panic(&complaint);
        let tool = arguments.iter().skip_while(|word| **word != "call").nth(1);
        if let Some((tool, result)) = tool.zip(said.parse().ok()) {
            super::results::assert_declared(tool, &result, !output.status.success());
        }
        (output.status.code().unwrap(), said, complaint)
    }

    pub fn serve(&self) -> Server {
        Server::start(&mut self.command(&[]))
    }
}

fn files_below(root: &Path) -> BTreeMap<String, Vec<u8>> {
    let (mut files, mut folders) = (BTreeMap::new(), vec![root.to_owned()]);
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else if !path.ends_with("arkaik-mcp.lock") {
                let name = path.strip_prefix(root).unwrap().to_string_lossy().replace('\\', "/");
                files.insert(name, fs::read(&path).unwrap());
            }
        }
    }
    files
}
