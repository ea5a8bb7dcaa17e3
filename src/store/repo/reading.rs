//! A map's files as one call found them. Every call reads all of their bytes, but it keeps only those
//! of the files that changed, and only until they are parsed.

use std::borrow::Cow;

use foldhash::HashMap;
use indexmap::IndexMap;

use super::digest::Digest;
use super::layout::{MapFile, MapLayout};
use crate::error::{Error, Result, refuse};
use crate::file;

pub(super) struct Reading<'a> {
    pub layout: &'a MapLayout,
    /// `None` for a file that doesn't exist.
    digests: IndexMap<MapFile, Option<Digest>>,
    /// The bytes of the files that changed.
    changed: HashMap<MapFile, Vec<u8>>,
    /// Contents that stand in for what is on disk.
    assumed: HashMap<MapFile, Vec<u8>>,
    /// Why the quality files couldn't be read, which doesn't fail every call.
    pub quality_error: Option<Error>,
}

impl<'a> Reading<'a> {
    /// Nothing is read yet. `assumed` has the contents to take for some files, whatever is on disk.
    pub fn new(layout: &'a MapLayout, assumed: HashMap<MapFile, Vec<u8>>) -> Self {
        let (digests, changed) = Default::default();
        Self { layout, digests, changed, assumed, quality_error: None }
    }

    /// Reads one more file. `parsed` is the digest under which it was last parsed.
    pub fn add(&mut self, map_file: MapFile, parsed: Option<&Digest>) -> Result<()> {
        let path = self.layout.path(&map_file);
        if let Some(bytes) = self.assumed.get(&map_file) {
            self.set(map_file, Some(Digest::of(bytes)));
        } else if parsed.is_some() && Digest::of_file(&path)?.as_ref() == parsed {
            self.set(map_file, parsed.cloned());
        } else {
            let bytes = file::read(&path)?;
            self.set(map_file.clone(), bytes.as_deref().map(Digest::of));
            self.changed.extend(bytes.map(|bytes| (map_file, bytes)));
        }
        Ok(())
    }

    pub fn assume(&mut self, map_file: MapFile, bytes: Vec<u8>) {
        self.set(map_file.clone(), Some(Digest::of(&bytes)));
        self.assumed.insert(map_file, bytes);
    }

    /// Notes what a file holds, such as after a write.
    pub fn set(&mut self, map_file: MapFile, digest: Option<Digest>) {
        self.digests.insert(map_file, digest);
    }

    pub fn digest(&self, map_file: &MapFile) -> Option<&Digest> {
        self.digests.get(map_file)?.as_ref()
    }

    /// Whether the file was read, and is not as it was last parsed.
    pub fn has_changed(&self, map_file: &MapFile) -> bool {
        self.changed.contains_key(map_file)
    }

    pub fn map_files(&self) -> impl Iterator<Item = &MapFile> {
        self.digests.keys()
    }

    pub fn existing(&self) -> impl Iterator<Item = (&MapFile, &Digest)> {
        self.digests.iter().filter_map(|(map_file, digest)| Some((map_file, digest.as_ref()?)))
    }

    /// A file's bytes, which are empty if it doesn't exist. Those that were not kept are read again.
    pub fn bytes(&self, map_file: &MapFile) -> Result<Cow<'_, [u8]>> {
        if let Some(kept) = self.assumed.get(map_file).or_else(|| self.changed.get(map_file)) {
            return Ok(kept.into());
        }
        let Some(digest) = self.digest(map_file) else { return Ok(Cow::default()) };
        let path = self.layout.path(map_file);
        match file::read(&path)? {
            Some(bytes) if Digest::of(&bytes) == *digest => Ok(bytes.into()),
            _ => refuse!(
                Contention,
                "Another program changed {} while it was being read. Nothing was written. Call again.",
                path.display()
            ),
        }
    }

    /// Whether each of these files still holds what was read.
    pub fn are_current<'f>(&self, files: impl IntoIterator<Item = &'f MapFile>) -> Result<bool> {
        for map_file in files {
            if Digest::of_file(&self.layout.path(map_file))?.as_ref() != self.digest(map_file) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Frees the bytes of files that have been parsed.
    pub fn release(&mut self, is_parsed: impl Fn(&MapFile) -> bool) {
        self.changed.retain(|map_file, _| !is_parsed(map_file));
    }
}
