// expect: scene
// Route: direct glslang glslang-opt
// WGSL: textureNumLayers(
// The last component of the size of an array of textures is its number of layers.
#version 450
#extension GL_EXT_samplerless_texture_functions : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) uniform texture2DArray pages;
layout(set = 0, binding = 1) buffer Out { int count; ivec3 size; };

void main() {
  count = textureSize(pages, 0).z;
  size = textureSize(pages, 1);
}
