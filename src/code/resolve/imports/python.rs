//! Python's modules. A folder without an `__init__.py` is a package whose key is its path.

use super::Target;
use crate::code::resolve::project::{FileId, Project, folder_of, joined, upwards};

impl Project<'_> {
    /// An absolute import is looked for in each folder above the file that is not itself a package,
    /// and then in the other apps, which a monorepo installs into each other.
    pub(super) fn python_import(&self, from: FileId, specifier: &str) -> Option<Target> {
        let (folder, name) = (folder_of(self.path(from)), specifier.trim_start_matches('.'));
        let path = name.replace('.', "/");
        if let Some(levels) = (specifier.len() - name.len()).checked_sub(1) {
            return self.python_module(&joined(upwards(folder).nth(levels)?, &path));
        }
        let is_root = |it: &&str| {
            *it == self.app(from).folder
                || self.find(&joined(it, "manage.py")).is_some()
                || self.find(&joined(it, "__init__.py")).is_none()
        };
        let mut own = upwards(folder).filter(is_root).map(|root| joined(root, &path));
        own.find_map(|it| self.python_module(&it)).or_else(|| {
            let roots =
                self.apps.iter().flat_map(|app| [app.folder.to_owned(), joined(app.folder, "src")]);
            // A package may be on the search path itself, which only a longer name is proof of.
            let packages = upwards(folder).filter(|_| name.contains('.')).map(str::to_owned);
            let mut found =
                roots.chain(packages).filter_map(|root| self.python_module(&joined(&root, &path)));
            found.find(|it| matches!(it, Target::File(_)))
        })
    }

    pub(super) fn python_submodule(&self, parent: &Target, name: &str) -> Option<Target> {
        let folder = match parent {
            Target::File(file) => self.path(*file).strip_suffix("__init__.py")?,
            Target::Package(folder) => folder,
        };
        self.python_module(&joined(folder, name))
    }

    fn python_module(&self, path: &str) -> Option<Target> {
        if let Some(file) =
            self.find(&joined(path, "__init__.py")).or_else(|| self.find(&format!("{path}.py")))
        {
            return Some(Target::File(file));
        }
        let has_modules = self.below(path).any(|file| self.path(file).ends_with(".py"));
        if has_modules { Some(Target::Package(path.to_owned())) } else { None }
    }
}
