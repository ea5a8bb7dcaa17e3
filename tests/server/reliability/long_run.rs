//! A thousand kills at random moments. It is too slow for every run:
//!
//! ```text
//! cargo test --test server long_run -- --ignored --nocapture
//! ```

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::{FINDINGS, STAGING, embedded, finding, view};
use crate::support::Repo;

const KILLS_PER_MAP: usize = 50;
/// Two servers share the map, so that a kill also lands while the other waits or recovers.
const SERVERS: usize = 2;

/// Writes until it is killed, and gives the titles of the acknowledged writes.
fn write_until_killed(repo: &Repo, prefix: &str, lifetime: Duration, seed: u64) -> Vec<String> {
    let mut command = repo.command(&[]);
    let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, output) = (process.stdin.take().unwrap(), process.stdout.take().unwrap());
    thread::scope(|scope| {
        scope.spawn(|| {
            thread::sleep(lifetime);
            process.kill().unwrap();
            assert!(!process.wait().unwrap().success());
        });
        let (mut output, mut random) = (BufReader::new(output), fastrand::Rng::with_seed(seed));
        let titles = (0..).map(|count| format!("{prefix} {count}"));
        let acknowledged = titles.take_while(|title| {
            let (name, arguments) = match random.u8(..5) {
                0 | 1 => ("create_node", view(title)),
                2 | 3 => ("kritik_open_finding", finding(title)),
                _ => ("propose_idea", json!({"title": title})),
            };
            let params = json!({"name": name, "arguments": arguments});
            let call = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params});
            let mut reply = String::new();
            let exchanged = writeln!(input, "{call}").and_then(|()| output.read_line(&mut reply));
            let is_answered = exchanged.is_ok() && reply.ends_with('\n');
            assert!(!is_answered || reply.contains(r#"\"events\":[{"#), "refused: {reply}");
            is_answered
        });
        acknowledged.collect()
    })
}

/// The run's titles among these items, each of which must be there once.
fn titles<'a>(items: impl IntoIterator<Item = &'a Value>) -> BTreeSet<String> {
    let mut titles = BTreeSet::new();
    let all = items.into_iter().filter_map(|item| item["title"].as_str());
    for title in all.filter(|title| title.starts_with("Kill ")) {
        assert!(titles.insert(title.to_owned()), "{title} is there twice");
    }
    titles
}

/// Checks the files themselves, and gives the titles of the writes that they hold.
fn whole_writes(repo: &Repo) -> BTreeSet<String> {
    let (code, said, complaint) = repo.run(&["validate"]);
    assert_eq!(code, 0, "{said}{complaint}");
    let (bundle, findings) = (repo.bundle(), repo.read(FINDINGS).parse::<Value>().unwrap());
    let events = bundle["journal"].as_array().cloned().unwrap_or_else(|| repo.journal());
    let told = |kind: &str| titles(events.iter().filter(|event| event["type"] == kind));
    assert_eq!(titles(bundle["nodes"].as_array().unwrap()), told("node.created"));
    assert_eq!(titles(findings["findings"].as_array().unwrap()), told("quality.finding.opened"));
    titles(&events)
}

#[test]
#[ignore = "takes minutes; see the top of this file"]
fn a_thousand_kills_at_random_moments_damage_nothing_and_lose_no_acknowledged_write() {
    let mut random = fastrand::Rng::with_seed(5);
    let (mut kills, mut acknowledged, mut unanswered, mut interrupted) = (0_usize, 0, 0, 0);
    while kills < 1_000 {
        let repo =
            if (kills / KILLS_PER_MAP).is_multiple_of(2) { Repo::example() } else { embedded() };
        let (names, mut kept) = (Vec::from_iter(repo.files().into_keys()), BTreeSet::new());
        // A server lives for a few writes, however fast this machine is.
        let started = Instant::now();
        repo.serve().call("create_node", view("Pace"));
        let pace = started.elapsed();
        for _ in 0..KILLS_PER_MAP / SERVERS {
            let told: Vec<String> = thread::scope(|scope| {
                let runs = [(); SERVERS].map(|()| {
                    kills += 1;
                    let (prefix, repo) = (format!("Kill {kills}"), &repo);
                    let (lifetime, seed) = (pace.mul_f64(random.f64() * 8.0), random.u64(..));
                    scope.spawn(move || write_until_killed(repo, &prefix, lifetime, seed))
                });
                runs.into_iter().flat_map(|run| run.join().unwrap()).collect()
            });
            interrupted += usize::from(repo.path(STAGING).exists());
            acknowledged += told.len();
            kept.extend(told);

            let found = whole_writes(&repo);
            assert_eq!(kept.difference(&found).next(), None, "a write was lost");
            assert_eq!(Vec::from_iter(repo.files().into_keys()), names, "something was left over");
            unanswered += found.len() - kept.len();
            kept = found;
        }
    }
    println!(
        "{kills} kills, {acknowledged} acknowledged writes kept, {unanswered} whole but unanswered; \
         {interrupted} of {} rounds ended in the middle of a commit",
        kills / SERVERS
    );
    assert!(acknowledged > 0 && interrupted > 0, "the kills never met a write");
}
