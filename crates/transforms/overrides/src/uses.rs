//! The uses of override-expressions: first all are found and checked, then all are changed.

use chiaro_ir::{Contents, Diagnostic, Function, Length, Module, Op, Type, TypeKind, Value};
use rustc_hash::FxHashMap;

use crate::evaluate::{Evaluator, failure};

type Checked<T = ()> = Result<T, Diagnostic>;

pub(crate) struct Substitution {
    evaluator: Evaluator,
    /// The variables, parameters and pointers whose size was an override-expression.
    retyped: FxHashMap<Value, Type>,
    users: Vec<Value>,
}

impl Substitution {
    pub(crate) fn plan(module: &mut Module, evaluator: Evaluator) -> Checked<Self> {
        let mut plan = Self { evaluator, retyped: FxHashMap::default(), users: Vec::new() };
        for global in module.globals().collect::<Vec<_>>() {
            plan.retype(module, module[global].value)?;
            if let Some(init) = module[global].init {
                plan.evaluator.evaluate(module, init)?;
            }
        }
        for function in module.functions().collect::<Vec<_>>() {
            plan.entry_point(module, function)?;
            for at in 0..module[function].params.len() {
                plan.retype(module, module[function].params[at].value)?;
            }
        }
        let (mut walk, mut operands) = (module.walk_all(), Vec::new());
        while let Some(inst) = walk.next(module) {
            let has_size =
                |value| module.types.contains(module.type_of(value), Contents::OVERRIDE_SIZE);
            let mut is_user = has_size(inst);
            operands.clear();
            module.for_each_operand(inst, |operand| {
                is_user |= plan.evaluator.is_expression(operand) || has_size(operand);
                operands.push(operand);
            });
            if is_user {
                plan.check(module, inst, &operands)?;
            }
        }
        if plan.evaluator.keeps_others {
            plan.open_expressions(module)?;
        }
        Ok(plan)
    }

    /// Checks the expressions that stay in the module, as some of their operands may become
    /// constants.
    fn open_expressions(&mut self, module: &mut Module) -> Checked {
        let all: Vec<_> = module.descendants(module.overrides_block()).collect();
        for &inst in &all {
            if matches!(module.op(inst), Op::Override { .. }) {
                self.evaluator.evaluate(module, inst)?;
            }
        }
        for inst in all {
            if self.evaluator.is_open(inst) {
                let mut operands = Vec::new();
                module.for_each_operand(inst, |operand| operands.push(operand));
                self.check(module, inst, &operands)?;
            }
        }
        Ok(())
    }

    pub(crate) fn apply(self, module: &mut Module) {
        let known = |value| self.evaluator.known(value);
        self.retyped.iter().for_each(|(&value, &ty)| module.set_type(value, ty));
        for &inst in &self.users {
            module.map_operands(inst, |_, operand| known(operand));
            if let Op::Index { base, index } = module.op(inst)
                && let Some(index) = module.as_u32(index)
                && module.types.part_count(module.type_of(base).pointee()).is_some()
            {
                module.set_op(inst, Op::Member { base, index });
            }
        }
        for global in module.globals().collect::<Vec<_>>() {
            module[global].init = module[global].init.map(known);
        }
        for function in module.entry_points().collect::<Vec<_>>() {
            if let Some(entry) = &mut module[function].entry_point {
                entry.workgroup_size = entry.workgroup_size.map(|size| size.map(known));
                entry.subgroup_size = entry.subgroup_size.map(known);
            }
        }
        let mut blocks = vec![module.overrides_block()];
        while let Some(block) = blocks.pop() {
            for inst in module.instructions(block).collect::<Vec<_>>() {
                match self.evaluator.is_open(inst) {
                    true => module.for_each_block(inst, |inner| blocks.push(inner)),
                    false => module.remove(inst),
                }
            }
        }
    }

