// Arrays and structs as values, and pointers as parameters.
struct Inner { weight: f32, taps: array<u32, 2> }
struct Outer { on: bool, mask: vec2<bool>, inner: Inner, grid: array<array<f32, 2>, 3> }
var<private> current: Outer;
var<private> count = 3u;
@group(0) @binding(0) var<storage, read_write> result: Inner;

fn make(x: u32) -> Inner { return Inner(f32(x), array(x, x + 1)); }
fn second(taps: array<u32, 2>) -> array<u32, 2> { return array(taps[1], count); }
fn peek(p: ptr<function, Inner>) -> f32 { return p.weight; }
fn poke(p: ptr<function, u32>) { *p += count; }
fn poke_twice(p: ptr<function, u32>) { poke(p); poke(p); }
fn clear(p: ptr<private, Outer>) { p.inner = Inner(); }

@compute @workgroup_size(1)
fn main(@builtin(local_invocation_index) at: u32) {
    var local = make(at);
    local.taps = second(local.taps);
    poke_twice(&local.taps[count]);
    clear(&current);
    let cell = &current.grid[count][1];
    count = 0;
    *cell = peek(&local);
    current.inner = local;
    result = current.inner;
}
