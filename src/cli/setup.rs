//! `setup`: connects the repository to agents' hosts, or disconnects it.

use std::env;
use std::path::Path;
use std::process::ExitCode;

use clap::Args;
use clap::builder::PossibleValuesParser;

use super::merge_setup::{self, Setting};
use super::terminal::{complain, print, say, shown_path};
use super::{Options, exit_code};
use crate::checkout::Checkout;
use crate::checkout::driver::{self, Driver};
use crate::error::{Result, refuse};
use crate::file::canonical;
use crate::host::setup::{FileEdit, FileEdits, ProjectFolder, UndoRecord};
use crate::host::table::Setup;
use crate::host::{COMMAND, SETUPS};
use crate::store::discovery::{self, Choice};
use crate::store::repo::RepoStore;

#[derive(Args)]
pub(super) struct SetupCommand {
    /// The hosts to connect [default: those that the repository shows signs of]
    #[arg(value_name = "HOST", value_parser = PossibleValuesParser::new(SETUPS.iter().map(|host| host.name.as_str())))]
    hosts: Vec<String>,

    /// Show the changes, and make none
    #[arg(long)]
    dry_run: bool,

    /// Take out what `setup` added [default: for every host]
    #[arg(long)]
    remove: bool,
}

impl SetupCommand {
    pub fn run(&self, options: &Options) -> Result<ExitCode> {
        if !self.dry_run {
            options.require_writing("setup")?;
        }
        let choice = options.choice();
        let project = &mut project(&choice)?;
        let hosts = self.chosen(project)?;
        let mut plan =
            if self.remove { project.plan_removing(&hosts) } else { project.plan_adding(&hosts) };
        let mut has_changed = self.edit_files(project, &mut plan);
        let git = if self.remove {
            self.undo_git(project, &hosts)
        } else {
            self.set_up_git(project, &choice)
        };
        match git {
            Ok(has_changed_git) => has_changed |= has_changed_git,
            Err(error) => plan.failures.push(error.at("Git's merge settings are incomplete")),
        }
        if !self.dry_run {
            let saved = project.record.save(&project.root);
            plan.failures.extend(
                saved.err().map(|it| it.at("The record for `setup --remove` was not kept")),
            );
        }

        plan.kept.iter().for_each(|kept| say!("{kept}"));
        if !has_changed && plan.failures.is_empty() {
            say!("Nothing to change.");
        }
        if !self.remove {
            name_ignored_files(project, &plan);
            self.advise(project, &choice, &hosts);
        }
        plan.failures.iter().for_each(|failure| complain(failure.message()));
        Ok(exit_code(plan.failures.is_empty()))
    }

    fn chosen(&self, project: &ProjectFolder) -> Result<Vec<&'static Setup>> {
        let is_chosen = |host: &&Setup| {
            if self.hosts.is_empty() {
                self.remove || project.shows_signs_of(host)
            } else {
                self.hosts.contains(&host.name)
            }
        };
        let hosts: Vec<_> = SETUPS.iter().filter(is_chosen).collect();
        if hosts.is_empty() {
            let names: Vec<_> = SETUPS.iter().map(|host| host.name.as_str()).collect();
            refuse!(
                Configuration,
                "This repository shows no sign of a host, so nothing was changed. Name yours, as in `{COMMAND} setup {}`. The hosts are: {}.",
                names[0],
                names.join(", ")
            );
        }
        Ok(hosts)
    }

    /// Says whether any file changed, or would.
    fn edit_files(&self, project: &mut ProjectFolder, plan: &mut FileEdits) -> bool {
        for edit in &plan.edits {
            let (parts, name) = (edit.parts.join(" and "), &edit.name);
            match (self.dry_run, self.remove) {
                (true, false) => say!("Would write {parts} to {name}"),
                (true, true) => say!("Would remove {parts} from {name}"),
                (false, _) => match project.apply(edit) {
                    Ok(()) if self.remove => say!("Removed {parts} from {name}"),
                    Ok(()) => say!("Wrote {parts} to {name}"),
                    Err(failure) => plan.failures.push(failure),
                },
            }
            if self.dry_run {
                show_lines(edit);
            }
        }
        !plan.edits.is_empty()
    }

    fn set_up_git(&self, project: &mut ProjectFolder, choice: &Choice) -> Result<bool> {
        let Some(store) = repo_map(project, choice) else { return Ok(false) };
        let settings = merge_setup::missing(&store);
        let has_changed = !settings.is_empty();
        for setting in settings {
            let setting = setting?;
            if self.dry_run {
                say!("Would mend this: {}", setting.complaint().1);
                continue;
            }
            let done = match &setting {
                Setting::Committed(lines) | Setting::Local(lines) => {
                    project.record.while_adding_attributes(&lines.file, || setting.apply())?
                }
                Setting::Command(_, Driver::Missing) => {
                    setting.apply().inspect(|_| project.record.note_registered_driver())?
                }
                Setting::Command(..) => setting.apply()?,
            };
            say!("{done}");
        }
        Ok(has_changed)
    }

    /// The merge settings go with the last host, and only if it was `setup` that made them.
    fn undo_git(&self, project: &mut ProjectFolder, hosts: &[&Setup]) -> Result<bool> {
        if !project.record.can_undo_git() || !project.connected_besides(hosts).is_empty() {
            return Ok(false);
        }
        if self.dry_run {
            say!("Would remove the merge settings that `setup` gave git");
        } else {
            project.record.undo_git(&project.root)?;
            say!("Removed the merge settings that `setup` gave git");
        }
        Ok(true)
    }

    fn advise(&self, project: &ProjectFolder, choice: &Choice, hosts: &[&Setup]) {
        if !is_on_path() {
            complain(&format!("warning: {NOT_ON_PATH} {MEND_PATH}"));
        }
        if self.dry_run {
            return;
        }
        say!("\nNext:");
        if project.is_hosted {
            say!("  Export ARKAIK_TOKEN where you start the host.");
        } else if repo_map(project, choice).is_none() {
            say!("  There is no map here yet. Start one with `{COMMAND} init`.");
        }
        hosts.iter().for_each(|host| say!("  {}", host.then));
    }
}

