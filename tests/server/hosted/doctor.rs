//! `doctor` on a hosted project.

use serde_json::json;

use super::stub::PROJECT;
use super::{Hosted, assert_fails, run};

#[test]
fn doctor_reports_access_and_findings_and_fix_sends_no_write() {
    let hosted = Hosted::example();
    let (succeeded, printed) = run(&mut hosted.command(&["doctor"]));
    assert!(
        succeeded && printed.contains(PROJECT) && printed.contains("access: Read"),
        "{printed}"
    );

    let hosted = Hosted::example();
    hosted.stub.state().service.bundle["edges"][0]["target_id"] = json!("V-gone");
    let mut fix = hosted.command(&["doctor", "--fix"]);
    assert_fails(&mut fix, &["dangling-edge", "--fix is for repo bundles"]);
    assert!(hosted.stub.routes().iter().all(|route| route.starts_with("GET")));
}

#[test]
fn doctor_explains_a_missing_or_refused_token() {
    let hosted = Hosted::example();
    let mut doctor = hosted.command(&["doctor"]);
    assert_fails(doctor.env("ARKAIK_TOKEN", "another-token"), &["error   access", "token"]);
    assert_fails(
        doctor.env_remove("ARKAIK_TOKEN"),
        &["error   location", "ARKAIK_TOKEN is not set"],
    );
}
