//! The weather client keeps the service's terms, and a good forecast, whatever the network does.

#![cfg(test)]

mod common;

use std::io::Write;
use std::time::Duration;

use common::{Answer, Mock, forecast, http, wait_for};
use phosphor_inputs::jiff::{SignedDuration, Timestamp};
use phosphor_inputs::place::Place;
use phosphor_inputs::weather::{Forecast, MetNorway, Problem, Sky, Update};
use phosphor_inputs::{Event, ServiceError};

const MODIFIED: &str = "Last-Modified: Tue, 05 Jan 2027 08:41:07 GMT";

/// Minutes after 09:00 on 5 January 2027.
fn minute(minutes: i64) -> Timestamp {
    "2027-01-05T09:00:00Z".parse::<Timestamp>().unwrap() + SignedDuration::from_mins(minutes)
}

fn home() -> Place {
    Place::new(60.391_26, -0.001).unwrap()
}

/// With a new client each time, as after a restart.
fn update(mock: &Mock, minutes: i64) -> Update {
    let mut service = mock.service();
    service.timeout = Duration::from_secs(2);
    MetNorway::new(service).update(&home(), minute(minutes))
}

fn celsius(update: &Update) -> Option<f64> {
    update.forecast.as_ref()?.at(minute(0))?.temperature_c
}

/// One that has served 4 °C at minute 0.
fn primed() -> Mock {
    let mock = Mock::new();
    mock.will_say(200, &[MODIFIED], forecast(minute(0), 4.0));
    assert_eq!(celsius(&update(&mock, 0)), Some(4.0));
    mock
}

fn is_between(time: Timestamp, least: i64, most: i64) -> bool {
    (minute(least)..=minute(most)).contains(&time)
}

#[test]
fn a_request_names_the_app_and_rounds_the_place() {
    let request = primed().requests().remove(0).to_lowercase();
    assert!(
        request.starts_with("get /weatherapi/locationforecast/2.0/compact?lat=60.39&lon=0 "),
        "{request}"
    );
    assert!(
        request.contains("user-agent: tests/1.0\n") && request.contains("accept-encoding: gzip")
    );
    assert!(!request.contains("if-modified-since"));
}

#[test]
fn it_asks_again_after_30_minutes_and_304_keeps_the_forecast() {
    let mock = primed();
    let cached = update(&mock, 30);
    assert_eq!((celsius(&cached), &cached.problem, mock.requests().len()), (Some(4.0), &None, 1));
    assert!(is_between(cached.next, 30, 35));

    mock.will_say(304, &["Expires: Tue, 05 Jan 2027 11:00:00 GMT"], "");
    let kept = update(&mock, 36);
    assert_eq!((celsius(&kept), &kept.problem), (Some(4.0), &None));
    assert!(mock.requests()[1].contains("if-modified-since: Tue, 05 Jan 2027 08:41:07 GMT"));
    assert!(is_between(update(&mock, 120).next, 120, 125));
    assert_eq!(mock.requests().len(), 2);

    mock.will_say(200, &[], forecast(minute(0), 9.0));
    assert_eq!(celsius(&update(&mock, 126)), Some(9.0));
    assert!(mock.requests()[2].contains("08:41:07"));
}

#[test]
fn a_wrong_clock_neither_floods_the_service_nor_stops_the_weather() {
    let (mock, year) = (Mock::new(), 365 * 24 * 60);
    let headers = ["Date: Tue, 05 Jan 2027 09:00:00 GMT", "Expires: Tue, 05 Jan 2027 10:00:00 GMT"];
    for now in [year, -year, 0] {
        mock.will_say(200, &headers, forecast(minute(0), 4.0));
        assert!(is_between(update(&mock, now).next, now + 60, now + 65), "{now}");
    }
    assert_eq!(mock.requests().len(), 3);
}

#[test]
fn it_follows_a_redirect_unzips_and_passes_on_a_203() {
    let mock = Mock::new();
    let mut zipped = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    zipped.write_all(forecast(minute(0), 7.0).as_bytes()).unwrap();
    mock.will_say(301, &["Location: /moved", "Connection: close"], "");
    mock.will_say(203, &["Content-Encoding: gzip"], zipped.finish().unwrap());
    let first = update(&mock, 0);
    assert_eq!((celsius(&first), first.is_retiring), (Some(7.0), true));
    assert_eq!((celsius(&update(&mock, 1)), mock.requests().len()), (Some(7.0), 2));
}

