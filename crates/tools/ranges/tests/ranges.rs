//! Tests which ranges the analysis finds. A property test in `chiaro-lowering` checks that it never
//! claims too much.

use chiaro_ir::Op;
use chiaro_ranges::{Range, Ranges};

#[test]
fn ranges() {
    let mut module = chiaro_testing::parse(include_str!("ranges.wgsl"));
    let (mut ranges, mut walk, mut out) = (Ranges::default(), module.walk_all(), String::new());
    while let Some(inst) = walk.next(&mut module) {
        ranges.enter_function(walk.function());
        if let Op::Loop { .. } = module.op(inst) {
            out +=
                if ranges.enter_loop(&module, inst) { "loop ends; " } else { "loop may go on; " };
        }
        let (Some(name), ty) = (module.name_str(inst), module.type_of(inst)) else { continue };
        match ranges.of(&module, inst) {
            _ if ty.is_pointer() => {}
            range if range == Range::of_type(ty) => out += &format!("{name}: any\n"),
            Range { min, max } => out += &format!("{name}: {min} to {max}\n"),
        }
    }
    insta::assert_snapshot!(out);
}

#[test]
fn an_index_is_below_the_count_and_not_negative() {
    let ranges = [Range::new(0, 3), Range::new(0, 4), Range::new(-1, 3)];
    assert_eq!(ranges.map(|range| range.is_below(4)), [true, false, false]);
}
