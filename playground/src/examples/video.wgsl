// No native API has `texture_external`. The pass
// `multiplanar-external-texture` turns it into two planes, and a
// uniform that says how to get RGB from them.

@group(0) @binding(0) var video: texture_external;
@group(0) @binding(1) var bilinear: sampler;

@fragment
fn vignette(@location(0) uv: vec2f) -> @location(0) vec4f {
  let frame = textureSampleBaseClampToEdge(video, bilinear, uv);
  let edge = smoothstep(0.4, 0.8, distance(uv, vec2(0.5)));
  return vec4(frame.rgb * (1 - edge), 1);
}
