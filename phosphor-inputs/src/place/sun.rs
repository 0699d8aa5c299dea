//! The sun's position, by the method of NOAA's solar calculator, which follows Meeus.

use jiff::Timestamp;

/// Where the sun appears to be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sun {
    /// Degrees from the horizon up to its centre, with the lift that the air gives it.
    pub elevation: f64,
    /// Degrees clockwise from north, from 0 up to 360.
    pub azimuth: f64,
}

const DAY_S: f64 = 86_400.0;
/// Noon on 1 January 2000, as Unix time.
const EPOCH_S: f64 = 946_728_000.0;
const DAYS_PER_CENTURY: f64 = 36_525.0;

fn sin(degrees: f64) -> f64 {
    degrees.to_radians().sin()
}

fn cos(degrees: f64) -> f64 {
    degrees.to_radians().cos()
}

impl Sun {
    pub(super) fn new(latitude: f64, longitude: f64, now: Timestamp) -> Self {
        let days = (now.as_duration().as_secs_f64() - EPOCH_S) / DAY_S;
        let (declination, ahead) = declination_and_equation_of_time(days / DAYS_PER_CENTURY);
        let hour_angle = days.fract() * 360.0 + longitude + ahead;

        // A direction rather than an arc cosine, which has no answer at the poles or overhead.
        let towards_meridian = cos(declination) * cos(hour_angle);
        let east = -cos(declination) * sin(hour_angle);
        let north = cos(latitude) * sin(declination) - sin(latitude) * towards_meridian;
        let up = sin(latitude) * sin(declination) + cos(latitude) * towards_meridian;
        let elevation = up.atan2(east.hypot(north)).to_degrees();
        Self {
            elevation: elevation + refraction(elevation),
            azimuth: (east.atan2(north).to_degrees() + 360.0) % 360.0,
        }
    }

    /// `iSun`.
    pub fn to_vec2(self) -> [f32; 2] {
        // Rounding may reach 360.
        [self.elevation as f32, self.azimuth as f32 % 360.0]
    }
}

/// Both in degrees, `t` centuries after the epoch.
fn declination_and_equation_of_time(t: f64) -> (f64, f64) {
    let mean_longitude = 280.466_46 + t * (36_000.769_83 + t * 0.000_303_2);
    let anomaly = 357.529_11 + t * (35_999.050_29 - t * 0.000_153_7);
    let eccentricity = 0.016_708_634 - t * (0.000_042_037 + t * 0.000_000_126_7);
    let centre = sin(anomaly) * (1.914_602 - t * (0.004_817 + t * 0.000_014))
        + sin(2.0 * anomaly) * (0.019_993 - t * 0.000_101)
        + sin(3.0 * anomaly) * 0.000_289;
    let node = 125.04 - 1_934.136 * t;
    let longitude = mean_longitude + centre - 0.005_69 - 0.004_78 * sin(node);
    let tilt_arcseconds = 21.448 - t * (46.815 + t * (0.000_59 - t * 0.001_813));
    let tilt = 23.0 + 26.0 / 60.0 + tilt_arcseconds / 3_600.0 + 0.002_56 * cos(node);

    let y = (tilt / 2.0).to_radians().tan().powi(2);
    let ahead = y * sin(2.0 * mean_longitude) - 2.0 * eccentricity * sin(anomaly)
        + 4.0 * eccentricity * y * sin(anomaly) * cos(2.0 * mean_longitude)
        - 0.5 * y * y * sin(4.0 * mean_longitude)
        - 1.25 * eccentricity * eccentricity * sin(2.0 * anomaly);
    ((sin(tilt) * sin(longitude)).asin().to_degrees(), ahead.to_degrees())
}

/// Degrees by which the air lifts a sun at this true elevation.
fn refraction(elevation: f64) -> f64 {
    let (e, tan) = (elevation, elevation.to_radians().tan());
    let arcseconds = match elevation {
        85.0.. => 0.0,
        5.0.. => 58.1 / tan - 0.07 / tan.powi(3) + 0.000_086 / tan.powi(5),
        -0.575.. => 1_735.0 + e * (-518.2 + e * (103.4 + e * (-12.79 + e * 0.711))),
        _ => -20.772 / tan,
    };
    arcseconds / 3_600.0
}
