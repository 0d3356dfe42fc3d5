//! Walking through a module, and changing it on the way.

use chiaro_ir::{Module, Op, Type, Value};
use insta::assert_snapshot;

use crate::{function, value};

/// Each instruction with a name is one step of the alphabet.
const NESTED: &str = "
    fn $first(%x: u32) {
      %a: u32 = add %x, %x
      loop {
        %b: bool = and_then true {
          %c: bool = lt %a, 4u
          yield %c
        }
        if %b {
        } else {
          if %b {
            %d: u32 = min %a, %x
          }
        }
      } continuing {
        switch %a {
          case 1u {
            %e: u32 = let %a
          }
          case 2u {
          }
          case default {
            %f: u32 = let %a
          }
        }
        break_if %b
      }
      %g: u32 = let %a
    }
    fn $empty() {
    }
    fn $last() {
      %h: u32 = let 1u
    }";

fn names(module: &Module, values: impl IntoIterator<Item = Value>) -> String {
    values.into_iter().filter_map(|value| module.name_str(value)).collect()
}

#[test]
fn every_way_through_a_module_has_the_same_order() {
    let mut module = Module::parse(NESTED).unwrap();
    let body = module[function(&module, "first")].body;
    assert_eq!(names(&module, module.descendants(body)), "abcdefg");
    assert_eq!(names(&module, module.instructions(body)), "ag");
    assert_eq!(
        names(&module, module.descendants_where(body, |op| matches!(op, Op::Let(_)))),
        "efg"
    );
    let mut visited = Vec::new();
    module.for_each_descendant(body, |_, inst| visited.push(inst));
    assert!(visited.into_iter().eq(module.descendants(body)));

    let (mut walk, mut walked) = (module.walk_all(), String::new());
    while let Some(inst) = walk.next_where(&mut module, |op| matches!(op, Op::Let(_))) {
        walked += &format!(
            " {}.{}",
            module.function_name(walk.function().unwrap()),
            names(&module, [inst])
        );
    }
    assert_eq!(walked, " first.e first.f first.g last.h");
}

#[test]
fn a_walk_skips_what_is_built_and_mends_what_is_replaced() {
    let mut module = Module::parse(NESTED).unwrap();
    module.remove_function(function(&module, "last"));
    let (x, mut walk, mut seen) = (value(&module, "x"), module.walk_all(), String::new());
    while let Some(inst) = walk.next(&mut module) {
        module.for_each_operand(inst, |operand| assert_eq!(module.resolve(operand), operand));
        seen += &names(&module, [inst]);
        if module.name_str(inst) == Some("a") {
            let b = module.after(inst);
            let new = b.named("new", b.mul(x, x));
            module.replace(inst, new);
        }
    }
    assert_eq!(seen, "abcdefg");
    assert!(!module.verified().unwrap().to_string().contains("%a"));
}

#[test]
fn replacing_reaches_lists_and_declarations() {
    let text = "
        %size: u32 = override
        var %v: ptr<private, u32> = %size
        fn $main() @compute(%size, 1u, 1u) @subgroup_size(%size) {
          %a: u32 = max %size, %size
          %b: u32 = sub %a, %size
        }";
    let mut module = Module::parse(text).unwrap();
    let (size, main) = (value(&module, "size"), function(&module, "main"));
    let eight = module.constant(chiaro_ir::Literal::U32(8));
    assert_eq!(module.workgroup_size(main), None);
    module.replace(size, eight);
    module.resolve_aliases();
    assert_eq!(module.workgroup_size(main), Some([8, 1, 1]));
    let mut uses: Vec<_> = module[main].entry_point.as_ref().unwrap().operands().collect();
    uses.extend(module.globals().filter_map(|global| module[global].init));
    for inst in module.instructions(module[main].body) {
        module.for_each_operand(inst, |operand| uses.push(operand));
    }
    assert_eq!(uses.iter().filter(|&&used| used == eight).count(), 6);
}

#[test]
fn an_instruction_moves_between_blocks() {
    let mut module = Module::parse(NESTED).unwrap();
    let [a, g, h] = ["a", "g", "h"].map(|name| value(&module, name));
    let [first, empty, last] =
        ["first", "empty", "last"].map(|name| module[function(&module, name)].body);
    module.move_before(h, g);
    assert_eq!((module.previous(g), module.next(h), module.last(last)), (Some(h), Some(g), None));
    module.move_to_end(a, empty);
    module.remove(g);
    assert_eq!([first, empty].map(|block| names(&module, module.instructions(block))), ["h", "a"]);
    assert!(module.is_empty(last) && module.is_placed(a) && !module.is_placed(g));
}

#[test]
fn a_copy_has_its_own_blocks_and_values() {
    let mut module = Module::parse(NESTED).unwrap();
    let (original, x) = (function(&module, "first"), value(&module, "x"));
    let copy = module.define_function("copy", &[("y", Type::U32)], Type::VOID, |_, _| {});
    let y = module[copy].params[0].value;
    module.copy_block(module[original].body, module[copy].body, [(x, y)]);
    module.verify().unwrap();
    module.remove_function(original);
    assert_snapshot!(module);
}

#[test]
fn the_first_operand_is_found_in_a_field_or_in_a_list() {
    let module = Module::parse(NESTED).unwrap();
    let first_of = |name| module.first_operand(value(&module, name));
    assert_eq!(first_of("c"), Some(value(&module, "a")));
    assert_eq!(first_of("d"), Some(value(&module, "a")));
}
