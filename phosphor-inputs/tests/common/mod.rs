//! A web server that says what it is told to, forecasts for it to serve, and a host.

#![allow(dead_code, reason = "each test file uses a part")]

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use phosphor_inputs::format::values::{FrameValues, TextTexture};
use phosphor_inputs::format::{Params, Scene};
use phosphor_inputs::jiff::{SignedDuration, Timestamp};
use phosphor_inputs::{Config, Inputs, Moment, Service};
use proptest::test_runner::{Config as Cases, RngSeed};
use serde_json::json;
use tempfile::TempDir;

pub(crate) enum Answer {
    /// Sent as it is; then the connection closes.
    Bytes(Vec<u8>),
    /// Sent as it is; then nothing more comes.
    Stall(Vec<u8>),
}

pub(crate) fn http(status: u16, headers: &[&str], body: impl AsRef<[u8]>) -> Vec<u8> {
    let (body, headers) = (body.as_ref(), headers.iter().flat_map(|header| [header, "\r\n"]));
    let head = format!(
        "HTTP/1.1 {status} Words\r\nContent-Length: {}\r\n{}\r\n",
        body.len(),
        String::from_iter(headers)
    );
    [head.as_bytes(), body].concat()
}

pub(crate) struct Mock {
    pub url: String,
    pub cache: TempDir,
    answers: Arc<Mutex<VecDeque<Answer>>>,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Mock {
    pub(crate) fn new() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mock = Self {
            url: format!("http://{}", listener.local_addr().unwrap()),
            cache: tempfile::tempdir().unwrap(),
            answers: Arc::default(),
            requests: Arc::default(),
        };
        let (answers, requests) = (mock.answers.clone(), mock.requests.clone());
        std::thread::spawn(move || {
            let mut stalled = Vec::new();
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
                requests.lock().unwrap().push(head.join("\n"));
                let answer = answers.lock().unwrap().pop_front();
                if let Some(Answer::Bytes(bytes) | Answer::Stall(bytes)) = &answer {
                    stream.write_all(bytes).ok();
                }
                stalled.extend(matches!(answer, Some(Answer::Stall(_))).then_some(stream));
            }
        });
        mock
    }

    pub(crate) fn will(&self, answer: Answer) {
        self.answers.lock().unwrap().push_back(answer);
    }

    pub(crate) fn will_say(&self, status: u16, headers: &[&str], body: impl AsRef<[u8]>) {
        self.will(Answer::Bytes(http(status, headers, body)));
    }

    /// The head of each request so far.
    pub(crate) fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().clone()
    }

    pub(crate) fn service(&self) -> Service {
        let mut service = Service::new("tests/1.0");
        (service.url, service.cache) = (Some(self.url.clone()), Some(self.cache.path().into()));
        service
    }
}

/// Two days of entries an hour apart, from `start`, at one temperature.
pub(crate) fn forecast(start: Timestamp, celsius: f64) -> String {
    let entry = |hour| {
        json!({ "time": (start + SignedDuration::from_hours(hour)).to_string(), "data": {
            "instant": { "details": { "air_temperature": celsius } },
            "next_1_hours": { "summary": { "symbol_code": "fog" } }
        } })
    };
    json!({ "properties": { "timeseries": Vec::from_iter((0..48).map(entry)) } }).to_string()
}

/// A scene with these fields in its manifest.
pub(crate) fn scene(fields: &str) -> Scene {
    let kind = if fields.starts_with(r#""type""#) { "" } else { r#""type": "shader","# };
    Scene::from_bytes(format!(
        r#"//== phosphor:manifest.json
{{ "phosphor": 1, "id": "test.a", "name": "A", "author": "T", "version": "1.0.0", {kind} "shader": "a.frag", {fields} }}
//== phosphor:a.frag
//== phosphor:end"#
    ))
    .unwrap()
}

pub(crate) struct Host {
    pub inputs: Inputs,
    pub params: Params,
    pub values: FrameValues,
    pub moment: Moment,
}

impl Host {
    pub(crate) fn new(config: Config, fields: &str) -> Self {
        let (scene, mut inputs) = (scene(fields), Inputs::new(config));
        inputs.begin(scene.manifest());
        let moment = Moment { is_live: true, now: Timestamp::now(), ..Moment::default() };
        Self { inputs, params: Params::new(&scene), values: FrameValues::default(), moment }
    }

    pub(crate) fn frame(&mut self) -> &FrameValues {
        self.inputs.fill(&self.moment, &mut self.values);
        self.inputs.fill_pictures(&self.moment, &self.params, Default::default(), &mut self.values);
        &self.values
    }

    pub(crate) fn text(&mut self) -> Option<Arc<TextTexture>> {
        self.frame().texts[0].clone()
    }
}

pub(crate) fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(60), "still waiting for {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

pub(crate) fn seeded(cases: u32) -> Cases {
    Cases { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Cases::default() }
}
