// Values that may not be written where they are used, as a write lies between.
var<private> state: u32;
@group(0) @binding(0) var<storage, read_write> results: array<u32, 8>;

fn advance() -> u32 {
    state += 1;
    return state;
}
fn read() -> u32 { return state; }
fn double(x: u32) -> u32 {
    var local = x;
    local *= 2;
    return local;
}

@compute @workgroup_size(1)
fn main() {
    results[0] = state + advance();
    results[1] = advance() - advance();
    results[2] = read() + read();
    results[3] = read() + advance();
    results[4] = state + double(state);
    results[5] = min(advance(), 2);
    results[6] = double(advance());
    results[state] = advance();
    let unused = advance() + 1;
    _ = double(advance()) + 1;
}
