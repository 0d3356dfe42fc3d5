// Two colours for one attachment.
enable dual_source_blending;
struct Colors { @location(0) @blend_src(0) color: vec4f, @location(0) @blend_src(1) factor: vec4f }

@fragment
fn main() -> Colors { return Colors(vec4(1), vec4(0.5)); }
