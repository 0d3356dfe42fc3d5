@group(0) @binding(0) var line: texture_1d<u32>;
@group(0) @binding(1) var layers: texture_2d_array<f32>;
@group(0) @binding(2) var shadow: texture_depth_cube;
@group(0) @binding(3) var many: texture_multisampled_2d<i32>;
@group(0) @binding(4) var many_depths: texture_depth_multisampled_2d;
@group(0) @binding(5) var volume: texture_storage_3d<rgba16float, write>;
@group(0) @binding(6) var video: texture_external;
@group(1) @binding(0) var plain: sampler;
@group(1) @binding(1) var comparing: sampler_comparison;

fn tap(t: texture_2d_array<f32>, uv: vec2f) -> vec4f {
    let s = plain;
    return textureSample(t, s, uv, 1, vec2(-8, 7)) + textureGather(3, t, s, uv, 0u);
}

@fragment
fn main() {
    textureStore(volume, vec3(1), tap(layers, vec2(0.5)));
    _ = textureLoad(line, 0, 0);
    _ = textureSampleCompare(shadow, comparing, vec3(1), 0.5);
    _ = textureNumSamples(many) + textureDimensions(many_depths).x;
    _ = textureSampleBaseClampToEdge(video, plain, vec2(0));
}
