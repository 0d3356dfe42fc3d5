//! Module-scope variables.

use crate::{Diagnostic, Io, Module, Name, Op, Span, Type, Value};

/// A module-scope variable. `module[global]` is its [`GlobalData`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Global(u32);

impl Global {
    /// A dense index, below [`Module::global_count`], for side tables.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A module-scope variable's declaration. Its name, type and span are those of its value.
#[derive(Clone, Debug)]
pub struct GlobalData {
    /// A pointer to the variable, or the texture or sampler itself.
    pub value: Value,
    /// Where the host binds it, if it is a resource.
    pub binding: Option<Binding>,
    /// For a private variable, a constant or an override-expression. `None` is zero.
    pub init: Option<Value>,
    /// Where an `input` comes from, or where an `output` goes.
    pub io: Option<Io>,
    /// Whether this is a storage texture that the fragments of one pixel use one after another, in the
    /// order of their primitives.
    pub ordered: bool,
    /// `@coherent`, on a storage buffer: one invocation's writes reach the others without a cache in between.
    pub coherent: bool,
    /// `@volatile`, on a storage buffer: each read and write really happens.
    pub volatile: bool,
    pub(crate) removed: bool,
}

/// WGSL's `@group` and `@binding`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct Binding {
    /// The bind group.
    pub group: u32,
    /// The number within that group.
    pub binding: u32,
}

impl Binding {
    /// `@group(group) @binding(binding)`.
    pub const fn new(group: u32, binding: u32) -> Self {
        Self { group, binding }
    }
}

impl std::fmt::Display for Binding {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "@group({}) @binding({})", self.group, self.binding)
    }
}

impl Module {
    /// Adds a variable. `ty` is a pointer, a texture or a sampler.
    pub fn add_global(&mut self, name: Name, ty: Type, span: Span) -> Global {
        let global = Global(self.globals.len() as u32);
        let value = self.new_value(Op::Global(global), ty, span);
        self.set_name(value, Some(name));
        self.globals.push(GlobalData {
            value,
            binding: None,
            init: None,
            io: None,
            ordered: false,
            coherent: false,
            volatile: false,
            removed: false,
        });
        global
    }

    /// A short form of [`add_global`](Self::add_global) for passes. It returns the variable's value.
    pub fn define_global(&mut self, name: &str, ty: Type, binding: Option<Binding>) -> Value {
        let name = self.names.intern(name);
        let global = self.add_global(name, ty, Span::NONE);
        self[global].binding = binding;
        self[global].value
    }

    /// The binding at which a pass adds `what`: the `given` one if that is free, or else the one
    /// after the highest of group 0.
    pub fn choose_binding(
        &self,
        given: Option<Binding>,
        what: &str,
    ) -> Result<Binding, Diagnostic> {
        let taken = self.globals().filter_map(|global| self[global].binding);
        let ends = taken.filter(|it| it.group == 0).map(|it| it.binding.saturating_add(1));
        let binding = given.unwrap_or_else(|| Binding::new(0, ends.max().unwrap_or(0)));
        self.check_binding_is_free(binding, what).map(|()| binding)
    }

    /// Fails if a variable has the binding at which a pass is to add `what`.
    pub fn check_binding_is_free(&self, binding: Binding, what: &str) -> Result<(), Diagnostic> {
        let Some(other) = self.globals().find(|&it| self[it].binding == Some(binding)) else {
            return Ok(());
        };
        let error = format!("{what} and `{}` are both at {binding}", self.global_name(other));
        Err(Diagnostic::error(error).at(self.span(self[other].value)))
    }

    /// One more than the largest [`Global::index`].
    pub fn global_count(&self) -> usize {
        self.globals.len()
    }

    /// The variables, in order of declaration.
    pub fn globals(&self) -> impl Iterator<Item = Global> + '_ {
        (0..self.globals.len() as u32).map(Global).filter(|&global| !self[global].removed)
    }

    /// The variable that a value stands for, if it is one.
    #[inline]
    pub fn as_global(&self, value: Value) -> Option<Global> {
        if let Op::Global(global) = self.op(value) { Some(global) } else { None }
    }

    /// The type of a pointer to the variable, or of the texture or sampler.
    pub fn global_type(&self, global: Global) -> Type {
        self.type_of(self[global].value)
    }

    /// The text of a variable's name.
    pub fn global_name(&self, global: Global) -> &str {
        self.name_str(self[global].value).unwrap_or_default()
    }
}

impl std::ops::Index<Global> for Module {
    type Output = GlobalData;

    fn index(&self, global: Global) -> &GlobalData {
        &self.globals[global.index()]
    }
}

impl std::ops::IndexMut<Global> for Module {
    fn index_mut(&mut self, global: Global) -> &mut GlobalData {
        self.history.note_edit();
        &mut self.globals[global.index()]
    }
}
