//! `scan`: the first mapping of a codebase.

use std::process::ExitCode;

use clap::Args;
use serde_json::json;

use super::options::{Options, word};
use super::terminal::{Style, counted, one_line, say, table};
use crate::error::Result;
use crate::model::args::{self, Fix};
use crate::model::results::ScanCode;
use crate::model::{Status, Word};
use crate::render::check::{changed_node, location};

const MOST_SHOWN: usize = 30;

#[derive(Args)]
pub(super) struct ScanCommand {
    /// Store the rules that found something, so that `check` uses them
    #[arg(long)]
    apply: bool,

    /// Also give every item a node
    #[arg(long, requires = "apply")]
    create: bool,

    /// The status of the new nodes, such as live for a product that has shipped [default: development]
    #[arg(long, requires = "create", value_parser = word::<Status>())]
    status: Option<Status>,

    /// Print what was found as JSON, as scan_code gives it but without pages
    #[arg(long)]
    json: bool,
}

impl ScanCommand {
    pub fn run(&self, options: &Options) -> Result<ExitCode> {
        if self.apply {
            options.require_writing("scan --apply")?;
        }
        let mut client = options.client()?;
        let mut scan = client.ask(args::ScanCode::new())?;
        let mut items: Vec<_> = scan.items.iter().collect();
        for item in &mut items {
            if let (Fix::CreateNode(node), Some(_)) = (&mut item.change, self.status) {
                node.status = self.status;
            }
        }
        if self.apply && !scan.new_rules.is_empty() {
            let new = scan.rules.iter().filter(|it| scan.new_rules.contains(&it.rule.id));
            let code_rules = Some(new.map(|it| (&it.rule).into()).collect());
            client.apply(&[
                args::UpdateProject { code_rules, ..args::UpdateProject::new() }.into()
            ])?;
        }
        if self.create {
            client.apply(&items.iter().map(|it| it.change.clone()).collect::<Vec<_>>())?;
        }
        scan.items = items.into();
        scan.note = self.outcome(&scan);
        if self.json {
            say!("{}", json!(scan));
        } else {
            show(&scan);
        }
        Ok(ExitCode::SUCCESS)
    }

    fn outcome(&self, scan: &ScanCode) -> String {
        let (rules, items) =
            (counted(scan.new_rules.len(), "new rule"), counted(scan.items.len(), "item"));
        if scan.new_rules.is_empty() && scan.items.is_empty() {
            scan.note.clone()
        } else if self.create {
            let created =
                scan.items.iter().filter(|it| matches!(it.change, Fix::CreateNode(_))).count();
            let (nodes, linked) = (counted(created, "node"), scan.items.len() - created);
            format!(
                "Stored {rules}, created {nodes} and linked {linked}. From now on, `arkaik-mcp check` tells you when the map falls behind."
            )
        } else if self.apply {
            format!(
                "Stored {rules}, and found {items} to map. Add --create to give them nodes, or use `check --base` to hear only of new ones."
            )
        } else {
            format!(
                "Found {items} to map, and stored nothing. --apply stores the rules, and --apply --create also creates the nodes."
            )
        }
    }
}

fn show(scan: &ScanCode) {
    let rules = scan.rules.iter().map(|it| {
        let (found, id) = (counted(it.count, it.rule.species.as_str()), &it.rule.id);
        let stack = scan.stacks.get(id).unwrap_or(id);
        vec![Style::Bold.on(found), Style::Plain.on(stack), Style::Dim.on(id)]
    });
    let items = scan.items.iter().take(MOST_SHOWN).map(|item| {
        let node = match &item.change {
            Fix::CreateNode(node) => node.title.clone(),
            link => format!("{} → {}", item.name, changed_node(link).unwrap_or_default()),
        };
        let place = location(&item.path, item.line);
        vec![Style::Plain.on(item.species), Style::Plain.on(&node), Style::Dim.on(place)]
    });
    for rows in [rules.collect::<Vec<_>>(), items.collect()] {
        if !rows.is_empty() {
            table(rows);
            say!();
        }
    }
    if scan.items.len() > MOST_SHOWN {
        say!("And {} more; --json lists them all.", scan.items.len() - MOST_SHOWN);
    }
    for remark in scan.warning.iter().chain([&scan.note]) {
        say!("{}", one_line(remark));
    }
}
