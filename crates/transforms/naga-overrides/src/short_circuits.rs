//! Turns `&&` and `||` into `&` and `|`, and keeps a right side that is not reached from failing.
//!
//! WGSL evaluates an override-expression only when something needs it. So the right side of a short
//! circuit is more than its block: it is every expression that only this right side needs.

use chiaro_ir::{BinaryOp, Builder, Builtin, Length, Module, Op, TypeKind, Value};
use rustc_hash::{FxHashMap, FxHashSet};

/// For each expression that is used, the short circuit to whose right side it belongs, if any.
type Owners = FxHashMap<Value, Option<Value>>;

pub(super) fn flatten(module: &mut Module) {
    let short_circuits = remove_blocks(module);
    let all: Vec<_> = module.instructions(module.overrides_block()).collect();
    let owners = find_owners(module, &all, &short_circuits);
    let mut conditions = FxHashMap::default();
    for inst in all {
        if let Some(&Some(owner)) = owners.get(&inst) {
            let is_reached = is_reached(&mut module.before(inst), owner, &owners, &mut conditions);
            guard(module, inst, is_reached);
        }
    }
}

/// Makes each short circuit a plain operator, and returns those instructions.
fn remove_blocks(module: &mut Module) -> FxHashSet<Value> {
    let mut short_circuits = FxHashSet::default();
    for inst in module.descendants(module.overrides_block()).collect::<Vec<_>>() {
        let Op::ShortCircuit { op, left, right } = module.op(inst) else { continue };
        short_circuits.insert(inst);
        while let Some(first) = module.first(right) {
            if let Op::Yield(right) = module.op(first) {
                module.set_op(inst, Op::Binary { op, left, right });
                module.remove(first);
            } else {
                module.move_before(first, inst);
            }
        }
    }
    short_circuits
}

fn find_owners(module: &Module, all: &[Value], short_circuits: &FxHashSet<Value>) -> Owners {
    let places: FxHashMap<_, _> = all.iter().copied().zip(0..).collect();
    let mut owners = Owners::default();
    for_each_outside_use(module, |value| {
        owners.extend(places.contains_key(&value).then_some((value, None)))
    });
    // For each short circuit, the place of the last of the left sides that decide whether its right
    // side is reached: its own, and those of the short circuits around it.
    let mut decided_at: FxHashMap<Value, Option<u32>> = FxHashMap::default();
    for &inst in all.iter().rev() {
        if matches!(module.op(inst), Op::Override { .. }) {
            owners.insert(inst, None);
        }
        let Some(owner) = owners.get_mut(&inst) else { continue };
        // An expression cannot be guarded by a condition that comes after it.
        owner.take_if(|owner| decided_at[owner] >= Some(places[&inst]));
        let owner = *owner;
        let mut note = |operand, user: Option<Value>| {
            let owner = owners.entry(operand).or_insert(user);
            *owner = user.filter(|_| *owner == user);
        };
        if let Op::Binary { left, right, .. } = module.op(inst)
            && short_circuits.contains(&inst)
        {
            let outer = owner.and_then(|owner| decided_at[&owner]);
            decided_at.insert(inst, outer.max(places.get(&left).copied()));
            note(left, owner);
            note(right, Some(inst));
        } else {
            module.for_each_operand(inst, |operand| note(operand, owner));
        }
    }
    owners
}

/// Visits every value that a function, a variable or a type uses.
fn for_each_outside_use(module: &Module, mut visit: impl FnMut(Value)) {
    module.globals().filter_map(|global| module[global].init).for_each(&mut visit);
    for function in module.functions() {
        module[function].entry_point.iter().flat_map(|entry| entry.operands()).for_each(&mut visit);
        for inst in module.descendants(module[function].body) {
            module.for_each_operand(inst, &mut visit);
        }
    }
    for ty in module.types.all() {
        if let TypeKind::Array { length: Length::Override(length), .. } = module.types.kind(ty) {
            visit(module.resolve(length));
        }
    }
}

/// Whether the right side of a short circuit is evaluated. `known` holds the answers so far.
fn is_reached(
    b: &mut Builder,
    short_circuit: Value,
    owners: &Owners,
    known: &mut FxHashMap<Value, Value>,
) -> Value {
    let outwards = std::iter::successors(Some(short_circuit), |inner| owners[inner]);
    let unknown: Vec<_> = outwards.take_while(|it| !known.contains_key(it)).collect();
    for inst in unknown.into_iter().rev() {
        let Op::Binary { op, left, .. } = b.module().op(inst) else {
            unreachable!("each short circuit has become a binary operation")
        };
        let goes_on = if op == BinaryOp::And { left } else { b.not(left) };
        known.insert(inst, owners[&inst].map_or(goes_on, |outer| b.and(known[&outer], goes_on)));
    }
    known[&short_circuit]
}

/// Keeps an operation from failing where it is not reached, by giving it harmless operands there.
fn guard(module: &mut Module, inst: Value, is_reached: Value) {
    let op = module.op(inst);
    // The harmless value of each operand. `None` leaves one as it is, and those past the list get
    // 1.
    #[expect(clippy::wildcard_enum_match_arm, reason = "no other operation can fail")]
    let harmless: &[Option<u8>] = match op {
        Op::Index { .. } => &[None, Some(0)],
        Op::Builtin { function: Builtin::Atanh, .. } => &[Some(0)],
        Op::Builtin { function: Builtin::Select, .. } => return,
        Op::Binary { op, .. } if op.is_arithmetic() || op.is_shift() => &[],
        Op::Builtin { .. } | Op::Convert(_) => &[],
        _ => return,
    };
    let mut operands = Vec::new();
    module.for_each_operand(inst, |operand| operands.push(operand));
    let b = module.before(inst);
    for (at, operand) in operands.iter_mut().enumerate() {
        if let Some(number) = *harmless.get(at).unwrap_or(&Some(1)) {
            *operand = choose(&b, number, *operand, is_reached);
        }
    }
    let mut guarded = operands.into_iter();
    let op = module.with_operands(op, |operand| guarded.next().unwrap_or(operand));
    module.set_op(inst, op);
}

/// `value` if the condition holds, and else `number` in every component.
fn choose(b: &Builder, number: u8, value: Value, condition: Value) -> Value {
    let ty = b.type_of(value);
    let TypeKind::Matrix { columns, .. } = b.kind(ty) else {
        return b.select(b.number(ty, number), value, condition);
    };
    let column = |at| choose(b, number, b.member(value, at), condition);
    b.construct(ty, &(0..columns).map(column).collect::<Vec<_>>())
}
