//! Reaching the service: ports, certificates and proxies.

use std::net::{TcpListener, TcpStream};
use std::process::Command;

use serde_json::json;

use super::stub::{Authority, Proxy, Stub};
use super::{Hosted, assert_fails, new_view, pointed_at, run, service_of};
use crate::support::{Repo, Server, assert_says};

#[test]
fn a_refused_connection_is_an_error_until_the_service_is_up() {
    // An accepted connection keeps the port ours while nothing listens on it.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let _held = (TcpStream::connect(&address).unwrap(), listener.accept().unwrap());
    drop(listener);

    let repo = Repo::example();
    let mut server =
        Server::start(&mut pointed_at(&format!("http://{address}"), repo.command(&[])));
    assert_says(
        &server.refusal("create_node", new_view("Receipts")),
        &[&address, "refused", "try again"],
    );
    let _stub = Stub::on(&address, service_of(&repo), None);
    assert_eq!(server.call("create_node", new_view("Receipts"))["node"]["id"], "V-receipts");
}

fn over_https() -> Hosted {
    let authority = Authority::new();
    let hosted =
        Hosted::of(Stub::on("127.0.0.1:0", service_of(&Repo::example()), Some(&authority)));
    hosted.folder.write("authority.pem", authority.pem);
    hosted
}

fn trusting(hosted: &Hosted, file: &str, arguments: &[&str]) -> Command {
    let mut command = hosted.command(arguments);
    command.env("SSL_CERT_FILE", hosted.folder.path(file)).env_remove("SSL_CERT_DIR");
    command
}

#[test]
fn a_private_authority_is_trusted_through_ssl_cert_file() {
    let hosted = over_https();
    let mut server = Server::start(&mut trusting(&hosted, "authority.pem", &[]));
    server.call("create_node", new_view("Receipts"));
    assert_eq!(
        server.call("get_node", json!({"node_id": "V-receipts"}))["node"],
        hosted.node("V-receipts")
    );
    let connections: Vec<_> = hosted.stub.requests().iter().map(|r| r.connection).collect();
    assert_eq!(connections, [0, 1, 0, 0]);
}

#[test]
fn an_untrusted_certificate_is_refused_before_the_token_is_sent() {
    let hosted = over_https();
    let advice = ["no secure connection", "SSL_CERT_FILE"];
    assert_fails(hosted.command(&["validate"]).env_remove("SSL_CERT_FILE"), &advice);
    hosted.folder.write("other.pem", Authority::new().pem);
    assert_fails(&mut trusting(&hosted, "other.pem", &["validate"]), &advice);
    hosted.folder.write("empty.pem", "");
    assert_fails(
        &mut trusting(&hosted, "empty.pem", &["validate"]),
        &["empty.pem", "no certificate"],
    );
    assert_fails(
        &mut trusting(&hosted, "absent.pem", &["validate"]),
        &["absent.pem", "can't be read"],
    );
    assert!(hosted.stub.routes().is_empty());
}

/// Only the stub proxy ever sees the name `maps.invalid`. The cases in which it would be reached
/// directly are unit tests of the function that chooses the proxy.
#[test]
fn the_proxy_for_the_scheme_carries_reads_and_writes_and_sees_no_token() {
    let hosted = over_https();
    let proxy = Proxy::to(hosted.stub.address);
    for name in ["HTTPS_PROXY", "all_proxy"] {
        let mut command = trusting(&hosted, "authority.pem", &[]);
        command.env("ARKAIK_URL", "https://maps.invalid").env(name, &proxy.url);
        Server::start(&mut command).call("create_node", new_view(name));
        let tunnels = std::mem::take(&mut *proxy.tunnels.lock().unwrap());
        let targets: Vec<_> = tunnels.iter().map(|tunnel| tunnel.path.as_str()).collect();
        assert_eq!(targets, ["maps.invalid:443"; 2]);
        assert!(tunnels.iter().all(|tunnel| tunnel.header("authorization").is_none()));
    }

    let mut command = hosted.command(&["validate"]);
    command.env("ARKAIK_URL", "https://maps.invalid");
    command.env("ALL_PROXY", proxy.url.replace("http", "socks5"));
    assert_fails(&mut command, &["ALL_PROXY", "HTTP proxy"]);
}

#[test]
fn a_loopback_origin_never_goes_through_a_proxy() {
    for hosted in [Hosted::example(), over_https()] {
        let proxy = Proxy::to(hosted.stub.address);
        for name in ["http_proxy", "HTTPS_PROXY", "ALL_PROXY"] {
            let (succeeded, printed) =
                run(trusting(&hosted, "authority.pem", &["validate"]).env(name, &proxy.url));
            assert!(succeeded, "{printed}");
        }
        assert!(proxy.tunnels.lock().unwrap().is_empty());
    }
}
