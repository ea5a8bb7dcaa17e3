//! `hook`: answers one of a host's events. It must never get in an agent's way, so whatever goes
//! wrong, it prints nothing and exits with 0.

use std::io::{self, IsTerminal};
use std::sync::mpsc;
use std::time::Duration;
use std::{panic, thread};

use super::Options;
use super::terminal::{complain, say};
use crate::host::hook::{self, Input};

const INPUT_PATIENCE: Duration = Duration::from_secs(1);

pub(super) fn run(options: &Options) {
    if io::stdin().is_terminal() {
        complain(
            "A host runs `hook`, with an event's JSON on standard input. `arkaik-mcp setup` arranges that.",
        );
        return;
    }
    let host = options.settings().host.map(|host| host.name);
    let choice = options.choice();
    panic::set_hook(Box::new(|_| {}));
    if let Ok(Some(reply)) = panic::catch_unwind(|| hook::answer(&input()?, host, &choice)) {
        say!("{reply}");
    }
}

/// A thread that is still waiting for the input ends with the process.
fn input() -> Option<Input> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(Input::read(io::stdin().lock())));
    receiver.recv_timeout(INPUT_PATIENCE).ok()?
}