    /// Repeats the checks that the front end makes of constant operands.
    fn check(&mut self, module: &mut Module, inst: Value, operands: &[Value]) -> Checked {
        self.retype(module, inst)?;
        let mut stand_ins = Vec::with_capacity(operands.len());
        for &operand in operands {
            stand_ins.push(match self.retyped.get(&operand) {
                Some(&ty) => module.new_value(Op::Let(operand), ty, module.span(operand)),
                None => self.evaluator.evaluate(module, operand)?,
            });
        }
        let mut next = stand_ins.into_iter();
        let op = module.with_operands(module.op(inst), |operand| next.next().unwrap_or(operand));
        let ty = self.retyped.get(&inst).copied().unwrap_or(module.type_of(inst));
        chiaro_eval::check(module, op)
            .and_then(|()| chiaro_eval::check_view(module, op, ty))
            .map_err(|error| failure(module, inst, error))?;
        if let Op::Convert(from) = op
            && let [TypeKind::Buffer(Length::Fixed(had)), TypeKind::Buffer(Length::Fixed(wanted))] =
                [module.type_of(from), ty].map(|ty| module.types.kind(ty.pointee()))
            && had < wanted
        {
            return Err(failure(
                module,
                inst,
                format!("a `buffer<{had}>` is too short to pass as a `buffer<{wanted}>`"),
            ));
        }
        self.users.push(inst);
        Ok(())
    }

    /// Evaluates a size, which must be positive. `None` if the expression stays in the module.
    fn positive(
        &mut self,
        module: &mut Module,
        expression: Value,
        what: &str,
    ) -> Checked<Option<u32>> {
        let constant = self.evaluator.evaluate(module, expression)?;
        if self.evaluator.is_open(constant) {
            return Ok(None);
        }
        module.as_u32(constant).filter(|&number| number > 0).map(Some).ok_or_else(|| {
            let number = module.literal(constant).map_or(0.0, |literal| literal.to_f64());
            failure(module, expression, format!("{what} must be positive, but is {number}"))
        })
    }

    /// Notes the new type of a value, if an override-expression gives the length of its type.
    fn retype(&mut self, module: &mut Module, value: Value) -> Checked {
        let ty = module.type_of(value);
        #[expect(clippy::wildcard_enum_match_arm, reason = "no other type has a length")]
        let sized = match module.types.kind(ty.pointee()) {
            TypeKind::Array { element, length: Length::Override(length), stride } => {
                let Some(count) = self.positive(module, length, "an array's element count")? else {
                    return Ok(());
                };
                module.types.strided_array(element, Length::Fixed(count), stride)
            }
            TypeKind::BindingArray { element, length: Length::Override(length) } => {
                let Some(count) = self.positive(module, length, "a binding array's size")? else {
                    return Ok(());
                };
                module.types.binding_array(element, Length::Fixed(count))
            }
            TypeKind::Buffer(Length::Override(length)) => {
                match self.positive(module, length, "a buffer's size")? {
                    None => return Ok(()),
                    Some(size) if size % 2 == 0 => module.types.buffer(Length::Fixed(size)),
                    Some(size) => {
                        return Err(failure(
                            module,
                            length,
                            format!(
                                "a buffer's size must be a multiple of 4, or with `f16` of 2, but is {size}"
                            ),
                        ));
                    }
                }
            }
            _ => return Ok(()),
        };
        if module.types.contains(sized, Contents::OVERSIZED) {
            return Err(failure(
                module,
                value,
                format!("`{}` takes 4 GiB or more", module.type_name(sized)),
            ));
        }
        self.retyped.insert(value, ty.with_pointee(sized));
        Ok(())
    }

    /// Checks the workgroup size and the subgroup size.
    fn entry_point(&mut self, module: &mut Module, function: Function) -> Checked {
        let Some(entry) = &module[function].entry_point else { return Ok(()) };
        let (Some([x, y, z]), subgroup_size) = (entry.workgroup_size, entry.subgroup_size) else {
            return Ok(());
        };
        let mut side = |size| self.positive(module, size, "a workgroup size");
        let sides = [side(x)?, side(y)?, side(z)?];
        let size = sides.map(|side| side.unwrap_or(1));
        let error = |module: &Module, message: String| {
            Err(Diagnostic::error(message).at(module[function].span))
        };
        if size.into_iter().try_fold(1, u32::checked_mul).is_none() {
            return error(
                module,
                format!(
                    "a workgroup of {} by {} by {} has too many invocations",
                    size[0], size[1], size[2]
                ),
            );
        }
        match subgroup_size
            .map(|size| self.positive(module, size, "a subgroup size"))
            .transpose()?
            .flatten()
        {
            Some(lanes) if !lanes.is_power_of_two() => {
                error(module, format!("a subgroup size must be a power of two, but is {lanes}"))
            }
            Some(lanes) if sides[0].is_some_and(|width| width % lanes != 0) => error(
                module,
                format!(
                    "the workgroup's width, {}, is no multiple of the subgroup size, {lanes}",
                    size[0]
                ),
            ),
            _ => Ok(()),
        }
    }
}
