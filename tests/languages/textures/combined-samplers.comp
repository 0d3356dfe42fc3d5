// expect: scene
// Route: direct glslang glslang-opt
// tolerance: 0.001
// Combined samplers are sampled and fetched from, also through a function and with a depth reference.
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) uniform sampler2D linear_picture;
layout(binding = 1) uniform sampler2DArray pages;
layout(binding = 2) uniform sampler2DShadow shadow;
layout(binding = 3) uniform samplerCube sky;
layout(std430, binding = 4) buffer Out { vec4 results[10]; };

vec4 look(sampler2D picture, vec2 at) { return textureLod(picture, at, 0.0); }

void main() {
  if (gl_WorkGroupID.x > 0u) return;
  vec2 at = vec2(0.3, 0.6);
  results[0] = look(linear_picture, at);
  results[1] = textureLodOffset(linear_picture, at, 0.0, ivec2(1, -1));
  results[2] = textureProjLod(linear_picture, vec3(at, 2.0), 1.0);
  results[3] = texelFetchOffset(linear_picture, ivec2(1, 2), 0, ivec2(1, 0));
  results[4] = textureLod(pages, vec3(at, 0.6), 0.0);
  results[5] = textureGather(pages, vec3(at, 1.4), 2);
  results[6] = textureGather(shadow, at, 0.4);
  results[7] = vec4(textureLod(shadow, vec3(at, 0.1), 0.0), textureSize(shadow, 0), textureQueryLevels(pages));
  results[8] = textureLod(sky, vec3(0.2, -1.0, 0.4), 0.0);
  results[9] = textureGrad(linear_picture, at, vec2(0.01, 0), vec2(0, 0.01));
}
