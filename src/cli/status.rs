//! `status`: the overview, for people.

use std::collections::BTreeMap;

use clap::Args;
use itertools::Itertools;

use super::proof::ResultsFlag;
use super::terminal::{Style, counted, one_line, paint, print, say};
use super::{Options, matrix};
use crate::error::Result;
use crate::model::results::{GetOverview, Sample};
use crate::model::{Platform, Status, Word, args};
use crate::render::proof::tallies;

const BAR_WIDTH: usize = 24;
const MOST_IDS: usize = 3;

#[derive(Args)]
pub(super) struct StatusCommand {
    /// Count only this product's nodes
    #[arg(long)]
    product: Option<String>,

    #[command(flatten)]
    results: ResultsFlag,
}

impl StatusCommand {
    pub fn run(self, options: &Options) -> Result<()> {
        let mut client = options.client()?;
        let results = self.results.paths(&client)?;
        let overview = client.ask(args::GetOverview { product: self.product, results })?;
        headline(&overview);
        if !overview.delivery.views.is_empty() || !overview.delivery.acceptances.is_empty() {
            paint(Style::Bold, "\nDelivery");
            say!("   █ live  ▓ under way  ░ planned");
            delivery("views", &overview.delivery.views);
            delivery("acceptances", &overview.delivery.acceptances);
            for (row, (platform, tally)) in tallies(overview.proof.as_ref()).into_iter().enumerate()
            {
                say!(
                    "  {:<12} {:<8} {tally}",
                    if row == 0 { "proof" } else { "" },
                    platform.as_str()
                );
            }
        }
        attention(&overview);
        history(&overview);
        Ok(())
    }
}

fn headline(GetOverview { project, inventory, .. }: &GetOverview) {
    paint(Style::Bold, &one_line(&project.title.iter().chain(&project.version).join(" ")));
    match project.products.iter().map(|product| &product.id).join(", ").as_str() {
        "" => say!(),
        ids => say!(" (products: {})", one_line(ids)),
    }
    let mut counts = inventory.iter().map(|(of, all)| counted(all.values().sum(), of.as_str()));
    match counts.join(", ").as_str() {
        "" => say!("The map has no nodes yet. Ask an agent to map the product from the code."),
        counts => say!("{counts}"),
    }
}

fn delivery(label: &str, tally: &BTreeMap<Platform, BTreeMap<Status, usize>>) {
    for (row, (platform, counts)) in tally.iter().enumerate() {
        print(&format!("  {:<12} {platform:<8} ", if row == 0 { label } else { "" }));
        bar(counts);
    }
}

/// What is archived is no longer to be delivered, and is left out.
fn bar(counts: &BTreeMap<Status, usize>) {
    let from = |weakest: Status| {
        counts.range(weakest..Status::Archived).map(|(_, count)| count).sum::<usize>()
    };
    let (live, total) = (from(Status::Live), from(Status::Idea));
    let cells = |count: usize| (count * BAR_WIDTH).checked_div(total).unwrap_or(0);
    let (done, begun) = (cells(live), cells(from(Status::Development)));
    paint(Style::Green, &"█".repeat(done));
    paint(Style::Blue, &"▓".repeat(begun - done));
    paint(Style::Dim, &"░".repeat(BAR_WIDTH - begun));
    say!(" {live}/{total} live");
}

fn attention(
    GetOverview { failed, blocked, parity_gaps, health, valid, quality, note, .. }: &GetOverview,
) {
    let none = Sample::default();
    let rows = [
        ("failed tests", failed.as_ref().unwrap_or(&none)),
        ("blocked", blocked),
        ("parity gaps", parity_gaps),
        ("untested", health.untested.as_ref().unwrap_or(&none)),
        ("cover nothing", &health.covering_nothing),
        ("unreachable", &health.unreachable),
        ("no known caller", &health.unused_endpoint),
        ("no known query", &health.unused_table),
        ("no edges", &health.without_edges),
        ("no description", &health.without_description),
        ("no screenshot", &health.without_screenshot),
    ];
    let rows = rows.into_iter().filter(|(_, sample)| sample.count > 0).collect_vec();
    let lanes = quality.clone().unwrap_or_default();
    let open: usize = lanes.values().sum();
    if !valid || open > 0 || note.is_some() || !rows.is_empty() {
        paint(Style::Bold, "\nNeeds attention\n");
    }
    if !valid {
        paint(Style::Red, "  The map is invalid: run `arkaik-mcp doctor`.\n");
    }
    if let Some(note) = note {
        paint(Style::Red, &format!("  {}\n", one_line(note)));
    }
    if open > 0 {
        say!("  {:<15}{open:>4}  {}", "open findings", matrix::lanes(&lanes));
    }
    for (label, Sample { count, ids }) in rows {
        let more = if *count > MOST_IDS { ", …" } else { "" };
        say!("  {label:<15}{count:>4}  {}{more}", one_line(&ids.iter().take(MOST_IDS).join(", ")));
    }
}

fn history(GetOverview { releases, unreleased_events, backlog, .. }: &GetOverview) {
    paint(Style::Bold, "\nHistory\n");
    for release in releases {
        let day: String = release.ts.chars().take("2026-01-31".len()).collect();
        let platform = release.platform.as_ref().map(|it| format!(" ({it})")).unwrap_or_default();
        say!("  {}", one_line(&format!("{day}  {}{platform}", release.version)));
    }
    let (ideas, requests) = (counted(backlog.ideas, "idea"), counted(backlog.requests, "request"));
    let events = counted(*unreleased_events, "unreleased event");
    say!("  {events}; {ideas} and {requests} in the backlog");
}
