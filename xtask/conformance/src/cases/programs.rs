//! Seeded random programs whose results depend on the order of every effect and on every branch.
//! They test how the printers inline values and write loops. The interpreter gives the right
//! results.

use anyhow::Result;
use fastrand::Rng;

use super::{Buffer, Execution};
use crate::compile;
use crate::harness::interpreter;
use crate::runner::Runner;

const COUNT: u64 = 48;

const PRELUDE: &str = "@group(0) @binding(0) var<storage, read_write> data: array<u32, 16>;
var<private> state = 1u;
var<private> fuel = 40;
fn next() -> u32 { state = state * 5 + 3; return state; }
fn swap(at: u32, value: u32) -> u32 { let old = data[at % 8]; data[at % 8] = value; return old; }
fn peek() -> u32 { return state ^ data[1]; }
fn blend(a: u32, b: u32) -> u32 { var sum = a; sum *= 3; return sum + b; }
fn poke(p: ptr<function, u32>, by: u32) -> u32 { *p += by + 1; return *p; }
fn tired() -> bool { fuel--; return fuel < 0; }
@compute @workgroup_size(1) fn main() {
var a = data[2]; var b = data[3]; var v = vec4(a, b, 5, 6); var table = array(a, b, 7, 8);
";
const END: &str = "data[8] = state; data[9] = a; data[10] = b;
data[11] = dot(v, vec4(1u, 3, 5, 7)); data[12] = table[0] + 3 * table[1] + 5 * table[2] + 7 * table[3];
}";

/// Patterns of `u32` expressions. In any pattern, `$n` stands for a number, `$c` for a condition,
/// `$p` for a place to assign to, `$l` for the name of a `let`, `$j` for a conditional `break` or
/// `continue`, and `$b` for a block.
const NUMBERS: &[&str] = &[
    "($n + $n)",
    "($n - $n)",
    "($n * $n)",
    "($n ^ $n)",
    "($n / $n)",
    "($n >> $n)",
    "swap($n, $n)",
    "blend($n, $n)",
    "poke(&a, $n)",
    "poke(&table[$n % 4], $n)",
    "data[$n % 8]",
    "table[$n % 4]",
    "v[$n % 4]",
    "select($n, $n, $c)",
    "u32($c)",
    "min($n, $n)",
    "vec2($n, $n).y",
    "array($n, $n)[$n % 2]",
];
const LEAVES: &[&str] =
    &["a", "b", "state", "next()", "peek()", "data[1]", "v.z", "table[1]", "$l", "$l"];
const CONDITIONS: &[&str] =
    &["($c && $c)", "($c || $c)", "($c & $c)", "!$c", "($c != $c)", "($n < $n)"];
const SIMPLE: &[&str] = &[
    "$p = $n;",
    "$p += $n;",
    "$p ^= $n;",
    "$p++;",
    "_ = $n;",
    "swap($n, $n);",
    "$j",
    "$j",
    "{ let p = &table[$n % 4]; $p = $n; *p += $n; b += *p; }",
];
const PLACES: &[&str] = &["a", "b", "state", "data[$n % 8]", "table[$n % 4]", "v[$n % 4]", "v.y"];
/// Patterns of compound statements. `$B` stands for the body of a loop, and `$d` declares a `let`
/// that may be used up to the next `$e`.
const COMPOUND: &[&str] = &[
    "if $c { $b } else if $c { $b } else { $b }",
    "if $c { $b }",
    "{ $d $b $e }",
    "switch $n % 4 { case 0, 2 { $b } case 1 { if $c { break; } $b } default { $b } }",
    "while !tired() && $c { $B }",
    "for (var i = 0u; i < 3 && !tired(); i += 1 + $n % 2) { b += i; $B }",
    "for (var i = 0u; i < 2; i++) { $B }",
    "loop { $d var w = $n; let p = &table[$n % 4]; $B continuing { *p += w + $l; break if tired() || $c; } $e }",
];

struct Generator {
    random: Rng,
    text: String,
    lets: usize,
    loops: usize,
}

impl Generator {
    fn pick(&mut self, patterns: &[&str], depth: u32) {
        let pattern = patterns[self.random.usize(..patterns.len())];
        self.expand(pattern, depth);
    }

    fn expand(&mut self, pattern: &str, depth: u32) {
        let mut pieces = pattern.split('$');
        self.text += pieces.next().unwrap_or_default();
        let inner = depth.saturating_sub(1);
        for piece in pieces {
            match piece.as_bytes()[0] {
                b'n' if depth == 0 || self.random.u8(..4) == 0 => self.pick(LEAVES, 0),
                b'n' => self.pick(NUMBERS, inner),
                b'c' if depth == 0 => self.expand("(($n & 4) == 0)", 0),
                b'c' => self.pick(CONDITIONS, inner),
                b'p' => self.pick(PLACES, 1),
                b'l' if self.lets == 0 => self.text += "b",
                b'l' => self.text += &format!("l{}", self.random.usize(..self.lets)),
                b'j' if self.loops == 0 => self.expand("a += $n;", depth),
                b'j' => self.pick(&["if $c { continue; }", "if $c { break; }"], 1),
                b'd' => {
                    self.expand(&format!("let l{} = $n;", self.lets), 2);
                    self.lets += 1;
                }
                b'e' => self.lets -= 1,
                kind => self.block(kind == b'B', inner),
            }
            self.text += &piece[1..];
        }
    }

    fn block(&mut self, is_loop: bool, depth: u32) {
        self.loops += usize::from(is_loop);
        for _ in 0..2 {
            match depth > 0 && self.random.bool() {
                true => self.pick(COMPOUND, depth),
                false => self.pick(SIMPLE, 2),
            }
            self.text += "\n";
        }
        self.loops -= usize::from(is_loop);
    }
}

pub(super) fn all(runner: &Runner) -> Result<Vec<Execution>> {
    let cases = (0..COUNT).map(|seed| {
        let mut generator =
            Generator { random: Rng::with_seed(seed), text: PRELUDE.into(), lets: 0, loops: 0 };
        generator.expand("$b $b $b", 3);
        let before = (0..64).map(|_| generator.random.u8(..)).collect();
        Execution {
            id: format!("programs/{seed}"),
            wgsl: generator.text + END,
            entry: "main".into(),
            workgroups: [1; 3],
            buffers: vec![Buffer { space: "storage".into(), before, ..Buffer::default() }],
            ..Execution::default()
        }
    });
    let with_result = |mut case: Execution| {
        let after =
            interpreter::run(&case, &compile::parse(&case.wgsl)?, None, Default::default())?;
        case.buffers[0].after = after.into_values().flatten().collect();
        Ok(case)
    };
    cases.filter(|case| runner.selects(case)).map(with_result).collect()
}
