//! Valid IR that breaks a rule of WGSL as it stands.

use chiaro_ir::{Builtin, Module, Op, Type};
use chiaro_lowering::Options as Shared;
use chiaro_testing::{Check, parse, refusal};
use chiaro_wgsl_writer::Options;

use crate::compile_module;

const FOREIGN: &str = include_str!("../../../../../tests/orders/foreign.ir");

/// The text, which the front end has accepted again as standard WGSL.
#[track_caller]
fn written(module: Module) -> String {
    let text = compile_module(module, Shared::default(), Options::default()).unwrap().text;
    parse(&text);
    text
}

/// The module of some WGSL, as a reader of another language would give it.
fn foreign(source: &str) -> Module {
    let mut module = parse(source);
    module.is_from_wgsl = false;
    module
}

#[test]
fn a_shader_that_breaks_every_rule_computes_the_same() {
    let text = written(parse(FOREIGN));
    Check::from(FOREIGN).run_with(|module| {
        *module = parse(&text);
        Ok(())
    });
    insta::assert_snapshot!(text);
}

#[test]
fn a_directive_is_written_only_if_it_is_needed() {
    let directives = |inside: &str, outside: &str| {
        let text = written(foreign(&format!(
            "enable subgroups; diagnostic(off, derivative_uniformity); diagnostic(off, subgroup_uniformity);
            @fragment fn f(@location(0) x: f32) {{ if x > 0 {{ {inside} }} {outside} }}"
        )));
        ["derivative_uniformity", "subgroup_uniformity"].map(|rule| text.contains(rule))
    };
    let (derivative, subgroup) = ("_ = dpdx(x);", "_ = subgroupAdd(x);");
    let both = format!("{derivative} {subgroup}");
    assert_eq!(directives("", &both), [false, false]);
    assert_eq!(directives(derivative, subgroup), [true, false]);
    assert_eq!(directives(subgroup, derivative), [false, true]);
    assert_eq!(directives(&both, ""), [true, true]);
    assert_eq!(directives("return;", &both), [true, true]);
}

#[test]
fn a_callee_may_come_after_its_caller() {
    let mut module = foreign("@fragment fn f(@location(0) x: f32) { if x > 0 { _ = x; } }");
    module.waives_uniformity = true;
    let callee = module.define_function("slope", &[], Type::VOID, |b, _| {
        b.builtin(Builtin::Dpdx, &[b.f32(1.0)]);
    });
    let branch = module
        .values()
        .find_map(|(_, op)| if let Op::If { accept, .. } = op { Some(accept) } else { None });
    module.at_end(branch.unwrap()).call(callee, &[]);
    assert!(written(module).contains("derivative_uniformity"));
}

#[test]
fn a_member_may_be_taken_before_its_struct_is_named() {
    let source = "struct #Push size 8 align 4 {
          pair: array<f32, 2> offset 0
        }
        var %push: ptr<immediate, #Push>
        fn $f() -> f32 {
          %1: #Push = load %push
          %2: array<f32, 2> = member %1, 0
          %3: f32 = member %2, 1
          return %3
        }";
    let text = written(parse(source));
    assert!(text.contains("(push).pair[1]"), "{text}");
}

#[test]
fn a_barrier_that_only_some_invocations_reach_is_refused() {
    let source = "// dialect: wgpu
        @group(0) @binding(0) var<storage, read_write> count: u32;
        @compute @workgroup_size(4) fn f(@builtin(local_invocation_index) lane: u32) {
            if lane >= count { return; }
            workgroupBarrier();
        }";
    let result = compile_module(foreign(source), Shared::default(), Options::default());
    let labels = format!("{:?}", result.as_ref().unwrap_err().labels());
    assert!(labels.contains("the input `lane` may differ"), "{labels}");
    assert_eq!(
        refusal(source, result),
        "`workgroupBarrier` must be called in uniform control flow at `workgroupBarrier()`"
    );
    let keeping = Options::default().with_keep_divergent_barriers(true);
    assert!(compile_module(foreign(source), Shared::default(), keeping).is_ok());
}

#[test]
fn a_gap_before_the_first_member_is_refused() {
    let module = parse(
        "struct #S size 8 align 4 {\n a: u32 offset 4\n}\nvar %s: ptr<uniform, #S> @binding(0, 0)\nfn $f() @fragment {\n use %s\n}\n",
    );
    let error = chiaro_wgsl_writer::print(&module, &Default::default()).unwrap_err();
    assert_eq!(
        error.message(),
        "WGSL cannot express a struct whose first member is not at its start"
    );
}

#[test]
fn members_and_structs_get_distinct_names_that_wgsl_can_spell() {
    let mut module = Module::new();
    let names = ["x", "x", "x_1", "", "_", "__y", "a.b", "1st", "loop", "$Global"];
    let first = module.define_struct("type.Block", &names.map(|name| (name, Type::U32)));
    let second = module.define_struct("type.Block", &[("", first)]);
    let third = module.define_struct("", &[("", second)]);
    for name in ["", "", "f(vf3;"] {
        module.define_function(name, &names.map(|name| (name, third)), Type::VOID, |b, params| {
            for (name, &param) in names.iter().zip(params) {
                b.var(name, third, Some(param));
            }
        });
    }
    let again = parse(&written(module));
    assert!(again.types.all().any(|ty| again.types.members(ty).len() == names.len()));
}

#[test]
fn a_uniform_buffer_keeps_strides_below_16() {
    let source = "struct #Block size 32 align 4 {
          first: f32 offset 0
          tight: array<f32, 3> offset 4
          wide: array<f32, 2, stride 8> offset 16
        }
        var %block: ptr<uniform, #Block> @binding(0, 0)
        fn $f() {\n}";
    let text = written(parse(source));
    assert!(
        text.contains("tight: array<f32, 3>,") && text.contains("@size(8) element: f32"),
        "{text}"
    );
}
