//! A map's files as one call found them. Every call reads all of their bytes, but it keeps only those
//! of the files that changed, and only until they are parsed.

use std::borrow::Cow;

use foldhash::HashMap;
use indexmap::IndexMap;

use super::digest::Digest;
use super::layout::{Layout, Place};
use crate::error::{Result, refuse};
use crate::file;
use crate::store::Parts;

#[derive(Default)]
pub(super) struct Reading {
    /// `None` for a file that doesn't exist.
    digests: IndexMap<Place, Option<Digest>>,
    /// The bytes of the files that changed.
    changed: HashMap<Place, Vec<u8>>,
    /// Contents that stand in for what is on disk.
    assumed: HashMap<Place, Vec<u8>>,
}

impl Reading {
    /// Reads the files that hold these parts. `parsed` gives the digest under which a file was last
    /// parsed, and `assumed` has the contents to take for some files, whatever is on disk.
    pub fn new<'a>(
        layout: &Layout,
        parts: Parts,
        parsed: impl Fn(&Place) -> Option<&'a Digest>,
        mut assumed: HashMap<Place, Vec<u8>>,
    ) -> Result<Self> {
        let mut places = vec![Place::Bundle];
        if parts.journal {
            places.push(Place::Journal);
            places.extend(layout.archives()?);
        }
        if parts.quality {
            places.extend(layout.quality_files()?);
        } else if parts.findings {
            places.extend(layout.quality_files().unwrap_or_default());
        }
        let mut read = Self::default();
        for place in places {
            if let Some(bytes) = assumed.remove(&place) {
                read.assume(place, bytes);
                continue;
            }
            let may_fail = !parts.quality && matches!(place, Place::Quality(_));
            match read.add(layout, &place, parsed(&place)) {
                Err(_) if may_fail => read.set(place, None),
                added => added?,
            }
        }
        Ok(read)
    }

    /// Reads one more file.
    pub fn add(&mut self, layout: &Layout, place: &Place, parsed: Option<&Digest>) -> Result<()> {
        let path = layout.path(place);
        if parsed.is_some() && Digest::of_file(&path)?.as_ref() == parsed {
            self.set(place.clone(), parsed.cloned());
            return Ok(());
        }
        let bytes = file::read(&path)?;
        self.set(place.clone(), bytes.as_deref().map(Digest::of));
        self.changed.extend(bytes.map(|bytes| (place.clone(), bytes)));
        Ok(())
    }

    pub fn assume(&mut self, place: Place, bytes: Vec<u8>) {
        self.set(place.clone(), Some(Digest::of(&bytes)));
        self.assumed.insert(place, bytes);
    }

    /// Notes what a file holds, such as after a write.
    pub fn set(&mut self, place: Place, digest: Option<Digest>) {
        self.digests.insert(place, digest);
    }

    pub fn digest(&self, place: &Place) -> Option<&Digest> {
        self.digests.get(place)?.as_ref()
    }

    /// Whether the file was read, and is not as it was last parsed.
    pub fn has_changed(&self, place: &Place) -> bool {
        self.changed.contains_key(place)
    }

    pub fn places(&self) -> impl Iterator<Item = &Place> {
        self.digests.keys()
    }

    pub fn existing(&self) -> impl Iterator<Item = (&Place, &Digest)> {
        self.digests.iter().filter_map(|(place, digest)| Some((place, digest.as_ref()?)))
    }

    /// A file's bytes, which are empty if it doesn't exist. Those that were not kept are read again.
    pub fn bytes(&self, layout: &Layout, place: &Place) -> Result<Cow<'_, [u8]>> {
        if let Some(kept) = self.assumed.get(place).or_else(|| self.changed.get(place)) {
            return Ok(kept.into());
        }
        let Some(digest) = self.digest(place) else { return Ok(Cow::default()) };
        let path = layout.path(place);
        match file::read(&path)? {
            Some(bytes) if Digest::of(&bytes) == *digest => Ok(bytes.into()),
            _ => refuse!(
                Contention,
                "Another program changed {} while it was being read. Nothing was written. Call again.",
                path.display()
            ),
        }
    }

    /// Frees the bytes of files that have been parsed.
    pub fn release(&mut self, is_parsed: impl Fn(&Place) -> bool) {
        self.changed.retain(|place, _| !is_parsed(place));
    }
}
