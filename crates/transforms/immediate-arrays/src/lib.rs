//! Spells each array in immediate data, where WGSL allows none, as a struct with the same offsets.
//!
//! ```wgsl
//! var<immediate> weights: array<f32, 2>;
//! let sum = weights[0] + weights[i];
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! struct array_2 { e0: f32, e1: f32 }
//! var<immediate> weights: array_2;
//! fn unpack(value: array_2) -> array<f32, 2> { return array(value.e0, value.e1); }
//! let sum = weights.e0 + unpack(weights)[i];
//! ```
//!
//! Values keep their types. A function that is passed a pointer to immediate data is first copied, so
//! that it names the variable.

use chiaro_ir::{
    AddressSpace, Builder, Contents, Diagnostic, Feature, Function, Length, Module, Op, Span,
    StructBuilder, Type, TypeKind, TypeMap, Value,
};
use chiaro_specialize::{Passing, specialize};
pub use chiaro_transform::Transform;
use chiaro_transform::{FunctionCache, Info, Mark};

/// The most members that WGSL promises a struct can have.
const MAX_MEMBERS: u32 = 1023;

/// The pass.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct ImmediateArrays {}

impl Transform for ImmediateArrays {
    type Output = ();
    const INFO: Info =
        Info::new("immediate-arrays", "spells the arrays in immediate data as structs")
            .cannot_follow(&[Mark::PACKED_TYPES]);

    fn is_needed(&self, module: &Module) -> bool {
        module.may_contain(Feature::Memory(AddressSpace::Immediate, Contents::ARRAY))
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let values = module.globals().map(|global| module[global].value);
        let variables: Vec<_> = values.filter(|&it| is_immediate(module.type_of(it))).collect();
        check_lengths(module, &variables)?;
        specialize(
            module,
            |_, ty| if is_immediate(ty) { Passing::Nothing } else { Passing::Anything },
        )?;

        let mut types = TypeMap::new(Contents::ARRAY, "_flat");
        for variable in variables {
            let ty = types.get(module, module.type_of(variable), &mut as_struct);
            module.set_type(variable, ty);
        }
        let mut unpackers = Unpackers::default();
        let mut walk = module.walk_all();
        while let Some(inst) = walk.next(module) {
            let old = module.type_of(inst);
            #[expect(clippy::wildcard_enum_match_arm, reason = "nothing else reads immediate data")]
            match module.op(inst) {
                // After a dynamic index into an array, the rest of the way is through a value.
                Op::Member { base, .. } | Op::Index { base, .. } if is_immediate(old) => {
                    let part = types.get(module, old.pointee(), &mut as_struct);
                    let base = unpackers.indexable(module, inst, base, part);
                    module.set_type(inst, module.type_of(base).with_pointee(part));
                }
                Op::Load(source)
                    if module.type_of(source).pointee() != old
                        || !module.type_of(source).is_pointer() =>
                {
                    module.rebuild(inst, |b| unpackers.read(b, source, old));
                }
                _ => {}
            }
        }
        Ok(())
    }
}

fn is_immediate(ty: Type) -> bool {
    ty.space() == Some(AddressSpace::Immediate)
}

/// Refuses an array that is too long for a struct.
fn check_lengths(module: &Module, variables: &[Value]) -> Result<(), Diagnostic> {
    let (types, mut is_seen) = (&module.types, vec![false; module.types.count()]);
    for &variable in variables {
        let mut pending = vec![module.type_of(variable).pointee()];
        while let Some(ty) = pending.pop() {
            if std::mem::replace(&mut is_seen[ty.index()], true) {
                continue;
            }
            pending.extend(types.members(ty).iter().map(|member| member.ty));
            let TypeKind::Array { element, length, .. } = types.kind(ty) else { continue };
            if length.fixed().is_none_or(|length| length > MAX_MEMBERS) {
                let message =
                    format!("WGSL cannot express `{}` in immediate data", module.type_name(ty));
                let note =
                    format!("an array there becomes a struct, of at most {MAX_MEMBERS} members");
                let error = Diagnostic::error(message).at(module.span(variable)).with_note(note);
                return Err(error.with_help("keep it in a uniform buffer"));
            }
            pending.push(element);
        }
    }
    Ok(())
}

/// The struct that stands for an array. Any other type is itself.
fn as_struct(module: &mut Module, ty: Type) -> Type {
    let TypeKind::Array { element, length: Length::Fixed(length), stride } = module.types.kind(ty)
    else {
        return ty;
    };
    let mut builder =
        StructBuilder::new(module.names.intern(&format!("array_{length}")), Span::NONE);
    for at in 0..length {
        builder.member_at(
            &module.types,
            module.names.intern(&format!("e{at}")),
            element,
            at * stride,
        );
    }
    builder.pad_to(module.types.size(ty), module.types.align(ty));
    builder.finish(&mut module.types)
}

/// The functions that turn a value of the first type into one of the second, part by part.
#[derive(Default)]
struct Unpackers(FunctionCache<(Type, Type)>);

impl Unpackers {
    /// The base of a `Member` or `Index`. If a struct would now be indexed at run time, it is first
    /// replaced by an array of its members, which are `part`s.
    fn indexable(&mut self, module: &mut Module, inst: Value, base: Value, part: Type) -> Value {
        let count = module.types.members(module.type_of(base).pointee()).len() as u32;
        let (Op::Index { index, .. }, 1..) = (module.op(inst), count) else { return base };
        let array = module.types.array(part, Length::Fixed(count));
        let base = self.read(&mut module.before(inst), base, array);
        module.set_op(inst, Op::Index { base, index });
        base
    }

    /// A value, or what a pointer points to, as a `ty`.
    fn read(&mut self, b: &mut Builder, source: Value, ty: Type) -> Value {
        let value = if b.type_of(source).is_pointer() { b.load(source) } else { source };
        let from = b.type_of(value);
        if from == ty {
            return value;
        }
        let unpack = self.function(b.module(), from, ty);
        b.call(unpack, &[value])
    }

    fn function(&mut self, module: &mut Module, from: Type, to: Type) -> Function {
        if let Some(known) = self.0.find(&(from, to)) {
            return known;
        }
        let count = module.types.part_count(to).unwrap_or(0);
        let parts: Vec<_> = (0..count).filter_map(|at| module.types.part(to, at)).collect();
        let function = module.define_function("unpack", &[("value", from)], to, |b, params| {
            let unpack_part = |(at, ty)| {
                let part = b.member(params[0], at);
                self.read(b, part, ty)
            };
            let parts: Vec<_> = (0..).zip(parts).map(unpack_part).collect();
            b.ret(b.construct(to, &parts));
        });
        self.0.get((from, to), |_| function)
    }
}
