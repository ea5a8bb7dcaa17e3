//! The flags that every command takes.

use std::env;
use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::error::{Result, refuse};
use crate::model::Word;
use crate::model::event::ACTOR;
use crate::model::words::Toolset;
use crate::store::discovery::Choice;
use crate::tools::hosts::HOSTS;
use crate::tools::{Client, Settings};

#[derive(Args)]
#[command(next_help_heading = "Global options")]
pub(super) struct Options {
    /// The map's file [default: $ARKAIK_BUNDLE, else the nearest docs/arkaik/bundle.json]
    #[arg(long, global = true, value_name = "PATH", value_parser = clap::builder::OsStringValueParser::new().map(PathBuf::from))]
    bundle: Option<PathBuf>,

    /// Use the hosted project, and fail if none is named. --bundle wins over it
    #[arg(long, global = true)]
    remote: bool,

    /// A hosted project's id [default: $ARKAIK_PROJECT, else the one that `link` wrote]
    #[arg(long, global = true, value_name = "ID")]
    project: Option<String>,

    /// Answer from the map as it was at this git revision. Nothing can be written then
    #[arg(long, global = true, value_name = "REV", allow_hyphen_values = true)]
    at: Option<String>,

    /// Page a result that is larger than this; 0 turns that off [default: the host's cap, else 48000]
    #[arg(long, global = true, value_name = "BYTES")]
    max_result_bytes: Option<usize>,

    /// Answer as for this host, whatever the client calls itself
    #[arg(global = true, id = "as_host", long = "host", value_name = "NAME", value_parser = PossibleValuesParser::new(HOSTS.iter().map(|host| host.name)))]
    host: Option<String>,

    /// Who the journal says made a write; in a history, whose events to list [default: $ARKAIK_ACTOR, else arkaik-mcp]
    #[arg(long, global = true, value_name = "NAME")]
    actor: Option<String>,

    /// Offer and allow only what can't write
    #[arg(long, global = true)]
    read_only: bool,

    /// Offer only these families of tools [default: all]
    #[arg(long, global = true, value_name = "LIST", value_delimiter = ',', value_parser = word::<Toolset>())]
    toolsets: Option<Vec<Toolset>>,
}

impl Options {
    pub fn choice(&self) -> Choice {
        Choice {
            bundle: self.bundle.clone(),
            remote: self.remote,
            project: self.project.clone(),
            at: self.at.clone(),
            ..Choice::default()
        }
    }

    /// The one way in which a command asks or changes the map.
    pub fn client(&self) -> Result<Client> {
        Client::open(&self.choice(), self.settings())
    }

    pub fn settings(&self) -> Settings {
        Settings {
            max_result_bytes: self.max_result_bytes,
            host: HOSTS.iter().find(|host| Some(host.name) == self.host.as_deref()),
            actor: self.actor(),
            read_only: self.read_only || self.at.is_some(),
            toolsets: self.toolsets.as_deref().unwrap_or(Toolset::ALL).to_vec(),
        }
    }

    /// A host passes on a variable that isn't set as the literal text `${NAME}`, which names nobody.
    fn actor(&self) -> String {
        let given = self.actor.clone().into_iter().chain(env::var("ARKAIK_ACTOR"));
        let mut names = given.filter(|name| !name.trim().is_empty() && !name.contains("${"));
        names.next().map_or(ACTOR.to_owned(), |name| name.trim().to_owned())
    }

    /// For a command that writes other files than the map, or that would otherwise be refused midway.
    pub fn require_writing(&self, command: &str) -> Result<()> {
        if self.read_only {
            refuse!(Unsupported, "`{command}` writes, which --read-only forbids.");
        }
        self.require_present(command)
    }

    /// For a command that is about the files as they are.
    pub fn require_present(&self, command: &str) -> Result<()> {
        if self.at.is_some() {
            refuse!(Unsupported, "`{command}` works on the files as they are now. Leave --at out.");
        }
        Ok(())
    }
}

/// Parses a flag's value as a word of a vocabulary.
pub(super) fn word<W: Word + Send + Sync>() -> impl TypedValueParser<Value = W> {
    PossibleValuesParser::new(W::VOCABULARY.words).try_map(|it| W::parse(&it).ok_or("unknown word"))
}
