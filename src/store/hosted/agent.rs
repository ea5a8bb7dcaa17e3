//! The HTTP agents: their time limits, their connections and the certificates they trust.

use std::time::Duration;
use std::{env, fs};

use ureq::Agent;
use ureq::tls::{PemItem, RootCerts, TlsConfig, parse_pem};

use super::{Origin, proxy};
use crate::error::{Result, error};
use crate::store::faults;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const REQUEST_TIMEOUT: Duration = Duration::from_secs(30);

pub(super) struct Agents {
    /// Keeps its connection for the next read, which can be repeated if the server has closed it.
    pub for_reads: Agent,
    /// Opens a new connection each time. A server may close an idle one just as a request sets out,
    /// and nothing would then show whether the write had arrived.
    pub for_writes: Agent,
}

impl Agents {
    pub fn new(origin: &Origin) -> Result<Self> {
        let proxy = proxy::choose(origin, |name| env::var(name).ok())?;
        let roots = if origin.is_https() { roots()? } else { RootCerts::PlatformVerifier };
        let config = || {
            Agent::config_builder()
                .http_status_as_error(false)
                // A redirect could take the token elsewhere, and turns a POST into a GET that succeeds.
                .max_redirects(0)
                .timeout_resolve(Some(CONNECT_TIMEOUT))
                .timeout_connect(Some(CONNECT_TIMEOUT))
                .timeout_global(Some(request_timeout()))
                .user_agent(concat!(env!("CARGO_PKG_NAME"), "/", env!("CARGO_PKG_VERSION")))
                .accept("application/json")
                .proxy(proxy.clone())
                .tls_config(TlsConfig::builder().root_certs(roots.clone()).build())
        };
        let for_writes = config().max_idle_connections(0).build().new_agent();
        Ok(Self { for_reads: config().build().new_agent(), for_writes })
    }
}

pub(super) fn request_timeout() -> Duration {
    faults::patience(REQUEST_TIMEOUT)
}

/// The system's verifier reads `SSL_CERT_FILE` only on some systems, and never says what is wrong
/// with it. Together with `SSL_CERT_DIR` it is left to that verifier, which reads both.
fn roots() -> Result<RootCerts> {
    let set = |name| env::var_os(name).filter(|value| !value.is_empty());
    let (Some(path), None) = (set("SSL_CERT_FILE"), set("SSL_CERT_DIR")) else {
        return Ok(RootCerts::PlatformVerifier);
    };
    let unusable = |problem: String| {
        error!(
            Configuration,
            "SSL_CERT_FILE names {}, which {problem}. Point it at a PEM file of certificate \
             authorities, or unset it.",
            path.display()
        )
    };
    let pem = fs::read(&path).map_err(|cause| unusable(format!("can't be read: {cause}")))?;
    let certificates = parse_pem(&pem).map_while(Result::ok).filter_map(|item| match item {
        PemItem::Certificate(certificate) => Some(certificate),
        _ => None,
    });
    let certificates: Vec<_> = certificates.collect();
    if certificates.is_empty() {
        return Err(unusable("holds no certificate".to_owned()));
    }
    Ok(RootCerts::new_with_certs(&certificates))
}
