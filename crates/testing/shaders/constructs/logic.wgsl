// Bitwise, logical and comparing operators, and short circuits with and without effects.
@group(0) @binding(0) var<storage, read_write> words: array<u32, 4>;
@group(0) @binding(1) var<storage, read_write> signed_word: i32;

fn bump() -> bool {
    words[3] += 1;
    return words[3] > 2;
}

@compute @workgroup_size(1)
fn main(@builtin(local_invocation_id) id: vec3u) {
    let a = words[0];
    let b = words[1];
    words[0] = (a & b & 7) | (~a ^ b);
    words[1] = ((a << b) << 1) + (a >> 2);
    signed_word = (1i << a) ^ (-8i >> b);
    let p = a == b || a != 1 || (a < b && a <= 2 && !(a > b));
    let q = (p & (a >= b)) | (a + 1 > b * 2);
    let lanes = ((id == id.yzx) & (id != id.zxy)) | !(id < vec3(a));
    let more = (id <= vec3(b)) == ((id > vec3(a)) != (id >= vec3(b)));
    if q && bump() { words[2] = u32(all(lanes)); }
    if any(more) || words[bump_count()] > words[2] { words[2] = 0; }
}

fn bump_count() -> u32 { return u32(bump()); }
