//! Parses what was read, but only the files whose bytes changed since the last call.

use std::sync::Arc;

use foldhash::HashMap;
use serde_json::Value;

use super::digest::Digest;
use super::layout::{MapFile, no_bundle};
use super::reading::Reading;
use super::{journal_file, side_by_side};
use crate::error::Result;
use crate::model::{Bundle, Graph, Journal, ProductMap, json};
use crate::quality::Quality;
use crate::store::{Parts, State, text};

#[derive(Default)]
pub(super) struct Parsed {
    graph: Memo<Arc<Graph>>,
    journal: Memo<Arc<Journal>>,
    quality: Memo<Quality>,
    quality_files: HashMap<MapFile, Memo<Arc<Value>>>,
}

/// Some files, as they were when a value was made from them.
type Digests = Vec<(MapFile, Digest)>;

#[derive(Default)]
struct Memo<T>(Option<(Digests, T)>);

impl<T: Clone> Memo<T> {
    fn get(&mut self, sources: Digests, make: impl FnOnce() -> Result<T>) -> Result<T> {
        // A stale value is dropped first, so that two large maps are never in memory together.
        let current = self.0.take().filter(|(known, _)| *known == sources);
        let value = current.map_or_else(make, |(_, value)| Ok(value))?;
        self.0 = Some((sources, value.clone()));
        Ok(value)
    }

    fn digest(&self, map_file: &MapFile) -> Option<&Digest> {
        let (sources, _) = self.0.as_ref()?;
        sources.iter().find(|(source, _)| source == map_file).map(|(_, digest)| digest)
    }
}

impl Parsed {
    /// What the file held when it was last parsed.
    pub fn digest(&self, map_file: &MapFile) -> Option<&Digest> {
        match map_file {
            MapFile::Bundle => self.graph.digest(map_file),
            MapFile::Journal | MapFile::Archive(_) => self.journal.digest(map_file),
            MapFile::Quality(_) => self.quality_files.get(map_file)?.digest(map_file),
        }
    }

    pub fn state(&mut self, read: &mut Reading, parts: Parts) -> Result<State> {
        let path = read.layout.path(&MapFile::Bundle);
        read.digest(&MapFile::Bundle).ok_or_else(|| no_bundle(&path))?;
        let mut parsed_meanwhile = None;
        let graph = self.graph.get(sources(read, is_bundle), || {
            let parse = || text::parse(&path, &read.bytes(&MapFile::Bundle)?, Bundle::parse);
            let bundle = if read.has_changed(&MapFile::Journal) {
                // The bundle takes longest, which leaves the other thread time for the indexes.
                let load = || journal_file::load(read).inspect(Journal::build_indexes);
                let (bundle, journal) = side_by_side(parse, load);
                parsed_meanwhile = Some(journal);
                bundle
            } else {
                parse()
            };
            Ok(Arc::new(Graph::new(bundle?)))
        })?;
        read.release(is_bundle);
        let journal = if parts.journal {
            let load = || match &graph.bundle().journal {
                Some(events) => journal_file::embedded(read, events),
                None => parsed_meanwhile.unwrap_or_else(|| journal_file::load(read)),
            };
            self.journal.get(journal_sources(read, &graph), || load().map(Arc::new))?
        } else {
            Arc::default()
        };
        let quality = parts.quality_from(|| self.quality(read))?;
        read.release(|_| true);
        Ok(State { map: ProductMap { graph, journal }, quality })
    }

    /// Spares the next call from parsing what we have just written.
    pub fn remember(&mut self, written: &Reading, map: ProductMap) {
        self.journal.0 = Some((journal_sources(written, &map.graph), map.journal));
        self.graph.0 = Some((sources(written, is_bundle), map.graph));
    }

    fn quality(&mut self, read: &Reading) -> Result<Quality> {
        if let Some(error) = &read.quality_error {
            return Err(error.clone());
        }
        let known = &mut self.quality_files;
        self.quality.get(sources(read, |map_file| matches!(map_file, MapFile::Quality(_))), || {
            let mut files = Vec::new();
            for (map_file, digest) in read.existing() {
                let MapFile::Quality(name) = map_file else { continue };
                let parse = || {
                    let bytes = read.bytes(map_file)?;
                    text::parse(&read.layout.path(map_file), &bytes, json::parse_stored)
                        .map(Arc::new)
                };
                let memo = known.entry(map_file.clone()).or_default();
                let source = vec![(map_file.clone(), digest.clone())];
                files.push((name.clone(), memo.get(source, parse)?));
            }
            Quality::from_files(&files)
        })
    }
}

fn is_bundle(map_file: &MapFile) -> bool {
    *map_file == MapFile::Bundle
}

fn sources(read: &Reading, is_wanted: impl Fn(&MapFile) -> bool) -> Digests {
    let wanted = read.existing().filter(|(map_file, _)| is_wanted(map_file));
    wanted.map(|(map_file, digest)| (map_file.clone(), digest.clone())).collect()
}

fn journal_sources(read: &Reading, graph: &Graph) -> Digests {
    sources(read, |map_file| match map_file {
        MapFile::Bundle => graph.bundle().embeds_journal(),
        MapFile::Journal | MapFile::Archive(_) => true,
        MapFile::Quality(_) => false,
    })
}
