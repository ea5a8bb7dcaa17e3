//! Which map is served, and `link`.

use std::process::Command;

use serde_json::{Value, json};

use super::stub::{PROJECT, Stub, TOKEN};
use super::{assert_fails, run, service_of};
use crate::support::{Repo, Server};

const LINK: &str = "docs/arkaik/arkaik.json";

/// A repository with a map of its own, and a hosted project that has another title.
struct Choices {
    repo: Repo,
    stub: Stub,
}

impl Choices {
    fn new() -> Self {
        let repo = Repo::example();
        let stub = Stub::start(service_of(&repo));
        stub.state().service.bundle["project"]["title"] = "Hosted".into();
        Self { repo, stub }
    }

    fn link(&self, project: &str, origin: &str) {
        self.repo.write(LINK, json!({"project_id": project, "remote": origin}).to_string());
    }

    /// With the token and the origin set, and no project.
    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.repo.command(arguments);
        command.env("ARKAIK_TOKEN", TOKEN).env("ARKAIK_URL", &self.stub.url);
        command
    }

    /// The stub, under an address that is neither https nor loopback.
    fn exposed_url(&self) -> String {
        self.stub.url.replace("127.0.0.1", "0.0.0.0")
    }
}

#[track_caller]
fn served(command: &mut Command) -> Value {
    Server::start(command).call("get_overview", json!({}))["project"]["title"].clone()
}

#[test]
fn a_project_from_any_source_selects_hosted_mode_even_over_the_bundle_variable() {
    let it = Choices::new();
    let bundle = ("ARKAIK_BUNDLE", Repo::BUNDLE);
    assert_eq!(served(&mut it.command(&[])), "Spoke");
    assert_eq!(served(it.command(&["--project", " "]).env("ARKAIK_PROJECT", "")), "Spoke");
    assert_eq!(served(it.command(&["--project", PROJECT]).envs([bundle])), "Hosted");
    assert_eq!(
        served(it.command(&["--remote"]).envs([bundle, ("ARKAIK_PROJECT", PROJECT)])),
        "Hosted"
    );
    it.link(PROJECT, &it.stub.url);
    assert_eq!(served(it.command(&[]).envs([bundle, ("ARKAIK_URL", " ")])), "Hosted");
    assert_eq!(
        served(it.command(&["--bundle", ""]).current_dir(it.repo.path("docs/quality"))),
        "Hosted"
    );
}

#[test]
fn the_flag_beats_the_environment_which_beats_the_link_file() {
    let (it, other) = (Choices::new(), Choices::new());
    it.link("another", &other.stub.url);
    assert_eq!(served(it.command(&[]).env("ARKAIK_PROJECT", PROJECT)), "Hosted");
    assert_eq!(
        served(it.command(&["--project", PROJECT]).env("ARKAIK_PROJECT", "another")),
        "Hosted"
    );
    assert!(other.stub.routes().is_empty());
}

#[test]
fn the_bundle_flag_always_wins() {
    let it = Choices::new();
    it.repo.write(LINK, "{");
    let flags = ["--bundle", Repo::BUNDLE, "--remote", "--project", PROJECT];
    assert_eq!(served(it.command(&flags).env_remove("ARKAIK_TOKEN")), "Spoke");
    assert!(it.stub.routes().is_empty());
}

#[test]
fn a_missing_setting_ends_the_process_instead_of_serving_the_repo_bundle() {
    let it = Choices::new();
    assert_fails(&mut it.command(&["--remote"]), &["needs a project"]);
    it.link(PROJECT, &it.stub.url);
    for arguments in [&[][..], &["validate"], &["call", "list_maps"]] {
        assert_fails(
            it.command(arguments).env_remove("ARKAIK_TOKEN"),
            &["ARKAIK_TOKEN is not set"],
        );
    }
    assert_fails(it.command(&[]).env("ARKAIK_TOKEN", " "), &["ARKAIK_TOKEN is not set"]);
    assert_fails(it.command(&[]).env("ARKAIK_TOKEN", format!("Bearer {TOKEN}")), &["token alone"]);
    assert_fails(it.command(&[]).env("ARKAIK_URL", TOKEN), &["ARKAIK_URL", "not an http"]);
    for name in ["ARKAIK_TOKEN", "ARKAIK_PROJECT", "ARKAIK_URL"] {
        assert_fails(it.command(&[]).env(name, "${MY_SETTING}"), &[name, "${MY_SETTING}"]);
    }
    assert!(it.stub.routes().is_empty());
}

