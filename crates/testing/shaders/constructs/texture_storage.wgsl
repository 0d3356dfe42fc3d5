// Storage textures of every shape and access.
@group(0) @binding(0) var row: texture_storage_1d<rgba8snorm, write>;
@group(0) @binding(1) var plane: texture_storage_2d<r32uint, read_write>;
@group(0) @binding(2) var layers: texture_storage_2d_array<rgba16sint, write>;
@group(0) @binding(3) var volume: texture_storage_3d<rgba32float, read>;
@group(0) @binding(4) var screen: texture_storage_2d<bgra8unorm, write>;

@compute @workgroup_size(1)
fn main(@builtin(global_invocation_id) id: vec3u) {
    textureStore(row, id.x, textureLoad(volume, id));
    textureStore(plane, id.xy, textureLoad(plane, id.yx) + 1);
    textureBarrier();
    textureStore(layers, vec2(1), id.z, vec4(-1));
    textureStore(screen, id.xy, vec4(0, 0.5, 1, 1));
}
