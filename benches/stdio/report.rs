//! Medians, and how figures and tables are printed.

use std::time::Duration;

/// A cell that has no figure.
pub(crate) const NONE: &str = "–";

/// A figure that can be printed, and divided by another of its kind.
#[derive(Clone, Copy)]
pub(crate) enum Figure {
    Time(Duration),
    Bytes(u64),
}

impl Figure {
    pub fn median(mut times: Vec<Duration>) -> Option<Self> {
        times.sort();
        times.get(times.len() / 2).copied().map(Self::Time)
    }

    /// In the unit that it is printed in.
    fn amount(self) -> (f64, &'static str) {
        match self {
            Self::Time(time) => (time.as_secs_f64() * 1e3, "ms"),
            Self::Bytes(bytes) => (bytes as f64 / 1e6, "MB"),
        }
    }
}

pub(crate) fn ratio(above: Option<Figure>, below: Option<Figure>) -> Option<f64> {
    Some(above?.amount().0 / below?.amount().0)
}

pub(crate) fn figure(figure: Option<Figure>) -> String {
    figure.map(Figure::amount).map_or(NONE.into(), |(n, unit)| format!("{} {unit}", number(n)))
}

pub(crate) fn times(ratio: Option<f64>) -> String {
    ratio.map_or(NONE.into(), |ratio| format!("{}×", number(ratio)))
}

pub(crate) fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "**missed**" }
}

fn number(number: f64) -> String {
    let decimals = [0.1, 10.0, 100.0].iter().filter(|&&bound| number < bound).count();
    format!("{number:.decimals$}")
}

/// Starts a Markdown table. Rows are printed as they are measured, so a failure loses none.
pub(crate) fn table(title: &str, note: &str, columns: &[&str]) {
    println!("\n### {title}\n\n{note}\n");
    println!("| {} |", columns.join(" | "));
    println!("|---|{}", "--:|".repeat(columns.len() - 1));
}

pub(crate) fn row(name: &str, cells: &[String]) {
    println!("| {name} | {} |", cells.join(" | "));
}
