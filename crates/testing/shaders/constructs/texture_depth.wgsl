// Depth textures, with and without a comparison.
@group(0) @binding(0) var s: sampler;
@group(0) @binding(1) var compare: sampler_comparison;
@group(0) @binding(2) var plane: texture_depth_2d;
@group(0) @binding(3) var layers: texture_depth_2d_array;
@group(0) @binding(4) var cube: texture_depth_cube;
@group(0) @binding(5) var cubes: texture_depth_cube_array;

@fragment
fn main(@location(0) p: vec3f) -> @location(0) vec4f {
    var sum = textureSample(plane, s, p.xy);
    sum += textureSampleLevel(plane, s, p.xy, 1);
    sum += textureSampleCompare(plane, compare, p.xy, p.z);
    sum += textureSampleCompare(layers, compare, p.xy, 1, p.z, vec2(2));
    sum += textureSampleCompare(cubes, compare, p, 1, 0.5);
    sum += textureSampleCompareLevel(plane, compare, p.xy, p.z, vec2(1));
    sum += textureSampleCompareLevel(layers, compare, p.xy, 1, p.z);
    sum += textureSampleCompareLevel(cube, compare, p, 0.5);
    sum += textureSampleCompareLevel(cubes, compare, p, 1, 0.5);
    return sum * textureGather(plane, s, p.xy) + textureGatherCompare(layers, compare, p.xy, 1, p.z);
}
