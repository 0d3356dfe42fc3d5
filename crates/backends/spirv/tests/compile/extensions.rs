//! wgpu's extensions. `tests/extensions` runs them on a device.

use chiaro_spirv_writer::{Options, print};
use chiaro_testing::shaders::extensions;
use chiaro_testing::{parse, refusal};

use crate::compile;
use crate::constructs::{assert_listing, listing, nameless};

#[test]
fn each_has_its_instructions_and_requirements() {
    for (extension, source) in extensions() {
        let all = compile(&source, &Options::default()).unwrap().requirements;
        let needs = [all.features.join(" "), all.extensions.join(" ")].join("\n; ");
        let text =
            format!("; {}\n; {needs}\n{}", all.version.unwrap(), listing(&source, &nameless()));
        assert_listing(&format!("extension_{extension}"), &text);
    }
}

#[test]
fn a_varying_index_marks_each_operand_that_reaches_memory() {
    assert_listing("non_uniform", &listing(include_str!("cases/non_uniform.wgsl"), &nameless()));
}

#[test]
fn the_requirements_give_each_array_its_size() {
    let source = "// dialect: wgpu
        enable wgpu_binding_array;
        @group(0) @binding(0) var sized: binding_array<sampler, 3>;
        @group(0) @binding(1) var open: binding_array<texture_2d<f32>>;
        @group(0) @binding(2) var single: sampler;
        @fragment fn main() { _ = sized[0]; _ = open[0]; _ = single; }";
    let entry = compile(source, &Options::default()).unwrap().requirements.entry_points.remove(0);
    let sizes: Vec<_> = entry.resources.iter().map(|it| (it.count, it.is_unsized)).collect();
    assert_eq!(sizes, [(Some(3), false), (None, true), (None, false)]);
}

#[test]
fn an_entry_point_without_a_mesh_keeps_the_lower_version() {
    let source = "// dialect: wgpu
        enable wgpu_mesh_shader;
        var<task_payload> payload: u32;
        @task @payload(payload) @workgroup_size(1) fn task() -> @builtin(mesh_task_size) vec3u { return vec3(1); }
        @fragment fn plain() {}
        @fragment fn by_primitive(@per_primitive @location(0) unused: f32) {}";
    let version = |name: &str| {
        let shared = chiaro_lowering::Options::default().with_entry_point(Some(name.into()));
        let output = chiaro_spirv_writer::compile(
            parse(source),
            &shared,
            &Options::default(),
            &mut Default::default(),
        );
        output.unwrap().words[1]
    };
    assert_eq!(["task", "plain", "by_primitive"].map(version), [0x1_0400, 0x1_0300, 0x1_0400]);
}

#[test]
fn the_depth_gets_one_promise() {
    for (test, attribute, modes) in [
        ("force", "", "EarlyFragmentTests"),
        ("greater_equal", "", "DepthGreater"),
        ("less_equal", "", "DepthLess"),
        ("unchanged", "", "DepthUnchanged"),
        ("unchanged", ", less", "DepthLess"),
    ] {
        let source = format!(
            "// dialect: wgpu
            @fragment @early_depth_test({test}) fn main() -> @builtin(frag_depth{attribute}) f32 {{ return 0; }}"
        );
        let text = listing(&source, &nameless());
        let declared = text
            .lines()
            .filter(|it| it.starts_with("OpExecutionMode"))
            .filter_map(|it| it.rsplit(' ').next());
        let others: Vec<_> =
            declared.filter(|it| !["DepthReplacing", "OriginUpperLeft"].contains(it)).collect();
        assert_eq!(others, [modes]);
    }
}

#[test]
fn a_task_shader_has_no_view() {
    let source = "// dialect: wgpu
        enable wgpu_mesh_shader;
        var<task_payload> payload: u32;
        @task @payload(payload) @workgroup_size(1)
        fn main(@builtin(view_index) view: u32) -> @builtin(mesh_task_size) vec3u { return vec3(view); }";
    assert_eq!(
        refusal(source, compile(source, &Options::default())),
        "SPIR-V has no `@builtin(view_index)` in task shaders at `view`"
    );
}

#[test]
fn the_printer_refuses_what_a_pass_should_have_done() {
    let help = |declarations: &str, body: &str| {
        let source = format!(
            "// dialect: wgpu
            enable wgpu_binding_array, wgpu_ray_query, atomic_vec2u_min_max;
            var<private> i: u32;
            {declarations}
            @compute @workgroup_size(1) fn main() {{ {body} }}"
        );
        print(&parse(&source), &Options::default()).unwrap_err().help().unwrap().to_owned()
    };
    let layers = "@group(0) @binding(0) var layers: binding_array<texture_2d<f32>, 2>;";
    assert!(help(layers, "i = textureNumLevels(layers[i]);").contains("`non-uniform-indices`"));
    let pair = "@group(0) @binding(0) var<storage, read_write> pair: atomic<vec2u>;";
    assert!(help(pair, "atomicStoreMax(&pair, vec2(i));").contains("`atomic-vec2u`"));
    let hit = "var query: ray_query; i = rayQueryGetCommittedIntersection(&query).kind;";
    assert!(help("", hit).contains("`ray-intersections`"));
    assert!(help("", "i = u32(countOneBits(u64(i)));").contains("`polyfill`"));

    let endless = "var %p: ptr<task_payload, u32>\nfn $main() @task(1u, 1u, 1u) @payload(%p) {\n}";
    let error = print(&parse(endless), &Options::default()).unwrap_err();
    assert_eq!(error.message(), "in SPIR-V, a task shader must end in its one `emitMeshTasks`");
}

#[test]
fn assembly_spells_short_and_long_constants() {
    let source = "// dialect: wgpu
        enable wgpu_int16, wgpu_f64;
        @fragment fn main() { var a = i16(-2); var b = -5000000000li; var c = 0xfffffffffffffffflu; var d = 0.1lf; }";
    let text = compile(source, &Options::default()).unwrap().disassemble().unwrap();
    for expected in [" -2\n", " -5000000000\n", " 18446744073709551615\n", " 0.1\n"] {
        assert!(text.contains(expected), "{expected} is not in {text}");
    }
}
