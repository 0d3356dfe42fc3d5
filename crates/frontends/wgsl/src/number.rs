//! Numeric literals (WGSL § Numeric Literals).

use chiaro_ir::{Literal, Scalar};

/// How many bytes the literal at the start of `text` takes.
///
/// The commonest literals have a shortcut, here and in [`short_value`]. Without the two, a whole
/// compile of `bench/real` takes 0.8% more instructions.
pub(crate) fn length(text: &[u8]) -> usize {
    match *text {
        [b'0'..=b'9', b'i' | b'u', ..] => 2,
        [b'0'..=b'9', b'.', b'0'..=b'9', b' ' | b')' | b',' | b';', ..] => 3,
        [b'0'..=b'9', b'.', b'0'..=b'9', b'f', ..] => 4,
        [b'0'..=b'9', b' ' | b')' | b']' | b',' | b';' | b'>', ..] => 1,
        _ => any_length(text),
    }
}

/// As [`length`], for a literal of any form.
fn any_length(text: &[u8]) -> usize {
    let byte = |at: usize| text.get(at).copied().unwrap_or(0);
    let skip = |from: usize, hex: bool| {
        let is_digit =
            |byte: &&u8| if hex { byte.is_ascii_hexdigit() } else { byte.is_ascii_digit() };
        from + text[from..].iter().take_while(is_digit).count()
    };
    let starts_digits =
        byte(2).is_ascii_hexdigit() || (byte(2) == b'.' && byte(3).is_ascii_hexdigit());
    let hex = byte(0) == b'0' && matches!(byte(1), b'x' | b'X') && starts_digits;
    let mut end = skip(if hex { 2 } else { 0 }, hex);
    let has_point = byte(end) == b'.';
    if has_point {
        end = skip(end + 1, hex);
    }
    let exponent = end + 1 + usize::from(matches!(byte(end + 1), b'+' | b'-'));
    let has_exponent = is_exponent_letter(byte(end), hex) && byte(exponent).is_ascii_digit();
    if has_exponent {
        end = skip(exponent, false);
    }
    // wgpu's 64-bit types have an `l` before the usual suffix.
    let is_long = byte(end) == b'l';
    let has_suffix = match byte(end + usize::from(is_long)) {
        b'i' | b'u' => !has_point && !has_exponent,
        b'f' => !hex || has_exponent,
        b'h' => !is_long && (!hex || has_exponent),
        _ => false,
    };
    end + if has_suffix { 1 + usize::from(is_long) } else { 0 }
}

fn is_exponent_letter(byte: u8, hex: bool) -> bool {
    if hex { matches!(byte, b'p' | b'P') } else { matches!(byte, b'e' | b'E') }
}

/// A shortcut for [`value`] that reads only the commonest literals, such as `1u` and `0.0`.
pub(crate) fn short_value(text: &[u8]) -> Option<Literal> {
    let [digit @ b'0'..=b'9', ref rest @ ..] = *text else { return None };
    let digit = digit - b'0';
    match rest {
        b"" => Some(Literal::AbstractInt(digit.into())),
        b"i" => Some(Literal::I32(digit.into())),
        b"u" => Some(Literal::U32(digit.into())),
        b".0" => Some(Literal::AbstractFloat(digit.into())),
        b".0f" => Some(Literal::F32(digit.into())),
        _ => None,
    }
}

/// The value of a literal that [`length`] has measured, or what is wrong with it.
pub(crate) fn value(text: &str) -> Result<Literal, String> {
    let hex = matches!(text.as_bytes(), [b'0', b'x' | b'X', ..]);
    let has_exponent = text.bytes().any(|byte| is_exponent_letter(byte, hex));
    let is_whole = !has_exponent && !text.bytes().any(|byte| byte == b'.');
    let (scalar, suffix) = match text.as_bytes() {
        [.., b'l', b'i'] => (Scalar::I64, 2),
        [.., b'l', b'u'] => (Scalar::U64, 2),
        [.., b'l', b'f'] => (Scalar::F64, 2),
        [.., b'i'] => (Scalar::I32, 1),
        [.., b'u'] => (Scalar::U32, 1),
        [.., b'f'] if !hex || has_exponent => (Scalar::F32, 1),
        [.., b'h'] => (Scalar::F16, 1),
        _ if is_whole => (Scalar::AbstractInt, 0),
        _ => (Scalar::AbstractFloat, 0),
    };
    let digits = &text[if hex { 2 } else { 0 }..text.len() - suffix];
    if is_whole && !hex && digits.len() > 1 && digits.starts_with('0') {
        return Err("a whole number may not start with a zero".into());
    }
    let integer = || u64::from_str_radix(digits, if hex { 16 } else { 10 }).ok();
    let literal = match scalar {
        Scalar::I32 => integer().and_then(|number| number.try_into().ok()).map(Literal::I32),
        Scalar::U32 => integer().and_then(|number| number.try_into().ok()).map(Literal::U32),
        Scalar::I64 => integer().and_then(|number| number.try_into().ok()).map(Literal::I64),
        Scalar::U64 => integer().map(Literal::U64),
        Scalar::AbstractInt => {
            integer().and_then(|number| number.try_into().ok()).map(Literal::AbstractInt)
        }
        Scalar::AbstractFloat | Scalar::F32 | Scalar::F16 | Scalar::F64 if hex => {
            let (number, is_exact) = hex_float(digits);
            let literal = Literal::from_f64(scalar, number);
            if !scalar.is_abstract()
                && literal.to_f64().is_finite()
                && !(is_exact && literal.to_f64() == number)
            {
                return Err(format!("`{scalar}` cannot hold this number exactly"));
            }
            Some(literal)
        }
        Scalar::F32 => digits.parse().ok().map(Literal::F32),
        Scalar::AbstractFloat | Scalar::F16 | Scalar::F64 => {
            digits.parse().ok().map(|number| Literal::from_f64(scalar, number))
        }
        Scalar::Bool | Scalar::I16 | Scalar::U16 => None,
    };
    literal
        .filter(|literal| literal.to_f64().is_finite())
        .ok_or_else(|| format!("this number is too large for `{scalar}`"))
}

