//! The copy of a hosted project that the hooks keep on disk.

use serde_json::json;

use super::{Hosted, briefing, run};
use crate::support::assert_has;

/// For each request since the last look, whether it offered an `ETag`.
fn conditions(hosted: &Hosted) -> Vec<bool> {
    let requests = hosted.stub.requests();
    requests.iter().map(|request| request.header("if-none-match").is_some()).collect()
}

#[test]
fn a_hook_downloads_the_map_only_if_it_has_changed() {
    let hosted = Hosted::example();
    assert!(run(&mut hosted.command(&["status"])).0);
    assert!(hosted.home.files().is_empty());

    assert_has(&briefing(&mut hosted.command(&["hook"])), "Spoke");
    assert!(!conditions(&hosted).contains(&true));
    // The stub's `ETag` stays the same, so only a download would show this title.
    hosted.stub.state().service.bundle["project"]["title"] = json!("Hubs");
    assert_has(&briefing(&mut hosted.command(&["hook"])), "Spoke");
    assert!(conditions(&hosted).iter().all(|offered| *offered));

    hosted.stub.state().service.version += 1;
    assert_has(&briefing(&mut hosted.command(&["hook"])), "Hubs");
}

#[test]
fn the_copy_is_for_one_user_one_token_and_one_origin() {
    let hosted = Hosted::example();
    briefing(&mut hosted.command(&["hook"]));
    let mut copies = hosted.home.files();
    copies.retain(|name, _| name.contains("/hosted/"));
    assert!(!copies.is_empty());
    #[cfg(unix)]
    for (name, bytes) in &copies {
        use std::os::unix::fs::MetadataExt;
        assert_eq!(hosted.home.path(name).metadata().unwrap().mode() & 0o077, 0);
        assert!(!String::from_utf8_lossy(bytes).contains(super::TOKEN));
    }

    hosted.stub.requests();
    assert!(!briefing(hosted.command(&["hook"]).env("ARKAIK_TOKEN", "another")).contains("Spoke"));
    assert_eq!(conditions(&hosted), [false]);
    let other = Hosted::example();
    briefing(hosted.command(&["hook"]).env("ARKAIK_URL", &other.stub.url));
    assert_eq!(conditions(&other).iter().max(), Some(&false));

    copies.iter().for_each(|(name, bytes)| hosted.home.write(name, &bytes[..bytes.len() / 2]));
    assert_has(&briefing(&mut hosted.command(&["hook"])), "Spoke");
}
