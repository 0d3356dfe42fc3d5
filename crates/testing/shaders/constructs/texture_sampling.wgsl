// Sampling and gathering from textures of every shape.
@group(0) @binding(0) var s: sampler;
@group(0) @binding(1) var row: texture_1d<f32>;
@group(0) @binding(2) var plane: texture_2d<f32>;
@group(0) @binding(3) var layers: texture_2d_array<f32>;
@group(0) @binding(4) var volume: texture_3d<f32>;
@group(0) @binding(5) var cube: texture_cube<f32>;
@group(0) @binding(6) var cubes: texture_cube_array<f32>;

fn tap(t: texture_2d<f32>, how: sampler, at: vec2f) -> vec4f { return textureSample(t, how, at); }

@fragment
fn main(@location(0) p: vec3f) -> @location(0) vec4f {
    var sum = tap(plane, s, p.xy);
    sum += textureSample(row, s, p.x);
    sum += textureSample(layers, s, p.xy, 1, vec2(2, -3));
    sum += textureSample(cubes, s, p, 1u);
    sum += textureSampleBias(plane, s, p.xy, 0.5, vec2(1));
    sum += textureSampleLevel(row, s, p.x, 0);
    sum += textureSampleLevel(volume, s, p, 2);
    sum += textureSampleGrad(plane, s, p.xy, p.yz, p.zx);
    sum += textureSampleGrad(volume, s, p, p, p, vec3(1));
    sum += textureGather(0, plane, s, p.xy);
    sum += textureGather(1, plane, s, p.xy, vec2(1));
    sum += textureGather(2, layers, s, p.xy, 1);
    sum += textureGather(3, cube, s, p);
    return sum + textureSampleBaseClampToEdge(plane, s, p.xy);
}
