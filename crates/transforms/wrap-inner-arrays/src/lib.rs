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

use chiaro_ir::{Contents, Diagnostic, MAX_TYPE_DEPTH, Module, Span, Type, TypeKind, Types};
use chiaro_transform::Info;
pub use chiaro_transform::Transform;
use chiaro_wrappers::wrap_elements;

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
        check_depths(module)?;
        wrap_elements(module, Contents::ARRAY, "_wrapped", |wrappers, module, ty| {
            if let TypeKind::Array { element, length, stride } = module.types.kind(ty)
                && holds_arrays(&module.types, ty)
            {
                let row = wrappers.wrap(module, "Row", element, module.types.size(element), 1);
                return module.types.strided_array(row, length, stride);
            }
            ty
        });
        Ok(())
    }
}

/// Whether this is an array of arrays.
fn holds_arrays(types: &Types, ty: Type) -> bool {
    matches!(types.kind(ty), TypeKind::Array { element, .. }
        if matches!(types.kind(element), TypeKind::Array { .. }))
}

/// Fails if the structs would make a type nest deeper than the IR allows.
fn check_depths(module: &Module) -> Result<(), Diagnostic> {
    let (types, mut depths) = (&module.types, Vec::<usize>::new());
    // The parts of a type always come before it.
    for ty in types.all() {
        let parts = types.members(ty).iter().map(|member| member.ty).chain(types.element(ty));
        let deepest = parts.filter_map(|part| depths.get(part.index())).max();
        let depth = deepest.map_or(0, |it| it + 1 + usize::from(holds_arrays(types, ty)));
        depths.push(if types.depth(ty) == 0 { 0 } else { depth });
        if depth > MAX_TYPE_DEPTH {
            let deep = module
                .values()
                .filter(|&(it, _)| types.depth(module.type_of(it)) >= types.depth(ty));
            let span = deep.fold(Span::NONE, |span, (it, _)| span.or(module.span(it)));
            let message = format!(
                "with a struct around each inner array, a type nests over {MAX_TYPE_DEPTH} deep"
            );
            return Err(Diagnostic::error(message).at(span));
        }
    }
    Ok(())
}
