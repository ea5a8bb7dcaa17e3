//! Rust's modules and crates. A module is found by where its file lies.

use super::Target;
use crate::code::resolve::project::{FileId, Project, folder_of, joined, upwards};

/// The files that stand for the folder that they are in.
const FOLDER_FILES: [&str; 3] = ["mod.rs", "lib.rs", "main.rs"];

impl Project<'_> {
    /// A specifier is the first segment of a path.
    pub(super) fn rust_import(&self, from: FileId, specifier: &str) -> Option<Target> {
        let file = match specifier {
            "self" => Some(from),
            "super" => self.rust_module(folder_of(self.module_folder(from))),
            "crate" => self.crate_root(from),
            _ => self.rust_child(from, specifier).or_else(|| {
                let with_hyphens = specifier.replace('_', "-");
                let app = self.named_apps.get(specifier).or(self.named_apps.get(&*with_hyphens))?;
                self.find(&joined(self.apps[*app].folder, "src/lib.rs"))
            }),
        };
        file.map(Target::File)
    }

    pub(super) fn rust_submodule(&self, parent: &Target, name: &str) -> Option<Target> {
        match parent {
            Target::File(file) if name == "super" => self.rust_import(*file, name),
            _ => None,
        }
    }

    fn rust_child(&self, parent: FileId, name: &str) -> Option<FileId> {
        let path = joined(self.module_folder(parent), name);
        self.find(&format!("{path}.rs")).or_else(|| self.find(&joined(&path, "mod.rs")))
    }

    /// The folder of a module's children.
    fn module_folder(&self, file: FileId) -> &str {
        let path = self.path(file);
        let is_own = path.rsplit('/').next().is_some_and(|it| FOLDER_FILES.contains(&it));
        if is_own { folder_of(path) } else { path.trim_end_matches(".rs") }
    }

    fn rust_module(&self, folder: &str) -> Option<FileId> {
        let within = || FOLDER_FILES.iter().find_map(|it| self.find(&joined(folder, it)));
        self.find(&format!("{folder}.rs")).or_else(within)
    }

    /// A binary and a library may share a folder. A file belongs to the one that declares its module.
    fn crate_root(&self, from: FileId) -> Option<FileId> {
        let path = self.path(from);
        upwards(folder_of(path)).find_map(|folder| {
            let top =
                path.strip_prefix(folder)?.trim_start_matches('/').split(['/', '.']).next()?;
            let roots = ["lib.rs", "main.rs"].map(|it| self.find(&joined(folder, it)));
            roots.into_iter().flatten().find(|&root| {
                root == from
                    || self.program(root).is_some_and(|it| it.imports().any(|it| it == top))
            })
        })
    }
}
