//! The files that Ruby and PHP run by their paths.

use super::Target;
use crate::code::resolve::project::{FileId, Project, folder_of, joined};

impl Project<'_> {
    /// A path starts at the app's folder, or with a dot at the file's own.
    pub(super) fn file_to_run(&self, from: FileId, path: &str) -> Option<Target> {
        let start =
            if path.starts_with('.') { folder_of(self.path(from)) } else { self.app(from).folder };
        self.find(&joined(start, path)).map(Target::File)
    }
}
