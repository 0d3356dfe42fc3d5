//! A table of the instructions that a target uses for one expression on different types.

use std::fmt::Write;

/// An expression of `a` and `b`, and the types to try for them.
pub type Operation = (&'static str, &'static [&'static str]);

/// A float, a signed integer and an unsigned one.
pub const NUMBERS: &[&str] = &["f32", "i32", "u32"];
/// A signed integer and an unsigned one.
pub const INTEGERS: &[&str] = &["i32", "u32"];

/// Operations whose instruction depends on the type in every machine-like target.
const COMMON: &[Operation] = &[
    ("a == b", NUMBERS),
    ("a != b", NUMBERS),
    ("a < b", NUMBERS),
    ("a <= b", NUMBERS),
    ("a > b", NUMBERS),
    ("a >= b", NUMBERS),
    ("min(a, b)", NUMBERS),
    ("clamp(a, 0, 1)", NUMBERS),
    ("bool(a)", NUMBERS),
    ("f16(a)", &["f32", "i32", "u32", "bool"]),
    ("f32(a)", &["f16"]),
];

/// Makes a row for each type of each common operation, and of those in `more`.
///
/// `instructions` gets a shader whose first function computes the expression, and names the
/// instructions of that function.
pub fn table(more: &[Operation], instructions: impl Fn(&str) -> String) -> String {
    let mut table = String::new();
    for &(expression, types) in COMMON.iter().chain(more) {
        for ty in types {
            let shader = format!(
                "enable f16, subgroups;
                alias T = {ty};
                fn f(a: T, b: T) {{ _ = {expression}; }}
                @compute @workgroup_size(1) fn main() {{ f(T(), T()); }}",
            );
            _ = writeln!(table, "{expression} of {ty}: {}", instructions(&shader));
        }
    }
    table
}
