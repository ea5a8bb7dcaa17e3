//! The floor: the file work that a server can't avoid if it re-reads on every call and syncs
//! every write.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use crate::Result;
use crate::workspace::{BUNDLE, Files, JOURNAL, Workspace};

/// About as long as the event of an update.
const EVENT: [u8; 200] = [b'\n'; 200];

pub(crate) struct Floor<'a> {
    files: &'a Files,
    workspace: Workspace,
}

impl<'a> Floor<'a> {
    pub fn new(files: &'a Files) -> Result<Self> {
        Ok(Self { files, workspace: Workspace::new(files)? })
    }

    pub fn read_bundle(&self) -> Result<Duration> {
        let start = Instant::now();
        self.compare(Path::new(BUNDLE), self.files.bundle())?;
        Ok(start.elapsed())
    }

    /// The journal can be compared only until the first `write`.
    pub fn read_bundle_and_journal(&self) -> Result<Duration> {
        let start = Instant::now();
        for (path, content) in &self.files.0 {
            self.compare(path, content)?;
        }
        Ok(start.elapsed())
    }

    pub fn write(&self) -> Result<Duration> {
        let (journal, bundle) = (self.workspace.root().join(JOURNAL), self.workspace.bundle());
        let staged = bundle.with_extension("next");
        let start = Instant::now();
        // Without a sidecar, the events are part of the bundle.
        if self.files.0.contains_key(Path::new(JOURNAL)) {
            let mut file = File::options().append(true).open(journal)?;
            file.write_all(&EVENT)?;
            file.sync_data()?;
        }
        let mut file = File::create(&staged)?;
        file.write_all(self.files.bundle())?;
        file.sync_all()?;
        fs::rename(staged, bundle)?;
        Ok(start.elapsed())
    }

    /// Through a buffer that fits the processor's cache, which beats reading the file whole.
    fn compare(&self, path: &Path, mut expected: &[u8]) -> Result<()> {
        let file = File::open(self.workspace.root().join(path))?;
        let mut reader = BufReader::with_capacity(1 << 16, file);
        loop {
            let chunk = reader.fill_buf()?;
            let length = chunk.len();
            match expected.strip_prefix(chunk) {
                Some([]) if length == 0 => return Ok(()),
                Some(rest) if length > 0 => expected = rest,
                _ => return Err(format!("the floor's copy of {} changed", path.display()).into()),
            }
            reader.consume(length);
        }
    }
}
