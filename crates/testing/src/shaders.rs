//! Shaders on which back ends can be compared.

use chiaro_ir::Extension;

/// A compute shader with every kind of statement.
pub const STATEMENTS: &str = include_str!("../shaders/statements.wgsl");

/// The vertex shader `place` and the fragment shader `paint`, with a texture and uniforms.
pub const DRAWING: &str = include_str!("../shaders/drawing.wgsl");

/// A vertex shader with a uniform in group 0, to be drawn with [`FRAGMENT`].
pub const VERTEX: &str = "@group(0) @binding(1) var<uniform> corner: vec4f;
    @vertex fn place() -> @builtin(position) vec4f { return corner; }";

/// A fragment shader with a uniform in group 1, and immediate data.
pub const FRAGMENT: &str =
    "@group(1) @binding(1) var<uniform> tint: vec4f; var<immediate> gain: f32;
    @fragment fn paint() -> @location(0) vec4f { return tint * gain; }";

/// The atomic functions whose instruction differs for `u32`.
pub const UNSIGNED_ATOMICS: &str = include_str!("../shaders/unsigned_atomics.wgsl");

macro_rules! constructs {
    ($($name:literal,)*) => {
        &[$(($name, include_str!(concat!("../shaders/constructs/", $name, ".wgsl")))),*]
    };
}

/// Small shaders that between them use every kind of operation, type, statement, resource, input
/// and output, as pairs of a name and the source.
///
/// Each has one entry point, `main`, and needs no options.
pub const CONSTRUCTS: &[(&str, &str)] = constructs![
    "aggregates",
    "arithmetic",
    "atomics",
    "compute_inputs",
    "constants",
    "control_flow",
    "conversions",
    "derivatives",
    "dual_source",
    "evaluation_order",
    "float_functions",
    "fragment_interface",
    "halves",
    "integer_functions",
    "layouts",
    "logic",
    "names",
    "packing",
    "subgroups",
    "texture_depth",
    "texture_loads",
    "texture_sampling",
    "texture_storage",
    "vertex_interface",
];

/// For each extension, a small shader that uses it.
pub fn extensions() -> impl Iterator<Item = (Extension, String)> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/extensions/features");
    Extension::ALL.iter().map(move |&extension| {
        let source = std::fs::read_to_string(format!("{folder}/{extension}.wgsl"));
        (extension, source.unwrap_or_else(|error| panic!("no shader for {extension}: {error}")))
    })
}

/// A mesh shader `f` in wgpu's dialect. `indices` is the member that lists a primitive's vertices.
pub fn mesh(indices: &str, vertices: u32, invocations: u32) -> String {
    format!(
        "// dialect: wgpu
        enable wgpu_mesh_shader;
        struct V {{ @builtin(position) position: vec4f }}
        struct P {{ {indices} }}
        struct M {{
            @builtin(vertices) v: array<V, {vertices}>, @builtin(primitives) p: array<P, 1>,
            @builtin(vertex_count) vs: u32, @builtin(primitive_count) ps: u32,
        }}
        var<workgroup> m: M;
        @mesh(m) @workgroup_size({invocations}) fn f() {{}}"
    )
}

/// A task shader `f` that reads `view_index`. Its payload is one word.
pub const TASK: &str = "// dialect: wgpu
    enable wgpu_mesh_shader;
    var<task_payload> p: array<u32, 1>;
    @task @payload(p) @workgroup_size(1)
    fn f(@builtin(view_index) view: u32) -> @builtin(mesh_task_size) vec3u { return vec3(view); }";
