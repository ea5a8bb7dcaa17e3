//! Swift's modules. Each target of a package is one, and so is all the other code of an app.

use super::Target;
use crate::code::resolve::project::{FileId, Project, joined};

impl Project<'_> {
    pub(super) fn swift_module(&self, file: FileId) -> String {
        let app = self.app(file);
        if self.find(&joined(app.folder, "Package.swift")).is_none() {
            return key(&self.app_of(file).to_string());
        }
        // A folder that the manifest doesn't name is a part of the package's only target.
        let folder = self.path_in_app(file).trim_start_matches("Sources/").split('/').next();
        let is_named = |folder: &&str| {
            let mut words = app.manifests.iter().flat_map(|it| &it.dependencies);
            words.any(|it| it.eq_ignore_ascii_case(folder))
        };
        key(folder.filter(is_named).or(app.folder.rsplit('/').next()).unwrap_or_default())
    }
}

pub(super) fn import(module: &str, is_package: &dyn Fn(&str) -> bool) -> Option<Target> {
    let key = key(module);
    if is_package(&key) { Some(Target::Package(key)) } else { None }
}

fn key(module: &str) -> String {
    format!("swift {module}")
}
