//! Where each of a map's files is.

use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, error};
use crate::file::{self, names_in, parent};
use crate::store::Parts;

pub(super) const JOURNAL: &str = "journal.jsonl";
pub(super) const ARCHIVES: &str = "journal";
/// It lies in the `journal` folder, under a name that no Arkaik tool takes for an archive.
pub(super) const SET_ASIDE: &str = "unreadable.txt";
const QUALITY_FILES: [&str; 3] = ["profile.json", "library.json", "criteria.custom.json"];
const AUDIT_FILES: [&str; 2] = ["scores.json", "findings.json"];

/// One of a map's files. A write's intent names these and never paths, so it can't point outside
/// the map, and it still holds after the repository is moved.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum MapFile {
    Bundle,
    Journal,
    /// A file in the `journal` folder.
    Archive(String),
    /// A file below `docs/quality`.
    Quality(String),
}

impl MapFile {
    /// Whether a write of ours could have named it. An intent may have come with a clone.
    pub fn has_valid_name(&self) -> bool {
        let (Self::Archive(name) | Self::Quality(name)) = self else { return true };
        let all = Parts { quality: true, ..Parts::VERDICT };
        (self.is_read_for(all) || name == SET_ASIDE)
            && Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
    }

    /// Whether it is one of the files that hold these parts of a map.
    pub fn is_read_for(&self, parts: Parts) -> bool {
        match self {
            Self::Bundle => true,
            Self::Journal => parts.journal,
            Self::Archive(name) => parts.journal && is_archive(name),
            Self::Quality(name) => {
                let is_of_audit = matches!(name.split('/').collect::<Vec<_>>()[..], ["audits", _, file] if AUDIT_FILES.contains(&file));
                parts.has_quality() && (is_of_audit || QUALITY_FILES.contains(&name.as_str()))
            }
        }
    }

    /// A journal file's name in findings.
    pub fn journal_name(&self) -> String {
        match self {
            Self::Archive(name) => format!("{ARCHIVES}/{name}"),
            _ => JOURNAL.to_owned(),
        }
    }
}

/// Where a map was said to be in the working tree. Every revision is asked for its files there too.
#[derive(Clone)]
pub(crate) struct MapPaths {
    pub bundle: PathBuf,
    pub quality: PathBuf,
}

impl MapPaths {
    pub(super) fn new(bundle: &Path, quality_root: Option<&Path>) -> Self {
        let bundle = std::path::absolute(bundle).unwrap_or_else(|_| bundle.to_owned());
        let folder = parent(&bundle);
        let usual = if folder.ends_with("docs/arkaik") { parent(parent(folder)) } else { folder };
        Self { quality: quality_root.unwrap_or(usual).join("docs/quality"), bundle }
    }

    /// The bundle with symlinks resolved.
    pub(super) fn real_bundle(&self) -> Result<PathBuf> {
        let real = file::resolve(&self.bundle)?;
        match real.metadata() {
            Ok(_) => Ok(real),
            Err(error) if file::is_absent(&error) => Err(no_bundle(&self.bundle)),
            Err(error) => Err(file::unreadable(&self.bundle, &error)),
        }
    }

    /// The caller holds the lock, since another write may start the journal.
    pub(super) fn layout(&self, real_bundle: PathBuf) -> MapLayout {
        let Self { bundle, quality } = self.clone();
        let [beside_link, beside_target] =
            [&bundle, &real_bundle].map(|it| it.with_file_name(JOURNAL));
        let follows =
            beside_link != beside_target && !beside_link.exists() && beside_target.exists();
        let journal = if follows { beside_target } else { beside_link };
        MapLayout { bundle, real_bundle, journal, quality }
    }
}

/// Where the files are found to be by one call.
pub(super) struct MapLayout {
    bundle: PathBuf,
    real_bundle: PathBuf,
    journal: PathBuf,
    quality: PathBuf,
}

impl MapLayout {
    /// The folder that really holds the bundle.
    pub fn home(&self) -> &Path {
        parent(&self.real_bundle)
    }

    pub fn path(&self, map_file: &MapFile) -> PathBuf {
        match map_file {
            MapFile::Bundle => self.bundle.clone(),
            MapFile::Journal => self.journal.clone(),
            MapFile::Archive(name) => self.journal.with_file_name(ARCHIVES).join(name),
            MapFile::Quality(name) => self.quality.join(name),
        }
    }

    /// The file to replace, so that a symlink to it stays one. Reading it has shown that it
    /// doesn't lead out of the repository.
    pub fn target(&self, map_file: &MapFile) -> PathBuf {
        file::canonical(&self.path(map_file))
    }

    /// The folder in which a write prepares the files of `folder`. It is gone afterwards.
    pub fn staging(&self, folder: &Path) -> PathBuf {
        let name = self.real_bundle.file_name().unwrap_or_default().to_string_lossy();
        folder.join(format!(".{name}.write"))
    }

    /// A file's next contents wait beside it, since a rename can't cross file systems.
    pub fn staged(&self, map_file: &MapFile) -> PathBuf {
        let target = self.target(map_file);
        let name = target.file_name().unwrap_or_default().to_string_lossy();
        self.staging(parent(&target)).join(format!("{name}.next"))
    }

    /// The sidecar, whether or not it exists, and its archives.
    pub fn journal_files(&self) -> Result<Vec<MapFile>> {
        let names = names_in(&self.journal.with_file_name(ARCHIVES))?.into_iter();
        let archives = names.filter(|name| is_archive(name)).map(MapFile::Archive);
        Ok([MapFile::Journal].into_iter().chain(archives).collect())
    }

    /// Every quality file that may exist.
    pub fn quality_files(&self) -> Result<Vec<MapFile>> {
        let audits =
            names_in(&self.quality.join("audits"))?.into_iter().filter(|id| !id.starts_with('.'));
        let audits = audits.flat_map(|id| AUDIT_FILES.map(|file| format!("audits/{id}/{file}")));
        let fixed = QUALITY_FILES.map(str::to_owned);
        Ok(fixed.into_iter().chain(audits).map(MapFile::Quality).collect())
    }
}

fn is_archive(name: &str) -> bool {
    name.starts_with("archive-") && name.ends_with(".jsonl")
}

pub(super) fn no_bundle(path: &Path) -> Error {
    let advice = if path.with_file_name(JOURNAL).exists() {
        "A journal is there, so restore the bundle from git, or move the journal away and run `arkaik-mcp init`."
    } else {
        "Run `arkaik-mcp init` to start one, or name yours with --bundle."
    };
    error!(NotFound, "There is no map at {}. {advice}", path.display())
}
