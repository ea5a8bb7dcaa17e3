//! What each host does to calls and to results, generated from `hosts:` in `tools.yaml`.

#[cfg(feature = "cli")]
use std::path::PathBuf;

/// A program that an agent runs in. The entry `other` stands for every one that we don't know.
pub struct Host {
    /// What `--host` calls it.
    pub name: &'static str,
    /// Its names in `clientInfo`.
    pub clients: &'static [&'static str],
    /// The hard cap, past which it would damage a result.
    pub max_result_bytes: usize,
    /// Keys that it adds to the arguments of a call.
    pub added_arguments: &'static [&'static str],
    /// Whether it repeats the server's instructions in every tool's description.
    pub short_instructions: bool,
}

include!(concat!(env!("OUT_DIR"), "/generated/hosts.rs"));

impl Host {
    /// The host that calls itself this in `clientInfo`, or else `other`.
    pub fn of_client(name: &str) -> &'static Self {
        let named =
            HOSTS.iter().find(|host| host.clients.iter().any(|it| it.eq_ignore_ascii_case(name)));
        named
            .or(HOSTS.iter().find(|host| host.clients.is_empty()))
            .expect("the build checks for `other`")
    }
}

/// A folder as a host names it: by a path or a `file:` URI, and on Windows as `/c:/…`.
#[cfg(feature = "cli")]
pub fn local_path(name: &str) -> PathBuf {
    let path = match name.strip_prefix("file://localhost").or(name.strip_prefix("file://")) {
        Some(path) => {
            let share = if path.starts_with('/') { "" } else { "//" };
            format!("{share}{}", percent_encoding::percent_decode_str(path).decode_utf8_lossy())
        }
        None => name.to_owned(),
    };
    match path.as_bytes() {
        [b'/', drive, b':', ..] if drive.is_ascii_alphabetic() => path[1..].into(),
        _ => path.into(),
    }
}
