//! Moves, and the collisions that are refused.

use chiaro_remap_bindings::{Binding, Move, RemapBindings, Transform};
use chiaro_testing::{Check, assert_pass, parse};

const SHADER: &str = "
    @group(0) @binding(0) var<uniform> a: f32;
    @group(0) @binding(1) var<uniform> b: f32;
    @fragment fn main() -> @location(0) f32 { return a - b; }";

fn moving(moves: &[(u32, u32)]) -> RemapBindings {
    let moves = moves
        .iter()
        .map(|&(from, to)| Move { from: Binding::new(0, from), to: Binding::new(0, to) });
    RemapBindings::default().with_moves(moves.collect())
}

#[test]
fn swap() {
    assert_pass!(moving(&[(0, 1), (1, 0), (9, 0)]), Check::from(SHADER).without_running());
}

#[test]
fn collisions_are_refused() {
    let refusal = |moves| moving(moves).run(&mut parse(SHADER)).unwrap_err().message().to_owned();
    assert_eq!(refusal(&[(0, 1)]), "`a` and `b` would both be at `@group(0) @binding(1)`");
    assert_eq!(refusal(&[(0, 2), (0, 3)]), "`@group(0) @binding(0)` is moved twice");
}
