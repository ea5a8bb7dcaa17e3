//! The graph tools that write, and the batch that runs several of them on one draft.

use serde_json::Value;

use crate::code::Workspace;
use crate::error::{Result, error, quoted};
use crate::model::results::{self, ApplyChanges, Change, Fault};
use crate::model::{Json, Word, args, json};
use crate::mutation::{self, Draft};
pub(crate) use crate::mutation::{
    add_edge, create_node, file_request, propose_idea, record_shipment, remove_edge,
    resolve_backlog, update_node, update_project,
};
use crate::projection::releases::Releases;
use crate::quality::{Quality, findings};
use crate::render::release_notes;
use crate::validate::advice::CHOOSE;

pub(crate) fn delete_node(
    draft: &mut Draft,
    quality: &Quality,
    args: args::DeleteNode,
) -> Result<results::DeleteNode> {
    let mut deleted = mutation::delete_node(draft, &args.node_id, args.detach)?;
    deleted.open_findings = findings::open_about(quality, draft.base().graph(), &deleted.removed)
        .filter(|open| !open.is_empty());
    Ok(deleted)
}

pub(crate) fn rename_node(
    draft: &mut Draft,
    quality: &mut Quality,
    args: args::RenameNode,
) -> Result<results::RenameNode> {
    let node = mutation::rename_node(draft, &args)?;
    let ids = findings::follow_node(quality, &args.node_id, &args.new_id)?;
    let finding_ids = if ids.is_empty() { None } else { Some(ids) };
    Ok(results::RenameNode { node, finding_ids, note: None })
}

pub(crate) fn tag_release(
    draft: &mut Draft,
    args: args::TagRelease,
) -> Result<results::TagRelease> {
    mutation::tag_release(draft, &args)?;
    draft.set_dry_run(args.dry_run);
    let (map, receipt) = draft.clone().finish().outcome();
    let all = Releases::of(&map);
    let is_new = |id| receipt.events.iter().any(|event| event.id() == id);
    let index = all.tags.iter().rposition(|tag| is_new(tag.event.id()));
    let release = index.map(|index| all.contents(index));
    let has_notes = args.notes.is_some_and(|notes| !notes.trim().is_empty());
    Ok(results::TagRelease {
        markdown: release_notes::markdown(release.as_slice()),
        empty: !has_notes && !release.is_some_and(|it| it.has_news()),
        note: None,
    })
}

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
        // A finding's `fix` can have values that the caller is to choose.
        let is_open = |text: &str| text.starts_with(CHOOSE) && text.ends_with('>');
        let arguments = Value::from(change.arguments);
        if let Some((_, open)) = json::find_text(&arguments, is_open) {
            let error = error!(
                InvalidArguments,
                "Nothing was written. changes[{index}] still has {}. Put a value in its place.",
                quoted(open)
            );
            return Err(error.with("index", index));
        }
        draft.begin_change(index, change.tool);
        let result =
            tools.apply(draft, quality, change.tool.as_str(), arguments).map_err(|error| {
                error.at(format_args!("Nothing was written. changes[{index}]")).with("index", index)
            })?;
        let note = result.text("note").map(str::to_owned);
        results.extend(draft.end_change().map(|change| Change { note, ..change }));
    }
    draft.set_dry_run(args.dry_run);
    Ok(ApplyChanges { results, dry_run: args.dry_run, ..ApplyChanges::default() })
}
