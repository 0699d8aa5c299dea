//! A scene inside an egui app, drawn with the app's own GL context, beside sliders for its params.
//!
//! `cargo run --release -p phosphor-player --example egui -- SCENE`

#![allow(unsafe_code, reason = "lending a GL context is a promise that the compiler cannot check")]

use std::cell::RefCell;
use std::error::Error;
use std::rc::Rc;
use std::sync::Arc;

use eframe::{egui, egui_glow};
use phosphor_player::format::manifest::ParamKind;
use phosphor_player::{Gpu, Params, Player, Scene, Target, Tick, Value};
use send_wrapper::SendWrapper;

struct Host {
    player: Player,
    problem: Option<String>,
}

impl Host {
    fn paint(&mut self, info: &egui::PaintCallbackInfo, painter: &egui_glow::Painter) {
        let (area, clip) = (info.viewport_in_pixels(), info.clip_rect_in_pixels());
        let target = Target::new([area.width_px, area.height_px].map(i32::unsigned_abs))
            .in_framebuffer(painter.intermediate_fbo())
            .at([area.left_px, area.from_bottom_px])
            .clipped_to([clip.left_px, clip.from_bottom_px, clip.width_px, clip.height_px]);
        self.player.advance(Tick::now());
        self.problem = self.player.draw(target).err().map(|error| error.to_string());
    }
}

/// egui wants paint callbacks that could go to another thread, though it calls them on this one.
struct App(SendWrapper<Rc<RefCell<Host>>>);

impl eframe::App for App {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        egui::Panel::left("params").show(ui, |ui| {
            let Host { player, problem } = &mut *self.0.borrow_mut();
            if let Some(Err(error)) = player.params_mut().map(|params| controls(ui, params)) {
                *problem = Some(error.to_string());
            }
            if let Some(problem) = problem {
                ui.colored_label(ui.visuals().error_fg_color, problem.as_str());
            }
        });
        egui::CentralPanel::default().show(ui, |ui| {
            let host = self.0.clone();
            let paint = egui_glow::CallbackFn::new(move |info, painter| {
                host.borrow_mut().paint(&info, painter)
            });
            ui.painter()
                .add(egui::PaintCallback { rect: ui.max_rect(), callback: Arc::new(paint) });
        });
        ui.request_repaint();
    }
}

fn controls(ui: &mut egui::Ui, params: &mut Params) -> Result<(), Box<dyn Error>> {
    let scene = params.scene().clone();
    ui.heading(&scene.manifest().name);
    for param in &scene.manifest().params {
        if let (ParamKind::Float { slider, .. }, Some(&Value::Float(mut value))) =
            (&param.kind, params.get(&param.id))
            && ui
                .add(egui::Slider::new(&mut value, slider.min..=slider.max).text(&param.label))
                .changed()
        {
            params.set(&param.id, value)?;
        }
    }
    for preset in &scene.manifest().presets {
        if ui.button(&preset.name).clicked() {
            params.set_preset(&preset.name)?;
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let scene = Scene::open(std::env::args_os().nth(1).ok_or("give the path of a scene")?)?;
    let create = |app: &eframe::CreationContext| {
        // SAFETY: eframe keeps its one context current on this thread for as long as the app lives.
        let gpu =
            unsafe { Gpu::from_glow(app.gl.clone().ok_or("eframe is not drawing with glow")?) }?;
        let mut player = Player::new(&gpu);
        player.play(scene)?;
        let host = Rc::new(RefCell::new(Host { player, problem: None }));
        Ok(Box::new(App(SendWrapper::new(host))) as _)
    };
    Ok(eframe::run_native("Phosphor in egui", eframe::NativeOptions::default(), Box::new(create))?)
}
