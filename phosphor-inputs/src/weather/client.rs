//! Asking MET Norway, no more often than its terms allow.

use jiff::fmt::rfc2822::DateTimeParser;
use jiff::{SignedDuration, Timestamp};
use ureq::http::Response;
use url::Url;

use super::cache::{Backoff, Cache, Pause, Reply};
use super::{Forecast, Watch};
use crate::place::Place;
use crate::service::Request;
use crate::{Service, ServiceError};

const REAL_SERVICE: &str = "https://api.met.no";
const PATH: &str = "weatherapi/locationforecast/2.0/compact";
const BACKOFF_FILE: &str = "backoff.json";

const LEAST_PAUSE: SignedDuration = SignedDuration::from_mins(30);
/// Added at random to a pause, so that machines that started together do not ask together.
const MOST_JITTER_S: i64 = 5 * 60;
const MOST_BACKOFF: SignedDuration = SignedDuration::from_hours(4);
/// After a refusal; and the most that a header can ask for.
const LONGEST_PAUSE: SignedDuration = SignedDuration::from_hours(24);
/// A laptop wakes before its network does, and a request that goes nowhere costs the service nothing.
const FIRST_OFFLINE_PAUSE: SignedDuration = SignedDuration::from_secs(30);

/// A client of MET Norway's forecasts that keeps the service's terms.
///
/// Every program of the user's shares one cache on disk. A place is asked for at most once in 30
/// minutes and never before its forecast expires, to two decimals, with `If-Modified-Since`. After a
/// failure they all back off, through restarts too.
///
/// Two duties are yours. Show [`CREDIT`](super::CREDIT), and tell the user that MET Norway logs
/// their IP address and the position. And give your own app's name, with a real contact or none:
///
/// ```no_run
/// use phosphor_inputs::weather::MetNorway;
/// use phosphor_inputs::{Service, jiff::Timestamp};
///
/// let client = MetNorway::new(Service::new("my-lamp/1.2"));
/// let update = client.update(&"Bergen".parse()?, Timestamp::now());
/// let now = update.forecast.and_then(|forecast| forecast.at(Timestamp::now()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct MetNorway(Service);

/// What is known of the weather at a place.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Update {
    /// The last good forecast, however old.
    pub forecast: Option<Forecast>,
    /// Why it is not a fresh one.
    pub problem: Option<Problem>,
    /// Whether the service has just warned that this version of it will close.
    pub is_retiring: bool,
    /// Until then, another update would find nothing new.
    pub next: Timestamp,
}

/// Why a forecast that is due was not renewed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// HTTP 403.
    #[error(
        "MET Norway refuses this program or this address (HTTP 403), so it is not asked for a day"
    )]
    Refused,
    /// Anything else that went wrong just now.
    #[error(transparent)]
    Failed(#[from] ServiceError),
    /// An earlier request failed, perhaps in another program, and it is too soon for the next.
    #[error("waiting until {until:.0} to ask again, since {reason}")]
    BackingOff {
        /// When the next request is allowed.
        until: Timestamp,
        /// What went wrong.
        reason: String,
    },
}

/// One place at the service.
struct Errand {
    url: Url,
    cache: Cache,
    file: String,
}

impl Errand {
    fn stored(&self) -> Option<(Reply, Forecast)> {
        let reply: Reply = self.cache.read(&self.file)?;
        Forecast::parse(reply.body.as_bytes()).ok().map(|forecast| (reply, forecast))
    }
}

impl MetNorway {
    /// It does nothing until it is asked.
    pub fn new(service: Service) -> Self {
        Self(service)
    }

    /// The stored forecast for a place, with no request.
    pub fn stored(&self, place: &Place) -> Option<Forecast> {
        self.errand(place).ok()?.stored().map(|(_, forecast)| forecast)
    }

    /// The forecast for a place, renewed if that is due at `now`, which must be the real time. It
    /// may wait for the network; for a frame loop, use [`watch`](Self::watch).
    pub fn update(&self, place: &Place, now: Timestamp) -> Update {
        let next = Pause::new(now, LEAST_PAUSE).until;
        let mut update = Update { forecast: None, problem: None, is_retiring: false, next };
        update.problem = self.renew(place, now, &mut update).err();
        update
    }

    /// Keeps the forecast for a place fresh on a thread of its own.
    pub fn watch(self, place: Place) -> Watch {
        Watch::start(self, place)
    }

    fn errand(&self, place: &Place) -> Result<Errand, ServiceError> {
        // Adding 0 makes -0 into 0.
        let [north, east] = [place.latitude(), place.longitude()]
            .map(|degrees| ((degrees * 100.0).round() / 100.0 + 0.0).to_string());
        let mut url = self.0.address(REAL_SERVICE, PATH)?;
        url.query_pairs_mut().append_pair("lat", &north).append_pair("lon", &east);
        let cache = Cache(self.0.folder("weather", &url)?);
        Ok(Errand { url, cache, file: format!("at {north},{east}.json") })
    }

