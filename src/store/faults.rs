//! Lets tests stop a write at a chosen step and shorten time limits. Only the tests turn the feature
//! `test-faults` on. In any other build, both functions do nothing.

use std::io;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::Duration;

const IS_ON: bool = cfg!(feature = "test-faults");

/// `ARKAIK_TEST_FAULTS` lists `STEP=ACTION`, separated by commas; each fires once. `abort` ends the
/// process, `fail` is a full disk, `panic` a bug, and any other action is a path: the process creates that file
/// and waits until it is deleted.
pub(super) fn step(name: &str) -> io::Result<()> {
    static ARMED: LazyLock<Mutex<Vec<String>>> = LazyLock::new(|| {
        let faults = std::env::var("ARKAIK_TEST_FAULTS").unwrap_or_default();
        Mutex::new(faults.split(',').map(str::to_owned).collect())
    });
    if !IS_ON {
        return Ok(());
    }
    let mut armed = ARMED.lock().unwrap_or_else(PoisonError::into_inner);
    let prefix = format!("{name}=");
    let Some(at) = armed.iter().position(|fault| fault.starts_with(&prefix)) else { return Ok(()) };
    match &armed.remove(at)[prefix.len()..] {
        "abort" => std::process::exit(137),
        "fail" => Err(io::ErrorKind::StorageFull.into()),
        "panic" => panic!("a panic was asked for at {name}"),
        path => {
            std::fs::write(path, "")?;
            while std::fs::exists(path)? {
                std::thread::sleep(Duration::from_millis(5));
            }
            Ok(())
        }
    }
}

/// `ARKAIK_TEST_PATIENCE_MS` replaces every time limit.
pub(super) fn patience(limit: Duration) -> Duration {
    let millis = if IS_ON { std::env::var("ARKAIK_TEST_PATIENCE_MS").ok() } else { None };
    millis.and_then(|text| text.parse().ok()).map_or(limit, Duration::from_millis)
}
