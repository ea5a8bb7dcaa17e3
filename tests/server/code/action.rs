//! The GitHub Action's scripts on a shallow clone, with stand-ins for `gh` and `cargo`.

#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use super::{TABLES, shop};
use crate::support::maps::{items, node};
use crate::support::{Repo, assert_has};

const ACTION: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/packaging/action");
const TAG: &str = concat!("v", env!("CARGO_PKG_VERSION"));
/// It lists the comment 41 as ours once one is posted.
const COMMENTS: &str = r#"case "$*" in
*--paginate*) if [ -f "$RUNNER_TEMP/posted" ]; then echo 41; fi;;
*) echo "gh $*"; cat > "$RUNNER_TEMP/posted";;
esac"#;

/// A runner's own folder, and its checkout.
struct Job {
    runner: Repo,
    clone: Repo,
}

impl Job {
    fn new(gh: &str) -> Self {
        let runner = Repo::blank();
        let cargo = r#"echo "cargo $*"; mkdir -p "$6/bin"; echo built > "$6/bin/arkaik-mcp""#;
        for (name, script) in [("bin/cargo", cargo), ("bin/gh", gh)] {
            runner.write(name, format!("#!/bin/sh\n{script}\n"));
            fs::set_permissions(runner.path(name), fs::Permissions::from_mode(0o755)).unwrap();
        }
        Self { runner, clone: Repo::blank() }
    }

    /// GitHub checks out one commit: the merge of a pull request into its target.
    fn check_out(&self, origin: &Repo) {
        origin.git(&["switch", "--detach", "main"]);
        origin.git(&["merge", "--no-ff", "side"]);
        origin.git(&["update-ref", "refs/pull/7/merge", "HEAD"]);
        origin.git(&["switch", "side"]);
        self.clone.git(&["init"]);
        let address = format!("file://{}", origin.path("").display());
        self.clone.git(&["config", "remote.origin.url", &address]);
        self.clone.git(&["fetch", "--depth=1", "origin", "refs/pull/7/merge"]);
        self.clone.git(&["checkout", "FETCH_HEAD"]);
    }

    /// Whether the step that ends with this command passed, and its log. Its variables are empty
    /// unless they are given.
    fn step(&self, command: &str, given: &[(&str, &str)]) -> (bool, String) {
        let action = fs::read_to_string(format!("{ACTION}/action.yml")).unwrap();
        let action: Value = serde_yaml::from_str(&action).unwrap();
        let script = |step: &Value| step["run"].as_str().unwrap_or_default().replace('"', "");
        let steps = items(&action["runs"]["steps"]);
        assert!(steps.iter().all(|step| !script(step).contains("${{")));
        let step = steps.iter().find(|step| script(step).ends_with(command)).unwrap();

        let mut shell = self.runner.shell("bash");
        shell.current_dir(self.clone.path("")).args(["-ec", step["run"].as_str().unwrap()]);
        shell.envs(step["env"].as_object().into_iter().flatten().map(|(name, _)| (name, "")));
        for name in ["GITHUB_OUTPUT", "GITHUB_PATH", "GITHUB_STEP_SUMMARY"] {
            shell.env(name, self.runner.path(name));
        }
        shell.env("RUNNER_TEMP", self.runner.path("")).env("GITHUB_ACTION_PATH", ACTION);
        shell.envs([("RUNNER_OS", "Linux"), ("RUNNER_ARCH", "X64"), ("GITHUB_REPOSITORY", "a/b")]);
        let output = shell.envs(given.iter().copied()).output().unwrap();
        let log = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        (output.status.success(), log)
    }

    fn output(&self, name: &str) -> String {
        let outputs = self.runner.read("GITHUB_OUTPUT");
        let mut values = outputs.lines().filter_map(|it| it.strip_prefix(&format!("{name}=")));
        values.next_back().unwrap().to_owned()
    }

    /// Whether the check passed, and the log of both steps.
    fn check_and_publish(&self, results: &str) -> (bool, String) {
        let commit = self.clone.git(&["rev-parse", "HEAD"]);
        let event = [
            ("GITHUB_EVENT_NAME", "pull_request"),
            ("GITHUB_BASE_REF", "$(touch shell)"),
            ("GITHUB_SHA", &commit),
            ("NAME", "product-map"),
            ("RESULTS", results),
        ];
        let (passed, log) = self.step("/check", &event);
        assert!(self.runner.path("GITHUB_OUTPUT").exists(), "{log}");
        let summary = self.output("summary");
        let given = [("NAME", "product-map"), ("SUMMARY", &summary), ("PULL_REQUEST", "7")];
        let (published, rest) = self.step("/publish", &given);
        assert!(published && !self.clone.path("shell").exists(), "{rest}");
        (passed, log + &rest)
    }
}

