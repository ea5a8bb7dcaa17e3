//! Editing the project's own fields. The service takes no version for that, and replaces `metadata`
//! whole, so a writer who read earlier can undo our edit. We therefore read it back, and repeat it.

use std::fs::File;
use std::thread;
use std::time::{Duration, Instant};

use foldhash::HashMap;
use serde::Deserialize;
use serde_json::Value;

use super::failure::NOT_STORED;
use super::request::{self, Route, WriteRequest};
use super::{HostedStore, Remote, cached, pauses};
use crate::error::{ErrorKind, Result, quoted, refuse};
use crate::file;
use crate::model::canonical::same;
use crate::model::{Json, Object, Project};
use crate::mutation::Receipt;
use crate::store::{Edit, Parts, faults};

/// This is under the minute after which hosts give up on a call.
const LOCK_PATIENCE: Duration = Duration::from_secs(30);
/// Another writer may be further from the service than we are, or on a busier machine.
const SHORTEST_WAIT: Duration = Duration::from_millis(400);

const OVERWRITTEN: &str = "Someone else wrote to the project between this call's read and its \
                           write. If that was a project edit in the Arkaik app, it may have been \
                           overwritten: read the project, and restore what is missing.";

/// The values that can be edited apart, by names such as `title` and `metadata.maps.checkout`.
type Values = HashMap<String, Value>;

/// An edit that the service has taken.
struct Patched {
    /// The fields that were sent.
    fields: Object,
    before: Values,
    after: Values,
    version: String,
    /// The time from the start of the read to the reply.
    round_trip: Duration,
    receipt: Receipt,
}

impl HostedStore {
    /// `first_read` is how long it took to read the project and find out what kind of edit this is.
    pub(super) fn edit_project(
        &mut self,
        parts: Parts,
        actor: &str,
        edit: Edit,
        first_read: Duration,
    ) -> Result<Receipt> {
        let Some(patched) = self.patch(parts, actor, edit)? else { return Ok(Receipt::default()) };
        let wait = SHORTEST_WAIT.max(2 * patched.round_trip.max(first_read));
        self.confirm(patched, wait, |store| store.patch(parts, actor, edit)).map_err(|error| {
            let cause = error.message().replace(NOT_STORED, "");
            let message = format!(
                "The service took the edit, but it can't be confirmed that it was kept. {} Read \
                 the project before you repeat the edit.",
                cause.trim_end()
            );
            error.with_message(message).with("outcome", "unknown")
        })
    }

    /// `None` if the project is as the edit wants it already.
    fn patch(&mut self, parts: Parts, actor: &str, edit: Edit) -> Result<Option<Patched>> {
        #[derive(Deserialize)]
        struct NewVersion {
            version: String,
        }
        let _lock = lock(&self.remote)?;
        let started = Instant::now();
        let (state, read_version) = self.read(parts)?;
        let write = state.edited(actor, edit)?;
        let Some(request) = WriteRequest::of(&write)? else { return Ok(None) };
        // This route gives neither events nor warnings.
        let mut receipt = Receipt { warnings: write.preview()?.warnings, ..Receipt::default() };
        let reply = self.remote.send(Route::Project, None, &request.body)?;
        write.require_no_findings(&reply)?;
        let NewVersion { version } = self.remote.accepted(&reply)?;
        // Our own write accounts for one step of the version.
        if let (Ok(read), Ok(written)) = (read_version.parse::<u128>(), version.parse::<u128>())
            && written.saturating_sub(read) > 1
        {
            receipt.note = Some(OVERWRITTEN.to_owned());
        }
        let fields = request::project_fields(&write);
        let before = values(write.base.graph().project(), &fields);
        let after = values(&Project(fields.clone().into()), &fields);
        Ok(Some(Patched { fields, before, after, version, round_trip: started.elapsed(), receipt }))
    }

    /// The edit is safe once the fields have held it, unchanged, for a whole `wait`. By then, whoever
    /// read them without it has written.
    fn confirm(
        &mut self,
        patched: Patched,
        wait: Duration,
        mut patch_again: impl FnMut(&mut Self) -> Result<Option<Patched>>,
    ) -> Result<Receipt> {
        let Patched { fields, before, after, mut version, mut receipt, .. } = patched;
        let differ = |a: &Values, b: &Values, name: &str| !same(a.get(name), b.get(name));
        let names = before.keys().chain(after.keys());
        let edited: Vec<_> = names.filter(|name| differ(&before, &after, name)).collect();
        let mut last_seen = after.clone();
        for pause in pauses(wait, 2 * wait) {
            thread::sleep(pause);
            let snapshot = self.remote.fetch(&mut self.snapshot)?.value;
            let now = values(snapshot.graph.project(), &fields);
            let missing: Vec<_> = edited.iter().filter(|name| differ(&now, &after, name)).collect();
            if snapshot.version == version || (missing.is_empty() && now == last_seen) {
                return Ok(receipt);
            }
            // To repeat the edit would undo theirs, and the two calls would take turns at that.
            if let Some(name) = missing.iter().find(|name| differ(&now, &before, name)) {
                refuse!(Contention, "Someone else has changed {} as well.", quoted(name));
            }
            last_seen = now;
            if !missing.is_empty()
                && let Some(again) = patch_again(self)?
            {
                (last_seen, version) = (again.after, again.version);
                receipt.note = receipt.note.or(again.receipt.note);
            }
        }
        refuse!(Contention, "Other writers keep changing the project.")
    }
}

/// The project's values under the keys of `fields`. A removed field is stored as an empty string.
fn values(project: &Project, fields: &Object) -> Values {
    let mut values = Values::default();
    for (key, value) in project.to_object() {
        if !fields.contains_key(&key) || value.is_null() || value == "" {
            continue;
        }
        let Value::Object(metadata) = value else {
            values.insert(key, value);
            continue;
        };
        for list in metadata.keys() {
            // An edit takes the first item with an id.
            for item in metadata.list(list).iter().rev() {
                let id = item.text("id").unwrap_or_default();
                values.insert(format!("{key}.{list}.{id}"), item.clone());
            }
        }
    }
    values
}

/// One user's processes take turns from the read to the write, so they never undo each other's
/// edits. Where no lock can be had, as in a sandbox, reading back is enough.
fn lock(remote: &Remote) -> Result<Option<File>> {
    let Some(path) = cached::cache_file("locks", &remote.url()) else { return Ok(None) };
    match file::lock(&path, faults::patience(LOCK_PATIENCE)) {
        Err(error) if error.kind() == ErrorKind::Contention => Err(error),
        held => Ok(held.ok()),
    }
}
