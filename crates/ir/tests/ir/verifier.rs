//! Each rule of the verifier refuses something.

use chiaro_ir::{
    EntryPoint, Length, Literal, MAX_BLOCK_DEPTH, MAX_TYPE_DEPTH, Module, Op, Scalar, Span, Stage,
    Type,
};
use insta::assert_snapshot;

use crate::{function, refusals, value};

#[test]
fn types() {
    assert_snapshot!(refusals(include_str!("cases/types.ir")));
}

#[test]
fn declarations() {
    assert_snapshot!(refusals(include_str!("cases/declarations.ir")));
}

#[test]
fn control() {
    assert_snapshot!(refusals(include_str!("cases/control.ir")));
}

#[test]
fn extensions() {
    assert_snapshot!(refusals(include_str!("cases/extensions.ir")));
}

#[test]
fn operands() {
    assert_snapshot!(refusals(include_str!("cases/operands.ir")));
}

#[test]
fn entry_points() {
    assert_snapshot!(refusals(include_str!("cases/entry_points.ir")));
}

#[test]
fn stages() {
    assert_snapshot!(refusals(include_str!("cases/stages.ir")));
}

/// Why a valid module is refused after an edit that the text form cannot spell.
fn refusal_after(edit: impl FnOnce(&mut Module)) -> String {
    let text = "
        var %v: ptr<private, u32>
        fn $g() {
        }
        fn $f(%p: u32) {
          %a: u32 = load %v
          call $g
        }";
    let mut module = Module::parse(text).unwrap();
    edit(&mut module);
    module.verify().unwrap_err().message().trim_start_matches("invalid IR: ").to_owned()
}

#[test]
fn removed_declarations_are_out_of_reach() {
    let refusal = refusal_after(|module| module.remove(value(module, "v")));
    assert_eq!(refusal, "a variable is out of reach");
    let refusal = refusal_after(|module| module.remove_function(function(module, "g")));
    assert_eq!(refusal, "`call` cannot make `void` from ()");
}

#[test]
fn nothing_has_two_owners() {
    let refusal = refusal_after(|module| {
        let (f, g) = (function(module, "f"), function(module, "g"));
        module[f].body = module[g].body;
    });
    assert_eq!(refusal, "a block has two owners");
    let refusal = refusal_after(|module| {
        let f = function(module, "f");
        module[f].params.extend_from_within(..);
    });
    assert_eq!(refusal, "a parameter is listed twice");
}

#[test]
fn there_is_no_recursion() {
    let refusal = refusal_after(|module| {
        let (f, g) = (function(module, "f"), function(module, "g"));
        let b = module.at_end(module[g].body);
        b.call(f, &[b.u32(0)]);
    });
    assert_eq!(refusal, "a function calls itself");
}

#[test]
fn a_parameter_stands_in_no_block() {
    let refusal = refusal_after(|module| module.set_op(value(module, "a"), Op::Param));
    assert_eq!(refusal, "this instruction may not stand here");
}

#[test]
fn a_compute_shader_needs_a_workgroup_size() {
    let refusal = refusal_after(|module| {
        let main = module.define_function("main", &[], Type::VOID, |_, _| {});
        module[main].entry_point = Some(EntryPoint::new(Stage::Compute));
    });
    assert_eq!(refusal, "just a stage with workgroups has a workgroup size, of positive integers");
}

#[test]
fn a_constant_is_finite_and_has_the_parts_of_its_type() {
    const PAIR: Type = Type::vector(Scalar::U32, 2);
    let constants: [fn(&mut Module) -> _; 3] = [
        |module| module.constant(Literal::F32(f32::INFINITY)),
        |module| {
            let part = module.constant(Literal::I32(1));
            module.splat_constant(PAIR, part)
        },
        |module| {
            let parts = [1, 2, 3].map(|number| module.constant(Literal::U32(number)));
            module.composite_constant(PAIR, &parts)
        },
    ];
    for constant in constants {
        let refusal = refusal_after(|module| {
            let (constant, body) = (constant(module), module[function(module, "f")].body);
            module.append(body, Op::Use(constant), Type::VOID, Span::NONE);
        });
        assert_eq!(refusal, "a constant is not a finite value of its type");
    }
}

#[test]
fn blocks_nest_up_to_the_limit() {
    let nested = |depth| {
        format!("fn $f() {{\n{}return\n{}}}", "if true {\n".repeat(depth), "}\n".repeat(depth))
    };
    Module::parse(&nested(MAX_BLOCK_DEPTH)).unwrap();
    let error = Module::parse(&nested(MAX_BLOCK_DEPTH + 1)).unwrap_err();
    assert_eq!(error.message(), "invalid IR: blocks nest too deeply");
    assert_eq!(error.notes(), ["in function `f`"]);
}

#[test]
fn types_nest_up_to_the_limit() {
    let mut module = Module::new();
    let deepest =
        (0..MAX_TYPE_DEPTH).fold(Type::F32, |inner, _| module.types.array(inner, Length::Fixed(1)));
    module.verify().unwrap();
    module.types.array(deepest, Length::Fixed(1));
    assert_eq!(module.verify().unwrap_err().message(), "invalid IR: types nest too deeply");
}
