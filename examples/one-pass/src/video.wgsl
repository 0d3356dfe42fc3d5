@group(0) @binding(0) var video: texture_external;
@group(0) @binding(1) var smoothly: sampler;

@fragment
fn show(@location(0) uv: vec2f) -> @location(0) vec4f {
  return textureSampleBaseClampToEdge(video, smoothly, uv);
}
