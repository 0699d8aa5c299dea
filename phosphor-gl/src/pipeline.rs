//! A scene built on one context, and the order in which a frame is drawn.

use std::rc::Rc;

use phosphor_format::manifest::BufferFormat;
use phosphor_format::values::{FrameValues, Layout};
use phosphor_format::{Report, Scene, Value};
use phosphor_glsl::{Feed, uniforms};

use crate::buffers::Buffers;
use crate::composite::{self, Composite};
use crate::device::{Device, Entered};
use crate::objects::Program;
use crate::pictures::Pictures;
use crate::timer::{Timer, timed};
use crate::upload::{Snapshot, Stage};
use crate::{Error, Target, video};

pub(crate) struct Pipeline {
    pub device: Rc<Device>,
    scene: Scene,
    passes: Vec<Stage>,
    image: Stage,
    /// What each texture unit holds, the same for every stage.
    units: Vec<Feed>,
    pictures: Pictures,
    composite: Composite,
    /// By the monitor's index.
    pub monitors: Vec<Buffers>,
    pub timer: Option<Timer>,
}

impl Pipeline {
    /// Also gives the warnings of loading and compiling together.
    pub(crate) fn new(device: Rc<Device>, scene: &Scene) -> Result<(Self, Report), Error> {
        let compiled = Program::of_scene(&device, scene.sources())?;
        let mut report = scene.warnings().clone();
        report.extend(compiled.report);
        let mut programs = compiled.programs.unwrap_or_default();
        let Some(image) = programs.pop() else { return Err(Error::Invalid(report)) };
        let needs_half_floats =
            scene.manifest().passes.iter().find(|pass| pass.format == BufferFormat::Rgba16f);
        if let Some(pass) = needs_half_floats.filter(|_| !device.abilities.draws_half_floats) {
            return Err(device.unsupported(format!(
                "draw to half floats (EXT_color_buffer_float), which the `rgba16f` pass `{}` needs",
                pass.id
            )));
        }

        let gl = device.enter(1)?;
        let header = uniforms(&scene.sources().interface);
        let mut units = Vec::new();
        let mut pictures = Pictures::default();
        let passes: Vec<_> = programs
            .into_iter()
            .map(|program| Stage::new(&gl, program, &header, &mut units))
            .collect();
        let image = Stage::new(&gl, image, &header, &mut units);
        // Whether the stand-in desktop is needed is known only once there is a monitor.
        for feed in passes
            .iter()
            .chain([&image])
            .flat_map(Stage::pictures)
            .filter(|feed| *feed != Feed::Backdrop)
        {
            pictures.load(&device, &gl, scene, feed)?;
        }
        drop(gl);
        let (scene, composite) = (scene.clone(), Composite::default());
        Ok((
            Self {
                device,
                scene,
                passes,
                image,
                units,
                pictures,
                composite,
                monitors: Vec::new(),
                timer: None,
            },
            report,
        ))
    }

    pub(crate) fn draw(
        &mut self,
        target: &Target,
        frame: &FrameValues,
        params: &[Value],
        layout: &Layout,
    ) -> Result<(), Error> {
        let (index, count) = (target.monitor, layout.monitors.len().max(1));
        let placement =
            layout.place(index, target.size).ok_or(Error::NoSuchMonitor { index, count })?;
        let device = self.device.clone();
        device.check_size(target.size)?;
        if let Some(destination) = target.destination {
            destination.activate(&device)?;
        }
        let own_units = if frame.video.is_some() { video::UNITS } else { composite::UNITS };
        let gl = &device.enter(self.units.len().max(own_units))?;
        self.pictures.follow(&device, gl, &self.scene, frame)?;
        self.prepare(gl, target, layout)?;

        let Self { scene, passes, image, units, pictures, composite, monitors, timer, .. } = self;
        let manifest = scene.manifest();
        let buffers = &mut monitors[index];
        let now = Some((frame.frame, frame.time));
        let snapshot = Snapshot { frame, params, placement, pictures };
        let unit_of =
            |feed| (0..).zip(units.iter()).find_map(|(unit, held)| (*held == feed).then_some(unit));
        let mut queries =
            timer.as_mut().map(|timer| timer.start_frame(&device)).unwrap_or_default().iter();

        // A host may paint one frame twice, and a simulation must not step twice for it.
        for (number, ((pass, stage), buffer)) in
            manifest.passes.iter().zip(passes).zip(buffers.passes.iter_mut().flatten()).enumerate()
        {
            timed(gl, queries.next(), || {
                if std::mem::replace(&mut buffer.drawn_for, now) != now {
                    stage.select(gl, &snapshot, buffer.texture().size);
                    let unit = unit_of(Feed::Buffer(number));
                    for iteration in 0..pass.iterations {
                        stage.set_iteration(gl, iteration);
                        buffer.draw(gl, unit);
                    }
                }
            });
        }

        timed(gl, queries.next(), || {
            image.select(gl, &snapshot, target.resolution());
            let Some(buffer) = &mut buffers.image else {
                target.select(gl);
                gl.fill();
                return Ok(());
            };
            // Painted again, the image builds on the same previous frame as the first time.
            if std::mem::replace(&mut buffer.drawn_for, now) == now {
                buffer.swap(gl, unit_of(Feed::PrevFrame));
            }
            buffer.draw(gl, unit_of(Feed::PrevFrame));
            // Feedback is stored before the fade and the desktop. Any other image has had both.
            let texture = |feed| buffers.get(feed).or(pictures.get(feed));
            let backdrop =
                texture(Feed::Backdrop).filter(|_| manifest.feedback && manifest.transparent);
            let fade = if manifest.feedback { frame.fade } else { 1.0 };
            texture(Feed::PrevFrame).map_or(Ok(()), |picture| {
                composite.draw(&device, gl, target, picture, backdrop, fade)
            })
        })
    }

    /// Gives the target's monitor buffers of the right sizes, and binds every texture.
    fn prepare(&mut self, gl: &Entered, target: &Target, layout: &Layout) -> Result<(), Error> {
        let (device, manifest, size) = (&self.device, self.scene.manifest(), target.resolution());
        self.monitors.resize_with(layout.monitors.len().max(1), Buffers::default);
        let buffers = &mut self.monitors[target.monitor];
        buffers.fit_passes(device, gl, manifest, &self.passes, size)?;
        buffers.fit_image(
            device,
            gl,
            &self.image,
            (manifest.feedback || !target.is_direct()).then_some(size),
        )?;
        if manifest.transparent {
            let desktop =
                layout.monitors.get(target.monitor).and_then(|monitor| monitor.backdrop.as_ref());
            buffers.fit_backdrop(device, gl, desktop)?;
            if desktop.is_none() {
                self.pictures.load(device, gl, &self.scene, Feed::Backdrop)?;
            }
        }
        for (unit, &feed) in (0..).zip(&self.units) {
            if let Some(texture) = buffers.get(feed).or(self.pictures.get(feed)) {
                texture.claim_unit(gl, unit);
            }
        }
        Ok(())
    }
}
