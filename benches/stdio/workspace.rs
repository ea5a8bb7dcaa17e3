//! A map's files in memory, and the throwaway copies of them that the servers work on.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;

use crate::Result;
use crate::program::output;

pub(crate) const BUNDLE: &str = "docs/arkaik/bundle.json";
pub(crate) const JOURNAL: &str = "docs/arkaik/journal.jsonl";
const ARCHIVES: &str = "docs/arkaik/journal";
/// A file that is younger than this is hashed, since its times can't be trusted yet.
pub(crate) const SETTLING_TIME: Duration = Duration::from_secs(4);

/// In the build folder, because the system's temporary one may be in memory, where a sync is free.
pub(crate) fn scratch() -> &'static Path {
    Path::new(env!("CARGO_TARGET_TMPDIR"))
}

/// Contents, by path from the repository's root.
pub(crate) struct Files(pub BTreeMap<PathBuf, Vec<u8>>);

impl Files {
    /// A real bundle, with the journal and the archives beside it.
    pub fn read(bundle: &Path) -> Result<Self> {
        let mut sources = vec![(PathBuf::from(BUNDLE), bundle.to_owned())];
        let journal = bundle.with_file_name("journal.jsonl");
        sources.extend(journal.exists().then(|| (JOURNAL.into(), journal)));
        for entry in fs::read_dir(bundle.with_file_name("journal")).into_iter().flatten() {
            let entry = entry?;
            if entry.file_name().to_string_lossy().starts_with("archive-") {
                sources.push((Path::new(ARCHIVES).join(entry.file_name()), entry.path()));
            }
        }
        let files = sources.into_iter().map(|(path, source)| match fs::read(&source) {
            Ok(content) => Ok((path, content)),
            Err(error) => Err(format!("can't read {}: {error}", source.display()).into()),
        });
        files.collect::<Result<_>>().map(Self)
    }

    pub fn bundle(&self) -> &[u8] {
        &self.0[Path::new(BUNDLE)]
    }

    /// The sidecar and the archives.
    pub fn journals(&self) -> impl Iterator<Item = &[u8]> {
        let journals = self.0.iter().filter(|(path, _)| path.extension() == Some("jsonl".as_ref()));
        journals.map(|(_, content)| content.as_slice())
    }

    pub fn size(&self) -> u64 {
        self.0.values().map(|content| content.len() as u64).sum()
    }
}

/// One copy on disk. It is removed when dropped.
pub(crate) struct Workspace(TempDir);

impl Workspace {
    pub fn new(files: &Files) -> Result<Self> {
        fs::create_dir_all(scratch())?;
        let workspace = Self(TempDir::with_prefix_in("map-", scratch())?);
        for (path, content) in &files.0 {
            workspace.write(path, content)?;
        }
        Ok(workspace)
    }

    pub fn clone_of(repository: &Path) -> Result<Self> {
        let copy = Self::new(&Files(BTreeMap::new()))?;
        output(
            copy.git().args(["clone", "--quiet"]).arg(std::path::absolute(repository)?).arg("."),
        )?;
        Ok(copy)
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn bundle(&self) -> PathBuf {
        self.root().join(BUNDLE)
    }

    pub fn write(&self, path: impl AsRef<Path>, content: &[u8]) -> Result<()> {
        let path = self.root().join(path);
        fs::create_dir_all(path.parent().unwrap_or(self.root()))?;
        fs::write(&path, content)?;
        sync(&path)
    }

    /// Git in this copy, without the user's configuration.
    pub fn git(&self) -> Command {
        let mut git = Command::new("git");
        git.current_dir(self.root()).env("GIT_CONFIG_NOSYSTEM", "1");
        git.env("GIT_CONFIG_GLOBAL", self.root().join("no-such-file"));
        git.args(["-c", "user.name=Bench", "-c", "user.email=bench@example.com"]);
        git.args(["-c", "gc.auto=0", "-c", "maintenance.auto=false"]);
        git
    }

    /// Makes the copy a repository of its own, with everything in one commit.
    pub fn commit(&self) -> Result<()> {
        output(self.git().args(["init", "--quiet"]))?;
        output(self.git().args(["add", "--all"]))?;
        output(self.git().args(["commit", "--quiet", "--message", "Start"]))?;
        Ok(())
    }

    /// Flushes what a server left unsynced, which the next sync by anyone would else wait for.
    pub fn settle(&self) -> Result<()> {
        let paths = [BUNDLE, JOURNAL].map(|path| self.root().join(path));
        paths.iter().filter(|path| path.exists()).try_for_each(|path| sync(path))
    }
}

fn sync(path: &Path) -> Result<()> {
    Ok(File::options().write(true).open(path)?.sync_all()?)
}
