//! When each drum is hit.

use crate::dice::Dice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    Kick,
    Snare,
    Stick,
    Clap,
    ClosedHat,
    OpenHat,
    Ride,
    Crash,
    Tom,
    /// Congas, bongos and cowbells.
    Hand,
}

impl Piece {
    pub(crate) fn named(name: &str) -> Option<Self> {
        use Piece::*;
        [Kick, Snare, Stick, Clap, ClosedHat, OpenHat, Ride, Crash, Tom, Hand]
            .into_iter()
            .find(|piece| format!("{piece:?}") == name)
    }

    /// The network's output that it should fire.
    pub(crate) fn class(self) -> Option<usize> {
        match self {
            Self::Kick => Some(0),
            Self::Snare | Self::Stick | Self::Clap => Some(1),
            Self::ClosedHat | Self::OpenHat => Some(2),
            Self::Ride | Self::Crash => Some(3),
            Self::Tom | Self::Hand => None,
        }
    }
}

/// The sixteenths of a song, in seconds.
pub(crate) struct Grid {
    pub times: Vec<f32>,
    /// The deviation of a player from them.
    pub looseness_s: f32,
    pub is_shuffle: bool,
}

impl Grid {
    /// Whether people play it, rather than machines.
    pub(crate) fn is_live(&self) -> bool {
        self.looseness_s > 0.0
    }

