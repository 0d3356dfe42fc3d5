//! The shader's variables that the flags name.

use chiaro::Diagnostic;
use chiaro::ir::{
    Access, AddressSpace, Binding, Global, Module, Texture, TextureClass, Type, TypeKind,
};

use super::args::Key;
use crate::console::{Console, Failure, Outcome};
use crate::input::Input;

/// What the host gives a variable.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Buffer,
    Texture,
    Sampler,
    Immediate,
}

impl Role {
    /// The flag that gives it, without its dashes.
    pub(super) fn flag(self) -> &'static str {
        match self {
            Self::Buffer => "buffer",
            Self::Texture => "texture",
            Self::Sampler => "sampler",
            Self::Immediate => "immediate",
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Variable<'m> {
    pub(super) module: &'m Module,
    pub(super) global: Global,
}

impl<'m> Variable<'m> {
    fn all(module: &'m Module) -> impl Iterator<Item = Self> + Clone {
        let all: Vec<_> = module.globals().map(|global| Self { module, global }).collect();
        all.into_iter().filter(|variable| variable.role().is_some())
    }

    pub(super) fn name(self) -> &'m str {
        self.module.global_name(self.global)
    }

    pub(super) fn binding(self) -> Option<Binding> {
        self.module[self.global].binding
    }

    pub(super) fn ty(self) -> Type {
        self.module.global_type(self.global)
    }

    pub(super) fn texture(self) -> Option<Texture> {
        self.module.types.as_texture(self.ty())
    }

    /// What the shader may do to it, if it is a storage texture.
    pub(super) fn texel_access(self) -> Option<Access> {
        if let TextureClass::Storage { access, .. } = self.texture()?.class {
            Some(access)
        } else {
            None
        }
    }

    pub(super) fn is_writable(self) -> bool {
        let access = self.ty().space().map(|_| self.ty().access());
        access.or(self.texel_access()).is_some_and(Access::can_write)
    }

    pub(super) fn role(self) -> Option<Role> {
        let types = &self.module.types;
        let ty = types.resource(self.ty());
        match ty.space() {
            Some(AddressSpace::Uniform | AddressSpace::Storage) => Some(Role::Buffer),
            Some(AddressSpace::Immediate) => Some(Role::Immediate),
            None if types.as_texture(ty).is_some() => Some(Role::Texture),
            None if matches!(types.kind(ty), TypeKind::Sampler { .. }) => Some(Role::Sampler),
            _ => None,
        }
    }

    /// An error at its declaration.
    pub(super) fn error(self, problem: &str) -> Diagnostic {
        let place = self.binding().map(|binding| format!(" at {binding}")).unwrap_or_default();
        Diagnostic::error(format!("`{}`{place} {problem}", self.name()))
            .at(self.module.span(self.module[self.global].value))
    }
}

pub(super) struct Variables<'a> {
    pub(super) console: &'a Console,
    input: &'a Input,
    /// The module that runs, which has only the variables that its entry point uses.
    running: &'a Module,
    /// The module with all of them, at the bindings to which the options move them.
    declarations: Module,
}

impl<'a> Variables<'a> {
    pub(super) fn new(
        input: &'a Input,
        whole: &Module,
        options: &chiaro::lowering::Options,
        running: &'a Module,
        console: &'a Console,
    ) -> Self {
        // The pass is not used, as it would refuse a clash between variables that do not run.
        let mut declarations = whole.clone();
        for global in whole.globals() {
            let moved =
                options.remap_bindings.iter().find(|it| Some(it.from) == whole[global].binding);
            declarations[global].binding = moved.map(|it| it.to).or(whole[global].binding);
        }
        Self { console, input, running, declarations }
    }

    pub(super) fn declarations(&self) -> &Module {
        &self.declarations
    }

    pub(super) fn used(&self) -> impl Iterator<Item = Variable<'a>> + Clone {
        Variable::all(self.running)
    }

    /// The variable that takes what is given at a binding, or with `None` the immediate data.
    pub(super) fn taking(&self, binding: Option<Binding>, role: Role) -> Option<Variable<'_>> {
        let takes = |it: &Variable| it.binding() == binding && it.role() == Some(role);
        self.used().find(takes).or_else(|| Variable::all(&self.declarations).find(takes))
    }

    /// The binding that a flag means. Any variable there must have one of the roles.
    pub(super) fn binding(&self, key: &Key, roles: &[Role]) -> Outcome<Binding> {
        let variable = match key {
            Key::Name(name) => self.named(name)?,
            Key::Binding(binding) => match self.used().find(|it| it.binding() == Some(*binding)) {
                Some(variable) => variable,
                None => return Ok(*binding),
            },
        };
        match (variable.role(), variable.binding()) {
            (Some(role), Some(binding)) if roles.contains(&role) => Ok(binding),
            (role, _) => {
                let wanted: Vec<_> = roles.iter().map(|role| role.flag()).collect();
                let flag = role.map(Role::flag).unwrap_or_default();
                let error = variable.error(&format!("is not a {}", wanted.join(" or a ")));
                self.refuse(error.with_help(format!("`--{flag}` gives it its value")));
                Err(Failure::Usage)
            }
        }
    }

    fn named(&self, name: &str) -> Outcome<Variable<'_>> {
        let declared = Variable::all(&self.declarations);
        let mut found = declared.clone().filter(|variable| variable.name() == name);
        let error = match (found.next(), found.next()) {
            (Some(variable), None) => return Ok(variable),
            (Some(_), Some(_)) => {
                Diagnostic::error(format!("several variables are named `{name}`"))
                    .with_help("name it by GROUP:BINDING")
            }
            (None, _) => Diagnostic::error(format!("the shader has no resource named `{name}`"))
                .with_nearest(name, declared.map(Variable::name)),
        };
        Err(self.console.fail(Failure::Usage, &self.input.name, error))
    }

    /// Reports an error at a place in the shader.
    pub(super) fn refuse(&self, error: Diagnostic) -> Failure {
        self.input.refuse(error, self.console)
    }
}
