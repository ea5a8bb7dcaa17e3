//! The code that only undoes a migration.

use foldhash::HashSet;

use super::machine::Machine;
use super::value::FrameId;

const DOWN: [&str; 4] = ["down", "downgrade", "rollback", "revert"];
const UP: [&str; 3] = ["up", "upgrade", "change"];

impl Machine<'_> {
    /// The down sections, and the helpers in their files that no up section uses.
    pub fn undoing_frames(&self) -> HashSet<FrameId> {
        let migrations = self.effects.migrations.iter();
        let files: HashSet<_> = migrations.map(|it| self.file(self.origin(it.0).frame)).collect();
        let is_named = |frame: FrameId, names: &[&str]| {
            let own = self.program(frame).word(self.scope(frame).name);
            names.iter().any(|it| it.eq_ignore_ascii_case(own))
        };
        let reached_from = |names: &[&str]| {
            let is_start = |it: &FrameId| files.contains(&self.file(*it)) && is_named(*it, names);
            let (mut pending, mut reached) =
                (Vec::from_iter(self.frame_ids().filter(is_start)), HashSet::default());
            while let Some(frame) = pending.pop() {
                if reached.insert(frame) {
                    let used = self.states[frame.0 as usize].uses.iter().map(|(it, _)| *it);
                    pending.extend(used.filter(|it| self.file(*it) == self.file(frame)));
                }
            }
            reached
        };
        let (mut down, up) = (reached_from(&DOWN), reached_from(&UP));
        down.retain(|it| is_named(*it, &DOWN) || !up.contains(it));
        down
    }
}
