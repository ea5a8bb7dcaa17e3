//! The tool that runs other tools' handlers on one draft.

use serde_json::Value;

use crate::code::Workspace;
use crate::error::{Result, error, quoted};
use crate::model::results::{ApplyChanges, Change, Fault};
use crate::model::{Json, Word, args};
use crate::mutation::Draft;
use crate::quality::Quality;
use crate::validate::advice::CHOOSE;

/// The means of running another tool as one change of a batch.
pub(crate) trait Changes {
    /// The code, for a write whose entry reads it.
    fn workspace(&self) -> Result<&dyn Workspace>;

    fn apply(
        &self,
        draft: &mut Draft,
        quality: &mut Quality,
        tool: &str,
        arguments: Value,
    ) -> Result<Value>;
}

pub(crate) fn apply_changes(
    draft: &mut Draft,
    quality: &mut Quality,
    tools: &dyn Changes,
    args: args::ApplyChanges,
) -> Result<ApplyChanges> {
    let changes = args.changes.unwrap_or_default();
    if changes.is_empty() && !args.repair {
        let message = "needs at least 1 item, unless `repair` is true.".to_owned();
        let error =
            error!(InvalidArguments, "Invalid arguments for apply_changes. `changes` {message}");
        return Err(error.with("faults", [Fault { path: "changes".to_owned(), message }]));
    }
    if args.repair {
        draft.repair()?;
    }
    let mut results = Vec::new();
    for (index, change) in changes.into_iter().enumerate() {
        if let Some(open) = change.arguments.values().find_map(unchosen) {
            let error = error!(
                InvalidArguments,
                "Nothing was written. changes[{index}] still has {}. Put a value in its place.",
                quoted(open)
            );
            return Err(error.with("index", index));
        }
        draft.begin_change(index, change.tool);
        let result = tools
            .apply(draft, quality, change.tool.as_str(), change.arguments.into())
            .map_err(|error| {
                error.at(format_args!("Nothing was written. changes[{index}]")).with("index", index)
            })?;
        let note = result.text("note").map(str::to_owned);
        results.extend(draft.end_change().map(|change| Change { note, ..change }));
    }
    if args.dry_run {
        draft.make_dry_run();
    }
    Ok(ApplyChanges { results, dry_run: args.dry_run, ..ApplyChanges::default() })
}

/// A value of a finding's `fix` that the caller was to choose, and has not.
fn unchosen(value: &Value) -> Option<&str> {
    match value {
        Value::String(text) if text.starts_with(CHOOSE) && text.ends_with('>') => Some(text),
        Value::Array(items) => items.iter().find_map(unchosen),
        Value::Object(fields) => fields.values().find_map(unchosen),
        _ => None,
    }
}
