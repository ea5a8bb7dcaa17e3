//! A map's files as a commit holds them.

use std::path::{Path, PathBuf};

use super::layout::{ARCHIVES, Layout, Place};
use super::parsed::Parsed;
use super::reading::Reading;
use crate::checkout::commit_tree::CommitTree;
use crate::checkout::{Checkout, relative};
use crate::code::Tree;
use crate::error::{Result, refuse};
use crate::file::canonical;
use crate::store::{Parts, State};

/// Where a map's files are in the working tree, which is where every revision is asked for them.
#[derive(Clone)]
pub(crate) struct MapPaths {
    pub bundle: PathBuf,
    pub quality: PathBuf,
}

impl MapPaths {
    /// The bundle, the journal, the archives' folder and the quality folder, from `root`.
    pub fn below(&self, root: &Path) -> [Option<String>; 4] {
        let journal = self.layout().path(&Place::Journal);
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
        let tree = CommitTree::new(
            checkout,
            commit,
            &own.iter().flatten().cloned().collect::<Vec<_>>(),
            &[],
        )?;
        let place = |path: &String| {
            let inside =
                |folder: &Option<String>| path.strip_prefix(folder.as_deref()?)?.strip_prefix('/');
            let place = match (inside(archives), inside(quality)) {
                _ if path == bundle => Place::Bundle,
                _ if Some(path) == journal.as_ref() => Place::Journal,
                (Some(name), _) => Place::Archive(name.to_owned()),
                (_, name) => Place::Quality(name?.to_owned()),
            };
            Some(place).filter(|place| place.is_read_for(parts))
        };
        let places: Vec<Option<Place>> = tree.files().paths().iter().map(place).collect();
        let wanted: Vec<usize> = (0..places.len()).filter(|file| places[*file].is_some()).collect();
        let mut read = Reading::default();
        tree.contents(&wanted, |file, bytes| {
            if let Some(place) = places[file].clone() {
                read.assume(place, bytes.to_vec());
            }
        })?;
        if read.digest(&Place::Bundle).is_none() {
            return Ok(None);
        }
        let state = Parsed::default().state(&self.layout(), &mut read, parts);
        state.map(Some).map_err(|error| error.at(format_args!("In commit {commit:.10}")))
    }

    fn layout(&self) -> Layout {
        Layout::new(&self.bundle, canonical(&self.bundle), self.quality.clone())
    }
}
