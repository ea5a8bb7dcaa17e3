//! `call TOOL`: any tool through the server's own dispatch, with flags derived from the manifest.

use std::io::{self, IsTerminal, Read};
use std::process::ExitCode;

use clap::builder::ValueParser;
use clap::{Arg, ArgAction, ArgMatches, Command};
use heck::ToKebabCase;
use itertools::Itertools;
use serde_json::Value;

use super::terminal::say;
use super::{Options, exit_code};
use crate::error::{Result, error, refuse};
use crate::file;
use crate::model::{Object, json};
use crate::store::text;
use crate::tools::TOOLS;
use crate::tools::shape::{Field, Kind};

const JSON: &str = "ARGUMENTS";

pub(super) fn with_tools(call: Command) -> Command {
    let tools = TOOLS.iter().map(|tool| {
        let json = Arg::new(JSON)
            .help("The arguments as one JSON object, or - to read it from standard input");
        let about = format!("{}\n\n{}", tool.title, tool.description);
        Command::new(tool.name)
            .about(tool.title)
            .long_about(about)
            .arg(json)
            .args(flags(tool.fields))
    });
    call.subcommands(tools)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommand_value_name("TOOL")
        .subcommand_help_heading("Tools")
}

/// The flag for a tool's argument `actor` is the global one, which every command has already.
pub(super) fn flags<'a>(fields: impl IntoIterator<Item = &'a Field>) -> impl Iterator<Item = Arg> {
    fields.into_iter().filter(|field| field.name != "actor").map(flag)
}

/// Every value is passed on as text. Admission then gives it its type, as it does a host's slips.
fn flag(field: &Field) -> Arg {
    let mut help = field.help.to_owned();
    if let Kind::Word(vocabulary) | Kind::List(&Kind::Word(vocabulary)) = field.kind {
        help += &format!(" [one of: {}]", vocabulary.words.join(", "));
    }
    if let Some(default) = field.default.filter(|default| *default != "false") {
        help += &format!(" [default: {}]", default.trim_matches('"'));
    }
    if field.required {
        help += " [required]";
    }
    let mut flag = Arg::new(field.name)
        .long(field.name.to_kebab_case())
        .help(help)
        .value_parser(ValueParser::string());
    if field.name.contains('_') {
        flag = flag.alias(field.name);
    }
    match field.kind {
        Kind::Boolean => flag.value_name("BOOL").num_args(0..=1).default_missing_value("true"),
        Kind::Integer => flag.value_name("N").allow_negative_numbers(true),
        Kind::Text | Kind::Word(_) => flag.value_name("TEXT"),
        Kind::List(Kind::Text | Kind::Word(_)) => flag.value_name("A,B").action(ArgAction::Append),
        _ => flag.value_name("JSON"),
    }
}

pub(super) fn run(options: &Options, matches: &ArgMatches) -> Result<ExitCode> {
    let Some((name, given)) = matches.subcommand().and_then(|(_, call)| call.subcommand()) else {
        refuse!(InvalidArguments, "Name a tool; `arkaik-mcp call --help` lists them.");
    };
    let tool = options.settings().tool(name)?;
    let json = given.get_one::<String>(JSON).map(|text| object(text)).transpose()?;
    let mut arguments = json.unwrap_or_default();
    arguments.extend(flagged(tool.fields, given));
    let outcome = options.client()?.reply(name, arguments.into(), &|_| Ok(()));
    let succeeded = outcome.is_ok();
    let (Ok(text) | Err(text)) = outcome;
    match io::stdout().is_terminal().then(|| text.parse::<Value>()) {
        Some(Ok(result)) => say!("{result:#}"),
        _ => say!("{text}"),
    }
    Ok(exit_code(succeeded))
}

/// The arguments that were given as the flags of these fields.
pub(super) fn flagged<'a>(
    fields: impl IntoIterator<Item = &'a Field>,
    given: &ArgMatches,
) -> Object {
    let mut arguments = Object::new();
    for field in fields {
        let values = given.get_many::<String>(field.name).unwrap_or_default().collect_vec();
        let value = match (field.kind, values.as_slice()) {
            (_, []) => continue,
            (Kind::List(_), [first, ..]) if !first.trim_start().starts_with(['[', '{']) => {
                let items = values.iter().flat_map(|value| value.split(',')).map(str::trim);
                items.filter(|item| !item.is_empty()).collect()
            }
            (_, [.., last]) => Value::from(last.as_str()),
        };
        arguments.insert(field.name.to_owned(), value);
    }
    arguments
}

fn object(argument: &str) -> Result<Object> {
    let mut bytes = argument.as_bytes().to_vec();
    if argument == "-" {
        bytes.clear();
        let read = io::stdin().take(file::MAX_BYTES).read_to_end(&mut bytes);
        read.map_err(|error| error!(Io, "Can't read standard input: {error}."))?;
    }
    let cause = match json::parse(&text::decode("The input".as_ref(), &bytes)?) {
        Ok(Value::Object(arguments)) => return Ok(arguments),
        Ok(other) => format!("they are {}", json::shown(Some(&other))),
        Err(error) => error.to_string(),
    };
    refuse!(
        InvalidArguments,
        r#"The arguments are not a JSON object ({cause}). Give flags, or an object such as '{{"node_id":"V-home"}}'."#
    )
}
