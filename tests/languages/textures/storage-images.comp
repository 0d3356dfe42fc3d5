// expect: scene
// Route: glslang glslang-opt glslang-1.6
// Storage images are measured, loaded from and stored to, with a layer among the coordinates.
#version 450
layout(local_size_x = 1) in;
layout(binding = 0, r32ui) uniform uimage2DArray counts;
layout(binding = 1, rgba8) uniform readonly image2D given;
layout(binding = 2, rgba32f) uniform writeonly image2D made;

void main() {
  if (gl_WorkGroupID.x > 0u) return;
  ivec3 size = imageSize(counts);
  imageStore(counts, ivec3(1, 2, 1), imageLoad(counts, ivec3(3, 0, size.z - 1)) + uint(size.x * 10 + size.z));
  imageStore(made, imageSize(made) - ivec2(1, 2), round(imageLoad(given, ivec2(2, 1)).bgra * 255.0));
}