/// The `f64` nearest to a hexadecimal float without its `0x`, and whether it is exact.
#[cold]
fn hex_float(text: &str) -> (f64, bool) {
    // An exponent this large overflows or underflows whatever the digits are.
    const FAR: i64 = 1 << 40;
    let (digits, exponent) = text.split_once(['p', 'P']).unwrap_or((text, "0"));
    let far = if exponent.starts_with('-') { -FAR } else { FAR };
    let mut exponent = exponent.parse().unwrap_or(far).clamp(-FAR, FAR);
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    exponent -= 4 * fraction.len() as i64;
    let mut mantissa = 0u64;
    for digit in whole.chars().chain(fraction.chars()).filter_map(|digit| digit.to_digit(16)) {
        if mantissa >> 60 == 0 {
            mantissa = mantissa << 4 | u64::from(digit);
        } else {
            // The mantissa is full. Its lowest bit records whether a dropped digit was not zero,
            // which is all that rounding needs to know.
            (mantissa, exponent) = (mantissa | u64::from(digit != 0), exponent + 4);
        }
    }
    // Scale in two steps, because the whole power of two may overflow where the product does not.
    let half = exponent.clamp(-2000, 2000) as i32 / 2;
    let scales = [half, exponent.clamp(-2000, 2000) as i32 - half].map(|power| 2f64.powi(power));
    let number = mantissa as f64 * scales[0] * scales[1];
    (number, (number / scales[1] / scales[0]) as u128 == u128::from(mantissa))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Literal, String> {
        value(&text[..length(text.as_bytes())])
    }

    #[test]
    fn literals_have_their_types() {
        assert_eq!(read("0x1f;"), Ok(Literal::AbstractInt(31)));
        assert_eq!(read("0x1.8p1f"), Ok(Literal::F32(3.0)));
        assert_eq!(read("0x.8f"), Ok(Literal::AbstractFloat(143.0 / 256.0)));
        assert_eq!(read("0xffffffffffffffffluu"), Ok(Literal::U64(u64::MAX)));
        assert_eq!(read("0.1lf"), Ok(Literal::F64(0.1)));
        assert_eq!(read("1let"), Ok(Literal::AbstractInt(1)));
        assert_eq!(read("1e+2h"), Ok(Literal::F16(100.0)));
        assert_eq!(read("01.5e"), Ok(Literal::AbstractFloat(1.5)));
        assert_eq!(read("0x1p-1074"), Ok(Literal::AbstractFloat(f64::from_bits(1))));
    }

    #[test]
    fn the_short_ways_agree_with_the_long() {
        let pieces = ["", "0", "7", ".", "f", "i", "u", "e", "x", " ", ")"];
        for at in 0..pieces.len().pow(4) {
            let tail = (0..4).map(|place| pieces[at / pieces.len().pow(place) % pieces.len()]);
            for text in ["0", "3"].map(|first| first.to_owned() + &tail.clone().collect::<String>())
            {
                let literal = &text[..any_length(text.as_bytes())];
                assert_eq!(length(text.as_bytes()), literal.len(), "{text}");
                assert!(
                    short_value(literal.as_bytes()).is_none_or(|short| value(literal) == Ok(short)),
                    "{text}"
                );
            }
        }
    }

    #[test]
    fn what_does_not_fit_is_refused() {
        for text in [
            "2147483648i",
            "4294967296u",
            "9223372036854775808li",
            "1e39f",
            "65520h",
            "0x1.0000001p0f",
            "0x1p-150f",
            "0x1p1024",
            "007",
        ] {
            assert!(read(text).is_err(), "{text}");
        }
    }
}