    fn renew(&self, place: &Place, now: Timestamp, update: &mut Update) -> Result<(), Problem> {
        let errand = self.errand(place)?;
        // Locking comes first, so that what is read is still so when the request is made.
        let lock = errand.cache.lock();
        let stored;
        (stored, update.forecast) = errand.stored().unzip();
        if let Some(reply) = stored.as_ref().filter(|reply| reply.fresh.holds(now)) {
            update.next = reply.fresh.until;
            return Ok(());
        }
        let Some(_lock) = lock? else {
            // Another is asking, and will have the answer in a moment.
            update.next = now;
            return Ok(());
        };
        let mut backoff: Backoff = errand.cache.read(BACKOFF_FILE).unwrap_or_default();
        backoff.refusals.retain(|_, pause| pause.holds(now));
        if let Some(pause) = backoff.refusals.get(&self.0.user_agent) {
            update.next = pause.until;
            return Err(Problem::Refused);
        }
        if backoff.pause.holds(now) {
            update.next = backoff.pause.until;
            return Err(Problem::BackingOff { until: update.next, reason: backoff.reason });
        }

        // It counts as a failure until it is not, since this program may be ended at any moment.
        // And where nothing can be written nothing is asked, or each start would ask again.
        backoff.pause = Pause::new(now, LEAST_PAUSE);
        backoff.reason = "the last request was not finished".into();

        errand.cache.write(BACKOFF_FILE, &backoff)?;

        let response = self.0.get(&Request {
            url: &errand.url,
            if_modified_since: stored.as_ref().and_then(|reply| reply.last_modified.as_deref()),
            most_redirects: 5,
            most_megabytes: Forecast::MOST_MEGABYTES,
        });
        let asked_wait = response.as_ref().map(|response| wait(response, now)).unwrap_or_default();
        let jitter = SignedDuration::from_secs(fastrand::i64(1..=MOST_JITTER_S));
        let pause = |least: SignedDuration| Pause::new(now, least.max(asked_wait) + jitter);
        let kept = response.map_err(Problem::from).and_then(|response| {
            let reply = accept(&response, stored, pause(LEAST_PAUSE), update)?;
            errand.cache.write(&errand.file, &reply)?;
            Ok(reply.fresh)
        });

        match &kept {
            Ok(_) => backoff = Backoff { refusals: backoff.refusals, ..Backoff::default() },
            Err(problem) => {
                backoff.reason = problem.to_string();
                if *problem == Problem::Refused {
                    backoff.refusals.insert(self.0.user_agent.clone(), pause(LONGEST_PAUSE));
                } else if matches!(problem, Problem::Failed(ServiceError::Unreachable { .. })) {
                    backoff.pause =
                        Pause::new(now, doubled(FIRST_OFFLINE_PAUSE, backoff.unsent, LEAST_PAUSE));
                    backoff.unsent = backoff.unsent.saturating_add(1);
                } else {
                    backoff.pause = pause(doubled(LEAST_PAUSE, backoff.failed, MOST_BACKOFF));
                    backoff.failed = backoff.failed.saturating_add(1);
                }
            }
        }
        update.next = kept.as_ref().unwrap_or(&backoff.pause).until;
        errand.cache.write(BACKOFF_FILE, &backoff)?;
        kept.map(|_| errand.cache.forget_old_places())
    }
}

/// What to store, if `response` is a forecast or says that the stored one still stands.
fn accept(
    response: &Response<Vec<u8>>,
    stored: Option<Reply>,
    fresh: Pause,
    update: &mut Update,
) -> Result<Reply, Problem> {
    match (response.status().as_u16(), stored) {
        (status @ (200 | 203), _) => {
            let forecast = Forecast::parse(response.body()).map_err(ServiceError::bad_reply)?;
            (update.forecast, update.is_retiring) = (Some(forecast), status == 203);
            let last_modified = header(response, "Last-Modified").map(String::from);
            let body = encoding_rs::UTF_8.decode(response.body()).0.into();
            Ok(Reply { fresh, last_modified, body })
        }
        (304, Some(stored)) => Ok(Reply { fresh, ..stored }),
        (403, _) => Err(Problem::Refused),
        (status, _) => Err(ServiceError::Status { status }.into()),
    }
}

fn header<'a>(response: &'a Response<Vec<u8>>, name: &str) -> Option<&'a str> {
    response.headers().get(name)?.to_str().ok()
}

/// How long `Expires` or `Retry-After` asks for. It is measured by the service's own clock, as ours
/// may be wrong.
fn wait(response: &Response<Vec<u8>>, now: Timestamp) -> SignedDuration {
    let date = |name| DateTimeParser::new().parse_timestamp(header(response, name)?).ok();
    let until = |name| Some(date(name)?.duration_since(date("Date").unwrap_or(now)));
    let seconds = header(response, "Retry-After").and_then(|seconds| seconds.parse().ok());
    let waits = [until("Expires"), until("Retry-After"), seconds.map(SignedDuration::from_secs)];
    waits.into_iter().flatten().max().unwrap_or_default().min(LONGEST_PAUSE)
}

fn doubled(first: SignedDuration, times: u32, most: SignedDuration) -> SignedDuration {
    (first * (1 << times.min(16))).min(most)
}
