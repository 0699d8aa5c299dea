//! The GPU's time for each stage, read without waiting for it.

use std::rc::Rc;
use std::time::Duration;

use glow::HasContext;

use crate::Error;
use crate::device::{Device, Entered};
use crate::objects::Object;

/// Frames that can be timed before the first has to be done. One more goes untimed.
const FRAMES_IN_FLIGHT: usize = 4;
const GPU_DISJOINT_EXT: u32 = 0x8fbb;

pub(crate) struct Timer {
    /// A ring, with a query for each stage of each frame.
    frames: Vec<Vec<Object<glow::Query>>>,
    started: usize,
    collected: usize,
    /// Empty until the first frame is done.
    latest: Vec<Duration>,
}

impl Timer {
    pub(crate) fn new(device: &Rc<Device>, stages: usize) -> Result<Self, Error> {
        // SAFETY: `Object::new` makes the context current.
        let query =
            |_| Object::new(device, |gl| unsafe { gl.create_query() }, glow::Context::delete_query);
        let frames = (0..FRAMES_IN_FLIGHT)
            .map(|_| (0..stages).map(query).collect())
            .collect::<Result<_, _>>()?;
        Ok(Self { frames, started: 0, collected: 0, latest: Vec::with_capacity(stages) })
    }

    /// The queries for a new frame, of which each must be used; none if the GPU is too far behind.
    pub(crate) fn start_frame(&mut self, device: &Device) -> &[Object<glow::Query>] {
        self.collect(device);
        if self.started - self.collected == FRAMES_IN_FLIGHT {
            return &[];
        }
        self.started += 1;
        &self.frames[(self.started - 1) % FRAMES_IN_FLIGHT]
    }

    /// The times of the latest frame that the GPU has done.
    pub(crate) fn collect(&mut self, device: &Device) -> &[Duration] {
        let Ok(gl) = device.current() else { return &[] };
        // SAFETY: the context is current, and each query that is read has been ended.
        let read = |query: &Object<glow::Query>, what| unsafe {
            gl.get_query_parameter_u32(query.name, what)
        };
        while self.collected < self.started {
            let frame = &self.frames[self.collected % FRAMES_IN_FLIGHT];
            if frame.iter().any(|query| read(query, glow::QUERY_RESULT_AVAILABLE) == 0) {
                break;
            }
            self.collected += 1;
            // SAFETY: the context is current. On ES, this says that the GPU's clock jumped.
            if device.abilities.is_desktop || !unsafe { gl.get_parameter_bool(GPU_DISJOINT_EXT) } {
                self.latest.clear();
                self.latest.extend(
                    frame
                        .iter()
                        .map(|query| Duration::from_nanos(read(query, glow::QUERY_RESULT).into())),
                );
            }
        }
        &self.latest
    }
}

/// Runs `draw`, timed by `query` if there is one.
pub(crate) fn timed<T>(
    gl: &Entered,
    query: Option<&Object<glow::Query>>,
    draw: impl FnOnce() -> T,
) -> T {
    let Some(query) = query else { return draw() };
    // SAFETY: `gl` is entered, and the query is its own.
    unsafe { gl.begin_query(glow::TIME_ELAPSED, query.name) };
    let result = draw();
    // SAFETY: as above.
    unsafe { gl.end_query(glow::TIME_ELAPSED) };
    result
}
