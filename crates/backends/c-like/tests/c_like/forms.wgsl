// Templates, helpers, and instructions that repeat their operands or are statements.
var<private> state: f32;
var<private> cells: array<f32, 4>;

fn advance() -> f32 {
    state += 1;
    return state;
}
fn add(p: ptr<private, f32>, x: f32) { *p += x; }

@fragment
fn main(@location(0) v: vec2f) {
    state = fract(v.x + 1) + sqrt(v.y + 2);
    state = sign(v).x + abs(v.x) + abs(v.y) + abs(v).x;
    state = length(v) + length(v.x);
    state = cells[u32(advance())];
    state = vec2(advance(), 1).x;
    add(&state, advance());
    add(&cells[u32(state)], 1);
    _ = v.x > 0 && advance() > 0;
    _ = v.x > 0 && state > 0;
}
