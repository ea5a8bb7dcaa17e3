//! The formulas: from risk to severity, and from levels to scores and grades.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::model::words::{Grade, Severity};
use crate::model::{Json, Word};

/// How many there are of each word, zeros included, in the vocabulary's order.
pub(crate) type Tally<W> = BTreeMap<W, usize>;

pub(super) fn tally<W: Word + Ord>(words: impl IntoIterator<Item = W>) -> Tally<W> {
    let mut tally: Tally<W> = W::ALL.iter().map(|word| (*word, 0)).collect();
    words.into_iter().for_each(|word| *tally.entry(word).or_default() += 1);
    tally
}

#[derive(Clone, Copy)]
pub(super) struct Scales {
    /// The least impact × likelihood of each severity above info.
    severities: [(Severity, f64); 4],
    /// The least score of each grade above E.
    grades: [(Grade, f64); 4],
    critical_cap: Grade,
    high_cap: Grade,
}

impl Default for Scales {
    fn default() -> Self {
        Self::new(None, None)
    }
}

impl Scales {
    /// A scale in the overlay replaces the pack's. What neither gives has its default.
    pub fn new(pack: Option<&Value>, overlay: Option<&Value>) -> Self {
        use {Grade::*, Severity::*};
        let scale = |name| {
            [overlay, pack].into_iter().flatten().find_map(|of| of.field("scales")?.object(name))
        };
        let (buckets, grades, caps) = (scale("severity_buckets"), scale("grades"), scale("caps"));
        let bucket = |(severity, default): (Severity, f64)| {
            let least = buckets.list(severity.as_str()).first().and_then(Value::as_f64);
            (severity, least.unwrap_or(default))
        };
        let grade =
            |(grade, least): (Grade, f64)| (grade, grades.number(grade.as_str()).unwrap_or(least));
        let cap = |name| caps.text(name).and_then(Grade::parse_loosely);
        Self {
            severities: [(Critical, 20.0), (High, 12.0), (Medium, 6.0), (Low, 2.0)].map(bucket),
            grades: [(A, 85.0), (B, 70.0), (C, 55.0), (D, 40.0)].map(grade),
            critical_cap: cap("critical_open").unwrap_or(D),
            high_cap: cap("high_open").unwrap_or(B),
        }
    }

    /// The risk is impact × likelihood.
    pub fn severity(&self, risk: f64) -> Severity {
        band(&self.severities, risk).unwrap_or(Severity::Info)
    }

    /// A cell's grade given its worst open finding, and whether that finding lowered it.
    pub fn grade(&self, score: i64, worst: Option<Severity>) -> (Grade, bool) {
        let earned = band(&self.grades, score as f64).unwrap_or(Grade::E);
        let cap = match worst {
            Some(Severity::Critical) => self.critical_cap,
            Some(Severity::High) => self.high_cap,
            _ => Grade::A,
        };
        // A vocabulary's later words are the greater, so the worse grade is the maximum.
        (earned.max(cap), cap > earned)
    }
}

fn band<W: Copy>(bands: &[(W, f64)], value: f64) -> Option<W> {
    bands.iter().find(|(_, least)| value >= *least).map(|(word, _)| *word)
}

/// The mean of (value, weight) pairs, or nothing if they weigh nothing.
pub(super) fn weighted_mean(pairs: impl IntoIterator<Item = (f64, f64)>) -> Option<f64> {
    let add = |(sum, total), (value, weight)| (sum + value * weight, total + weight);
    let (sum, total): (f64, f64) = pairs.into_iter().fold((0.0, 0.0), add);
    (total > 0.0).then(|| sum / total)
}

/// A stored weight, which is 1 unless it is a usable number.
pub(super) fn weight(stored: Option<f64>) -> f64 {
    stored.filter(|weight| *weight >= 0.0).unwrap_or(1.0)
}
