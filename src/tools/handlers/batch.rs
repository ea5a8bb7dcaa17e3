//! The tool that runs other tools' handlers on one draft.

use serde::Serialize;
use serde_json::Value;

use crate::error::Result;
use crate::model::words::BatchTool;
use crate::model::{Word, args};
use crate::mutation::{Draft, Touched};
use crate::quality::Quality;
use crate::tools::{Tool, Work};

#[derive(Serialize)]
pub(crate) struct Batch {
    results: Vec<Change>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    dry_run: bool,
}

#[derive(Serialize)]
struct Change {
    tool: BatchTool,
    #[serde(flatten)]
    touched: Touched,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<Value>,
}

pub(crate) fn apply_changes(draft: &mut Draft, args: args::ApplyChanges) -> Result<Batch> {
    let mut work = Work { draft: draft.clone(), quality: Quality::default() };
    let mut results = Vec::new();
    for (index, change) in args.changes.into_iter().enumerate() {
        work.draft.begin_change(index);
        let mut result = work
            .apply(Tool::named(change.tool.as_str())?, change.arguments.into())
            .map_err(|error| {
                error.at(format_args!("Nothing was written. changes[{index}]")).with("index", index)
            })?;
        results.push(Change {
            tool: change.tool,
            touched: work.draft.end_change(),
            note: result.shift_remove("note"),
        });
    }
    if args.dry_run {
        work.draft.make_dry_run();
    }
    *draft = work.draft;
    Ok(Batch { results, dry_run: args.dry_run })
}
