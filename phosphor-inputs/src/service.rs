//! Asking a web service, and where its answers are kept.

use std::io::{ErrorKind, Read};
use std::path::PathBuf;
use std::time::Duration;

use etcetera::BaseStrategy;
use ureq::Timeout;
use ureq::http::Response;
use ureq::tls::TlsConfig;
use url::Url;

/// Who asks a web service, and where its answers are kept.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Service {
    /// Your app's name and version, and a real site or address of yours if you have one.
    pub user_agent: String,
    /// A proxy or a mock to ask in place of the real service: a scheme, a host and any path that
    /// goes before the service's own.
    pub url: Option<String>,
    /// A folder for the answers. The default, which all Phosphor programs share, is `phosphor` in
    /// the user's cache folder.
    pub cache: Option<PathBuf>,
    /// The longest wait for each step of a request. The default is 20 s.
    pub timeout: Duration,
}

/// Why a service gave no usable answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ServiceError {
    /// The request did not get there: the machine may be offline.
    #[error("{host} cannot be reached ({reason})")]
    Unreachable {
        /// Who was asked.
        host: String,
        /// What the network said.
        reason: String,
    },
    /// The reply is late, cut short, too long, or not what was asked for.
    #[error("the reply is of no use: {reason}")]
    BadReply {
        /// What is wrong with it.
        reason: String,
    },
    /// The reply is an HTTP error.
    #[error("the service answered with HTTP status {status}")]
    Status {
        /// Such as 500.
        status: u16,
    },
    /// [`Service::url`] is not an HTTP address.
    #[error("`{url}` is not an address that starts with https:// or http://")]
    BadUrl {
        /// What was given.
        url: String,
    },
    /// An answer could not be kept.
    #[error("the cache in {} cannot be written ({reason})", folder.display())]
    Cache {
        /// Where it is.
        folder: PathBuf,
        /// What the system said.
        reason: String,
    },
}

impl ServiceError {
    pub(crate) fn bad_reply(reason: impl ToString) -> Self {
        Self::BadReply { reason: reason.to_string() }
    }

    pub(crate) fn cache(folder: impl Into<PathBuf>, reason: impl ToString) -> Self {
        Self::Cache { folder: folder.into(), reason: reason.to_string() }
    }
}

/// What differs between our requests.
pub(crate) struct Request<'a> {
    pub url: &'a Url,
    pub if_modified_since: Option<&'a str>,
    pub most_redirects: u32,
    /// Once unzipped.
    pub most_megabytes: u64,
}

impl Service {
    /// The real service, and the shared cache.
    pub fn new(user_agent: impl Into<String>) -> Self {
        let timeout = Duration::from_secs(20);
        Self { user_agent: user_agent.into(), url: None, cache: None, timeout }
    }

    /// The address of `path` at the service, which is at `real` by default.
    pub(crate) fn address(&self, real: &str, path: &str) -> Result<Url, ServiceError> {
        let base = self.url.as_deref().unwrap_or(real);
        let join = || {
            let mut url = Url::parse(base).ok()?;
            url.path_segments_mut().ok()?.pop_if_empty().extend(path.split('/'));
            matches!(url.scheme(), "http" | "https").then_some(url)
        };
        join().ok_or_else(|| ServiceError::BadUrl { url: base.into() })
    }

    /// The part of the cache for one kind of answer from `url`, so that a mock's answers are never
    /// taken for real ones. It may not exist yet.
    pub(crate) fn folder(&self, kind: &str, url: &Url) -> Result<PathBuf, ServiceError> {
        let shared = || {
            let folders = etcetera::base_strategy::choose_native_strategy();
            Ok(folders
                .map_err(|error| ServiceError::cache("~", error))?
                .cache_dir()
                .join("phosphor"))
        };
        let host = url.authority().rsplit('@').next().unwrap_or_default().replace(':', "_");
        Ok(self.cache.clone().map_or_else(shared, Ok)?.join(kind).join(host))
    }

    /// The reply of any status. Only a success has a body.
    pub(crate) fn get(&self, request: &Request) -> Result<Response<Vec<u8>>, ServiceError> {
        let timeout = Some(self.timeout);
        let agent = ureq::Agent::config_builder()
            .user_agent(&self.user_agent)
            .tls_config(tls())
            .https_only(request.url.scheme() == "https")
            .max_redirects(request.most_redirects)
            .http_status_as_error(false)
            .timeout_resolve(timeout)
            .timeout_connect(timeout)
            .timeout_send_request(timeout)
            .timeout_recv_response(timeout)
            // A megabyte may take one timeout.
            .timeout_recv_body(Some(self.timeout.saturating_mul(request.most_megabytes as u32)))
            .build()
            .new_agent();
        let mut call = agent.get(request.url.as_str());
        if let Some(date) = request.if_modified_since {
            call = call.header("If-Modified-Since", date);
        }
        let (head, body) = call.call().map_err(|error| classify(request.url, error))?.into_parts();

        let (mut bytes, most_bytes) = (Vec::new(), request.most_megabytes << 20);
        if head.status.is_success() {
            let read = body.into_reader().take(most_bytes + 1).read_to_end(&mut bytes);
            read.map_err(|error| ServiceError::bad_reply(format!("it broke off ({error})")))?;
        }
        if bytes.len() as u64 > most_bytes {
            return Err(ServiceError::bad_reply(format!(
                "it is over {} MB",
                request.most_megabytes
            )));
        }
        Ok(Response::from_parts(head, bytes))
    }
}

/// Tells a request that the service may have seen from one that it cannot have.
fn classify(url: &Url, error: ureq::Error) -> ServiceError {
    use ureq::Error::{
        Io, LargeResponseHeader, Protocol, RedirectFailed, RequireHttpsOnly, TooManyRedirects,
    };
    match &error {
        ureq::Error::Timeout(Timeout::RecvResponse) => ServiceError::bad_reply("it never came"),
        Io(io) if matches!(io.kind(), ErrorKind::UnexpectedEof | ErrorKind::ConnectionReset) => {
            ServiceError::bad_reply(format!("it broke off ({io})"))
        }
        Protocol(_)
        | LargeResponseHeader(..)
        | RedirectFailed
        | RequireHttpsOnly(_)
        | TooManyRedirects => ServiceError::bad_reply(error),
        _ => ServiceError::Unreachable {
            host: url.host_str().unwrap_or_default().into(),
            reason: if let Io(io) = &error { io.to_string() } else { error.to_string() },
        },
    }
}

#[cfg(any(windows, target_vendor = "apple"))]
fn tls() -> TlsConfig {
    use ureq::tls::{RootCerts, TlsProvider};
    TlsConfig::builder()
        .provider(TlsProvider::NativeTls)
        .root_certs(RootCerts::PlatformVerifier)
        .build()
}

#[cfg(not(any(windows, target_vendor = "apple")))]
#[allow(deprecated, reason = "the post-quantum provider is 69 MB of C, and the answers are public")]
fn tls() -> TlsConfig {
    let ring = rustls::crypto::ring::default_provider();
    TlsConfig::builder().unversioned_rustls_crypto_provider(ring.into()).build()
}
