//! Spells out the float functions that some drivers get wrong. Each rewrite has a switch.
//!
//! ```wgsl
//! let inside = clamp(p, vec2(0), size);
//! let depth = -z;
//! ```
//!
//! With `by_component` and `sign_bit`, that becomes:
//!
//! ```wgsl
//! let inside = vec2(clamp(p.x, 0, size.x), clamp(p.y, 0, size.y));
//! let depth = bitcast<f32>(bitcast<u32>(z) ^ 0x80000000);
//! ```
//!
//! What one rewrite builds gets the other chosen rewrites too. A rewrite that a module needs many
//! times for one type becomes a function. `polyfill` builds some of these functions, so it should
//! run first.

mod rewrites;

use chiaro_ir::{
    Builtin, Contents, Diagnostic, Feature, Function, Module, Op, Type, UnaryOp, Value,
};
pub use chiaro_transform::Transform;
use chiaro_transform::{FunctionCache, Info, setters};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use self::rewrites::{Operation, Rewrite};

/// A rewrite that is needed more often than this for one type takes less code as a function.
const MAX_INLINED: u32 = 3;

/// The pass. By default every switch is off.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct FloatFunctions {
    /// `unpack2x16snorm` uses shifts and a division.
    pub unpack_snorm: bool,
    /// `unpack2x16unorm` uses shifts and a division.
    pub unpack_unorm: bool,
    /// `tanh` of `f16` is computed in `f32`.
    pub half_tanh: bool,
    /// `clamp` of floats is `min(max(e, low), high)`.
    pub clamp: bool,
    /// `min`, `max`, `clamp` and `saturate` of float vectors take one component at a time.
    pub by_component: bool,
    /// Negation and `abs` of `f32` change the sign bit. `f16` goes by way of `f32`.
    pub sign_bit: bool,
    /// `length` and `distance` of scalars use `abs`.
    pub scalar_geometry: bool,
    /// `saturate` of an `f16` vector is `max(min(e, 1), 0)`, and still 0 for a NaN.
    pub half_saturate: bool,
    /// `reflect` of `vec2<f32>` is `e1 + (-2 * dot(e1, e2) * e2)`.
    pub reflect: bool,
    /// `trunc` is `ceil` or `floor`, by the sign.
    pub trunc: bool,
}

setters!(FloatFunctions {
    with_unpack_snorm: unpack_snorm: bool,
    with_unpack_unorm: unpack_unorm: bool,
    with_half_tanh: half_tanh: bool,
    with_clamp: clamp: bool,
    with_by_component: by_component: bool,
    with_sign_bit: sign_bit: bool,
    with_scalar_geometry: scalar_geometry: bool,
    with_half_saturate: half_saturate: bool,
    with_reflect: reflect: bool,
    with_trunc: trunc: bool,
});

impl Transform for FloatFunctions {
    type Output = ();
    const INFO: Info =
        Info::new("float-functions", "spells out the float functions that drivers get wrong");

    fn is_needed(&self, module: &Module) -> bool {
        use Builtin::*;
        let calls = |function| module.may_contain(Feature::Builtin(function));
        let has_f16 = module.may_contain(Feature::Type(Contents::F16));

        (self.unpack_snorm && calls(Unpack2x16snorm))
            || (self.unpack_unorm && calls(Unpack2x16unorm))
            || (self.half_tanh && has_f16 && calls(Tanh))
            || (self.clamp && calls(Clamp))
            || (self.by_component && [Min, Max, Clamp, Saturate].into_iter().any(calls))
            || (self.scalar_geometry && (calls(Length) || calls(Distance)))
            || (self.half_saturate && has_f16 && calls(Saturate))
            || (self.reflect && calls(Reflect))
            || (self.trunc && calls(Trunc))
            || (self.sign_bit && (calls(Abs) || module.may_contain(Feature::FloatNegation)))
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let sites = self.find_sites(module);
        let mut counts = FxHashMap::<Site, u32>::default();
        if sites.len() > MAX_INLINED as usize {
            sites.iter().for_each(|&(_, site)| *counts.entry(site).or_default() += 1);
        }
        let mut helpers = FunctionCache::default();
        for (inst, site) in sites {
            let args = arguments(module, inst);
            if site.rewrite.is_long() && counts.get(&site).is_some_and(|&it| it > MAX_INLINED) {
                let result = module.type_of(inst);
                let function =
                    helpers.get(site, |_| self.define_helper(module, site, args.len(), result));
                let args = module.new_list(&args);
                module.set_op(inst, Op::Call { function, args });
            } else {
                module.rebuild(inst, |b| self.build(b, site.rewrite, site.operation, &args));
            }
        }
        Ok(())
    }
}

/// What an instruction does, and what is to become of it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Site {
    operation: Operation,
    /// The type of each argument.
    ty: Type,
    rewrite: Rewrite,
}

impl FloatFunctions {
    fn find_sites(&self, module: &Module) -> SmallVec<[(Value, Site); 16]> {
        let mut sites = SmallVec::new();
        let is_wanted = |op| matches!(op, Op::Builtin { .. } | Op::Unary { .. });
        for inst in module.scan(is_wanted) {
            #[expect(
                clippy::wildcard_enum_match_arm,
                reason = "any other operation stays as it is"
            )]
            let (operation, first) = match module.op(inst) {
                Op::Builtin { function, args } if let Some(&first) = module.list(args).first() => {
                    (Operation::Call(function), first)
                }
                Op::Unary { op: UnaryOp::Negate, value } => (Operation::Negate, value),
                _ => continue,
            };
            let ty = module.type_of(first);
            if let Some(rewrite) = self.choose(operation, ty) {
                sites.push((inst, Site { operation, ty, rewrite }));
            }
        }
        sites
    }

    fn define_helper(
        &self,
        module: &mut Module,
        site: Site,
        arity: usize,
        result: Type,
    ) -> Function {
        let Site { operation, ty, rewrite } = site;
        let scalar = result.scalar().map_or("", |scalar| scalar.name());
        let shape = ["", "", "vec2_", "vec3_", "vec4_"][ty.width() as usize];
        let name = [operation.name(), "_", shape, scalar].concat();
        let params = [("a", ty), ("b", ty), ("c", ty)];
        module.define_function(&name, &params[..arity], result, |b, args| {
            let value = self.build(b, rewrite, operation, args);
            b.ret(value);
        })
    }
}

fn arguments(module: &Module, inst: Value) -> SmallVec<[Value; 3]> {
    let mut args = SmallVec::new();
    module.for_each_operand(inst, |arg| args.push(module.resolve(arg)));
    args
}
