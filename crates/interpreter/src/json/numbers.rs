//! One scalar as JSON, and back. No integer passes through a float.

use chiaro_ir::{Literal, Scalar};

/// The JSON for the scalar with these bits.
pub(super) fn spell(scalar: Scalar, bits: u64) -> String {
    let literal = Literal::from_bits(scalar, bits);
    let number = literal.to_f64();
    match literal.as_integer() {
        Some(integer) => integer.to_string(),
        None if scalar == Scalar::Bool => literal.to_string(),
        None if bits == plain_nan(scalar) => "\"NaN\"".into(),
        None if number.is_nan() => format!("\"NaN:{bits:#x}\""),
        None if number == f64::INFINITY => "\"Infinity\"".into(),
        None if number == f64::NEG_INFINITY => "\"-Infinity\"".into(),
        None if scalar.size() == 8 => format!("{number:?}"),
        None => format!("{:?}", number as f32),
    }
}

/// Why a value is not a scalar of some type.
pub(super) enum Misfit {
    Kind,
    Fraction,
    Range,
}

/// The bits of the scalar that `json`, which is valid JSON, spells.
pub(super) fn parse(scalar: Scalar, json: &str) -> Result<u64, Misfit> {
    let string = json.starts_with('"').then(|| serde_json::from_str::<String>(json).ok()).flatten();
    let is_number = json.starts_with(|c: char| c == '-' || c.is_ascii_digit());
    match string {
        None if scalar == Scalar::Bool => json.parse::<bool>().map(u64::from).or(Err(Misfit::Kind)),
        None if is_number && scalar.is_float() => float(scalar, json),
        None if is_number => fitted(scalar, whole(json)?),
        Some(name) if scalar.is_float() => named_float(scalar, &name).ok_or(Misfit::Kind),
        // JavaScript can write these in no other way.
        Some(digits) if scalar.size() == 8 => fitted(scalar, digits.parse().or(Err(Misfit::Kind))?),
        _ => Err(Misfit::Kind),
    }
}

/// The least and the greatest value of an integer type.
pub(super) fn range(scalar: Scalar) -> (i128, i128) {
    let count = 1 << (8 * scalar.size());
    if scalar.is_signed_integer() { (-count / 2, count / 2 - 1) } else { (0, count - 1) }
}

fn fitted(scalar: Scalar, integer: i128) -> Result<u64, Misfit> {
    let (least, most) = range(scalar);
    if (least..=most).contains(&integer) { Ok(integer as u64) } else { Err(Misfit::Range) }
}

/// The integer that a JSON number is, also where it is spelt as `2.0` or `1e3`.
fn whole(number: &str) -> Result<i128, Misfit> {
    let (mantissa, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let (before, after) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let all = format!("{before}{after}");
    let digits = all.trim_end_matches('0');
    if matches!(digits, "" | "-") {
        return Ok(0);
    }
    let far = if exponent.starts_with('-') { i32::MIN } else { i32::MAX };
    let zeros = i64::from(exponent.parse().unwrap_or(far)) + (all.len() - digits.len()) as i64
        - after.len() as i64;
    if zeros < 0 {
        return Err(Misfit::Fraction);
    }
    let scale = u32::try_from(zeros).ok().and_then(|zeros| 10i128.checked_pow(zeros));
    scale.and_then(|scale| digits.parse::<i128>().ok()?.checked_mul(scale)).ok_or(Misfit::Range)
}

fn float(scalar: Scalar, number: &str) -> Result<u64, Misfit> {
    // By way of an `f64`, an `f32` would be rounded twice.
    let parsed =
        if scalar == Scalar::F32 { number.parse::<f32>().map(f64::from) } else { number.parse() };
    let literal = Literal::from_f64(scalar, parsed.or(Err(Misfit::Kind))?);
    if literal.to_f64().is_finite() { Ok(literal.to_bits()) } else { Err(Misfit::Range) }
}

fn named_float(scalar: Scalar, name: &str) -> Option<u64> {
    match name {
        "Infinity" => Some(Literal::from_f64(scalar, f64::INFINITY).to_bits()),
        "-Infinity" => Some(Literal::from_f64(scalar, f64::NEG_INFINITY).to_bits()),
        "NaN" => Some(plain_nan(scalar)),
        _ => {
            let bits = u64::from_str_radix(name.strip_prefix("NaN:0x")?, 16).ok()?;
            let fits = u128::from(bits) >> (8 * scalar.size()) == 0;
            (fits && Literal::from_bits(scalar, bits).to_f64().is_nan()).then_some(bits)
        }
    }
}

/// The quiet NaN with no sign and no payload.
fn plain_nan(scalar: Scalar) -> u64 {
    match scalar.size() {
        2 => 0x7e00,
        4 => 0x7fc0_0000,
        _ => 0x7ff8_0000_0000_0000,
    }
}

#[test]
fn every_f16_reads_back() {
    for bits in 0..=0xffff {
        assert_eq!(parse(Scalar::F16, &spell(Scalar::F16, bits)).ok(), Some(bits));
    }
}
