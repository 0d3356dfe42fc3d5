//! Builtin functions, and the choice among their overloads.

mod pattern;
mod predeclared;
#[rustfmt::skip]
mod table;
mod texture_args;

pub use predeclared::HitKind;
pub use table::Builtin;
pub use texture_args::TextureArgs;

use self::pattern::{Bindings, Pattern};
use crate::types::Scalars;
use crate::{Module, Scalar, Type};

/// The most parameters that any overload has.
const MAX_PARAMS: usize = 7;

/// Builtin functions that passes and rules treat alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BuiltinClass {
    /// Depends on its arguments alone, and may be called in a const-expression.
    Math,
    /// `dpdx`, `dpdy`, `fwidth` and their coarse and fine forms.
    Derivative,
    /// Samples a texture with implicit derivatives.
    Sample,
    /// Any other texture function.
    Texture,
    /// The functions whose names start with `atomic`.
    Atomic,
    /// The barriers and `workgroupUniformLoad`.
    Barrier,
    /// Subgroup and quad functions.
    Subgroup,
    /// `arrayLength` and the functions of `buffer_view`.
    Buffer,
    /// The functions of wgpu's dialect that take a `ray_query`.
    RayQuery,
    /// Not WGSL: one fact about a ray's hit.
    RayHit,
    /// Not WGSL: the outputs of a task or mesh shader.
    Mesh,
    /// Not WGSL: its argument, with a note for the target's compiler.
    Hint,
    /// Not WGSL: the ends of a fragment shader's ordered section.
    Interlock,
}

impl BuiltinClass {
    /// How many classes there are.
    pub(crate) const COUNT: usize = Self::Interlock as usize + 1;

    /// Whether a dialect of WGSL has these functions. Only passes make the others.
    pub fn is_in_wgsl(self) -> bool {
        use BuiltinClass::*;
        match self {
            Math | Derivative | Sample | Texture | Atomic | Barrier | Subgroup | Buffer
            | RayQuery => true,
            RayHit | Mesh | Hint | Interlock => false,
        }
    }
}

struct Definition {
    builtin: Builtin,
    name: &'static str,
    class: BuiltinClass,
    overloads: &'static [Overload],
}

/// One way to call a builtin function.
#[derive(Debug)]
pub struct Overload {
    text: &'static str,
    params: &'static [Pattern],
    result: Pattern,
    /// What `T` may be.
    scalars: Scalars,
}

/// The types of a chosen overload.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signature {
    params: [Type; MAX_PARAMS],
    len: u8,
    result: Type,
}

impl Signature {
    /// The type that each argument must have. An abstract argument is converted to it.
    pub fn params(&self) -> &[Type] {
        &self.params[..self.len as usize]
    }

    /// The type of the result. For `bufferView` and `bufferArrayView` it is a pointer to `VOID`, as
    /// the caller chooses the pointee.
    pub fn result(&self) -> Type {
        self.result
    }
}

impl Builtin {
    /// How many builtin functions there are.
    pub(crate) const COUNT: usize = table::DEFINITIONS.len();

    /// Every builtin function, sorted by name.
    pub fn all() -> impl Iterator<Item = Self> {
        table::DEFINITIONS.iter().map(|definition| definition.builtin)
    }

    /// The function that WGSL calls by this name.
    pub fn from_name(name: &str) -> Option<Self> {
        table::find(name)
    }

    /// Its name in WGSL.
    pub fn name(self) -> &'static str {
        table::DEFINITIONS[self as usize].name
    }

    /// The group of functions that it belongs to.
    #[inline]
    pub fn class(self) -> BuiltinClass {
        table::DEFINITIONS[self as usize].class
    }

    /// Whether it takes a texture.
    pub fn is_texture(self) -> bool {
        matches!(self.class(), BuiltinClass::Sample | BuiltinClass::Texture)
    }

    /// Whether it is one of the functions whose names start with `textureAtomic`.
    pub fn is_texture_atomic(self) -> bool {
        use Builtin::*;
        matches!(
            self,
            TextureAtomicAdd
                | TextureAtomicAnd
                | TextureAtomicMax
                | TextureAtomicMin
                | TextureAtomicOr
                | TextureAtomicXor
        )
    }

    /// Whether it changes a texel.
    pub fn writes_texture(self) -> bool {
        self == Self::TextureStore || self.is_texture_atomic()
    }

    /// The ways to call it, in the order in which they are tried.
    pub fn overloads(self) -> &'static [Overload] {
        table::DEFINITIONS[self as usize].overloads
    }
}

impl std::fmt::Display for Builtin {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}

