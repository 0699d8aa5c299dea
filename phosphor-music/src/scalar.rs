//! An `f32` that rustfft does not recognise.
//!
//! rustfft picks SIMD code by the type of the samples, and each kind rounds differently. Which kinds
//! are built depends on every crate in a user's program, so no feature flag of ours could stop it.

use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

use realfft::num_traits::{FromPrimitive, Num, One, Signed, Zero};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Scalar(pub f32);

macro_rules! operators {
    ($($name:ident $method:ident),*) => {$(
        impl $name for Scalar {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul, Div div, Rem rem);

impl Neg for Scalar {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Zero for Scalar {
    fn zero() -> Self {
        Self(0.0)
    }

    fn is_zero(&self) -> bool {
        self.0 == 0.0
    }
}

impl One for Scalar {
    fn one() -> Self {
        Self(1.0)
    }
}

impl Num for Scalar {
    type FromStrRadixErr = <f32 as Num>::FromStrRadixErr;

    fn from_str_radix(text: &str, radix: u32) -> Result<Self, Self::FromStrRadixErr> {
        f32::from_str_radix(text, radix).map(Self)
    }
}

impl Signed for Scalar {
    fn abs(&self) -> Self {
        Self(self.0.abs())
    }

    fn abs_sub(&self, other: &Self) -> Self {
        Self(Signed::abs_sub(&self.0, &other.0))
    }

    fn signum(&self) -> Self {
        Self(self.0.signum())
    }

    fn is_positive(&self) -> bool {
        self.0.is_sign_positive()
    }

    fn is_negative(&self) -> bool {
        self.0.is_sign_negative()
    }
}

impl FromPrimitive for Scalar {
    fn from_i64(number: i64) -> Option<Self> {
        Some(Self(number as f32))
    }

    fn from_u64(number: u64) -> Option<Self> {
        Some(Self(number as f32))
    }

    fn from_f64(number: f64) -> Option<Self> {
        Some(Self(number as f32))
    }
}
