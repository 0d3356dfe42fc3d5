#version 450
//! answer place
layout(constant_id = 3) const int COUNT = 2;
layout(set = 1, binding = 0) uniform Corners { vec4 corners[COUNT]; };
layout(location = 0) out vec2 uv;
void main() {
    gl_Position = corners[gl_VertexIndex];
    uv = corners[gl_VertexIndex].xy;
}
