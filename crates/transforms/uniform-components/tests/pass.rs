//! Which loads take the whole vector.

use chiaro_std140::Std140;
use chiaro_testing::{Check, assert_pass, parse};
use chiaro_uniform_components::{Transform, UniformComponents};

fn pass() -> UniformComponents {
    UniformComponents::default().with_whole_vectors(true)
}

const SCENE: &str = "struct Scene { m: mat3x3f, tint: vec3f, scale: f32, rows: array<vec4u, 2> }
    @group(0) @binding(0) var<uniform> scene: Scene;
    @group(0) @binding(1) var<storage, read_write> result: vec4f;
    fn green(color: ptr<uniform, vec3f>) -> f32 { return color.y; }
    @compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u) {
      let i = id.x;
      result.x += scene.m[i][2] + scene.tint[i] + green(&scene.tint) + scene.scale;
      result.y += f32(scene.rows[1][i + 9]);
    }";

#[test]
fn components_of_uniform_vectors() {
    assert_pass!(pass(), SCENE);
}

#[test]
fn it_is_idle_without_its_switch_or_a_uniform() {
    assert!(!UniformComponents::default().is_needed(&parse(SCENE)));
    assert!(!pass().is_needed(&parse("var<private> v: vec2f; fn f() -> f32 { return v.x; }")));
}

/// How many rows and how many single words are loaded, after `std140` and the pass.
fn loads(columns: u32, read: &str) -> [usize; 2] {
    let source = format!(
        "@group(0) @binding(0) var<uniform> m: mat{columns}x2f;
        @group(0) @binding(1) var<storage, read_write> result: f32;
        @compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u) {{ result = {read}; }}"
    );
    let check = Check::from(&*source).with_resources(|resources| {
        resources.buffers.values_mut().for_each(|it| it.resize(it.len().next_multiple_of(16), 0));
    });
    let module = check.run_with(|it| Std140::default().run(it).and_then(|()| pass().run(it)));
    ["vec4<u32> = load", "u32 = load"].map(|load| module.to_string().matches(load).count())
}

#[test]
fn a_row_that_the_binding_may_end_in_is_not_loaded_whole() {
    assert_eq!(loads(3, "m[1].y"), [1, 0]);
    assert_eq!(loads(3, "m[2].y"), [0, 1]);
    assert_eq!(loads(3, "m[id.x].y"), [0, 1]);
    assert_eq!(loads(4, "m[3].y + m[id.x].y"), [2, 0]);
}
