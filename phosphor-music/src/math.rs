//! Arithmetic that gives the same bits everywhere, and that compilers can run four at a time.
//!
//! `std`'s `exp`, `ln` and `powf` differ between systems, so set-up uses `libm` and loops use these.

/// Adding this leaves a float's nearest integer in its low bits.
const ROUNDER: f32 = 12_582_912.0;

/// `f32::max` has rules for NaN and signed zeros, which cost time and differ between targets.
#[inline]
pub(crate) fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline]
pub(crate) fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline]
pub(crate) fn clamp(x: f32, low: f32, high: f32) -> f32 {
    min(max(x, low), high)
}

/// The nearest integer, for values under four million.
#[inline]
pub(crate) fn round(x: f32) -> f32 {
    (x + ROUNDER) - ROUNDER
}

/// The nearest integer, for values that fit.
#[inline]
pub(crate) fn to_i16(x: f32) -> i16 {
    (x + ROUNDER).to_bits() as i16
}

/// Zero for a value too small to matter. Left to decay, it would turn subnormal, and slow.
#[inline]
pub(crate) fn flush(x: f32) -> f32 {
    if x.abs() < 1e-12 { 0.0 } else { x }
}

/// Within 1e-5, for any normal value above 0. Of 0 it is -127.
#[inline]
pub(crate) fn log2(x: f32) -> f32 {
    use std::f32::consts::{FRAC_1_SQRT_2, LOG2_E};
    let exponent = x.to_bits().wrapping_sub(FRAC_1_SQRT_2.to_bits()).cast_signed() >> 23;
    let near_one = f32::from_bits(x.to_bits().wrapping_sub((exponent << 23).cast_unsigned()));
    let t = (near_one - 1.0) / (near_one + 1.0);
    exponent as f32 + 2.0 * LOG2_E * t * (1.0 + t * t * (1.0 / 3.0 + t * t * 0.2))
}

/// Within 4 parts in a million. It is held to 2^±100.
#[inline]
pub(crate) fn exp2(x: f32) -> f32 {
    let x = clamp(x, -100.0, 100.0);
    let y = (x - round(x)) * std::f32::consts::LN_2;
    let series =
        1.0 + y * (1.0 + y * (0.5 + y * (1.0 / 6.0 + y * (1.0 / 24.0 + y * (1.0 / 120.0)))));
    series * f32::from_bits((x + ROUNDER).to_bits().wrapping_add(127) << 23)
}

#[inline]
pub(crate) fn smoothstep(low: f32, high: f32, x: f32) -> f32 {
    let t = clamp((x - low) / (high - low), 0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// The sum, taken in eight running parts.
#[inline]
pub(crate) fn sum(values: &[f32]) -> f32 {
    let (chunks, rest) = values.as_chunks::<8>();
    let parts = chunks.iter().fold([0.0; 8], |parts: [f32; 8], chunk| {
        std::array::from_fn(|lane| parts[lane] + chunk[lane])
    });
    parts.iter().chain(rest).fold(0.0, |sum, value| sum + value)
}

/// The largest of values that are not below 0.
#[inline]
pub(crate) fn largest(values: &[f32]) -> f32 {
    // Such floats are in the order of their bits, and integers can be compared in any order.
    f32::from_bits(
        values
            .iter()
            .fold(0, |most, value| most.max(value.to_bits().cast_signed()))
            .cast_unsigned(),
    )
}

/// What is left after `seconds` of decay at `rate_per_s`, for a product of the two up to 1.
pub(crate) const fn decay(rate_per_s: f32, seconds: f32) -> f32 {
    let (mut sum, mut term, mut power) = (1.0_f64, 1.0, 1.0);
    while power < 20.0 {
        term *= -(rate_per_s as f64) * seconds as f64 / power;
        sum += term;
        power += 1.0;
    }
    sum as f32
}

/// One step of a one-pole follower that keeps `kept` of its distance from `target`.
#[inline]
pub(crate) fn follow(value: f32, target: f32, kept: f32) -> f32 {
    flush(value + (target - value) * (1.0 - kept))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fast_functions_match_libm() {
        for step in -4000..4000 {
            let x = step as f32 * 0.0123;
            assert!((exp2(x) / libm::exp2f(x) - 1.0).abs() < 4e-6, "{x}");
            assert!((log2(libm::exp2f(x)) - x).abs() < 1e-5, "{x}");
            assert_eq!(to_i16(x * 100.0), libm::rintf(x * 100.0) as i16);
        }
        assert_eq!((log2(0.0), decay(30.0, 1.0 / 120.0)), (-127.0, libm::expf(-0.25)));
    }
}
