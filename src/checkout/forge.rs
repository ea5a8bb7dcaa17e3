//! Where a repository's files can be read on the web.

use super::Checkout;
use crate::model::args::RenderReportOnline;

/// Each known host, what its addresses have before the commit, and what they have before a line.
const FORGES: [(&str, &str, &str); 4] = [
    ("github.com", "blob", "#L"),
    ("gitlab.com", "-/blob", "#L"),
    ("bitbucket.org", "src", "#lines-"),
    ("codeberg.org", "src/commit", "#L"),
];

impl Checkout {
    /// A file's address is `root`, a slash and its path, and then perhaps `before_line` and a number.
    /// `None` unless the remote `origin` is on a known host. Only the host and the repository's
    /// name are taken from its URL, which may also hold a token.
    pub fn files_online(&self, revision: &str) -> Option<RenderReportOnline> {
        let url = self.git_lookup(&["config", "--get", "remote.origin.url"]).ok()??;
        let (authority, name) = match url.split_once("://") {
            Some((_, rest)) => rest.split_once('/')?,
            // In git's short form, `user@host:name`, there is no port.
            None => url.split_once(':')?,
        };
        let host = authority.rsplit('@').next()?.split(':').next()?.to_ascii_lowercase();
        // These are the forges' other names, such as those for SSH on port 443.
        let alias = ["www.", "ssh.", "altssh."].iter().find_map(|start| host.strip_prefix(start));
        let host = alias.unwrap_or(&host);
        let name = name.trim_matches('/').trim_end_matches(".git");
        if !name.chars().all(|c| c.is_ascii_alphanumeric() || "/._-".contains(c)) {
            return None;
        }
        let (_, before_commit, before_line) =
            FORGES.into_iter().find(|(known, ..)| *known == host)?;
        let commit = self.commit(revision).ok()?;
        let root = format!("https://{host}/{name}/{before_commit}/{commit}");
        Some(RenderReportOnline::new(root, before_line))
    }
}
