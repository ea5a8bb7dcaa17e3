//! The two programs under test, and how each is started.

use std::env;
use std::ffi::OsString;
use std::path::{self, PathBuf};
use std::process::{Command, Stdio};

use crate::Result;
use crate::workspace::{Workspace, scratch};

const NODE_PACKAGE: &str = "arkaik-mcp@0.5.0";

pub(crate) struct Program {
    pub name: &'static str,
    executable: PathBuf,
    script: Option<PathBuf>,
}

impl Program {
    pub fn ours() -> Result<Self> {
        let built = || OsString::from(env!("CARGO_BIN_EXE_arkaik-mcp"));
        let executable = path::absolute(env::var_os("ARKAIK_BENCH_BIN").unwrap_or_else(built))?;
        if !executable.is_file() {
            return Err(format!("there is no binary at {}", executable.display()).into());
        }
        Ok(Self { name: "ours", executable, script: None })
    }

    /// The Node server, installed into the build folder on first use.
    pub fn node() -> Result<Self> {
        // The real executable, so that a version manager's shim isn't counted as start-up.
        let executable = output(Command::new("node").args(["--print", "process.execPath"]))?;
        let home = scratch().join(NODE_PACKAGE);
        let script = home.join("node_modules/arkaik-mcp/dist/index.js");
        if !script.exists() {
            eprintln!("Installing {NODE_PACKAGE} into {}", home.display());
            let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
            output(npm.args(["install", "--ignore-scripts", NODE_PACKAGE, "--prefix"]).arg(&home))?;
        }
        Ok(Self { name: "Node", executable: executable.trim().into(), script: Some(script) })
    }

    /// A command that can reach no map but the workspace's.
    pub fn command(&self, workspace: &Workspace) -> Command {
        let mut command = Command::new(&self.executable);
        command.args(&self.script).arg("--bundle").arg(workspace.bundle());
        command.current_dir(workspace.root());
        for (name, _) in env::vars_os() {
            if name.to_string_lossy().starts_with("ARKAIK_") {
                command.env_remove(name);
            }
        }
        if self.script.is_some() {
            // It announces itself at every start.
            command.stderr(Stdio::null());
        }
        command
    }

    pub fn has_command(&self, name: &str) -> bool {
        output(Command::new(&self.executable).args(["help", name])).is_ok()
    }
}

/// What a command prints, if it succeeds.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    let output = command.output().map_err(|error| format!("can't run {command:?}: {error}"))?;
    let printed = String::from_utf8_lossy(&output.stdout).into_owned();
    if !output.status.success() {
        let complaint = String::from_utf8_lossy(&output.stderr);
        return Err(format!("{command:?} failed:\n{complaint:.2000}{printed:.2000}").into());
    }
    Ok(printed)
}
