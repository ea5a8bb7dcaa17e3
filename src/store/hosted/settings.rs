//! Whether a hosted project is meant, and which: the flags, then the environment, then the link file.

use std::env;
use std::path::Path;

use super::link::{self, LinkFile};
use super::{Origin, Remote, Token};
use crate::error::{Result, refuse};
use crate::store::choice::{Choice, require_substituted};

impl Remote {
    /// `None` if nothing asks for a hosted project. Once something does, whatever is missing is an
    /// error: a fallback would serve a stale map that looks fine.
    pub fn selected(choice: &Choice, link_file: &Path) -> Result<Option<Self>> {
        let link = LinkFile::read(link_file)?;
        let named = match given("--project", choice.project.as_deref())? {
            None => variable("ARKAIK_PROJECT")?,
            flag => flag,
        };
        let project = match (named, &link) {
            (Some(project), _) => project,
            (None, Some(link)) => link.project()?.to_owned(),
            (None, None) if choice.remote => refuse!(
                Configuration,
                "--remote needs a project. Pass --project, set ARKAIK_PROJECT, or run \
                 `arkaik-mcp link PROJECT`."
            ),
            (None, None) => return Ok(None),
        };
        let remote = Self::with_token(&project, || origin(None, &project, || Ok(link)))?;
        Ok(Some(Self { keeps_copy: choice.keeps_copy, ..remote }))
    }

    /// What `link` is about to write to the link file.
    pub fn to_link(project: &str, url: Option<&str>, link_file: &Path) -> Result<Self> {
        let Some(project) = given("PROJECT", Some(project))? else {
            refuse!(
                Configuration,
                "PROJECT is blank. Give the id of a project in your Arkaik account."
            );
        };
        Self::with_token(&project, || {
            origin(url, &project, || LinkFile::read(link_file)).and_then(link::linkable)
        })
    }

    fn with_token(project: &str, origin: impl FnOnce() -> Result<Origin>) -> Result<Self> {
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
        let token = Token::new(&token)?;
        let origin = origin().map_err(|error| token.scrub_error(error))?;
        Ok(Self { origin, project: project.to_owned(), token, keeps_copy: false })
    }
}

fn origin(
    flag: Option<&str>,
    project: &str,
    link: impl FnOnce() -> Result<Option<LinkFile>>,
) -> Result<Origin> {
    if let Some(url) = given("--url", flag)? {
        return Origin::parse(&url).map_err(|error| error.at("--url"));
    }
    if let Some(url) = variable("ARKAIK_URL")? {
        return Origin::parse(&url).map_err(|error| error.at("ARKAIK_URL"));
    }
    link()?.map_or(Ok(Origin::default()), |link| link.origin(project))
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
