//! Both directions of the bridge.

mod constructs;
mod export;
mod extensions;
mod glsl;
mod overrides;

use chiaro_interpreter::{Options, Program, Resources};
use chiaro_ir::{Binding, Module};
use chiaro_naga::naga31::{export, import};
use chiaro_testing::Check;
use chiaro_transform::Pipeline;
use naga::back::spv;
use naga::valid::{Capabilities, ValidationFlags, Validator};

/// The words of the buffer at binding 0, which start as 0 to 63, after one invocation.
fn run(module: &Module) -> Vec<u32> {
    let mut resources = Resources::default();
    resources.buffers.insert(Binding::new(0, 0), (0..64u32).flat_map(u32::to_le_bytes).collect());
    Program::new(module, None, &Options::default())
        .unwrap()
        .dispatch(&mut resources, [1; 3])
        .unwrap();
    resources.buffers[&Binding::new(0, 0)]
        .as_chunks()
        .0
        .iter()
        .map(|&word| u32::from_le_bytes(word))
        .collect()
}

/// Imports what naga's own front end makes of a compute shader in GLSL.
fn compute(declarations: &str, body: &str) -> Result<Module, chiaro_ir::Diagnostic> {
    let source = format!(
        "#version 450\nlayout(local_size_x = 1) in;\n{declarations}\nvoid main() {{ {body} }}"
    );
    let options = naga::ShaderStage::Compute.into();
    import(&naga::front::glsl::Frontend::default().parse(&options, &source).unwrap())
}

#[test]
fn a_std140_array_keeps_its_stride_through_a_copy() {
    let block = "layout(std140, binding = 0) buffer B { uint a[3]; uint sum; };";
    let words =
        run(&compute(block, "uint copy[3] = a; sum = copy[1] + copy[2]; copy[0] = 9u; a = copy;")
            .unwrap());
    assert_eq!((words[0], words[1], words[12]), (9, 1, 4 + 8));
}

#[test]
fn a_case_falls_through() {
    let body = "switch (a[1]) { case 0u: a[2] = 50u; case 1u: a[3] = 60u; case 2u: a[4] = 70u; break; default: a[5] = 80u; }";
    let words = run(&compute("layout(binding = 0) buffer B { uint a[8]; };", body).unwrap());
    assert_eq!(words[2..6], [2, 60, 70, 5]);
}

#[test]
fn an_invalid_module_is_refused() {
    let source = "@group(0) @binding(0) var<storage, read_write> data: u32;
        @compute @workgroup_size(1) fn main() { data = 1; }";
    let valid = naga::front::wgsl::parse_str(source).unwrap();
    assert_eq!(run(&import(&valid).unwrap())[0], 1);
    let edits: [fn(&mut naga::GlobalVariable); 2] =
        [|data| data.space = naga::AddressSpace::Uniform, |data| data.binding = None];
    for edit in edits {
        let mut invalid = valid.clone();
        invalid.global_variables.iter_mut().for_each(|(_, data)| edit(data));
        let error = import(&invalid).unwrap_err();
        assert!(error.notes().iter().any(|note| note.contains("through naga")), "{error:?}");
    }
}

/// naga accepts the shader, which computes the same after it is imported again.
fn there_and_back(source: &str) {
    Check::from(source).run_with(|module| {
        let theirs = export(module.clone(), &Default::default(), &mut Pipeline::new())?;
        let info =
            Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&theirs).unwrap();
        if theirs.overrides.is_empty() {
            let options = spv::Options { fake_missing_bindings: true, ..Default::default() };
            spv::write_vec(&theirs, &info, &options, None).unwrap();
        }
        *module = import(&theirs)?;
        Ok(())
    });
}

#[test]
fn a_shader_computes_the_same_after_the_way_there_and_back() {
    let source = "
        struct Data { turn: mat2x2f, counts: array<u32, 4>, flag: atomic<i32> }
        @group(0) @binding(0) var<storage, read_write> data: Data;
        override step = 2u;
        var<workgroup> scratch: array<u32, step * 2>;
        fn bump(count: ptr<storage, u32, read_write>) -> bool { *count += 1; return *count > 6; }
        @compute @workgroup_size(step) fn main() {
            for (var i = 0u; i < 4; i++) {
                var fresh: u32;
                let zero = 0u;
                fresh += i / zero;
                switch i { case 0, 2: { continue; } default: { scratch[i] = fresh; } }
                if i > 1 && bump(&data.counts[i]) { data.turn[1] += modf(data.turn[0]).fract + 1; }
            }
            data.counts[0] = scratch[3] + u32(atomicCompareExchangeWeak(&data.flag, 19, 5).exchanged);
        }";
    there_and_back(source);
}

#[test]
fn a_refusal_names_the_feature() {
    let source = "enable subgroups, subgroup_size_control;
        @compute @workgroup_size(8) @subgroup_size(8) fn main() {}";
    let error = export(chiaro_testing::parse(source), &Default::default(), &mut Pipeline::new())
        .unwrap_err();
    assert_eq!(error.message(), "naga has no `@subgroup_size`");
}

#[test]
fn the_exponent_of_an_f16_has_32_bits() {
    let source = "enable f16;
        @group(0) @binding(0) var<storage, read_write> data: array<i32, 4>;
        @compute @workgroup_size(1) fn main() {
            var parts = frexp(vec2(1.5h, 40));
            data[0] = parts.exp.y;
            parts = frexp(vec2(f16(data[1] % 100), 3));
            data[2] += parts.exp.x + i32(parts.fract.y * 8);
        }";
    there_and_back(source);
}

#[test]
fn pointers_to_parts_and_linear_indices_are_lowered() {
    there_and_back(
        "@group(0) @binding(0) var<storage, read_write> data: array<u32, 4>;
        struct Ids { @builtin(global_invocation_index) at: u32, @builtin(workgroup_id) group: vec3u }
        var<private> pair: array<u32, 2>;
        fn swap(a: ptr<function, u32>, b: ptr<private, u32>) { let old = *a; *a = *b; *b = old; }
        @compute @workgroup_size(2) fn main(ids: Ids) {
            let at = ids.at;
            var own = array(at + 5, at + 7);
            swap(&own[at % 2], &pair[1]);
            data[at % 4] = own[0] + 10 * pair[1];
        }",
    );
}

#[test]
fn a_module_from_spirv_keeps_its_layout() {
    let source = "@group(0) @binding(0) var<storage, read_write> data: array<vec2u, 4>;
        @compute @workgroup_size(1) fn main() { data[0].y = data[3].x * 10; }";
    let theirs = naga::front::wgsl::parse_str(source).unwrap();
    let info =
        Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&theirs).unwrap();
    let options = spv::Options { fake_missing_bindings: true, ..Default::default() };
    let words = spv::write_vec(&theirs, &info, &options, None).unwrap();
    let bytes: Vec<_> = words.into_iter().flat_map(u32::to_le_bytes).collect();
    let theirs = naga::front::spv::parse_u8_slice(&bytes, &Default::default()).unwrap();
    assert_eq!(run(&import(&theirs).unwrap())[..2], [0, 60]);
}