#[test]
fn a_broken_link_file_ends_the_process_instead_of_serving_the_repo_bundle() {
    let it = Choices::new();
    for (text, cause) in [
        ("", "it is empty"),
        ("{\"project_id\": ", "line 1"),
        ("[]", "not a JSON object"),
        ("{}", "names no project"),
        ("{\"project_id\": 5}", "names no project"),
        ("<<<<<<< ours\n", "merge conflict"),
    ] {
        it.repo.write(LINK, text);
        assert_fails(&mut it.command(&[]), &["arkaik.json", cause, "arkaik-mcp link"]);
    }
    it.repo.write(LINK, format!("\u{feff}{}\r\n", json!({"project_id": PROJECT})));
    assert_eq!(served(&mut it.command(&[])), "Hosted");
}

#[test]
fn a_link_file_cannot_send_the_token_in_the_clear() {
    let it = Choices::new();
    assert_fails(
        &mut it.command(&["link", PROJECT, "--url", &it.exposed_url()]),
        &["https or loopback"],
    );
    it.link(PROJECT, &it.exposed_url());
    assert_fails(
        it.command(&["validate"]).env_remove("ARKAIK_URL"),
        &["arkaik.json", "https or loopback"],
    );
    assert!(it.stub.routes().is_empty());
    #[cfg(target_os = "linux")]
    assert_eq!(served(it.command(&[]).env("ARKAIK_URL", it.exposed_url())), "Hosted");
}

#[test]
fn link_checks_access_and_writes_the_file_without_the_token() {
    let it = Choices::new();
    let before = it.repo.files();
    assert_fails(&mut it.command(&["link", "another"]), &["404", "`another`"]);
    assert_fails(it.command(&["link", PROJECT]).env("ARKAIK_TOKEN", "expired"), &["401"]);
    assert_fails(&mut it.command(&["link", PROJECT, "--read-only"]), &["--read-only"]);
    assert_eq!(it.repo.files(), before);

    it.repo.write(LINK, json!({"project_id": "another", "team": "Maps"}).to_string());
    let url = format!("{}/", it.stub.url);
    let (succeeded, printed) = run(&mut it.command(&["link", PROJECT, "--url", &url]));
    assert!(succeeded && printed.contains("`Hosted`"), "{printed}");
    let written = json!({"project_id": PROJECT, "team": "Maps", "remote": it.stub.url});
    assert_eq!(it.repo.read(LINK), format!("{written:#}\n"));
}

#[test]
fn the_commands_work_on_a_linked_folder_that_has_no_bundle() {
    let it = Choices { repo: Repo::blank(), ..Choices::new() };
    assert!(run(&mut it.command(&["link", PROJECT])).0);
    for (arguments, words) in [
        (&["validate"][..], "The map is valid"),
        (&["status"], "Hosted"),
        (
            &[
                "call",
                "create_node",
                "--species",
                "view",
                "--title",
                "Receipts",
                "--platforms",
                "web",
            ],
            "arkaik-agent",
        ),
    ] {
        let (succeeded, printed) = run(it.command(arguments).env_remove("ARKAIK_URL"));
        assert!(succeeded && printed.contains(words), "{printed}");
    }
    it.stub.state().service.bundle["edges"][0]["target_id"] = "V-gone".into();
    it.stub.state().service.version += 1;
    assert_fails(&mut it.command(&["validate"]), &["V-gone"]);
    assert_fails(&mut it.command(&["init"]), &["hosted project"]);
    assert_eq!(Vec::from_iter(it.repo.files().into_keys()), [LINK]);
}
