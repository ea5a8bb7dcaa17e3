//! The entries behind `doctor` and `pack`.

use std::sync::Arc;

use crate::error::Result;
use crate::model::results::{ExamineMap, LineFinding, PackBundle, RepairMap};
use crate::model::{LineFault, ProductMap, args, canonical};
use crate::mutation::Draft;
use crate::quality::Quality;
use crate::validate::{require_shape, validate};

pub(crate) fn examine_map(map: &ProductMap, quality: &Quality) -> Result<ExamineMap> {
    let (graph, lines, verdict) = (map.graph(), &map.journal().unreadable, validate(map));
    Ok(ExamineMap {
        node_count: graph.nodes().len(),
        edge_count: graph.edges().len(),
        event_count: map.journal().stored().len(),
        archived: graph.project().filled("archived_at").is_some(),
        errors: verdict.errors,
        warnings: verdict.warnings,
        unreadable_lines: lines.iter().map(|line| LineFinding::from(line).message).collect(),
        has_conflict: lines.iter().any(|line| line.fault == LineFault::ConflictMarker),
        quality_fault: quality.fault.as_ref().map(ToString::to_string),
        strays: quality.strays(),
        note: None,
    })
}

pub(crate) fn repair_map(draft: &mut Draft, args: args::RepairMap) -> Result<RepairMap> {
    draft.set_dry_run(args.dry_run);
    draft.repair_in_part().map(|()| RepairMap::default())
}

pub(crate) fn pack_bundle(map: &ProductMap, quality: &Quality) -> Result<PackBundle> {
    require_shape(map.graph())?;
    let mut bundle = map.graph().bundle().clone();
    bundle.journal = Some(map.journal().ordered().to_vec());
    if let Some(section) = quality.to_section() {
        Arc::make_mut(&mut bundle.rest).insert("quality".to_owned(), section);
    }
    let text = String::from_utf8_lossy(&canonical::to_bytes(&bundle)).into_owned();
    Ok(PackBundle { text, valid: validate(map).valid, note: None })
}
