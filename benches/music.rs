//! The music engine, and beside it a bare FFT and aubio. `cargo bench -p phosphor-benches --bench music`
//!
//! aubio is loaded at run time, from Debian's `libaubio5`.

#![allow(
    clippy::unwrap_used,
    clippy::expect_used,
    clippy::print_stdout,
    reason = "it is a report, and stops if it cannot run"
)]
#![allow(unsafe_code, reason = "aubio is a C library")]

use std::ffi::{c_char, c_void};
use std::hint::black_box;
use std::time::Instant;

use criterion::{Criterion, criterion_main};
use phosphor_player::inputs::music::{Analyzer, Config, SampleMusic};

/// Takes a block of samples.
type Runner<'a> = &'a mut dyn FnMut(&[f32]);

const RATE: u32 = 48_000;
const HOP: usize = 512;

fn engine(rate: u32, channels: usize, tempo: bool, block: usize) -> impl FnMut(&[f32]) {
    let mut analyzer =
        Analyzer::with_config(rate, channels, Config { tempo, ..Config::default() }).unwrap();
    move |audio| audio.chunks(block).for_each(|block| black_box(&mut analyzer).push(block))
}

/// What no analysis with this spectrum can do without: 120 windowed FFTs a second.
fn bare_fft() -> impl FnMut(&[f32]) {
    let plan = realfft::RealFftPlanner::<f32>::new().plan_fft_forward(1024);
    let (mut input, mut output, mut scratch, window) =
        (plan.make_input_vec(), plan.make_output_vec(), plan.make_scratch_vec(), [0.5; 1024]);
    move |audio| {
        for samples in audio.windows(1024).step_by(RATE as usize / 120) {
            input
                .iter_mut()
                .zip(samples)
                .zip(black_box(&window))
                .for_each(|((input, sample), weight)| *input = sample * weight);
            plan.process_with_scratch(&mut input, black_box(&mut output), &mut scratch).unwrap();
        }
    }
}

/// aubio's `onset` or `tempo` object, with its default method, 1024 points and a hop of 512.
fn aubio(kind: &str) -> impl FnMut(&[f32]) + use<> {
    #[repr(C)]
    struct Vector(u32, *const f32);
    type New = unsafe extern "C" fn(*const c_char, u32, u32, u32) -> *mut c_void;
    type Do = unsafe extern "C" fn(*mut c_void, *const Vector, *const Vector);

    // SAFETY: these are the signatures in aubio 0.4's headers, and the library is never unloaded.
    let (object, step) = unsafe {
        let library = Box::leak(Box::new(
            libloading::Library::new("libaubio.so.5")
                .expect("this needs aubio (on Debian: apt install libaubio5)"),
        ));
        let new = library.get::<New>(format!("new_aubio_{kind}").as_bytes()).unwrap();
        (
            new(c"default".as_ptr(), 1024, HOP as u32, RATE),
            *library.get::<Do>(format!("aubio_{kind}_do").as_bytes()).unwrap(),
        )
    };
    move |audio| {
        let mut found = [0.0; 2];
        for hop in audio.chunks_exact(HOP) {
            // SAFETY: each vector has the length that it says, and only the second is written.
            unsafe {
                step(object, &Vector(HOP as u32, hop.as_ptr()), &Vector(2, found.as_mut_ptr()))
            };
        }
    }
}

/// Medians of interleaved rounds, so that a busy machine slows them all alike.
fn side_by_side() {
    const SECONDS: usize = 16;
    let audio = Vec::from_iter(SampleMusic::default().take(SECONDS * RATE as usize));
    let runners: [Runner; 5] = [
        &mut engine(RATE, 1, false, HOP),
        &mut engine(RATE, 1, true, HOP),
        &mut bare_fft(),
        &mut aubio("onset"),
        &mut aubio("tempo"),
    ];
    let mut runners = runners.map(|run| (run, Vec::new()));
    for _ in 0..15 {
        for (run, times) in &mut runners {
            let start = Instant::now();
            run(&audio);
            times.push(start.elapsed());
        }
    }
    let [plain, with_tempo, fft, onset, tempo] = runners
        .map(|(_, mut times)| times.select_nth_unstable(7).1.as_secs_f64() * 1e3 / SECONDS as f64);
    println!(
        "ms for a second of 48 kHz mono: engine {plain:.3}, with tempo {with_tempo:.3}, bare FFT {fft:.3}, aubio onset {onset:.3}, aubio tempo {tempo:.3}"
    );
    println!(
        "engine / aubio onset {:.2}; with tempo / aubio onset and tempo {:.2}; engine / bare FFT {:.1}",
        plain / onset,
        with_tempo / (onset + tempo),
        plain / fft
    );
}

fn benches() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let mut group = criterion.benchmark_group("a second of music");
    for (rate, channels, block) in
        [(8_000, 1, 80), (48_000, 2, 960), (48_000, 2, 2), (192_000, 8, 15_360)]
    {
        let audio = Vec::from_iter(
            SampleMusic::new(rate)
                .unwrap()
                .take(rate as usize)
                .flat_map(|sample| std::iter::repeat_n(sample, channels)),
        );
        let mut push = engine(rate, channels, false, block);
        group.bench_function(
            format!("{rate} Hz, {channels} channels, {block} samples a push"),
            |bencher| bencher.iter(|| push(&audio)),
        );
    }
    let mut push = engine(RATE, 2, false, 960);
    group.bench_function("silence", |bencher| bencher.iter(|| push(&[0.0; 2 * RATE as usize])));
    group.finish();
    criterion.bench_function("new analyzer", |bencher| bencher.iter(|| Analyzer::new(RATE, 2)));
    side_by_side();
}

criterion_main!(benches);