impl Overload {
    /// How far the arguments are from fitting: 0 if they fit. A message lists the nearest overloads.
    pub fn distance(&self, module: &Module, args: &[Type]) -> usize {
        let mut bindings = Bindings::new(self.scalars, true);
        let misfits = self
            .params
            .iter()
            .zip(args)
            .filter(|&(&param, &arg)| !bindings.accept(module, param, arg));
        misfits.map(|(param, _)| param.weight()).sum::<usize>()
            + 3 * self.params.len().abs_diff(args.len())
    }

    /// Its parameters and result, with those of the scalars for `T` that are `shown`.
    pub fn spell(&self, shown: impl Fn(Scalar) -> bool) -> String {
        let mut words = self.text.split(|c: char| !c.is_alphanumeric());
        if !words.any(|word| word == "T") {
            return self.text.into();
        }
        let allowed =
            Scalar::ALL.iter().filter(|&&scalar| self.scalars.has(scalar) && shown(scalar));
        let names: Vec<_> = allowed.map(|scalar| scalar.name()).collect();
        format!("{} where T is {}", self.text, names.join("|"))
    }
}

impl Module {
    /// Chooses the overload for these arguments (WGSL § Overload Resolution).
    ///
    /// Abstract types stay abstract only if `constant`, which says that all arguments are const-expressions.
    pub fn resolve_builtin(
        &mut self,
        function: Builtin,
        args: &[Type],
        constant: bool,
    ) -> Option<Signature> {
        let (overload, bindings) = self.choose_overload(function, args, constant)?;
        let mut signature = Signature {
            params: [Type::VOID; MAX_PARAMS],
            len: args.len() as u8,
            result: Type::VOID,
        };
        for ((slot, &param), &arg) in signature.params.iter_mut().zip(overload.params).zip(args) {
            *slot = if arg.scalar().is_some_and(Scalar::is_abstract) {
                bindings.instantiate(param, arg)
            } else {
                arg
            };
        }
        let first = signature.params[0];
        signature.result = if let Pattern::Predeclared(result) = overload.result {
            self.intern_predeclared(result, bindings.number(first))
        } else {
            bindings.instantiate(overload.result, first)
        };
        Some(signature)
    }

    /// The result of a call whose arguments need no conversion.
    pub(crate) fn builtin_result(&self, function: Builtin, args: &[Type]) -> Option<Type> {
        let (overload, bindings) = self.choose_overload(function, args, false)?;
        let first = args.first().copied().unwrap_or(Type::VOID);
        if let Pattern::Predeclared(result) = overload.result {
            return self.find_predeclared(result, bindings.number(first));
        }
        Some(bindings.instantiate(overload.result, first))
    }

    fn choose_overload(
        &self,
        function: Builtin,
        args: &[Type],
        constant: bool,
    ) -> Option<(&'static Overload, Bindings)> {
        let fits = |overload: &'static Overload| {
            let mut bindings = Bindings::new(overload.scalars, constant);
            let mut pairs = overload.params.iter().zip(args);
            let fits = pairs.all(|(&param, &arg)| bindings.accept(self, param, arg));
            fits.then_some((overload, bindings))
        };
        let overloads = function.overloads().iter();
        overloads.filter(|overload| overload.params.len() == args.len()).find_map(fits)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn resolve(function: Builtin, args: &[Type], constant: bool) -> String {
        let mut module = Module::new();
        let Some(signature) = module.resolve_builtin(function, args, constant) else {
            return "none".into();
        };
        let params: Vec<_> = signature.params().iter().map(|&ty| module.type_name(ty)).collect();
        format!("{} -> {}", params.join(", "), module.type_name(signature.result()))
    }

    #[test]
    fn abstract_arguments_take_the_nearest_type() {
        let (int, float) = (Type::of(Scalar::AbstractInt), Type::of(Scalar::AbstractFloat));
        assert_eq!(resolve(Builtin::Sin, &[int], true), "abstract-float -> abstract-float");
        assert_eq!(resolve(Builtin::Max, &[int, Type::U32], true), "u32, u32 -> u32");
        assert_eq!(
            resolve(Builtin::Select, &[int, int, Type::BOOL], false),
            "i32, i32, bool -> i32"
        );
        assert_eq!(resolve(Builtin::Ldexp, &[float, Type::I32], false), "f32, i32 -> f32");
        assert_eq!(resolve(Builtin::Max, &[float, Type::I32], true), "none");
    }

    #[test]
    fn the_table_is_consistent() {
        for function in Builtin::all() {
            assert_eq!(Builtin::from_name(function.name()), Some(function));
            assert!((function.class() as usize) < BuiltinClass::COUNT);
            assert!(function.overloads().iter().all(|it| it.params.len() <= MAX_PARAMS));
        }
        assert_eq!(Builtin::from_name("maximum"), None);
    }

    #[test]
    fn a_result_struct_is_named_for_its_argument() {
        assert_eq!(
            resolve(Builtin::Frexp, &[Type::vector(Scalar::F16, 2)], false),
            "vec2<f16> -> __frexp_result_vec2_f16"
        );
    }
}
