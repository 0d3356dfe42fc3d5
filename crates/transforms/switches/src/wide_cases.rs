//! Tests the cases of a switch one by one, if their values lie far apart.

use chiaro_ir::{Case, Cases, Module, Op, Value};

use crate::close_with_break;

/// The least difference between two cases that counts as wide.
const WIDE: u32 = (1 << 31) - 2;

pub(crate) fn is_wide(module: &Module, cases: Cases) -> bool {
    let values = module.cases(cases).iter().flat_map(|case| module.list(case.values));
    let bits = values.filter_map(|&value| module.literal(value)).map(|it| it.to_bits() as u32);
    let (least, most) = bits.fold((u32::MAX, 0), |(least, most), it| (it.min(least), it.max(most)));
    most.saturating_sub(least) >= WIDE
}

/// Leaves a wide switch with only its default, so that a `break` still has something to leave.
/// Each other case becomes an `if` at the start of that. They follow one another, since a chain of
/// `else if` would nest as deeply as there are cases.
pub(crate) fn narrow(module: &mut Module, switch: Value) {
    let Op::Switch { selector, cases } = module.op(switch) else { return };
    if !is_wide(module, cases) {
        return;
    }
    let cases = module.cases(cases).to_vec();
    let Some(default) = cases.iter().find(|case| case.is_default) else { return };
    for case in cases.iter().rev().filter(|case| !case.is_default) {
        close_with_break(module, case.body);
        let (values, span) = (module.list(case.values).to_vec(), module.span(switch));
        let mut b = module.at_start(default.body);
        b.set_span(span);
        let tests = values.into_iter().map(|value| b.eq(selector, value));
        let condition = tests.reduce(|any, test| b.or(any, test)).unwrap_or_else(|| b.bool(false));
        let reject = b.block(|_| {});
        b.op(Op::If { condition, accept: case.body, reject });
    }
    let only = Case { values: module.new_list(&[]), ..*default };
    let cases = module.new_cases(&[only]);
    module.set_op(switch, Op::Switch { selector, cases });
}
