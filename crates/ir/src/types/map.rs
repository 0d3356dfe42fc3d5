//! Rewriting of types, from the inside out.

use smallvec::SmallVec;

use crate::{Contents, Member, Module, Type, TypeKind};

/// A rewrite of types that remembers its answers. A struct whose members change gets a twin: a new
/// struct with the new members, made only once.
///
/// The rule sees each type that holds any of the map's `contents`, after its parts have been
/// rewritten, and returns it or a replacement of the same size. Arrays keep their strides, structs
/// their offsets, and pointers their address spaces.
///
/// ```
/// use chiaro_ir::{Contents, Length, Module, Type, TypeMap};
///
/// let mut module = Module::new();
/// let flags = module.types.array(Type::BOOL, Length::Fixed(4));
/// let mut map = TypeMap::new(Contents::BOOL, "_words");
/// let words = map.get(&mut module, flags, &mut |_, ty| if ty == Type::BOOL { Type::U32 } else { ty });
/// assert_eq!(module.type_name(words), "array<u32, 4>");
/// ```
#[derive(Clone, Debug)]
pub struct TypeMap {
    contents: Contents,
    suffix: &'static str,
    known: Vec<Option<Type>>,
}

impl TypeMap {
    /// A struct's twin has the struct's name followed by `suffix`.
    pub fn new(contents: Contents, suffix: &'static str) -> Self {
        Self { contents, suffix, known: Vec::new() }
    }

    /// The rewritten type: `ty` itself where the rule changes nothing in it.
    pub fn get(
        &mut self,
        module: &mut Module,
        ty: Type,
        rule: &mut impl FnMut(&mut Module, Type) -> Type,
    ) -> Type {
        if !module.types.contains(ty, self.contents) {
            return ty;
        }
        if let Some(&Some(known)) = self.known.get(ty.index()) {
            return ty.with_pointee(known);
        }
        let rebuilt = self.rewrite_parts(module, ty.pointee(), rule);
        let rewritten = rule(module, rebuilt);
        if self.known.len() <= ty.index() {
            // The rule makes more types, so leave room for them.
            self.known.resize(2 * module.types.count(), None);
        }
        self.known[ty.index()] = Some(rewritten);
        ty.with_pointee(rewritten)
    }

    /// Rewrites the type of every variable, parameter and instruction. That is all that it takes if
    /// the types are those of memory or handles, of which there are no constants or results.
    pub fn retype_all(
        &mut self,
        module: &mut Module,
        rule: &mut impl FnMut(&mut Module, Type) -> Type,
    ) {
        let mut values: Vec<_> = module.globals().map(|global| module[global].value).collect();
        for function in module.functions() {
            values.extend(module[function].params.iter().map(|param| param.value));
            values.extend(module.descendants(module[function].body));
        }
        for value in values {
            let ty = self.get(module, module.type_of(value), rule);
            if ty != module.type_of(value) {
                module.set_type(value, ty);
            }
        }
    }

    fn rewrite_parts(
        &mut self,
        module: &mut Module,
        ty: Type,
        rule: &mut impl FnMut(&mut Module, Type) -> Type,
    ) -> Type {
        if let TypeKind::Array { element, length, stride } = module.types.kind(ty) {
            let element = self.get(module, element, rule);
            return module.types.strided_array(element, length, stride);
        }
        if let TypeKind::BindingArray { element, length } = module.types.kind(ty) {
            let element = self.get(module, element, rule);
            return module.types.binding_array(element, length);
        }
        let Some(declaration) = module.types.as_struct(ty) else { return ty };
        let (name, mut is_changed) = (declaration.name, false);
        let mut new = SmallVec::<[Type; 16]>::new();
        while let Some(&Member { ty: old, .. }) = module.types.members(ty).get(new.len()) {
            let member = self.get(module, old, rule);
            is_changed |= member != old;
            new.push(member);
        }
        if !is_changed {
            return ty;
        }
        let stem = &module.names[name];
        let name = [stem.strip_prefix("__").unwrap_or(stem), self.suffix].concat();
        let name = module.names.intern(&name);
        module.types.twin_struct(ty, name, &new)
    }
}
