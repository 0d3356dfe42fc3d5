// Loading texels, and asking for a texture's size.
@group(0) @binding(0) var row: texture_1d<u32>;
@group(0) @binding(1) var layers: texture_2d_array<i32>;
@group(0) @binding(2) var volume: texture_3d<f32>;
@group(0) @binding(3) var cube: texture_cube<f32>;
@group(0) @binding(4) var samples: texture_multisampled_2d<f32>;
@group(0) @binding(5) var depths: texture_depth_multisampled_2d;
@group(1) @binding(0) var<storage, read_write> results: array<vec4u, 4>;

@compute @workgroup_size(1)
fn main(@builtin(global_invocation_id) id: vec3u) {
    results[0] = textureLoad(row, id.x, 0) + vec4u(textureLoad(layers, id.xy, 1, id.z) & vec4(1));
    results[1] = bitcast<vec4u>(textureLoad(samples, id.xy, 2) * textureLoad(depths, vec2(1), 0));
    results[2] = vec4(textureDimensions(volume, 1), textureNumLevels(cube));
    results[3] = vec4(textureDimensions(cube), textureNumLayers(layers), textureNumSamples(samples));
}
