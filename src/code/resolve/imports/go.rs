//! Go's packages, each of which is a folder.

use super::Target;
use crate::code::resolve::project::{FileId, Project, folder_of, joined, upwards};

fn key(folder: &str) -> String {
    format!("go {folder}")
}

impl Project<'_> {
    pub(super) fn go_package(&self, file: FileId) -> String {
        key(folder_of(self.path(file)))
    }

    /// An import leads into the module with the longest name that it starts with.
    pub(super) fn go_import(
        &self,
        specifier: &str,
        is_package: &dyn Fn(&str) -> bool,
    ) -> Option<Target> {
        upwards(specifier).find_map(|module| {
            let app = &self.apps[*self.named_apps.get(module)?];
            let key = key(&joined(app.folder, specifier.strip_prefix(module)?));
            if is_package(&key) { Some(Target::Package(key)) } else { None }
        })
    }
}
