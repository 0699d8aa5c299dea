//! Pictures for an album that has no photos: misty hills at three times of day.

use phosphor_format::Image;

struct Picture {
    size: [u32; 2],
    /// The top of the sky, the horizon, and the nearest hill.
    colors: [[f32; 3]; 3],
    /// In heights, from the bottom left.
    sun: [f32; 2],
}

/// One is upright, so that an author sees how a scene takes that.
const PICTURES: [Picture; 3] = [
    Picture {
        size: [1536, 1024],
        colors: [[58., 62., 128.], [255., 176., 124.], [38., 24., 58.]],
        sun: [1.02, 0.6],
    },
    Picture {
        size: [900, 1200],
        colors: [[52., 132., 196.], [226., 240., 226.], [14., 66., 60.]],
        sun: [0.22, 0.8],
    },
    Picture {
        size: [1600, 900],
        colors: [[8., 12., 40.], [92., 118., 176.], [4., 8., 22.]],
        sun: [0.5, 0.74],
    },
];
const HILLS: usize = 5;
const SUN: [f32; 3] = [255., 248., 228.];

fn mix(from: [f32; 3], to: [f32; 3], share: f32) -> [f32; 3] {
    std::array::from_fn(|channel| {
        from[channel] + (to[channel] - from[channel]) * share.clamp(0.0, 1.0)
    })
}

pub(super) fn picture(turn: usize) -> Image {
    let Picture { size: size @ [width, height], colors: [zenith, horizon, near], sun } =
        PICTURES[turn % PICTURES.len()];
    let (pixel, mut dice) =
        (1.0 / height as f32, fastrand::Rng::with_seed((turn % PICTURES.len()) as u64));
    let phases: [[f32; 6]; HILLS] =
        std::array::from_fn(|_| std::array::from_fn(|_| dice.f32() * 100.0));
    let crest = |x: f32, hill: usize| {
        let waves = phases[hill].iter().zip([2.3, 5.1, 9.7, 21.0, 47.0, 101.0]);
        let rise: f32 =
            waves.map(|(phase, pace): (_, f32)| (x * pace + phase).sin() / pace.powf(1.15)).sum();
        0.52 - 0.095 * hill as f32 + 0.11 * rise
    };
    let crests: Vec<[f32; HILLS]> =
        (0..width).map(|x| std::array::from_fn(|hill| crest(x as f32 * pixel, hill))).collect();

    let mut pixels = Vec::with_capacity(crests.len() * height as usize);
    for y in (0..height).map(|y| y as f32 * pixel) {
        let sky = mix(horizon, zenith, (y - 0.45) / 0.55);
        pixels.extend(crests.iter().enumerate().map(|(x, crests)| {
            let from_sun = ((x as f32 * pixel - sun[0]).powi(2) + (y - sun[1]).powi(2)).sqrt();
            let mut color =
                mix(mix(sky, SUN, 0.03 / (from_sun + 0.03)), SUN, (0.045 - from_sun) / pixel);
            for (hill, depth) in
                crests.iter().map(|crest| crest - y).enumerate().filter(|(_, depth)| *depth > 0.0)
            {
                let nearness = (hill + 1) as f32 / HILLS as f32;
                color = mix(
                    color,
                    mix(horizon, near, nearness - depth * (1.0 - nearness)),
                    depth / pixel,
                );
            }
            // A little noise keeps the sky from banding.
            let noise = dice.f32();
            let [red, green, blue] = color.map(|value| (value + noise) as u8);
            [red, green, blue, 255]
        }));
    }
    Image::from_pixels(size, pixels, [0; 4])
}
