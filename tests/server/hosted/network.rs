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
    assert!(hosted.stub.requests().iter().all(|request| request.connection == 0));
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

#[test]
fn the_proxy_for_the_scheme_is_used_unless_the_host_is_exempt() {
    let hosted = over_https();
    let proxy = Proxy::to(hosted.stub.address);
    let tunnels = |variables: &[(&str, &str)]| {
        let (succeeded, printed) =
            run(trusting(&hosted, "authority.pem", &["validate"]).envs(variables.to_vec()));
        assert!(succeeded, "{printed}");
        let tunnels = std::mem::take(&mut *proxy.tunnels.lock().unwrap());
        assert!(tunnels.iter().all(|tunnel| tunnel.header("authorization").is_none()));
        tunnels.len()
    };
    assert_eq!(tunnels(&[("HTTPS_PROXY", &proxy.url)]), 1);
    assert_eq!(tunnels(&[("all_proxy", &proxy.url)]), 1);
    assert_eq!(tunnels(&[("HTTP_PROXY", &proxy.url)]), 0);
    assert_eq!(tunnels(&[("HTTPS_PROXY", &proxy.url), ("NO_PROXY", "localhost, 127.0.0.1")]), 0);

    let socks = proxy.url.replace("http", "socks5");
    assert_fails(
        hosted.command(&["validate"]).env("ALL_PROXY", socks),
        &["ALL_PROXY", "HTTP proxy"],
    );
}
