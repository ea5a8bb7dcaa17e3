//! Which origins a link file may send the token to. Every command here has a stub as its proxy, and
//! the names are reserved ones, so a request could only show up as a tunnel to the stub service.

use std::process::Command;

use serde_json::json;

use super::stub::{Authority, PROJECT, Proxy, Stub, TOKEN};
use super::{Hosted, assert_fails, briefing, run, service_of};
use crate::support::{Repo, Server, assert_has};

const LINK: &str = "docs/arkaik/arkaik.json";
const ORIGIN: &str = "https://maps.invalid";

/// A clone whose link file names `ORIGIN`, and its user's home folder.
struct Cloned {
    hosted: Hosted,
    proxy: Proxy,
}

impl Cloned {
    fn new() -> Self {
        let authority = Authority::new();
        let stub = Stub::on("127.0.0.1:0", service_of(&Repo::example()), Some(&authority));
        let it = Self { proxy: Proxy::to(stub.address), hosted: Hosted::of(stub) };
        it.hosted.home.write("authority.pem", authority.pem);
        it.link(PROJECT, ORIGIN);
        it
    }

    fn link(&self, project: &str, origin: &str) {
        let link = json!({"project_id": project, "remote": origin});
        self.hosted.folder.write(LINK, link.to_string());
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.hosted.command(arguments);
        command.env_remove("ARKAIK_URL").env_remove("ARKAIK_PROJECT").env_remove("SSL_CERT_DIR");
        command.env("SSL_CERT_FILE", self.hosted.home.path("authority.pem"));
        command.env("ALL_PROXY", &self.proxy.url);
        command
    }

    fn approve(&self) {
        let (succeeded, printed) = run(&mut self.command(&["link", PROJECT, "--url", ORIGIN]));
        assert!(succeeded, "{printed}");
        assert_eq!(self.tunnels(), 1);
    }

    /// How many connections were asked for since the last look.
    fn tunnels(&self) -> usize {
        std::mem::take(&mut *self.proxy.tunnels.lock().unwrap()).len()
    }
}

#[test]
fn nothing_is_sent_to_a_link_files_origin_until_the_user_approves_it() {
    let it = Cloned::new();
    for arguments in [
        &[][..],
        &["status"],
        &["doctor"],
        &["call", "get_overview"],
        &["validate", "--project", PROJECT],
        &["link", PROJECT],
        &["link", PROJECT, "--url", " "],
    ] {
        let advice = format!("`arkaik-mcp link PROJECT --url {ORIGIN}`");
        assert_fails(&mut it.command(arguments), &["not approved", &advice]);
    }
    assert!(!briefing(&mut it.command(&["hook"])).contains("Spoke"));
    assert_eq!(it.tunnels(), 0);

    it.approve();
    let overview = Server::start(&mut it.command(&[])).call("get_overview", json!({}));
    assert_eq!(overview["project"]["title"], "Spoke");
    assert_has(&briefing(&mut it.command(&["hook"])), "Spoke");
}

#[test]
fn an_approval_is_for_one_origin_and_stays_with_its_user() {
    let it = Cloned::new();
    it.approve();
    assert_eq!(Vec::from_iter(it.hosted.folder.files().into_keys()), [LINK]);
    assert!(it.hosted.home.files().values().all(|it| !String::from_utf8_lossy(it).contains(TOKEN)));
    for (origin, cause) in [
        ("https://maps.invalid:8443", "not approved"),
        ("https://maps.invalid/uploads", "not approved"),
        ("https://a.maps.invalid", "not approved"),
        ("https://maps.invalid.other.invalid", "not approved"),
        ("https://localhost.invalid", "not approved"),
        ("https://maps.invalid@other.invalid", "user name"),
        ("https://other.invalid#maps.invalid", "fragment"),
        ("https://m\u{430}ps.invalid", "not an http"),
        ("https://other.invalid/$(id)", "characters"),
        ("http://maps.invalid", "https or loopback"),
    ] {
        it.link(PROJECT, origin);
        assert_fails(&mut it.command(&["status"]), &[cause]);
    }
    it.link("..", ORIGIN);
    assert_fails(&mut it.command(&["status"]), &["no project's id"]);
    it.link("p_1", ORIGIN);
    let other_user = Repo::blank();
    let mut command = it.command(&["status"]);
    command.envs(["HOME", "APPDATA"].map(|name| (name, other_user.path(""))));
    assert_fails(&mut command, &["link p_1 --url"]);
    assert_eq!(it.tunnels(), 0);

    it.link(PROJECT, "https://Maps.Invalid:443/");
    assert!(run(&mut it.command(&["status"])).0);
}

#[test]
fn only_a_link_that_was_typed_and_worked_is_an_approval() {
    let it = Cloned::new();
    assert_fails(&mut it.command(&["link", "another", "--url", ORIGIN]), &["404"]);
    assert!(run(it.command(&["link", PROJECT]).env("ARKAIK_URL", ORIGIN)).0);
    assert_eq!(it.tunnels(), 2);
    assert_fails(&mut it.command(&["status"]), &["not approved"]);

    it.hosted.folder.write(".config/arkaik-mcp/approved-origins", ORIGIN);
    let mut command = it.command(&["status"]);
    assert_fails(command.env("HOME", ".").env("XDG_CONFIG_HOME", ".config"), &["ARKAIK_TOKEN"]);
    assert_eq!(it.tunnels(), 0);
}