    pub(crate) fn new(dice: &mut Dice, seconds: f32) -> Self {
        let mut beat_s =
            60.0 / if dice.chance(0.65) { dice.log(88.0..140.0) } else { dice.log(66.0..185.0) };
        let (is_live, is_shuffle) = (dice.chance(0.55), dice.chance(0.13));
        let late = if dice.chance(0.2) { dice.between(0.0..0.08) } else { 0.0 };
        let places = if is_shuffle {
            [0.0, 0.33, dice.between(0.6..0.68), 0.83]
        } else {
            [0.0, 0.25 + late, 0.5, 0.75 + late]
        };
        // Most songs are joined in the middle of a bar.
        let (mut t, mut times) = (
            if dice.chance(0.6) {
                -dice.between(0.0..4.0 * beat_s)
            } else {
                dice.between(0.02..0.3)
            },
            Vec::new(),
        );
        while t < seconds || times.len() % 16 != 0 {
            times.extend(places.map(|place| t + place * beat_s));
            t += beat_s;
            beat_s *= 1.0 + if is_live { 0.003 * dice.bell() } else { 0.0 };
        }
        Self {
            times,
            looseness_s: if is_live { dice.between(0.002..0.011) } else { 0.0 },
            is_shuffle,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Hit {
    pub piece: Piece,
    pub time_s: f32,
    /// From 0 to 1.
    pub force: f32,
}

/// For each sixteenth of a bar, the chance of a hit in ninths.
type Odds = &'static [u8; 16];

/// Kick and snare of: rock, funk, dance, half time, one drop, two-step, a train beat, dembow, soul, anything.
const STYLES: [(Odds, Odds); 14] = [
    (b"9010002180400120", b"0000900001009000"),
    (b"9020003190300020", b"0000900100009001"),
    (b"9000000090000000", b"0000900000009000"),
    (b"9010014160511120", b"0000900101009010"),
    (b"9133013131531231", b"0101900313119113"),
    (b"9000900090009001", b"0000900000009001"),
    (b"9000900090009010", b"0000700000007000"),
    (b"9011013100321120", b"0000000090000110"),
    (b"1000900010009000", b"0001900100109011"),
    (b"9010001000910100", b"0000900201009012"),
    (b"9000300090003000", b"2050905020509050"),
    (b"9000900090009000", b"0009009000090090"),
    (b"9020002090300030", b"6000900060009000"),
    (b"7222322252223222", b"2222522222225222"),
];

const TIMEKEEPING: [Odds; 9] = [
    b"9090909090909090",
    b"9090909090909090",
    b"9091909290919092",
    b"9999999999999999",
    b"9000900090009000",
    b"0090009000900090",
    b"9000909090009090",
    b"9597959795979597",
    b"0000900000009000",
];

/// Which sixteenths are played.
pub(crate) fn draw(dice: &mut Dice, odds: Odds, grid: &Grid) -> [bool; 16] {
    std::array::from_fn(|step| {
        dice.chance(f32::from(odds[step] - b'0') / 9.0) && !(grid.is_shuffle && step % 2 == 1)
    })
}

/// The hits of a drummer in order of time, and the kick's usual bar, for a bass to follow.
pub(crate) fn play(dice: &mut Dice, grid: &Grid) -> (Vec<Hit>, [bool; 16]) {
    const DANCE: usize = 5;
    let (kick_odds, snare_odds) =
        if !grid.is_live() && dice.chance(0.35) { STYLES[DANCE] } else { *dice.pick(&STYLES) };
    let time_odds = *dice.pick(&TIMEKEEPING);
    let usual = [kick_odds, snare_odds, time_odds].map(|odds| draw(dice, odds, grid));
    let backbeat = match dice.between(0.0..1.0) {
        ..0.12 => Piece::Stick,
        roll if roll < 0.5 && !grid.is_live() => Piece::Clap,
        _ => Piece::Snare,
    };
    let keeper = *dice.pick(
        &[Some(Piece::ClosedHat); 7]
            .into_iter()
            .chain([Some(Piece::OpenHat), Some(Piece::Ride), Some(Piece::Ride), None])
            .collect::<Vec<_>>(),
    );
    let [opens, has_pedal, has_hands, skips_snare, rolls] =
        [0.4, 0.5, 0.08, 0.1, 0.12].map(|share| dice.chance(share));
    let (unaccented, lead_s) = (dice.between(0.3..1.0), grid.looseness_s * dice.bell());

    let openness = *dice.pick(&[0.2, 0.3, 1.0]);
    let mut hits = Vec::new();
    for times in grid.times.chunks(16) {
        let varied = [kick_odds, snare_odds, time_odds].map(|odds| draw(dice, odds, grid));
        let [kick, snare, time]: [_; 3] = std::array::from_fn(|part| {
            if dice.chance(0.06) {
                [false; 16]
            } else if dice.chance(0.35) {
                varied[part]
            } else {
                usual[part]
            }
        });
        let (fill_from, has_crash) =
            (if dice.chance(0.14) { *dice.pick(&[8, 12, 12]) } else { 16 }, dice.chance(0.16));
        for (step, &time_s) in times.iter().enumerate() {
            let mut hit = |dice: &mut Dice, piece, force: f32, late_s: f32| {
                let force =
                    (force * (1.0 + 14.0 * grid.looseness_s * dice.bell())).clamp(0.05, 1.1);
                hits.push(Hit {
                    piece,
                    time_s: time_s + late_s + grid.looseness_s * dice.bell(),
                    force,
                });
            };
            if step >= fill_from {
                let piece = *dice.pick(&[
                    Piece::Snare,
                    Piece::Snare,
                    Piece::Tom,
                    Piece::Tom,
                    Piece::Tom,
                    Piece::Kick,
                ]);
                if dice.chance(0.8) && !(grid.is_shuffle && step % 4 == 3) {
                    hit(dice, piece, 0.8, 0.0);
                }
                continue;
            }
            if kick[step] {
                hit(dice, Piece::Kick, if step % 4 == 0 { 1.0 } else { 0.8 }, 0.0);
            }
            if snare[step] {
                let force = if snare_odds[step] == b'9' { 1.0 } else { dice.log(0.17..0.9) };
                hit(dice, backbeat, force, 0.0);
            }
            if step == 0 && has_crash {
                hit(dice, Piece::Crash, 1.0, 0.0);
            } else if let Some(piece) =
                keeper.filter(|_| time[step] && !(skips_snare && snare[step]))
            {
                let is_open =
                    piece == Piece::ClosedHat && opens && step % 4 == 2 && dice.chance(openness);
                let force = if step % 4 == 0 || is_open { 1.0 } else { unaccented };
                hit(dice, if is_open { Piece::OpenHat } else { piece }, force, lead_s);
                if rolls && step < 15 && dice.chance(0.2) {
                    hit(dice, piece, force, (times[step + 1] - time_s) / 2.0);
                }
            }
            if keeper == Some(Piece::Ride) && has_pedal && step % 8 == 4 {
                hit(dice, Piece::ClosedHat, 0.7, 0.0);
            }
            if has_hands && dice.chance(0.3) {
                hit(dice, Piece::Hand, 0.8, 0.0);
            }
        }
    }
    hits.retain(|hit| hit.time_s > 0.0);
    hits.sort_by(|a, b| a.time_s.total_cmp(&b.time_s));
    (hits, usual[0])
}
