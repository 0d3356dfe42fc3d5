//! Fills in the format of a `debugPrintf`, as C's `printf` does.

use chiaro_ir::{Diagnostic, Literal, Piece};

use crate::error::{Result, malformed};

/// The greatest width or precision.
const MAX_DIGITS: usize = 1024;

pub(crate) fn printf(format: &str, args: &[Literal]) -> Result<String> {
    let mut args = args.iter();
    let mut text = String::new();
    for piece in Piece::all_of(format).map_err(Diagnostic::error)? {
        match piece {
            Piece::Text(plain) => text += plain,
            Piece::Conversion { width, precision, specifier } => {
                let arg = *args.next().ok_or_else(malformed)?;
                text += &convert(arg, width, precision.map(count).transpose()?, specifier)?;
            }
        }
    }
    Ok(text)
}

/// The number that a width or a precision spells. No digits are 0.
fn count(digits: &str) -> Result<usize> {
    match format!("0{digits}").parse() {
        Ok(count @ ..=MAX_DIGITS) => Ok(count),
        _ => Err(Diagnostic::error(format!(
            "the interpreter prints with a width and a precision of at most {MAX_DIGITS}"
        ))),
    }
}

fn convert(arg: Literal, width: &str, precision: Option<usize>, specifier: &str) -> Result<String> {
    let number = arg.to_f64();
    let letter = specifier.chars().last().unwrap_or('d');
    let (digits, takes_zeros) = match arg.as_integer() {
        Some(whole) => (integer(whole.unsigned_abs(), precision, letter), precision.is_none()),
        None => (float(number.abs(), precision.unwrap_or(6), letter), number.is_finite()),
    };
    let sign = if number.is_sign_negative() { "-" } else { "" };
    let gap = count(width)?.saturating_sub(sign.len() + digits.len());
    let text = if takes_zeros && width.starts_with('0') {
        format!("{sign}{}{digits}", "0".repeat(gap))
    } else {
        format!("{}{sign}{digits}", " ".repeat(gap))
    };
    Ok(if letter.is_ascii_uppercase() { text.to_ascii_uppercase() } else { text })
}

fn integer(size: u128, precision: Option<usize>, letter: char) -> String {
    let least = precision.unwrap_or(1);
    match letter {
        _ if size == 0 && least == 0 => String::new(),
        'o' => format!("{size:0least$o}"),
        'x' | 'X' => format!("{size:0least$x}"),
        _ => format!("{size:0least$}"),
    }
}

fn float(size: f64, precision: usize, letter: char) -> String {
    match letter {
        _ if size.is_nan() => "nan".into(),
        _ if size.is_infinite() => "inf".into(),
        'f' | 'F' => format!("{size:.precision$}"),
        'e' | 'E' => {
            let (mantissa, exponent) = scientific(size, precision);
            format!("{mantissa}e{exponent:+03}")
        }
        _ => {
            let decimals = precision.max(1) - 1;
            let (mantissa, exponent) = scientific(size, decimals);
            match decimals.checked_add_signed(-exponent).filter(|_| exponent >= -4) {
                Some(decimals) => trimmed(&format!("{size:.decimals$}")).into(),
                None => format!("{}e{exponent:+03}", trimmed(&mantissa)),
            }
        }
    }
}

fn scientific(size: f64, decimals: usize) -> (String, isize) {
    let text = format!("{size:.decimals$e}");
    let (mantissa, exponent) = text.split_once('e').unwrap_or_default();
    (mantissa.into(), exponent.parse().unwrap_or(0))
}

/// Without the zeros that end a fraction.
fn trimmed(number: &str) -> &str {
    if number.contains('.') { number.trim_end_matches('0').trim_end_matches('.') } else { number }
}

#[test]
fn each_conversion_prints_as_in_c() {
    use Literal::*;
    let cases: [(&str, &[Literal], &str); _] = [
        ("%d|%5i|%05d|%6.3d|%.0d|", &[-7, 7, -7, -7, 0].map(I32), "-7|    7|-0007|  -007||"),
        (
            "%u %o %x %08X %%",
            &[U32(u32::MAX), U32(8), U32(255), U32(255)],
            "4294967295 10 ff 000000FF %",
        ),
        ("%ld", &[I64(i64::MIN)], "-9223372036854775808"),
        ("%lu %lx", &[U64(u64::MAX); 2], "18446744073709551615 ffffffffffffffff"),
        (
            "%f %.0f %08.2f %f",
            &[F32(0.1), F32(2.5), F16(-1.5), F32(-0.0)],
            "0.100000 2 -0001.50 -0.000000",
        ),
        ("%e %.1E %.e", &[1234.5, 1e-100, 0.0].map(F64), "1.234500e+03 1.0E-100 0e+00"),
        ("%g %g %g %g", &[100000.0, 999999.5, 0.0001, 0.0].map(F64), "100000 1e+06 0.0001 0"),
        ("%G %.3g %.0g", &[0.00001234, 12.345, 15.0].map(F64), "1.234E-05 12.3 2e+01"),
        ("%05f %F %g", &[f32::INFINITY, f32::NAN, f32::NEG_INFINITY].map(F32), "  inf NAN -inf"),
    ];
    for (format, args, expected) in cases {
        assert_eq!(printf(format, args).unwrap(), expected);
    }
    for format in ["%1025f", "%.99999999999999999999999f"] {
        assert!(printf(format, &[F32(1.0)]).unwrap_err().message().ends_with("at most 1024"));
    }
}