#[test]
fn no_failure_loses_the_forecast_and_each_is_followed_by_a_pause() {
    let good = http(200, &[], forecast(minute(0), 9.0));
    let half = || good[..good.len() / 2].to_vec();
    let mut bomb = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    bomb.write_all(&vec![b' '; 3 << 20]).unwrap();
    let failures = [
        (Answer::Stall(Vec::new()), "never came"),
        (Answer::Stall(half()), "broke off"),
        (Answer::Bytes(half()), "broke off"),
        (Answer::Bytes(Vec::new()), "broke off"),
        (Answer::Bytes(b"SSH-2.0\r\n\r\n".into()), "of no use"),
        (Answer::Bytes(http(200, &[], &forecast(minute(0), 9.0)[..900])), "not whole JSON"),
        (Answer::Bytes(http(200, &[], "\n<!doctype html><h1>Sign in</h1>")), "web page"),
        (Answer::Bytes(http(200, &[], r#"{"properties":{"timeseries":[]}}"#)), "no entry"),
        (
            Answer::Bytes(http(200, &["Content-Encoding: gzip"], bomb.finish().unwrap())),
            "over 2 MB",
        ),
        (Answer::Bytes(http(404, &[], "")), "404"),
        (Answer::Bytes(http(429, &[], "Slow down")), "429"),
        (Answer::Bytes(http(500, &[], forecast(minute(0), 9.0))), "500"),
    ];
    std::thread::scope(|scope| {
        for (answer, words) in failures {
            scope.spawn(move || {
                let mock = primed();
                mock.will(answer);
                for minutes in [40, 41, 70] {
                    let update = update(&mock, minutes);
                    let problem = update.problem.as_ref().unwrap().to_string();
                    assert!(problem.contains(words), "{problem} lacks {words}");
                    assert_eq!(
                        (celsius(&update), mock.requests().len()),
                        (Some(4.0), 2),
                        "{words}"
                    );
                }
                mock.will_say(200, &[], forecast(minute(0), 9.0));
                assert_eq!(celsius(&update(&mock, 76)), Some(9.0), "{words}");
            });
        }
    });
}

#[test]
fn pauses_double_up_to_four_hours_and_hold_for_every_place() {
    let (mock, mut now) = (Mock::new(), 0);
    for pause in [30, 60, 120, 240, 240] {
        mock.will_say(503, &[], "");
        assert!(is_between(update(&mock, now).next, now + pause, now + pause + 5), "{pause}");
        let elsewhere = MetNorway::new(mock.service())
            .update(&Place::new(1.0, 2.0).unwrap(), minute(now + pause));
        assert!(matches!(elsewhere.problem, Some(Problem::BackingOff { .. })));
        now += pause + 6;
    }
    mock.will_say(429, &["Retry-After: 36000"], "");
    assert!(is_between(update(&mock, now).next, now + 600, now + 605));
    assert_eq!(mock.requests().len(), 6);
}

#[test]
fn a_403_stops_that_app_for_a_day() {
    let mock = primed();
    mock.will_say(403, &[], "Forbidden");
    assert_eq!(update(&mock, 40).problem, Some(Problem::Refused));
    let later = update(&mock, 24 * 60);
    assert_eq!((celsius(&later), mock.requests().len()), (Some(4.0), 2));

    // Another name may ask, and that does not lift the stop.
    let mut other = mock.service();
    other.user_agent = "other/2.0".into();
    mock.will_say(200, &[], forecast(minute(0), 9.0));
    assert_eq!(celsius(&MetNorway::new(other).update(&home(), minute(100))), Some(9.0));
    assert!(update(&mock, 200).problem.unwrap().to_string().contains("403"));
    assert_eq!(mock.requests().len(), 3);
}

#[test]
fn a_request_that_is_cut_off_counts_as_made() {
    let (mock, copy) = (Mock::new(), tempfile::tempdir().unwrap());
    mock.will(Answer::Stall(Vec::new()));
    let client = MetNorway::new(mock.service());
    std::thread::spawn(move || client.update(&home(), minute(0)));
    wait_for("the request", || mock.requests().pop());

    // This is what a program that was killed now would leave behind.
    let host = mock.cache.path().join("weather").read_dir().unwrap().next().unwrap().unwrap();
    let folder = copy.path().join("weather").join(host.file_name());
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::copy(host.path().join("backoff.json"), folder.join("backoff.json")).unwrap();
    let mut service = mock.service();
    service.cache = Some(copy.path().into());
    assert_eq!(MetNorway::new(service).update(&home(), minute(29)).next, minute(30));
    assert_eq!(mock.requests().len(), 1);
}

#[test]
fn offline_it_soon_tries_again() {
    let mock = Mock::new();
    let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let mut service = mock.service();
    service.url = Some(format!("http://{closed}"));
    let (client, mut now) = (MetNorway::new(service), minute(0));
    for seconds in [30, 60, 120, 240, 480, 960, 1800, 1800] {
        let update = client.update(&home(), now);
        assert!(matches!(update.problem, Some(Problem::Failed(ServiceError::Unreachable { .. }))));
        assert_eq!(update.next.duration_since(now).as_secs(), seconds);
        now = update.next;
    }
}

#[test]
fn another_places_forecast_is_never_used() {
    let mock = primed();
    let client = MetNorway::new(mock.service());
    assert!(client.stored(&home()).is_some());
    assert_eq!(client.stored(&Place::new(60.4, 0.0).unwrap()), None);
}

#[test]
fn many_that_start_together_ask_once() {
    let mock = Mock::new();
    mock.will_say(200, &[], forecast(minute(0), 4.0));
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| wait_for("the forecast", || celsius(&update(&mock, 0))));
        }
    });
    assert_eq!(mock.requests().len(), 1);
}

