#version 450
//! answer clock
#extension GL_ARB_shader_clock : require
layout(binding = 0) buffer B { uvec2 now; };
void main() {
    now = clock2x32ARB();
}
