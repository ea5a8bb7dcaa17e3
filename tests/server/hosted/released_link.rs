//! The link file that the first release wrote still leads to its project.

use serde_json::{Value, json};

use super::stub::{PROJECT, Service, Stub, TOKEN};
use super::{MUTATE, new_view, run};
use crate::released::{fixture, fixture_lines};
use crate::support::{Repo, Server};

const LINK: &str = "docs/arkaik/arkaik.json";

#[test]
fn a_released_link_file_serves_reads_and_writes_and_is_written_the_same() {
    let bundle = fixture("0.1/map/docs/arkaik/bundle.json").parse().unwrap();
    let stub =
        Stub::start(Service::new(bundle, fixture_lines("0.1/map/docs/arkaik/journal.jsonl")));
    // Only the origin is replaced, because the stub has another port on every run.
    let released = fixture(&format!("0.1/linked/{LINK}"));
    let fields: Value = released.parse().unwrap();
    let link = released.replace(fields["remote"].as_str().unwrap(), &stub.url);
    let repo = Repo::blank();
    repo.write(LINK, &link);
    // A program that lost the origin would ask the default one, so its proxy is the stub as well.
    let settings = [("ARKAIK_TOKEN", TOKEN), ("HTTPS_PROXY", &stub.url)];

    let mut server = Server::start(repo.command(&[]).envs(settings));
    assert_eq!(server.call("get_overview", json!({}))["project"]["title"], "Seed library");
    assert_eq!(server.call("create_node", new_view("Returns"))["node"]["id"], "V-returns");
    assert!(stub.routes().iter().any(|route| route == MUTATE));

    let (succeeded, printed) = run(repo.command(&["link", PROJECT]).envs(settings));
    assert!(succeeded, "{printed}");
    assert_eq!(repo.read(LINK), link);
}
