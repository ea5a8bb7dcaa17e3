//! The HTTP agent: its time limits, its proxy and the certificates it trusts.

use std::path::Path;
use std::time::Duration;
use std::{env, fs};

use ureq::tls::{PemItem, RootCerts, TlsConfig, parse_pem};
use ureq::{Agent, Proxy, ProxyProtocol};

use super::Origin;
use crate::error::{Error, Result, refuse};
use crate::store::faults;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const REQUEST_TIMEOUT: Duration = Duration::from_secs(30);

pub(super) fn build(origin: &Origin) -> Result<Agent> {
    let mut config = Agent::config_builder()
        .http_status_as_error(false)
        // A redirect could take the token elsewhere, and turns a POST into a GET that succeeds.
        .max_redirects(0)
        .timeout_resolve(Some(CONNECT_TIMEOUT))
        .timeout_connect(Some(CONNECT_TIMEOUT))
        .timeout_global(Some(request_timeout()))
        .user_agent(concat!(env!("CARGO_PKG_NAME"), "/", env!("CARGO_PKG_VERSION")))
        .accept("application/json")
        .proxy(proxy(origin)?);
    if origin.is_https() {
        config = config.tls_config(TlsConfig::builder().root_certs(roots()?).build());
    }
    Ok(config.build().new_agent())
}

pub(super) fn request_timeout() -> Duration {
    faults::patience(REQUEST_TIMEOUT)
}

/// ureq alone would take the first proxy variable that is set, whichever scheme it is for,
/// and would miss an entry of `NO_PROXY` that follows a space.
fn proxy(origin: &Origin) -> Result<Option<Proxy>> {
    let names = match origin.is_https() {
        true => ["https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"],
        false => ["http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"],
    };
    let host = origin.uri().host().unwrap_or_default();
    let is_exempt =
        first_set(&["no_proxy", "NO_PROXY"]).is_some_and(|(_, list)| lists(&list, host));
    let Some((name, url)) = first_set(&names).filter(|_| !is_exempt) else { return Ok(None) };
    match Proxy::new(url.trim()) {
        Ok(proxy) if matches!(proxy.protocol(), ProxyProtocol::Http | ProxyProtocol::Https) => {
            Ok(Some(proxy))
        }
        // The URL is not repeated: it may hold a password.
        _ => refuse!(
            "{name} is not the URL of an HTTP proxy, the only kind supported. \
             Change it, or list the service's host in NO_PROXY."
        ),
    }
}

fn first_set(names: &[&'static str]) -> Option<(&'static str, String)> {
    names.iter().find_map(|name| {
        Some((*name, env::var(name).ok().filter(|value| !value.trim().is_empty())?))
    })
}

/// As in curl, an entry stands for a host and its subdomains.
fn lists(no_proxy: &str, host: &str) -> bool {
    let dotted =
        |name: &str| format!(".{}", name.trim_matches(['*', '.', '[', ']']).to_lowercase());
    no_proxy.split([',', ' ']).any(|entry| entry == "*" || dotted(host).ends_with(&dotted(entry)))
}

/// The system's verifier reads `SSL_CERT_FILE` only on some systems, and never says what is wrong
/// with it. Together with `SSL_CERT_DIR` it is left to that verifier, which reads both.
fn roots() -> Result<RootCerts> {
    let set = |name| env::var_os(name).filter(|value| !value.is_empty());
    let (Some(path), None) = (set("SSL_CERT_FILE"), set("SSL_CERT_DIR")) else {
        return Ok(RootCerts::PlatformVerifier);
    };
    let unusable = |problem: String| {
        Error::new(format!(
            "SSL_CERT_FILE names {}, which {problem}. Point it at a PEM file of certificate \
             authorities, or unset it.",
            Path::new(&path).display()
        ))
    };
    let pem = fs::read(&path).map_err(|cause| unusable(format!("can't be read: {cause}")))?;
    let certificates = parse_pem(&pem).map_while(Result::ok).filter_map(|item| match item {
        PemItem::Certificate(certificate) => Some(certificate),
        _ => None,
    });
    match certificates.collect::<Vec<_>>() {
        none if none.is_empty() => Err(unusable("holds no certificate".to_owned())),
        certificates => Ok(RootCerts::new_with_certs(&certificates)),
    }
}

#[cfg(test)]
mod tests {
    use super::lists;

    #[test]
    fn no_proxy_covers_a_host_and_its_subdomains() {
        for list in ["*", "maps.corp.example", "a, Corp.Example", ".corp.example", "*.corp.example"]
        {
            assert!(lists(list, "maps.corp.example"), "{list}");
        }
        for list in [",", "rp.example", "maps.corp", "old.maps.corp.example"] {
            assert!(!lists(list, "maps.corp.example"), "{list}");
        }
        assert!(lists("localhost,::1", "[::1]"));
    }
}
