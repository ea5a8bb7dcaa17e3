//! The link file, which ties a repository to a hosted project. It never holds the token.
//!
//! It comes with a cloned repository, so any origin in it but the default and loopback needs this
//! user's approval, which is kept outside the repository.

use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use serde_json::Value;

use super::{HostedStore, Origin, Remote};
use crate::error::{Result, error, quoted, refuse};
use crate::file;
use crate::model::{Json, Object};
use crate::store::{Parts, Store, discovery, text};
use crate::validate::require_shape;

const PROJECT: &str = "project_id";
const ORIGIN: &str = "remote";
const ADVICE: &str = "Run `arkaik-mcp link PROJECT --url ORIGIN` to write the link again, or pass \
                      --bundle to use a file.";

/// What `link` has tied the repository to.
pub struct Linked {
    pub title: String,
    pub node_count: usize,
    pub origin: Origin,
    pub file: PathBuf,
}

/// Checks that the project can be read, and then writes the link file.
pub fn link(project: &str, url: Option<&str>) -> Result<Linked> {
    let file = discovery::link_file(&Default::default())?;
    let remote = Remote::to_link(project, url, &file)?;
    let (project, origin) = (remote.project.clone(), remote.origin.clone());
    let graph = HostedStore::new(remote).load(Parts::default())?.map.graph;
    require_shape(&graph)?;
    // Only an origin that the user typed is approved, never one that a link file chose.
    if url.is_some_and(|url| !url.trim().is_empty()) {
        approve(&origin)?;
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
            Some(_) => Err(error!(Configuration, "It is not a string. {ADVICE}")),
        };
        let approved = origin.and_then(|it| require_approval(&it, project).map(|()| it));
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

/// Refuses an origin that the user has not approved. `project` is for the command that approves it.
fn require_approval(origin: &Origin, project: &str) -> Result<()> {
    if is_approved(origin)? {
        return Ok(());
    }
    // The id is a stranger's text, and the command will be pasted into a shell.
    let is_plain = project.starts_with(|c: char| c.is_ascii_alphanumeric())
        && project.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    refuse!(
        Configuration,
        "You have not approved {origin}, so ARKAIK_TOKEN was not sent to it. Only if you trust it \
         with the token, run `arkaik-mcp link {} --url {origin}`. Approvals are kept in {}.",
        if is_plain { project } else { "PROJECT" },
        approvals_file()?.display()
    )
}

fn approve(origin: &Origin) -> Result<()> {
    if is_approved(origin)? {
        return Ok(());
    }
    let lines = format!("{}\n{origin}\n", approved()?.trim_end());
    file::replace_private(&approvals_file()?, lines.trim_start().as_bytes())
}

fn is_approved(origin: &Origin) -> Result<bool> {
    let is_listed = |line: &str| Origin::parse(line).is_ok_and(|listed| listed == *origin);
    Ok(*origin == Origin::default() || origin.is_loopback() || approved()?.lines().any(is_listed))
}

/// One origin on each line.
fn approved() -> Result<String> {
    Ok(String::from_utf8_lossy(&file::read(&approvals_file()?)?.unwrap_or_default()).into_owned())
}

fn approvals_file() -> Result<PathBuf> {
    match etcetera::choose_base_strategy().map(|user| user.config_dir()) {
        // A relative folder would lie in the repository, which could then approve itself.
        Ok(folder) if folder.is_absolute() => {
            Ok(folder.join(env!("CARGO_PKG_NAME")).join("approved-origins"))
        }
        _ => refuse!(
            Configuration,
            "There is no home folder to keep approved origins in, so ARKAIK_TOKEN goes to none. \
             Set HOME to an absolute path, or set ARKAIK_URL."
        ),
    }
}
