//! Builtin functions, and the choice among their overloads.

mod pattern;
#[rustfmt::skip]
mod table;
mod texture_args;

pub use table::Builtin;
pub use texture_args::TextureArgs;

use self::pattern::{Bindings, Pattern};
use crate::{Module, Scalar, Type};

/// Builtin functions that passes and rules treat alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BuiltinClass {
    /// Depends on its arguments alone, and may be called in a const-expression.
    Math,
    Derivative,
    /// Samples a texture with implicit derivatives.
    Sample,
    /// Any other texture function.
    Texture,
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

struct Definition {
    builtin: Builtin,
    name: &'static str,
    class: BuiltinClass,
    overloads: &'static [Overload],
}

/// A hash table with linear probing, of places in the definitions.
static BY_NAME: [u8; 512] = {
    assert!(table::DEFINITIONS.len() < u8::MAX as usize);
    let (mut places, mut index) = ([u8::MAX; 512], 0);
    while index < table::DEFINITIONS.len() {
        let mut at = hash(table::DEFINITIONS[index].name);
        while places[at] != u8::MAX {
            at = (at + 1) % places.len();
        }
        places[at] = index as u8;
        index += 1;
    }
    places
};

const fn hash(name: &str) -> usize {
    match *name.as_bytes() {
        [first, .., before, last] => {
            (first as usize * 59 + before as usize * 17 + last as usize * 5 + name.len() * 101)
                % 512
        }
        _ => 0,
    }
}

/// One way to call a builtin function. Its `Display` is the signature, without the function's name.
#[derive(Debug)]
pub struct Overload {
    text: &'static str,
    params: &'static [Pattern],
    result: Pattern,
    /// What `T` may be, a bit for each `Scalar`.
    scalars: u8,
}

/// The types of a chosen overload.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signature {
    params: [Type; 7],
    len: u8,
    result: Type,
}

impl Signature {
    /// What each argument must be converted to. Only an abstract one differs from what it is.
    #[inline]
    pub fn params(&self) -> &[Type] {
        &self.params[..self.len as usize]
    }

    /// For `bufferView` and `bufferArrayView`, a pointer to `VOID`: the caller chooses the pointee.
    #[inline]
    pub fn result(&self) -> Type {
        self.result
    }
}

impl Builtin {
    /// Every builtin function, sorted by name.
    pub fn all() -> impl Iterator<Item = Self> {
        table::DEFINITIONS.iter().map(|definition| definition.builtin)
    }

    pub fn from_name(name: &str) -> Option<Self> {
        let mut at = hash(name);
        loop {
            let definition = table::DEFINITIONS.get(usize::from(BY_NAME[at]))?;
            if definition.name == name {
                return Some(definition.builtin);
            }
            at = (at + 1) % BY_NAME.len();
        }
    }

    #[inline]
    pub fn name(self) -> &'static str {
        table::DEFINITIONS[self as usize].name
    }

    #[inline]
    pub fn class(self) -> BuiltinClass {
        table::DEFINITIONS[self as usize].class
    }

    /// Whether it takes a texture.
    #[inline]
    pub fn is_texture(self) -> bool {
        matches!(self.class(), BuiltinClass::Sample | BuiltinClass::Texture)
    }

    #[inline]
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
    /// How far the arguments are from fitting: 0 if they fit. For listing the nearest overloads.
    #[doc(hidden)]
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
            let allowed = Scalar::ALL.iter().filter(|scalar| self.scalars & scalar.bit() != 0);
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
        let mut signature =
            Signature { params: [Type::VOID; 7], len: args.len() as u8, result: Type::VOID };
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

    #[inline]
    fn choose_overload(
        &self,
        function: Builtin,
        args: &[Type],
        constant: bool,
    ) -> Option<(&'static Overload, Bindings)> {
        function.overloads().iter().filter(|overload| overload.params.len() == args.len()).find_map(
            |overload| {
                let mut bindings = Bindings::new(overload.scalars, constant);
                let fits = overload
                    .params
                    .iter()
                    .zip(args)
                    .all(|(&param, &arg)| bindings.accept(&self.types, param, arg));
                fits.then_some((overload, bindings))
            },
        )
    }

    #[cold]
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
    fn a_result_struct_is_named_for_its_argument() {
        assert_eq!(
            resolve(Builtin::Frexp, &[Type::vector(Scalar::F16, 2)], false),
            "vec2<f16> -> __frexp_result_vec2_f16"
        );
    }
}
