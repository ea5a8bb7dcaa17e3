//! The link file, which ties a repository to a hosted project. It never holds the token.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{HostedStore, Origin, Remote, approval};
use crate::error::{Error, ErrorKind, Result, quoted, refuse};
use crate::file;
use crate::model::{Json, Object};
use crate::store::{Parts, Store, discovery, text};
use crate::validate::require_shape;

const PROJECT: &str = "project_id";
const ORIGIN: &str = "remote";
const ADVICE: &str = "Run `arkaik-mcp link PROJECT --url ORIGIN` to write the link again, or pass \
                      --bundle to use a file.";

/// What `link` has tied the repository to.
pub(crate) struct Linked {
    pub title: String,
    pub node_count: usize,
    pub origin: Origin,
    pub file: PathBuf,
}

/// Checks that the project can be read, and then writes the link file.
pub(crate) fn link(project: &str, url: Option<&str>) -> Result<Linked> {
    let file = discovery::link_file()?;
    let remote = Remote::to_link(project, url, &file)?;
    let (project, origin) = (remote.project.clone(), remote.origin.clone());
    let graph = HostedStore::new(remote).load(Parts::default())?.map.graph;
    require_shape(&graph)?;
    // Only an origin that the user typed is approved, never one that a link file chose.
    if url.is_some_and(|url| !url.trim().is_empty()) {
        approval::add(&origin)?;
    }
    LinkFile::write(&file, &project, &origin)?;
    let title = graph.project().text("title").unwrap_or(&project).to_owned();
    Ok(Linked { title, node_count: graph.nodes().len(), origin, file })
}

pub(super) struct LinkFile {
    path: PathBuf,
    fields: Object,
}

impl LinkFile {
    /// `None` only if there is no such file.
    pub fn read(path: &Path) -> Result<Option<Self>> {
        match text::read_json(path).map_err(|error| error.and(ADVICE))? {
            Some(Value::Object(fields)) => Ok(Some(Self { path: path.to_owned(), fields })),
            Some(_) => refuse!(Configuration, "{} is not a JSON object. {ADVICE}", path.display()),
            None if path.is_symlink() => {
                refuse!(Configuration, "{} points to a missing file. {ADVICE}", path.display())
            }
            None => Ok(None),
        }
    }

    pub fn project(&self) -> Result<&str> {
        match self.fields.filled(PROJECT) {
            Some(id) => Ok(id.trim()),
            None => refuse!(
                Configuration,
                "{} names no project in `{PROJECT}`. {ADVICE}",
                self.path.display()
            ),
        }
    }

    /// The origin, if the token may be sent there.
    pub fn origin(&self, project: &str) -> Result<Origin> {
        let origin = match self.fields.field(ORIGIN) {
            None | Some(Value::Null) => return Ok(Origin::default()),
            Some(Value::String(text)) if text.trim().is_empty() => return Ok(Origin::default()),
            Some(Value::String(text)) => Origin::parse(text).and_then(linkable),
            Some(_) => {
                Err(Error::new(ErrorKind::Configuration, format!("It is not a string. {ADVICE}")))
            }
        };
        let approved = origin.and_then(|it| approval::require(&it, project).map(|()| it));
        approved.map_err(|error| error.at(format!("{}, `{ORIGIN}`", self.path.display())))
    }

    /// Keeps the keys that other tools have put in the file, if it can be read.
    fn write(path: &Path, project: &str, origin: &Origin) -> Result<()> {
        let mut fields = Self::read(path).ok().flatten().map(|old| old.fields).unwrap_or_default();
        fields.insert(PROJECT.to_owned(), project.into());
        fields.insert(ORIGIN.to_owned(), origin.to_string().into());
        file::replace(path, format!("{:#}\n", Value::from(fields)).as_bytes())
    }
}

/// The file comes with a cloned repository, so it can't choose to send a token in the clear.
pub(super) fn linkable(origin: Origin) -> Result<Origin> {
    // The user must be able to read the origin, and to paste it into a shell to approve it.
    let text = origin.to_string();
    if !text.chars().all(|c| c.is_ascii_alphanumeric() || ":/.-_~%[]".contains(c)) {
        refuse!(
            Configuration,
            "{} has characters that a link file's origin can't have. Percent-encode them.",
            quoted(&text)
        );
    }
    if !origin.is_https() && !origin.is_loopback() {
        refuse!(
            Configuration,
            "A link file's origin must be https or loopback, and {origin} is neither. To use it \
             all the same, set ARKAIK_URL and ARKAIK_PROJECT."
        );
    }
    Ok(origin)
}
