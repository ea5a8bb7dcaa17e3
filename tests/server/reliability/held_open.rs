//! Windows refuses to replace a file that an editor or a virus scanner has open, and can't lock a folder.

use std::fs::File;
use std::os::windows::fs::OpenOptionsExt;
use std::thread;
use std::time::Duration;

use super::faults::Paused;
use super::view;
use crate::support::{Repo, Server, assert_has, assert_says};

/// Opens the bundle as most programs do: others may read and write it, but not replace it.
fn hold(repo: &Repo) -> File {
    const SHARE_READ_AND_WRITE: u32 = 3;
    let mut options = File::options();
    options.read(true).share_mode(SHARE_READ_AND_WRITE).open(repo.path(Repo::BUNDLE)).unwrap()
}

#[test]
fn a_write_waits_for_a_program_that_has_the_bundle_open_for_a_moment() {
    let repo = Repo::example();
    let paused = Paused::at(&repo, "rename", "create_node", view("Fresh"));
    let held = hold(&repo);

    thread::spawn(|| {
        thread::sleep(Duration::from_millis(200));
        drop(held);
    });
    paused.resume().unwrap();

    assert_has(&repo.read(Repo::BUNDLE), "V-fresh");
}

#[test]
fn a_bundle_that_stays_open_refuses_the_write_and_loses_nothing() {
    let repo = Repo::example();
    let before = [Repo::BUNDLE, Repo::JOURNAL].map(|name| repo.read(name));
    let _held = hold(&repo);

    let refusal = Paused::at(&repo, "rename", "create_node", view("Fresh")).resume().unwrap_err();

    assert_has(refusal["message"].as_str().unwrap(), "bundle.json");
    assert_eq!([Repo::BUNDLE, Repo::JOURNAL].map(|name| repo.read(name)), before);
}

#[test]
fn users_with_different_temporary_folders_wait_for_each_other() {
    let (repo, other) = (Repo::example(), Repo::blank());
    let holder = Paused::at(&repo, "rename", "create_node", view("First"));
    let mut command = repo.command(&[]);
    command.envs(["TMP", "TEMP"].map(|name| (name, other.path(""))));
    let mut waiter = Server::start(command.env("ARKAIK_TEST_PATIENCE_MS", "50"));

    assert_says(&waiter.refusal("create_node", view("Second")), &["held the lock"]);
    holder.resume().unwrap();
}
