//! The quality tools.

use crate::error::Result;
use crate::model::{Graph, ProductMap, args};
use crate::mutation::Draft;
use crate::quality::Quality;
use crate::quality::criteria::{self, Criteria};
use crate::quality::findings::{self, FindingList};
use crate::quality::issue::{self, Issue};
use crate::quality::matrix::{self, Matrix};
use crate::quality::regressions::{self, Regressions};
use crate::quality::score::{self, Scored};
use crate::quality::signals::{self, Signals, Tripped};
use crate::quality::transitions::{self, Opened, SavedFinding};
use crate::quality::trend::{self, Trend};

pub(crate) fn get_criteria(quality: &Quality, args: args::GetCriteria) -> Result<Criteria<'_>> {
    criteria::get(quality, &args)
}

pub(crate) fn kritik_score(
    draft: &mut Draft,
    quality: &mut Quality,
    args: args::KritikScore,
) -> Result<Scored> {
    score::score(quality, &args, draft.now())
}

pub(crate) fn kritik_open_finding(
    draft: &mut Draft,
    quality: &mut Quality,
    args: args::KritikOpenFinding,
) -> Result<Opened> {
    transitions::open(draft, quality, args)
}

pub(crate) fn kritik_resolve_finding(
    draft: &mut Draft,
    quality: &mut Quality,
    args: args::KritikResolveFinding,
) -> Result<SavedFinding> {
    transitions::resolve(draft, quality, args)
}

pub(crate) fn kritik_accept_finding(
    draft: &mut Draft,
    quality: &mut Quality,
    args: args::KritikAcceptFinding,
) -> Result<SavedFinding> {
    transitions::accept(draft, quality, args)
}

pub(crate) fn update_finding(
    draft: &mut Draft,
    quality: &mut Quality,
    args: args::UpdateFinding,
) -> Result<SavedFinding> {
    transitions::update(draft, quality, args)
}

pub(crate) fn kritik_findings<'a>(
    graph: &Graph,
    quality: &'a Quality,
    args: args::KritikFindings,
) -> Result<FindingList<'a>> {
    findings::list(quality, graph, &args)
}

pub(crate) fn kritik_matrix<'a>(
    recording: Option<&mut Draft>,
    quality: &'a Quality,
    args: args::KritikMatrix,
) -> Result<Matrix<'a>> {
    let matrix = matrix::matrix(quality, &args)?;
    if let Some(draft) = recording {
        draft.record(matrix.completion(quality, &args)?);
    }
    Ok(matrix)
}

pub(crate) fn kritik_regressions<'a>(
    recording: Option<&mut Draft>,
    quality: &'a Quality,
    args: args::KritikRegressions,
) -> Result<Regressions<'a>> {
    let found = regressions::between(quality, &args)?;
    if let Some(draft) = recording {
        for trip in found.unrecorded(draft.base().journal()) {
            draft.record(trip);
        }
    }
    Ok(found)
}

pub(crate) fn kritik_trend<'a>(
    map: &'a ProductMap,
    quality: &Quality,
    args: args::KritikTrend,
) -> Result<Trend<'a>> {
    trend::trend(map.journal(), quality, &args)
}

pub(crate) fn kritik_signals<'a>(
    map: &'a ProductMap,
    quality: &'a Quality,
    args: args::KritikSignals,
) -> Result<Signals<'a>> {
    signals::list(map.journal(), quality, &args)
}

pub(crate) fn kritik_trip_signal(
    draft: &mut Draft,
    quality: &Quality,
    args: args::KritikTripSignal,
) -> Result<Tripped> {
    signals::trip(draft, quality, args)
}

pub(crate) fn kritik_issue(quality: &Quality, args: args::KritikIssue) -> Result<Issue> {
    issue::draft(quality, &args)
}