#[test]
fn a_damaged_cache_is_replaced_and_with_none_nothing_is_asked() {
    let mock = primed();
    let folder =
        mock.cache.path().join("weather").read_dir().unwrap().next().unwrap().unwrap().path();
    folder.read_dir().unwrap().for_each(|file| std::fs::write(file.unwrap().path(), "{").unwrap());
    mock.will_say(200, &[], forecast(minute(0), 9.0));
    assert_eq!(celsius(&update(&mock, 1)), Some(9.0));
    assert!(!mock.requests()[1].contains("if-modified-since"));

    std::fs::remove_dir_all(&folder).unwrap();
    std::fs::write(&folder, "a file in its way").unwrap();
    let problem = update(&mock, 99).problem;
    assert!(matches!(problem, Some(Problem::Failed(ServiceError::Cache { .. }))));
    assert_eq!(mock.requests().len(), 2);
}

#[test]
fn a_watch_gives_what_is_stored_while_the_service_stalls() {
    let (mock, earlier) = (Mock::new(), Timestamp::now() - SignedDuration::from_hours(3));
    mock.will_say(200, &[], forecast(earlier, 4.0));
    MetNorway::new(mock.service()).update(&home(), earlier);
    mock.will(Answer::Stall(Vec::new()));
    let mut watch = MetNorway::new(mock.service()).watch(home());
    wait_for("the request", || watch.latest().filter(|_| mock.requests().len() == 2).map(drop));
    assert_eq!(watch.latest().unwrap().at(Timestamp::now()).unwrap().temperature_c, Some(4.0));
}

#[test]
fn a_watch_tells_of_a_failure() {
    let mock = Mock::new();
    mock.will_say(403, &[], "");
    let mut watch = MetNorway::new(mock.service()).watch(home());
    let event = wait_for("news", || watch.latest().is_none().then(|| watch.take_event()).flatten());
    assert_eq!((event, watch.take_event()), (Event::Weather(Problem::Refused), None));
}

#[test]
#[ignore = "it needs PHOSPHOR_FORECASTS, a folder of real replies"]
fn real_replies_are_whole_and_survive_the_cache() {
    let folder = std::fs::read_dir(std::env::var("PHOSPHOR_FORECASTS").unwrap()).unwrap();
    let paths = folder.map(|file| file.unwrap().path());
    let replies = paths.filter(|path| path.extension().is_some_and(|ending| ending == "json"));
    let check = |path| {
        let (mock, reply) = (Mock::new(), std::fs::read(path).unwrap());
        mock.will_say(200, &[MODIFIED], &reply);
        mock.will_say(304, &[], "");
        mock.will_say(200, &[], &reply[..reply.len() / 2]);
        let forecast = Forecast::parse(&reply).unwrap();
        assert!(
            [0, 40, 80].iter().all(|now| update(&mock, *now).forecast.as_ref() == Some(&forecast))
        );
        assert_eq!(mock.requests().len(), 3);
        let hours =
            forecast.span().start().series(SignedDuration::from_hours(1).try_into().unwrap());
        for now in
            hours.take_while(|now| now < forecast.span().end()).map(|now| forecast.at(now).unwrap())
        {
            let all = [
                now.cloud_percent,
                now.humidity_percent,
                now.precipitation_mm_per_h,
                now.wind_m_per_s,
                now.wind_from_degrees,
            ];
            assert!(all.iter().all(Option::is_some) && now.sky.unwrap() != Sky::Unknown, "{now:?}");
            assert!((now.low_c..=now.high_c).contains(&now.temperature_c));
        }
    };
    assert!(replies.map(check).count() > 0);
}