fn name_ignored_files(project: &ProjectFolder, plan: &FileEdits) {
    let root = canonical(&project.root);
    let Some(checkout) = Checkout::around(&root) else { return };
    let names = plan.edits.iter().map(|it| it.name.as_str());
    let ignored: Vec<&str> = names.filter(|it| checkout.ignores(&root.join(it))).collect();
    if !ignored.is_empty() {
        say!(
            "Git ignores {}, so teammates won't get that. Commit it with `git add --force`, or have each of them run `{COMMAND} setup`.",
            ignored.join(" and ")
        );
    }
}

pub(super) const NOT_ON_PATH: &str = "Hosts start `arkaik-mcp` from the PATH, where it is missing, or is another program or an older version.";
pub(super) const MEND_PATH: &str =
    "Install this program there, ahead of the Node server, which has the same name.";

/// Whether the first `arkaik-mcp` on the PATH is this program. Starting it by name would not tell,
/// because Windows looks beside the running program first.
pub(super) fn is_on_path() -> bool {
    let endings: &[&str] = if cfg!(windows) { &[".exe", ".cmd"] } else { &[""] };
    let path = env::var_os("PATH").unwrap_or_default();
    let mut candidates = env::split_paths(&path).flat_map(|folder| {
        endings.iter().map(move |ending| folder.join(format!("{COMMAND}{ending}")))
    });
    let first = candidates.find(|file| file.is_file());
    first.is_some_and(|file| driver::identifies_itself(&file.to_string_lossy()))
}

/// The project that a command means. What `setup` writes is committed, so it can only lead a host to
/// the map that a server finds by itself.
pub(super) fn project(choice: &Choice) -> Result<ProjectFolder> {
    if choice.project.is_some() {
        refuse!(
            Configuration,
            "A host would not be given --project. Run `{COMMAND} link PROJECT` first, and then `setup` without it."
        );
    }
    let is_hosted = discovery::is_hosted(choice)?;
    let file = if is_hosted {
        discovery::link_file(choice)?
    } else {
        discovery::repo(choice)?.bundle_path().to_owned()
    };
    let root = file.ancestors().nth(3).unwrap_or(Path::new(""));
    if !is_hosted && file != root.join("docs/arkaik/bundle.json") {
        refuse!(
            Configuration,
            "A host would not find the map at {}. Move it to docs/arkaik/bundle.json, or connect the host by hand and pass --bundle there.",
            shown_path(&file)
        );
    }
    Ok(ProjectFolder { root: root.to_owned(), is_hosted, record: UndoRecord::load(root) })
}

/// The map's files, if the project has them.
fn repo_map(project: &ProjectFolder, choice: &Choice) -> Option<RepoStore> {
    let store = discovery::repo(choice).ok();
    store.filter(|store| !project.is_hosted && store.require_bundle().is_ok())
}

/// The changed lines alone, since their neighbours may hold another server's secrets. The skill is
/// long, and always the same.
fn show_lines(edit: &FileEdit) {
    if edit.name.ends_with(".md") {
        return;
    }
    let [before, after] =
        [&edit.before, &edit.after].map(|text| text.as_deref().unwrap_or("").replace('\r', ""));
    let mut options = diffy::DiffOptions::new();
    options.set_context_len(0).set_original_filename("before").set_modified_filename("after");
    print(&options.create_patch(&before, &after).to_string());
}
