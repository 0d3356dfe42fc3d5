// `f16`: its literals, its layout in buffers, and its bitcasts.
enable f16;
struct Spaced { @size(6) a: f16, b: f16 }
struct Data { h: f16, @align(8) pair: vec2h, four: vec4h, spaced: Spaced, m: mat2x2h, words: vec2u }
@group(0) @binding(0) var<storage, read_write> data: Data;

@compute @workgroup_size(1)
fn main() {
    var zero: f16;
    data.h = sqrt(data.h) * 1.5h + f16(data.words.x) + zero;
    data.pair = data.m * bitcast<vec2h>(data.words.x);
    data.four = bitcast<vec4h>(data.words);
    data.words = bitcast<vec2u>(data.four) + bitcast<u32>(data.pair);
    data.spaced.b = data.spaced.a;
}
