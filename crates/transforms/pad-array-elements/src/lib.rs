//! Replaces each explicit array stride, which WGSL and MSL cannot spell, by a struct of that size.
//!
//! Such strides come from SPIR-V's `ArrayStride` and GLSL's `std140`.
//!
//! ```wgsl
//! var<storage> weights: @stride(16) array<f32, 4>;
//! let w = weights[i];
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! struct padded_16 { @size(16) element: f32 }
//! var<storage> weights: array<padded_16, 4>;
//! let w = weights[i].element;
//! ```
//!
//! Values, constants, parameters and results follow. Every offset and size stays the same.

use chiaro_ir::{
    Constant, Contents, Diagnostic, Feature, List, Module, Op, Type, TypeKind, TypeMap, Value,
};
use chiaro_transform::Info;
pub use chiaro_transform::Transform;
use chiaro_wrappers::Wrappers;
use rustc_hash::FxHashMap;

/// The pass.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct PadArrayElements {}

impl Transform for PadArrayElements {
    type Output = ();
    const INFO: Info =
        Info::new("pad-array-elements", "spells explicit array strides as padded structs");

    fn is_needed(&self, module: &Module) -> bool {
        module.may_contain(Feature::Type(Contents::EXPLICIT_STRIDE))
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let mut padder = Padder {
            types: TypeMap::new(Contents::EXPLICIT_STRIDE, "_padded"),
            wrappers: Wrappers::default(),
            constants: FxHashMap::default(),
        };
        padder.declarations(module);
        for mut walk in [module.walk(module.overrides_block()), module.walk_all()] {
            while let Some(inst) = walk.next(module) {
                padder.instruction(module, inst);
            }
        }
        Ok(())
    }
}

struct Padder {
    types: TypeMap,
    wrappers: Wrappers,
    constants: FxHashMap<Value, Value>,
}

impl Padder {
    fn padded(&mut self, module: &mut Module, ty: Type) -> Type {
        self.types.get(module, ty, &mut |module, ty| {
            if let TypeKind::Array { element, length, stride } = module.types.kind(ty)
                && stride != module.types.natural_stride(element)
            {
                let name = format!("padded_{stride}");
                let wrapper = self.wrappers.wrap(module, &name, element, stride, 1);
                return module.types.array(wrapper, length);
            }
            ty
        })
    }

    fn retype(&mut self, module: &mut Module, value: Value) {
        if module.types.contains(module.type_of(value), Contents::EXPLICIT_STRIDE) {
            let ty = self.padded(module, module.type_of(value));
            module.set_type(value, ty);
        }
    }

    fn declarations(&mut self, module: &mut Module) {
        for global in module.globals().collect::<Vec<_>>() {
            self.retype(module, module[global].value);
            module[global].init = module[global].init.map(|init| self.constant(module, init));
        }
        for function in module.functions().collect::<Vec<_>>() {
            module[function].result = self.padded(module, module[function].result);
            for at in 0..module[function].params.len() {
                self.retype(module, module[function].params[at].value);
            }
        }
    }

    fn instruction(&mut self, module: &mut Module, inst: Value) {
        let mut operands = Vec::new();
        module.for_each_operand(inst, |operand| {
            operands.extend(has_stride(module, operand).then_some(operand))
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

    /// The padded form of a constant. Any other value is itself.
    fn constant(&mut self, module: &mut Module, value: Value) -> Value {
        let Some(constant) = module.as_constant(value).filter(|_| has_stride(module, value)) else {
            return value;
        };
        if let Some(&known) = self.constants.get(&value) {
            return known;
        }
        let ty = self.padded(module, module.type_of(value));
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
        let padded = module.composite_constant(ty, &parts);
        self.constants.insert(value, padded);
        padded
    }
}

/// Whether a value is a constant whose type holds an explicit stride.
fn has_stride(module: &Module, value: Value) -> bool {
    module.is_constant(value)
        && module.types.contains(module.type_of(value), Contents::EXPLICIT_STRIDE)
}
