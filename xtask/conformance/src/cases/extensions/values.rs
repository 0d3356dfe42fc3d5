//! The lists of typed numbers in which a case writes its inputs and results, such as
//! `u32 1 2 pad 8 f64 0.5~1e-6 x3`.

use anyhow::{Context, Result, bail, ensure};
use chiaro_ir::{Literal, Scalar};

use crate::cases::Buffer;

/// The byte that fills padding, and results that are not yet written.
pub(crate) const PAD: u8 = 0xaa;

const TYPES: [&str; 11] =
    ["pad", "u8", "i16", "u16", "f16", "i32", "u32", "f32", "i64", "u64", "f64"];

/// The type that `text` starts with, if it starts with one.
pub(super) fn leading_type(text: &str) -> Option<&'static str> {
    let first = text.split_whitespace().next()?;
    TYPES.into_iter().find(|&ty| ty == first)
}

/// Adds the numbers of `text` to `buffer.after`, and their tolerances to `buffer.ranges`.
pub(super) fn append(text: &str, buffer: &mut Buffer) -> Result<()> {
    let (mut ty, mut last) = (None, None);
    for word in text.split_whitespace() {
        if let Some(named) = leading_type(word) {
            (ty, last) = (Some(named), None);
            continue;
        }
        let (number, count) = match word.strip_prefix('x') {
            Some(times) => {
                let more = times.parse::<usize>()?.checked_sub(1).context("`x0`")?;
                (last.with_context(|| format!("`{word}` repeats nothing"))?, more)
            }
            None => (word, 1),
        };
        let ty = ty.with_context(|| format!("`{word}` has no type"))?;
        for _ in 0..count {
            push(ty, number, buffer).with_context(|| format!("`{number}` as {ty}"))?;
        }
        last = Some(number);
    }
    Ok(())
}

/// The bytes of a list that has no tolerances.
pub(crate) fn bytes(text: &str) -> Result<Vec<u8>> {
    let mut buffer = Buffer::default();
    append(text, &mut buffer)?;
    ensure!(buffer.ranges.is_empty(), "an input cannot have a tolerance");
    Ok(buffer.after)
}

fn push(ty: &str, word: &str, buffer: &mut Buffer) -> Result<()> {
    if ty == "pad" {
        buffer.after.resize(buffer.after.len() + word.parse::<usize>()?, PAD);
        return Ok(());
    }
    let width: usize = ty[1..].parse()?;
    let bits = match ty.as_bytes()[0] {
        b'f' => {
            let (number, most) = word.split_once('~').map_or((word, None), |it| (it.0, Some(it.1)));
            let number: f64 = number.parse()?;
            if let Some(most) = most.map(str::parse::<f64>).transpose()? {
                buffer.ranges.push((buffer.after.len(), ty.into(), number - most, number + most));
            }
            match width {
                16 => Literal::from_f64(Scalar::F16, number).to_bits(),
                32 => (number as f32).to_bits().into(),
                _ => number.to_bits(),
            }
        }
        kind => {
            let (sign, digits) = word.strip_prefix('-').map_or((1, word), |digits| (-1, digits));
            let (radix, digits) = digits.strip_prefix("0x").map_or((10, digits), |hex| (16, hex));
            let number = sign * i128::from_str_radix(digits, radix)?;
            let lowest = if kind == b'i' { -1 << (width - 1) } else { 0 };
            if !(lowest..lowest + (1 << width)).contains(&number) {
                bail!("it is out of range");
            }
            number as u64
        }
    };
    buffer.after.extend(&bits.to_le_bytes()[..width / 8]);
    Ok(())
}

#[test]
fn a_list_gives_its_bytes_or_is_refused() {
    let found = bytes("u8 1 x2 pad 1 i16 -2 f16 1.5 u32 0x10 f64 -2").unwrap();
    assert_eq!(hex::encode(found), "0101aafeff003e1000000000000000000000c0");
    for wrong in ["1", "u8 256", "u16 -1", "i16 32768", "u32 x2", "f32 1~0.5", "u32 one"] {
        assert!(bytes(wrong).is_err(), "{wrong}");
    }
}
