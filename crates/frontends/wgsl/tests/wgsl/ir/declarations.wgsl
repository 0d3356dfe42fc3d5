enable f16;

alias Row = array<f32, 3>;
struct Inner { @size(8) a: f16, @align(32) b: vec3u }
struct Outer { inner: Inner, m: mat2x3f, rest: array<atomic<i32>> }

@id(7) override gain: f32;
override count = 4u;
override is_on = count > 1 && gain < 2;
const HALF = 0.5;

@group(1) @binding(2) var<storage, read_write> outer: Outer;
@group(0) @binding(1 + 2) var<uniform> inner: Inner;
var<immediate> tint: vec4h;
var<workgroup> tile: array<Row, count>;
var<private> start = Row(HALF, gain, 2);
var<private> unset: bool;

@must_use
fn locals(a: f32) -> f32 {
    const two = 2;
    let copy = a;
    let sum = copy + two;
    let fixed: u32 = two;
    var zeroed: vec2i;
    var<function> given = HALF;
    let pointer = &outer;
    _ = is_on;
    return sum;
}
