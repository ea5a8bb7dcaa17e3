//! `profile`: what an audit covers. These are its terms, so a person sets them and no tool does.

use clap::Args;
use serde_json::{Number, Value};

use super::Options;
use super::terminal::say;
use crate::error::Result;
use crate::model::{Object, Platform, Word, args};

#[derive(Args)]
#[command(after_help = "Example:\n  arkaik-mcp profile --surface api --surface cli --weight SEC=2")]
pub(super) struct ProfileCommand {
    /// A surface to audit, such as web or api. Together they replace the list
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    surface: Vec<String>,

    /// A surface's name
    #[arg(long, value_name = "ID=TEXT", value_parser = pair)]
    title: Vec<(String, String)>,

    /// Give a surface the criteria of web, ios or android
    #[arg(long, value_name = "ID=PLATFORM", value_parser = platform)]
    platform: Vec<(String, String)>,

    /// Where a surface's code is
    #[arg(long, value_name = "ID=FOLDER", value_parser = pair)]
    path: Vec<(String, String)>,

    /// How much a domain counts in the overall score [default: 1]
    #[arg(long, value_name = "DOMAIN=NUMBER", value_parser = weight)]
    weight: Vec<(String, Number)>,
}

impl ProfileCommand {
    pub fn run(self, options: &Options) -> Result<()> {
        let choices = args::SetProfile {
            surfaces: if self.surface.is_empty() { None } else { Some(self.surface) },
            titles: by_id(self.title),
            platforms: by_id(self.platform),
            paths: by_id(self.path),
            weights: by_id(self.weight),
        };
        let mut client = options.client()?;
        if choices != args::SetProfile::new() {
            client.write(choices)?;
        }
        say!("{:#}", client.ask(args::GetProfile::new())?.profile);
        Ok(())
    }
}

fn by_id(pairs: Vec<(String, impl Into<Value>)>) -> Option<Object> {
    let object: Object = pairs.into_iter().map(|(id, value)| (id, value.into())).collect();
    if object.is_empty() { None } else { Some(object) }
}

fn pair(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or("it needs an `=`")?;
    Ok((name.to_owned(), value.to_owned()))
}

fn platform(text: &str) -> Result<(String, String), String> {
    let (id, platform) = pair(text)?;
    if platform.is_empty() || Platform::parse(&platform).is_some() {
        Ok((id, platform))
    } else {
        Err(Platform::VOCABULARY.advice(&platform))
    }
}

fn weight(text: &str) -> Result<(String, Number), String> {
    let (domain, number) = pair(text)?;
    Ok((domain, number.parse().map_err(|_| "a weight is a number, such as 2 or 0.5")?))
}