fn pull_request_with_a_new_table() -> Repo {
    let origin = shop();
    origin.diverge(
        |main| main.write("db/2.sql", "create table not_this_branchs;"),
        |side| {
            side.add_nodes([node("V-help", json!({"title": "Help"}))]);
            side.commit();
            side.append(TABLES, "create table coupons;");
        },
    );
    origin.git(&["switch", "side"]);
    origin
}

#[test]
fn a_pull_request_fails_on_its_own_drift_and_keeps_one_comment() {
    let job = Job::new(COMMENTS);
    let origin = pull_request_with_a_new_table();
    job.check_out(&origin);
    let (passed, log) = job.check_and_publish("");
    assert!(!passed && !log.contains("not_this_branchs"), "{log}");
    assert_has(&log, "::error file=db/1.sql,line=3,title=Arkaik unmapped::The data-model coupons");
    assert_has(&log, "gh api --method POST repos/a/b/issues/7/comments ");
    let summary = job.runner.read("GITHUB_STEP_SUMMARY");
    assert_eq!(job.runner.read("posted"), format!("<!-- arkaik-mcp product-map -->\n\n{summary}"));
    for part in ["1 node added.", "```mermaid", "**The map is out of step"] {
        assert_has(&summary, part);
    }
    assert_has(&fs::read_to_string(job.output("report")).unwrap(), "coupons");
    assert_has(&job.check_and_publish("").1, "gh api --method PATCH repos/a/b/issues/comments/41 ");
}

#[test]
fn a_fork_that_may_not_comment_still_passes() {
    let origin = pull_request_with_a_new_table();
    origin.serve().assert_mends("main", &["unmapped coupons"]);
    origin.commit();
    let job = Job::new("exit 1");
    job.check_out(&origin);
    let (passed, log) = job.check_and_publish("");
    assert!(passed, "{log}");
    assert_has(&job.runner.read("GITHUB_STEP_SUMMARY"), "2 nodes added");
}

#[test]
fn results_are_found_by_a_glob_and_none_is_no_pass() {
    let origin = shop();
    origin.diverge(|main| main.write("a.txt", ""), |side| side.write("b.txt", ""));
    let job = Job::new(COMMENTS);
    job.check_out(&origin);
    job.clone.write("out put/web/1.xml", "<testsuite><testcase name='a'/></testsuite>");
    let (passed, log) = job.check_and_publish("out put/**/*.xml\n");
    assert!(passed, "{log}");
    let (passed, log) = job.check_and_publish("out put/**/*.xml\nios/*.xml");
    assert!(!passed);
    assert_has(&log, "ios/*.xml");
}

#[test]
fn a_released_binary_is_taken_only_with_its_checksum_and_any_other_is_built() {
    let release = |spoiled: &str| {
        let name = "arkaik-mcp-linux-x64";
        format!("cd \"$7\"; echo released > {name}; sha256sum {name} > SHA256SUMS; {spoiled}")
    };
    let installed = |gh: &str, reference: &str| {
        let job = Job::new(gh);
        let (passed, log) = job.step("/install", &[("SOURCE_REF", reference)]);
        let program = fs::read_to_string(job.runner.path("arkaik-mcp/bin/arkaik-mcp")).ok();
        assert_eq!(passed, program.is_some(), "{log}");
        program.unwrap_or(log)
    };
    assert_eq!(installed(&release(""), TAG), "released\n");
    assert_eq!(installed(&release(""), "main"), "built\n");
    assert_eq!(installed("exit 1", TAG), "built\n");
    assert_has(&installed(&release("echo more >> arkaik-mcp-linux-x64"), TAG), "its checksum");
    assert_has(&installed(&release("rm SHA256SUMS"), TAG), "its checksum");
}

#[test]
fn the_folder_that_is_cached_holds_what_was_read_of_the_code() {
    let job = Job { clone: shop(), ..Job::new("") };
    assert!(job.step("identify", &[]).0);
    assert_eq!(job.clone.run(&["scan"]).0, 0);
    assert_eq!(fs::read_dir(job.output("code-cache")).unwrap().count(), 1);
    assert!(job.output("key").starts_with("arkaik-mcp-linux-x64-"));
}
