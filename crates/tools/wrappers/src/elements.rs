//! Wraps the elements of arrays throughout a module: in variables, values, constants, parameters and
//! results.

use chiaro_ir::{Constant, Contents, List, Module, Op, Type, TypeMap, Value};
use rustc_hash::FxHashMap;

use crate::Wrappers;

/// Replaces each type that holds `contents`. `wrap` is called for each such type once its parts have
/// been replaced, and returns it, or an array of one of its wrappers in place of it. A struct that
/// changes gets `suffix` after its name.
pub fn wrap_elements(
    module: &mut Module,
    contents: Contents,
    suffix: &'static str,
    wrap: fn(&mut Wrappers, &mut Module, Type) -> Type,
) {
    let (types, wrappers) = (TypeMap::new(contents, suffix), Wrappers::default());
    let mut rewriter =
        Rewriter { contents, wrap, types, wrappers, constants: FxHashMap::default() };
    rewriter.declarations(module);
    for mut walk in [module.walk(module.overrides_block()), module.walk_all()] {
        while let Some(inst) = walk.next(module) {
            rewriter.instruction(module, inst);
        }
    }
}

struct Rewriter {
    contents: Contents,
    wrap: fn(&mut Wrappers, &mut Module, Type) -> Type,
    types: TypeMap,
    wrappers: Wrappers,
    constants: FxHashMap<Value, Value>,
}

impl Rewriter {
    fn wrapped(&mut self, module: &mut Module, ty: Type) -> Type {
        self.types.get(module, ty, &mut |module, ty| (self.wrap)(&mut self.wrappers, module, ty))
    }

    fn retype(&mut self, module: &mut Module, value: Value) {
        if module.types.contains(module.type_of(value), self.contents) {
            let ty = self.wrapped(module, module.type_of(value));
            module.set_type(value, ty);
        }
    }

    fn declarations(&mut self, module: &mut Module) {
        for global in module.globals().collect::<Vec<_>>() {
            self.retype(module, module[global].value);
            module[global].init = module[global].init.map(|init| self.constant(module, init));
        }
        for function in module.functions().collect::<Vec<_>>() {
            module[function].result = self.wrapped(module, module[function].result);
            for at in 0..module[function].params.len() {
                self.retype(module, module[function].params[at].value);
            }
        }
    }

    fn instruction(&mut self, module: &mut Module, inst: Value) {
        let mut operands = Vec::new();
        module.for_each_operand(inst, |operand| {
            operands.extend(self.is_affected_constant(module, operand).then_some(operand))
        });
        if !operands.is_empty() {
            operands.into_iter().for_each(|operand| _ = self.constant(module, operand));
            module
                .map_operands(inst, |_, operand| *self.constants.get(&operand).unwrap_or(&operand));
        }
        #[expect(clippy::wildcard_enum_match_arm, reason = "no other operation sees an element")]
        match module.op(inst) {
            Op::Member { .. } | Op::Index { .. } => self.wrappers.step_through(module, inst),
            Op::Construct(parts) => {
                self.retype(module, inst);
                self.wrap_parts(module, inst, parts);
            }
            _ => self.retype(module, inst),
        }
    }

    fn wrapper_in(&self, module: &Module, array: Type) -> Option<Type> {
        module.types.element(array).filter(|&element| self.wrappers.contains(element))
    }

    fn wrap_parts(&self, module: &mut Module, inst: Value, parts: List) {
        let Some(wrapper) = self.wrapper_in(module, module.type_of(inst)) else { return };
        for at in 0..module.list(parts).len() {
            let part = module.list(parts)[at];
            let wrapped = module.before(inst).construct(wrapper, &[part]);
            module.list_mut(parts)[at] = wrapped;
        }
    }

    /// The new form of a constant. Any other value is itself.
    fn constant(&mut self, module: &mut Module, value: Value) -> Value {
        let Some(constant) =
            module.as_constant(value).filter(|_| self.is_affected_constant(module, value))
        else {
            return value;
        };
        if let Some(&known) = self.constants.get(&value) {
            return known;
        }
        let ty = self.wrapped(module, module.type_of(value));
        let wrapper = self.wrapper_in(module, ty);
        let parts = match constant {
            Constant::Splat(part) => vec![part],
            Constant::Composite(parts) => module.list(parts).to_vec(),
            Constant::Scalar(_) | Constant::Zero => Vec::new(),
        };
        let parts: Vec<_> = parts
            .into_iter()
            .map(|part| {
                let part = self.constant(module, part);
                wrapper.map_or(part, |wrapper| module.composite_constant(wrapper, &[part]))
            })
            .collect();
        // `composite_constant` makes a zero from no parts, and a splat from one.
        let wrapped = module.composite_constant(ty, &parts);
        self.constants.insert(value, wrapped);
        wrapped
    }

    fn is_affected_constant(&self, module: &Module, value: Value) -> bool {
        module.is_constant(value) && module.types.contains(module.type_of(value), self.contents)
    }
}
