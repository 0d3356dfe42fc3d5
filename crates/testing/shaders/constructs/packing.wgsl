// The builtin functions that pack numbers into a word, and unpack them.
@group(0) @binding(0) var<storage, read_write> words: array<u32, 4>;
@group(0) @binding(1) var<storage, read_write> floats: vec4f;

@compute @workgroup_size(1)
fn main() {
    let w = words[0];
    let f = floats;
    words[0] = pack4x8snorm(f) + pack4x8unorm(f);
    words[1] = pack2x16snorm(f.xy) + pack2x16unorm(f.xy) + pack2x16float(f.xy);
    words[2] = pack4xI8(unpack4xI8(w)) + pack4xU8Clamp(unpack4xU8(w));
    words[3] = dot4U8Packed(w, w) + u32(dot4I8Packed(w, w));
    floats = unpack4x8snorm(w) + unpack4x8unorm(w);
    floats += vec4(unpack2x16snorm(w) + unpack2x16unorm(w), unpack2x16float(w));
}
