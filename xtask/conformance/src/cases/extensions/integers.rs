//! Every operation on 16- and 64-bit integers, on every pair of some edge values. The right results
//! come from WGSL's definitions, worked out here on `i128`.

use std::fmt::Write;

use crate::cases::{Buffer, Execution};
use crate::compile::WGPU_DIALECT;

#[derive(Clone, Copy)]
struct Integer {
    is_signed: bool,
    width: u32,
}

impl Integer {
    fn name(self) -> String {
        format!("{}{}", if self.is_signed { 'i' } else { 'u' }, self.width)
    }

    /// The number of this type that has the same low bits.
    fn wrap(self, number: i128) -> i128 {
        let unused = 128 - self.width;
        if self.is_signed { number << unused >> unused } else { self.bits(number) as i128 }
    }

    fn bits(self, number: i128) -> u128 {
        number as u128 & ((1 << self.width) - 1)
    }

    fn edges(self) -> [i128; 8] {
        let (top, half) = (1 << (self.width - 1), 1 << (self.width / 2));
        [0, 1, -1, top, top - 1, half, 3 - half, 0x1234_5678_9abc_de35].map(|it| self.wrap(it))
    }

    fn bytes(self, numbers: impl IntoIterator<Item = i128>) -> Vec<u8> {
        let size = self.width as usize / 8;
        numbers.into_iter().flat_map(|it| it.to_le_bytes().into_iter().take(size)).collect()
    }
}

type Model = fn(Integer, i128, i128) -> i128;

/// Expressions of `a` and `b`, whose type is `T`. `U` and `I` are `u32` and `i32` of the same shape.
const OPERATORS: &[(&str, Model)] = &[
    ("a + b", |_, a, b| a + b),
    ("a - b", |_, a, b| a - b),
    ("a * b", |_, a, b| a.wrapping_mul(b)),
    ("a / b", |_, a, b| a.checked_div(b).unwrap_or(a)),
    ("a % b", |_, a, b| a.checked_rem(b).unwrap_or(0)),
    ("a & ~b", |_, a, b| a & !b),
    ("a | b", |_, a, b| a | b),
    ("a ^ b", |_, a, b| a ^ b),
    ("a << U(b)", |ty, a, b| a << (b as u32 % ty.width)),
    ("a >> U(b)", |ty, a, b| a >> (b as u32 % ty.width)),
    ("T(a < b)", |_, a, b| (a < b).into()),
    ("T(a + b >= a)", |ty, a, b| (ty.wrap(a + b) >= a).into()),
    ("min(a, b)", |_, a, b| a.min(b)),
    ("max(a - b, b)", |ty, a, b| ty.wrap(a - b).max(b)),
    ("clamp(a, b, ~a)", |ty, a, b| a.max(b).min(ty.wrap(!a))),
    ("abs(a)", |_, a, _| a.abs()),
    ("T(U(a)) ^ T(I(b))", |_, a, b| i128::from(a as u32) ^ i128::from(b as i32)),
];

/// The same for the functions on bits, which naga lacks at these widths.
const BIT_FUNCTIONS: &[(&str, Model)] = &[
    ("countOneBits(a)", |ty, a, _| ty.bits(a).count_ones().into()),
    ("countLeadingZeros(a)", |ty, a, _| (ty.bits(a).leading_zeros() + ty.width - 128).into()),
    ("firstTrailingBit(a)", |_, a, _| if a == 0 { -1 } else { a.trailing_zeros().into() }),
    ("firstLeadingBit(a)", |_, a, _| a.max(!a).checked_ilog2().map_or(-1, i128::from)),
    ("reverseBits(a)", |ty, a, _| (ty.bits(a).reverse_bits() >> (128 - ty.width)) as i128),
];

/// Two cases for each type, as a scalar and as a vector.
pub(super) fn cases() -> impl Iterator<Item = Execution> {
    let types = [16, 64].map(|width| [true, false].map(|is_signed| Integer { is_signed, width }));
    let shapes = types.into_iter().flatten().flat_map(|ty| [(ty, 1), (ty, 4)]);
    shapes.flat_map(|(ty, lanes)| {
        [case(ty, lanes, "operators", OPERATORS), case(ty, lanes, "bits", BIT_FUNCTIONS)]
    })
}

fn case(ty: Integer, lanes: usize, name: &str, operations: &[(&str, Model)]) -> Execution {
    let pairs: Vec<_> = ty.edges().into_iter().flat_map(|a| ty.edges().map(|b| (a, b))).collect();
    let shaped =
        |scalar: &str| if lanes == 1 { scalar.into() } else { format!("vec{lanes}<{scalar}>") };
    let (own, unsigned, signed, count) =
        (shaped(&ty.name()), shaped("u32"), shaped("i32"), pairs.len() / lanes);
    let enable = if ty.width == 16 { "enable wgpu_int16;" } else { "" };
    let mut wgsl = format!(
        "{WGPU_DIALECT}\n{enable}
alias T = {own}; alias U = {unsigned}; alias I = {signed};
@group(0) @binding(0) var<storage> inputs: array<array<T, {count}>, 2>;
@group(0) @binding(1) var<storage, read_write> results: array<array<T, {count}>>;
@compute @workgroup_size({count}) fn main(@builtin(local_invocation_index) at: u32) {{
  let a = inputs[0][at]; let b = inputs[1][at];\n"
    );
    let mut results = Buffer { binding: 1, space: "storage".into(), ..Buffer::default() };
    for (row, (expression, model)) in operations.iter().enumerate() {
        _ = writeln!(wgsl, "  results[{row}][at] = {expression};");
        results.lines.push((results.after.len(), wgsl.lines().count()));
        results.after.extend(ty.bytes(pairs.iter().map(|&(a, b)| model(ty, a, b))));
    }
    results.before = vec![super::values::PAD; results.after.len()];
    let before = ty.bytes(pairs.iter().map(|it| it.0).chain(pairs.iter().map(|it| it.1)));
    Execution {
        id: format!("tests/extensions/integers/{name}/{}x{lanes}", ty.name()),
        wgsl: wgsl + "}\n",
        entry: "main".into(),
        workgroups: [1; 3],
        buffers: vec![Buffer { space: "storage".into(), before, ..Buffer::default() }, results],
        ..Execution::default()
    }
}
