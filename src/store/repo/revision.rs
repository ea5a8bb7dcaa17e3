//! A map's files as a commit holds them.

use std::path::Path;

use super::layout::{ARCHIVES, MapFile, MapPaths};
use super::parsed::Parsed;
use super::reading::Reading;
use crate::checkout::tree::FileTree;
use crate::checkout::{Checkout, relative};
use crate::code::Tree;
use crate::error::{Result, refuse};
use crate::file::canonical;
use crate::store::{Parts, State};

impl MapPaths {
    /// The bundle, the journal, the archives' folder and the quality folder, from `root`.
    pub fn below(&self, root: &Path) -> [Option<String>; 4] {
        let journal = self.layout(canonical(&self.bundle)).path(&MapFile::Journal);
        [&self.bundle, &journal, &journal.with_file_name(ARCHIVES), &self.quality]
            .map(|path| relative(root, &canonical(path)))
    }

    /// `None` if the commit has no map.
    pub fn state_at(
        &self,
        checkout: &Checkout,
        commit: &str,
        parts: Parts,
    ) -> Result<Option<State>> {
        let own = self.below(checkout.root());
        let [Some(bundle), journal, archives, quality] = &own else {
            let bundle = self.bundle.display();
            refuse!(
                Unsupported,
                "{bundle} leads out of its repository, so it has no revisions there. Name the real file with --bundle."
            );
        };
        let only: Vec<String> = own.iter().flatten().cloned().collect();
        let tree = FileTree::of_commit(checkout, commit, &only, &[])?;
        let map_file = |path: &String| {
            let inside =
                |folder: &Option<String>| path.strip_prefix(folder.as_deref()?)?.strip_prefix('/');
            let map_file = match (inside(archives), inside(quality)) {
                _ if path == bundle => MapFile::Bundle,
                _ if Some(path) == journal.as_ref() => MapFile::Journal,
                (Some(name), _) => MapFile::Archive(name.to_owned()),
                (_, name) => MapFile::Quality(name?.to_owned()),
            };
            if map_file.is_read_for(parts) { Some(map_file) } else { None }
        };
        let map_files: Vec<Option<MapFile>> = tree.files().paths().iter().map(map_file).collect();
        let wanted: Vec<usize> =
            (0..map_files.len()).filter(|file| map_files[*file].is_some()).collect();
        let layout = self.layout(canonical(&self.bundle));
        let mut read = Reading::new(&layout, Default::default());
        tree.contents(&wanted, |file, bytes| {
            if let Some(map_file) = map_files[file].clone() {
                read.assume(map_file, bytes.to_vec());
            }
        })?;
        if read.digest(&MapFile::Bundle).is_none() {
            return Ok(None);
        }
        let state = Parsed::default().state(&mut read, parts);
        state.map(Some).map_err(|error| error.at(format_args!("In commit {commit:.10}")))
    }
}
