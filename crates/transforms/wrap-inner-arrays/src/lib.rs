//! Puts each array that is an element of an array into a struct, for a target without arrays of
//! arrays, such as GLSL ES 3.00.
//!
//! ```wgsl
//! var<private> grid: array<array<f32, 4>, 3>;
//! let cell = grid[y][x];
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! struct Row { element: array<f32, 4> }
//! var<private> grid: array<Row, 3>;
//! let cell = grid[y].element[x];
//! ```
//!
//! Values, constants, parameters and results follow. Every offset and size stays the same.

use chiaro_ir::{
    Constant, Contents, Diagnostic, MAX_TYPE_DEPTH, Module, Op, Span, Type, TypeKind, TypeMap,
    Types, Value,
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
pub struct WrapInnerArrays {}

impl Transform for WrapInnerArrays {
    type Output = ();
    const INFO: Info =
        Info::new("wrap-inner-arrays", "puts each array within an array into a struct");

    fn is_needed(&self, module: &Module) -> bool {
        module.types.all().any(|ty| holds_arrays(&module.types, ty))
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let values = values(module);
        check_depths(module, &values)?;
        let mut rows = Rows {
            types: TypeMap::new(Contents::ARRAY, "_wrapped"),
            wrappers: Wrappers::default(),
            constants: FxHashMap::default(),
        };
        for function in module.functions().collect::<Vec<_>>() {
            module[function].result = rows.ty(module, module[function].result);
        }
        for value in values {
            rows.rewrite(module, value);
        }
        Ok(())
    }
}

/// Whether this is an array of arrays.
fn holds_arrays(types: &Types, ty: Type) -> bool {
    matches!(types.kind(ty), TypeKind::Array { element, .. }
        if matches!(types.kind(element), TypeKind::Array { .. }))
}

/// Every variable, parameter and instruction, each after those that it uses.
fn values(module: &mut Module) -> Vec<Value> {
    let params = module.functions().flat_map(|it| &module[it].params).map(|param| param.value);
    let mut values: Vec<_> = module.globals().map(|it| module[it].value).chain(params).collect();
    for mut walk in [module.walk(module.overrides_block()), module.walk_all()] {
        values.extend(std::iter::from_fn(|| walk.next(module)));
    }
    values
}

/// Fails if the structs would make a type nest deeper than the IR allows.
fn check_depths(module: &Module, values: &[Value]) -> Result<(), Diagnostic> {
    let (types, mut depths) = (&module.types, Vec::<usize>::new());
    // The parts of a type always come before it.
    for ty in types.all() {
        let parts = types.members(ty).iter().map(|member| member.ty).chain(types.element(ty));
        let deepest = parts.filter_map(|part| depths.get(part.index())).max();
        let depth = deepest.map_or(0, |it| it + 1 + usize::from(holds_arrays(types, ty)));
        depths.push(if types.depth(ty) == 0 { 0 } else { depth });
        if depth > MAX_TYPE_DEPTH {
            let is_deep = |&&it: &&Value| types.depth(module.type_of(it)) >= types.depth(ty);
            let span = values.iter().find(is_deep).map_or(Span::NONE, |&it| module.span(it));
            let message = format!(
                "with a struct around each inner array, a type nests over {MAX_TYPE_DEPTH} deep"
            );
            return Err(Diagnostic::error(message).at(span));
        }
    }
    Ok(())
}

struct Rows {
    types: TypeMap,
    wrappers: Wrappers,
    constants: FxHashMap<Value, Value>,
}

impl Rows {
    fn ty(&mut self, module: &mut Module, ty: Type) -> Type {
        self.types.get(module, ty, &mut |module, ty| {
            let TypeKind::Array { element, length, stride } = module.types.kind(ty) else {
                return ty;
            };
            if !holds_arrays(&module.types, ty) {
                return ty;
            }
            let row = self.wrappers.wrap(module, "Row", element, module.types.size(element), 1);
            module.types.strided_array(row, length, stride)
        })
    }

    /// The struct that is the element of this array, if the pass has made it.
    fn row_of(&self, module: &Module, array: Type) -> Option<Type> {
        module.types.element(array).filter(|&it| self.wrappers.contains(it))
    }

    fn rewrite(&mut self, module: &mut Module, value: Value) {
        if let Some(global) = module.as_global(value) {
            module[global].init = module[global].init.map(|init| self.constant(module, init));
        }
        let mut constants = Vec::new();
        module.for_each_operand(value, |it| constants.extend(module.is_constant(it).then_some(it)));
        for old in constants {
            self.constant(module, old);
        }
        module.map_operands(value, |_, it| self.constants.get(&it).copied().unwrap_or(it));
        if matches!(module.op(value), Op::Member { .. } | Op::Index { .. }) {
            return self.wrappers.step_through(module, value);
        }
        let ty = self.ty(module, module.type_of(value));
        module.set_type(value, ty);
        if let (Op::Construct(parts), Some(row)) = (module.op(value), self.row_of(module, ty)) {
            for (at, part) in module.list(parts).to_vec().into_iter().enumerate() {
                module.list_mut(parts)[at] = module.before(value).construct(row, &[part]);
            }
        }
    }

    /// The constant that stands for `old`.
    fn constant(&mut self, module: &mut Module, old: Value) -> Value {
        let ty = self.ty(module, module.type_of(old));
        if ty == module.type_of(old) {
            return old;
        }
        if let Some(&known) = self.constants.get(&old) {
            return known;
        }
        let mut parts = match module.as_constant(old) {
            Some(Constant::Composite(parts)) => module.list(parts).to_vec(),
            Some(Constant::Splat(part)) => vec![part],
            Some(Constant::Zero | Constant::Scalar(_)) => Vec::new(),
            None => return old,
        };
        for part in &mut parts {
            *part = self.constant(module, *part);
            if let Some(row) = self.row_of(module, ty) {
                *part = module.composite_constant(row, &[*part]);
            }
        }
        *self.constants.entry(old).or_insert(module.composite_constant(ty, &parts))
    }
}
