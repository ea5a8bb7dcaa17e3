//! Real git, in a test's repository.

use std::process::Command;

use super::{Repo, isolated};

impl Repo {
    pub fn git_command(&self, arguments: &[&str]) -> Command {
        let mut git = isolated("git");
        git.current_dir(self.path("")).env("GIT_EDITOR", "true");
        for setting in ["user.name=Test", "user.email=t@example.com", "protocol.file.allow=always"]
        {
            git.args(["-c", setting]);
        }
        git.args(arguments);
        git
    }

    /// Whether git succeeded, and all that it printed.
    pub fn try_git(&self, arguments: &[&str]) -> (bool, String) {
        let output = self.git_command(arguments).output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(!said.contains("panicked at"), "{said}");
        (output.status.success(), said)
    }

    /// What a git command that must succeed prints.
    #[track_caller]
    pub fn git(&self, arguments: &[&str]) -> String {
        let output = self.git_command(arguments).output().unwrap();
        assert!(output.status.success(), "git {arguments:?}: {output:?}");
        String::from_utf8(output.stdout).unwrap().trim_end().to_owned()
    }

    /// Commits everything, and gives the commit's id.
    #[track_caller]
    pub fn commit(&self) -> String {
        self.git(&["add", "-A"]);
        self.git(&["commit", "--allow-empty", "-m", "Change the product"]);
        self.git(&["rev-parse", "HEAD"])
    }

    /// The example as the one commit on `main`, in a clone that has our merge driver.
    pub fn tracked() -> Self {
        let repo = Self::example();
        repo.git(&["init", "-b", "main"]);
        assert_eq!(repo.run(&["doctor", "--fix"]).0, 0);
        repo.commit();
        repo
    }

    /// Commits one edit on `main` and another on the branch `side`, and ends on `main`.
    pub fn diverge(&self, ours: impl FnOnce(&Self), theirs: impl FnOnce(&Self)) {
        self.git(&["switch", "-c", "side"]);
        theirs(self);
        self.commit();
        self.git(&["switch", "main"]);
        ours(self);
        self.commit();
    }
}
