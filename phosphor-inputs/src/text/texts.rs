//! Keeping a scene's text params drawn, off the frame's thread.

use std::sync::Arc;

use phosphor_format::manifest::{ParamKind, ParamType, TextFont};
use phosphor_format::values::TextTexture;
use phosphor_format::{Font, Manifest, Params, Value};

use super::supply::Supply;
use super::{Drawn, Facts, Line, Typesetter};
use crate::worker::Worker;
use crate::{Config, Event};

/// One param's texture, and the next.
#[derive(Debug, Default)]
struct Slot {
    texture: Option<Arc<TextTexture>>,
    /// What `texture` shows. Nothing, if it is to be drawn again.
    line: Option<Line>,
    /// What it will show in a second. With that ready, a clock turns on the very frame that it should.
    ahead: Option<(Line, Arc<TextTexture>)>,
}

struct Order {
    param: usize,
    line: Line,
    is_ahead: bool,
}

struct Job {
    round: u32,
    orders: Vec<Order>,
    most_side: u32,
    #[cfg(feature = "google-fonts")]
    google: super::GoogleFonts,
}

type Done = (u32, Vec<(Order, Drawn)>);

#[derive(Debug, Default)]
pub(crate) struct Texts {
    /// One for each param of the scene; none if it has no text.
    slots: Vec<Slot>,
    worker: Option<Worker<Job, Done>>,
    /// Counts the times that all that was ordered became of no use.
    round: u32,
    most_side: u32,
    /// Whether some texture is not of its present text.
    is_behind: bool,
    supply: Supply,
    scratch: String,
}

impl Texts {
    pub(crate) fn begin(&mut self, manifest: &Manifest) {
        self.slots.clear();
        if manifest.params.iter().any(|param| param.kind.param_type() == ParamType::Text) {
            self.slots.resize_with(manifest.params.len(), Slot::default);
            self.worker.get_or_insert_with(start);
            self.look_again();
        } else {
            *self = Self::default();
        }
    }

    /// Draws every text again, with whatever fonts can be had now.
    pub(crate) fn look_again(&mut self) {
        self.supply.forget();
        self.redraw();
    }

    fn redraw(&mut self) {
        self.round = self.round.wrapping_add(1);
        self.slots.iter_mut().for_each(|slot| (slot.line, slot.ahead) = (None, None));
    }

    /// `facts` are those of now, and of a second from now.
    pub(crate) fn fill(
        &mut self,
        facts: &[Facts; 2],
        is_live: bool,
        params: &Params,
        most_side: u32,
        config: &Config,
    ) {
        if std::mem::replace(&mut self.most_side, most_side) != most_side {
            self.redraw();
        }
        loop {
            self.collect(!is_live, config);
            if self.supply.download(!is_live, config) {
                self.redraw();
            }
            let is_free = self.worker.as_ref().is_some_and(|worker| !worker.is_busy());
            let orders = self.review(facts, params, is_free, is_live);
            let Some(worker) = self.worker.as_mut().filter(|_| !orders.is_empty()) else { return };
            worker.give(Job {
                round: self.round,
                orders,
                most_side,
                #[cfg(feature = "google-fonts")]
                google: config.google_fonts.clone(),
            });
            if is_live || !worker.is_busy() {
                return;
            }
        }
    }

    pub(crate) fn lend(&self, textures: &mut Vec<Option<Arc<TextTexture>>>) {
        textures.clear();
        textures.extend(self.slots.iter().map(|slot| slot.texture.clone()));
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.is_behind && self.worker.as_ref().is_some_and(Worker::is_busy)
    }

    pub(crate) fn take_event(&mut self) -> Option<Event> {
        self.supply.events.pop_front()
    }

    fn collect(&mut self, waits: bool, config: &Config) {
        let done = self.worker.as_mut().and_then(|worker| worker.take(waits));
        for (order, drawn) in
            done.filter(|done| done.0 == self.round).into_iter().flat_map(|done| done.1)
        {
            self.supply.note(&order.line, &drawn, config);
            let (slot, texture) = (&mut self.slots[order.param], Arc::new(drawn.texture));
            if order.is_ahead {
                slot.ahead = Some((order.line, texture));
            } else {
                (slot.line, slot.texture) = (Some(order.line), Some(texture));
            }
        }
    }

    /// Shows what was made ahead and is now due. Gives what is to be drawn, if it `may_order`.
    fn review(
        &mut self,
        [facts, soon]: &[Facts; 2],
        params: &Params,
        may_order: bool,
        looks_ahead: bool,
    ) -> Vec<Order> {
        let (mut orders, text) = (Vec::new(), &mut self.scratch);
        self.is_behind = false;
        for (param, (slot, (kind, value))) in self.slots.iter_mut().zip(params.iter()).enumerate() {
            let (ParamKind::Text { font, distance, .. }, Value::Text(typed)) = (&kind.kind, value)
            else {
                continue;
            };
            let font = chosen(font, params);
            let shows = |line: Option<&Line>, text: &str| {
                line.is_some_and(|line| line.text == text && line.font == *font)
            };
            facts.expand(typed, text);
            if let Some((line, texture)) = slot.ahead.take_if(|(line, _)| shows(Some(line), text)) {
                (slot.line, slot.texture) = (Some(line), Some(texture));
            }
            let is_current = shows(slot.line.as_ref(), text);
            self.is_behind |= !is_current;
            if is_current && looks_ahead {
                soon.expand(typed, text);
            }
            let has_it = shows(slot.line.as_ref(), text)
                || shows(slot.ahead.as_ref().map(|ahead| &ahead.0), text);
            if may_order && !has_it {
                let line = Line { text: text.clone(), font: font.clone(), distance: *distance };
                orders.push(Order { param, line, is_ahead: is_current });
            }
        }
        orders
    }
}

fn chosen<'a>(font: &'a TextFont, params: &'a Params) -> &'a Font {
    match font {
        TextFont::Fixed(font) => font,
        TextFont::Param(id) => match params.get(id) {
            Some(Value::Font(font)) => font,
            _ => &Font::Builtin(phosphor_format::BuiltinFont::Sans),
        },
    }
}

fn start() -> Worker<Job, Done> {
    let mut typesetter = None;
    Worker::start("text", move |job: Job| {
        let typesetter = typesetter.get_or_insert_with(Typesetter::new);
        let draw = |order: Order| {
            #[cfg(feature = "google-fonts")]
            if let font @ Font::Google { family, bold } = &order.line.font
                && !typesetter.has_font(font)
                && let Some(file) = job.google.stored(family, *bold)
            {
                // One that is of no use is reported as lacking.
                typesetter.add_font(font, file).ok();
            }
            let drawn = typesetter.draw(&order.line, job.most_side);
            (order, drawn)
        };
        (job.round, job.orders.into_iter().map(draw).collect())
    })
}
