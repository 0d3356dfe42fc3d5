#version 450
//! answer level
layout(binding = 0) uniform sampler2D albedo;
layout(location = 0) out vec2 level;
void main() {
    level = textureQueryLod(albedo, gl_FragCoord.xy);
}
