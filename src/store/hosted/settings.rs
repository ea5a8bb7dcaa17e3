//! Which hosted project is meant: the flags, then the environment, then the link file.

use std::env;
use std::path::Path;
use std::sync::OnceLock;

use super::link::{self, LinkFile};
use super::{Origin, Remote};
use crate::error::{Error, Result, refuse};
use crate::store::discovery::{Choice, require_substituted};

impl Remote {
    /// The project that something has asked for. Whatever is missing is an error: a fallback would
    /// serve a stale map that looks fine.
    pub fn selected(choice: &Choice, link_file: &Path) -> Result<Self> {
        let link = LinkFile::read(link_file)?;
        let named = match given("--project", choice.project.as_deref())? {
            None => variable("ARKAIK_PROJECT")?,
            flag => flag,
        };
        let project = match (named, &link) {
            (Some(project), _) => project,
            (None, Some(link)) => link.project()?.to_owned(),
            (None, None) => refuse!(
                Configuration,
                "--remote needs a project. Pass --project, set ARKAIK_PROJECT, or run \
                 `arkaik-mcp link PROJECT`."
            ),
        };
        let remote = Self::with_token(&project, origin(None, &project, Ok(link)))?;
        Ok(Self { choice: choice.clone(), ..remote })
    }

    /// What `link` is about to write to the link file.
    pub fn to_link(project: &str, url: Option<&str>, link_file: &Path) -> Result<Self> {
        let Some(project) = given("PROJECT", Some(project))? else {
            refuse!(
                Configuration,
                "PROJECT is blank. Give the id of a project in your Arkaik account."
            );
        };
        let origin = origin(url, &project, LinkFile::read(link_file));
        Self::with_token(&project, origin.and_then(link::linkable))
    }

    /// A fault in the origin is reported last, since the token has to be taken out of its message.
    fn with_token(project: &str, origin: Result<Origin>) -> Result<Self> {
        // No escape keeps a server from reading these as another route.
        if matches!(project, "." | "..") {
            refuse!(Configuration, "`{project}` is no project's id. Take it from the Arkaik app.");
        }
        let Some(token) = variable("ARKAIK_TOKEN")? else {
            refuse!(
                Configuration,
                "The map is a hosted project, and ARKAIK_TOKEN is not set. Set it to a token of \
                 the Arkaik account, also in the MCP host's configuration, or pass --bundle to use \
                 a file."
            );
        };
        let token = AccessToken::new(&token)?;
        let origin = origin.map_err(|error| token.scrub_error(error))?;
        let project = project.to_owned();
        Ok(Self { origin, project, token, choice: Choice::default(), agents: OnceLock::new() })
    }
}

fn origin(flag: Option<&str>, project: &str, link: Result<Option<LinkFile>>) -> Result<Origin> {
    if let Some(url) = given("--url", flag)? {
        return Origin::parse(&url).map_err(|error| error.at("--url"));
    }
    if let Some(url) = variable("ARKAIK_URL")? {
        return Origin::parse(&url).map_err(|error| error.at("ARKAIK_URL"));
    }
    link?.map_or(Ok(Origin::default()), |link| link.origin(project))
}

fn variable(name: &str) -> Result<Option<String>> {
    given(name, env::var_os(name).as_deref().map(|value| value.to_string_lossy()).as_deref())
}

/// A blank value counts as unset.
fn given(source: &str, value: Option<&str>) -> Result<Option<String>> {
    let value = value.unwrap_or_default().trim();
    require_substituted(source, value)?;
    Ok(if value.is_empty() { None } else { Some(value.to_owned()) })
}

/// A token of this length can't be part of an ordinary word.
const DISTINCTIVE: usize = 8;

/// The access token. It has no `Debug` and no `Display`, so it can't be printed by accident.
pub(super) struct AccessToken(String);

impl AccessToken {
    fn new(text: &str) -> Result<Self> {
        if !text.bytes().all(|byte| byte.is_ascii_graphic()) {
            refuse!(
                Configuration,
                "ARKAIK_TOKEN holds a space, a line break or a character that is not ASCII. \
                 Set it to the token alone, without `Bearer`."
            );
        }
        Ok(Self(text.to_owned()))
    }

    pub(super) fn authorization(&self) -> String {
        format!("Bearer {}", self.0)
    }

    /// The text without the token, which a service or a proxy may have echoed.
    pub fn scrub(&self, text: &str) -> String {
        let mut scrubbed = String::with_capacity(text.len());
        let mut copied = 0;
        for (start, token) in text.match_indices(&self.0) {
            let end = start + token.len();
            let is_inside_a_word = text[..start].ends_with(char::is_alphanumeric)
                || text[end..].starts_with(char::is_alphanumeric);
            if token.len() >= DISTINCTIVE || !is_inside_a_word {
                scrubbed.extend([&text[copied..start], "[token]"]);
                copied = end;
            }
        }
        scrubbed + &text[copied..]
    }

    pub fn scrub_error(&self, error: Error) -> Error {
        error.rewritten(&|text| self.scrub(text))
    }
}
