//! Where the service is.

use std::fmt;
use std::net::IpAddr;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use ureq::http::Uri;

use crate::error::{Result, quoted, refuse};

const DEFAULT: &str = "https://arkaik.app";

/// What can't stand for itself in one segment of a path.
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');

/// An http or https URL, with a path if the service is mounted under one.
#[derive(Clone, Debug)]
pub struct Origin(Uri);

impl Origin {
    pub fn parse(text: &str) -> Result<Self> {
        let text = text.trim();
        if text.contains(['@', '?', '#']) {
            // The text is not repeated, because these parts of a URL are where secrets go.
            refuse!(
                Configuration,
                "The origin can't have a user name, a query or a fragment. Write it as {DEFAULT}."
            );
        }
        let usable = |uri: &Uri| {
            let is_whole =
                |host: &str| uri.port().is_some() || uri.authority().is_some_and(|all| all == host);
            matches!(uri.scheme_str(), Some("http" | "https"))
                && uri.host().is_some_and(|host| !host.is_empty() && is_whole(host))
        };
        match text.parse().ok().filter(usable) {
            Some(uri) => Ok(Self(uri)),
            None => refuse!(
                Configuration,
                "{} is not an http or https URL. Write it as {DEFAULT}.",
                quoted(text)
            ),
        }
    }

    pub fn is_https(&self) -> bool {
        self.0.scheme_str() == Some("https")
    }

    /// The host in one spelling: in lower case, and without brackets or a final dot.
    pub(super) fn host(&self) -> String {
        let host = self.0.host().unwrap_or_default();
        host.trim_matches(['[', ']']).trim_end_matches('.').to_lowercase()
    }

    /// `None` if the host is a name.
    pub(super) fn address(&self) -> Option<IpAddr> {
        self.host().parse().ok().map(|address: IpAddr| address.to_canonical())
    }

    pub(super) fn port(&self) -> u16 {
        self.0.port_u16().unwrap_or(if self.is_https() { 443 } else { 80 })
    }

    /// This trusts only the spellings of loopback that no resolver passes on to a name server.
    pub(super) fn is_loopback(&self) -> bool {
        let host = self.0.host().unwrap_or_default().trim_matches(['[', ']']);
        host.eq_ignore_ascii_case("localhost")
            || host.parse().is_ok_and(|address: IpAddr| address.is_loopback())
    }

    /// Whether the host is one of the usual ways to name this machine, such as `127.1`.
    pub(super) fn is_this_machine(&self) -> bool {
        if let Some(address) = self.address() {
            return address.is_loopback() || address.is_unspecified();
        }
        let host = self.host();
        let is_numeric = host.chars().all(|c| c.is_ascii_digit() || c == '.');
        host == "localhost"
            || host.ends_with(".localhost")
            || (is_numeric && host.starts_with("127."))
    }

    pub fn project_url(&self, project: &str) -> String {
        format!("{self}/api/graph/projects/{}", utf8_percent_encode(project, RESERVED))
    }
}

/// Letter case in the host, a port that is the usual one and a final slash make no difference.
impl PartialEq for Origin {
    fn eq(&self, other: &Self) -> bool {
        let key = |it: &Self| {
            (it.is_https(), it.host(), it.port(), it.0.path().trim_end_matches('/').to_owned())
        };
        key(self) == key(other)
    }
}

impl Default for Origin {
    fn default() -> Self {
        Self(Uri::from_static(DEFAULT))
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.0.to_string().trim_end_matches('/'))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_only_looks_like_loopback_is_not_loopback() {
        let is_loopback = |text| Origin::parse(text).unwrap().is_loopback();
        for text in ["http://LocalHost:3000/", "http://127.0.0.2", "http://[::1]:80"] {
            assert!(is_loopback(text), "{text}");
        }
        for host in ["a.localhost", "localhost.a.example", "127.0.0.1.a.example", "0.0.0.0"] {
            assert!(!Origin::parse(&format!("https://{host}")).unwrap().is_loopback(), "{host}");
        }
    }

    #[test]
    fn only_another_spelling_of_the_default_origin_is_the_default() {
        let is_default = |text| Origin::parse(text).unwrap() == Origin::default();
        assert!(is_default("https://Arkaik.App:443/"));
        for text in [
            "http://arkaik.app:443",
            "https://arkaik.app:8443",
            "https://arkaik.app/uploads",
            "https://a.arkaik.app",
            "https://arkaik.app.example",
            "https://a.example/arkaik.app",
        ] {
            assert!(!is_default(text), "{text}");
        }
    }

    #[test]
    fn what_is_no_plain_http_url_is_refused() {
        for text in
            ["a.example", "ftp://a.example", "http://", "http://a:port", "http://a b", "http://u@a"]
        {
            assert!(Origin::parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_project_id_is_one_segment_under_the_origin() {
        assert_eq!(
            Origin::default().project_url("p_1"),
            "https://arkaik.app/api/graph/projects/p_1"
        );
        let mounted = Origin::parse("https://a.example/maps/").unwrap();
        assert_eq!(
            mounted.project_url("a/é ?"),
            "https://a.example/maps/api/graph/projects/a%2F%C3%A9%20%3F"
        );
    }
}
