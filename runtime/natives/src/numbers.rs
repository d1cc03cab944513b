//! Floating-point functions: those of the C library, and for the interpreter those that are one instruction.

use cezve_core::natives;

natives! {
    pub const NATIVES for Numbers;

    #[Nothing]
    fn bitsOfFloat(_, value: f32) -> i32 {
        Ok(value.to_bits() as i32)
    }

    #[Nothing]
    fn floatOfBits(_, bits: i32) -> f32 {
        Ok(f32::from_bits(bits as u32))
    }

    #[Nothing]
    fn bitsOfDouble(_, value: f64) -> u64 {
        Ok(value.to_bits())
    }

    #[Nothing]
    fn doubleOfBits(_, bits: u64) -> f64 {
        Ok(f64::from_bits(bits))
    }

    #[Nothing]
    fn sqrt(_, value: f64) -> f64 {
        Ok(value.sqrt())
    }

    #[Nothing]
    fn fmaDouble(_, a: f64, b: f64, c: f64) -> f64 {
        Ok(a.mul_add(b, c))
    }

    #[Nothing]
    fn fmaFloat(_, a: f32, b: f32, c: f32) -> f32 {
        Ok(a.mul_add(b, c))
    }

    #[Nothing]
    fn sin(_, value: f64) -> f64 {
        Ok(value.sin())
    }

    #[Nothing]
    fn cos(_, value: f64) -> f64 {
        Ok(value.cos())
    }

    #[Nothing]
    fn tan(_, value: f64) -> f64 {
        Ok(value.tan())
    }

    #[Nothing]
    fn exp(_, value: f64) -> f64 {
        Ok(value.exp())
    }

    #[Nothing]
    fn log(_, value: f64) -> f64 {
        Ok(value.ln())
    }

    #[Nothing]
    fn pow(_, base: f64, exponent: f64) -> f64 {
        Ok(base.powf(exponent))
    }
}
