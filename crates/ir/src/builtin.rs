//! Builtin functions, and the choice among their overloads.

mod pattern;
#[rustfmt::skip]
mod table;
mod texture_args;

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
    /// Not WGSL: the ends of a fragment shader's ordered section.
    Interlock,
}

impl BuiltinClass {
    /// How many classes there are.
    pub(crate) const COUNT: usize = Self::Interlock as usize + 1;
}

struct Definition {
    builtin: Builtin,
    name: &'static str,
    class: BuiltinClass,
    overloads: &'static [Overload],
}

/// One way to call a builtin function. Its `Display` is the signature, without the function's name.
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
            .filter(|&(&param, &arg)| !bindings.accept(&module.types, param, arg));
        misfits.map(|(param, _)| param.weight()).sum::<usize>()
            + 3 * self.params.len().abs_diff(args.len())
    }
}

impl std::fmt::Display for Overload {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.text)?;
        if self.text.contains('T') {
            let allowed = Scalar::ALL.iter().filter(|&&scalar| self.scalars.has(scalar));
            write!(
                f,
                " where T is {}",
                allowed.map(|scalar| scalar.name()).collect::<Vec<_>>().join("|")
            )?;
        }
        Ok(())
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
        signature.result = match bindings.result_struct(overload.result, first) {
            Some((name, members)) => self.intern_builtin_struct(name, members),
            None => bindings.instantiate(overload.result, first),
        };
        Some(signature)
    }

    /// The result of a call whose arguments need no conversion.
    pub(crate) fn builtin_result(&self, function: Builtin, args: &[Type]) -> Option<Type> {
        let (overload, bindings) = self.choose_overload(function, args, false)?;
        let first = args.first().copied().unwrap_or(Type::VOID);
        match bindings.result_struct(overload.result, first) {
            Some((_, members)) => self.builtin_struct(members),
            None => Some(bindings.instantiate(overload.result, first)),
        }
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
            let fits = pairs.all(|(&param, &arg)| bindings.accept(&self.types, param, arg));
            fits.then_some((overload, bindings))
        };
        let overloads = function.overloads().iter();
        overloads.filter(|overload| overload.params.len() == args.len()).find_map(fits)
    }

    /// The result struct with these members. It is declared the first time, under a name such as
    /// `__frexp_result_vec2_f32`.
    fn intern_builtin_struct(&mut self, stem: &str, members: [(&str, Type); 2]) -> Type {
        self.builtin_struct(members).unwrap_or_else(|| {
            let suffix = self.type_name(members[0].1).replace(['<', '-'], "_").replace('>', "");
            let ty = self.define_struct(&format!("{stem}_{suffix}"), &members);
            *self.builtin_structs.push_mut(ty)
        })
    }

    fn builtin_struct(&self, members: [(&str, Type); 2]) -> Option<Type> {
        let members_of =
            |ty| self.types.members(ty).iter().map(|member| (&self.names[member.name], member.ty));
        self.builtin_structs.iter().copied().find(|&ty| members_of(ty).eq(members))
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
