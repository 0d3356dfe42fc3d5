//! What stays the same from one run of an entry point to the next.

use chiaro_eval::{Numbers, compute};
use chiaro_ir::{
    AddressSpace, Binding, CallGraph, Diagnostic, Function, Global, Length, Literal, Module,
    Scalar, Stage, Type, TypeKind, Value,
};
use rustc_hash::FxHashMap;

use crate::datum::Datum;
use crate::error::{Result, malformed};
use crate::layout;
use crate::options::Options;
use crate::resources::Resources;

/// The most bytes that one variable or value may take, but for buffers.
const MAX_VARIABLE_SIZE: usize = 1 << 28;

/// An entry point with its options, and the values of its override-expressions.
#[derive(Debug)]
pub(crate) struct Pipeline<'m> {
    pub(crate) module: &'m Module,
    pub(crate) entry: Function,
    pub(crate) options: Options,
    /// The module-scope variables that the entry point uses.
    pub(crate) globals: Vec<Global>,
    /// An override-expression that cannot be evaluated is an error only once it is used.
    pub(crate) overrides: FxHashMap<Value, Result<Datum>>,
    /// For each instruction, its position in a walk through its function.
    pub(crate) order: Vec<u32>,
}

impl<'m> Pipeline<'m> {
    /// A pipeline with the default options, whose overrides have no values yet.
    pub(crate) fn new(module: &'m Module, entry: Function) -> Self {
        let mut order = vec![0; module.value_count()];
        for function in module.functions() {
            for (at, inst) in (0..).zip(module.descendants(module[function].body)) {
                order[inst.index()] = at;
            }
        }
        let globals = CallGraph::new(module).reachable_globals(entry);
        let options = Options::default();
        let overrides = FxHashMap::default();
        Self { module, entry, options, globals, overrides, order }
    }

    /// Whether the entry point is dispatched in workgroups, rather than invoked once at a time.
    pub(crate) fn has_workgroups(&self) -> bool {
        self.module[self.entry].stage().is_some_and(Stage::has_workgroups)
    }

    /// The value of an override: the one that the options give, or else its default.
    pub(crate) fn settle(
        &self,
        inst: Value,
        id: Option<u16>,
        default: Option<Value>,
        options: &Options,
    ) -> Result<Datum> {
        let name = self.module.name_str(inst).unwrap_or_default();
        let error = |problem| {
            Diagnostic::error(format!("the override `{name}` {problem}")).at(self.module.span(inst))
        };
        let by_id = id.and_then(|id| options.overrides.get(&id.to_string()));
        let Some(&number) = by_id.or(options.overrides.get(name)) else {
            return self.known(default.ok_or_else(|| error("has no value".into()))?);
        };
        let scalar = self.module.type_of(inst).scalar().ok_or_else(malformed)?;
        let outcome = compute::convert(&Literal::AbstractFloat(number).into(), scalar);
        if outcome.fault.is_some() {
            return Err(error(format!("is a `{}`, which cannot hold {number}", scalar.name())));
        }
        Ok(self.datum_of(&outcome.value))
    }

    pub(crate) fn datum_of(&self, numbers: &Numbers) -> Datum {
        layout::encode(&self.module.types, numbers).into()
    }

    /// The value of a constant or of an override-expression.
    pub(crate) fn known(&self, value: Value) -> Result<Datum> {
        if !self.module.is_constant(value) {
            return self.overrides.get(&value).cloned().unwrap_or_else(|| Err(malformed()));
        }
        let mut bytes = self.allocate(value)?;
        layout::write_constant(self.module, value, &mut bytes, 0);
        Ok(bytes.into())
    }

    pub(crate) fn known_u32(&self, value: Value) -> Result<u32> {
        Ok(layout::read_bits(&self.known(value)?.bytes()?, Scalar::U32, 0) as u32)
    }

    /// The length of an array or buffer, or `None` if it depends on the size of the binding.
    pub(crate) fn length(&self, length: Length) -> Result<Option<usize>> {
        Ok(match length {
            Length::Fixed(length) => Some(length as usize),
            Length::Override(value) => Some(self.known_u32(value)? as usize),
            Length::Runtime => None,
        })
    }

    /// The fewest bytes that a variable of this type needs.
    pub(crate) fn size_of(&self, ty: Type) -> Result<usize> {
        Ok(match self.module.types.kind(ty.pointee()) {
            TypeKind::Array { length, stride, .. } => {
                self.length(length)?.unwrap_or(1) * stride as usize
            }
            TypeKind::Buffer(length) => self.length(length)?.unwrap_or(4),
            TypeKind::Void
            | TypeKind::Scalar(_)
            | TypeKind::Vector { .. }
            | TypeKind::PackedVec3(_)
            | TypeKind::Matrix { .. }
            | TypeKind::Atomic(_)
            | TypeKind::AtomicVec2u
            | TypeKind::BindingArray { .. }
            | TypeKind::RayQuery { .. }
            | TypeKind::AccelerationStructure { .. }
            | TypeKind::Struct
            | TypeKind::Pointer { .. }
            | TypeKind::Sampler { .. }
            | TypeKind::Texture(_) => self.module.types.size(ty) as usize,
        })
    }

    /// Zeros for a variable, constant or parameter.
    pub(crate) fn allocate(&self, value: Value) -> Result<Vec<u8>> {
        Ok(vec![0; self.allowed_size(value)?])
    }

    /// The size of a variable or value with its padding, or an error if that is over the limit.
    pub(crate) fn allowed_size(&self, value: Value) -> Result<usize> {
        match self.size_of(self.module.type_of(value))? {
            size @ ..=MAX_VARIABLE_SIZE => Ok(size),
            size => Err(Diagnostic::error(format!(
                "this takes {size} bytes, and the interpreter allows {MAX_VARIABLE_SIZE}"
            ))
            .at(self.module.span(value))),
        }
    }

    pub(crate) fn binding(&self, variable: Value) -> Option<Binding> {
        self.module[self.module.as_global(variable)?].binding
    }

    /// Refuses a run of the wrong kind, and resources that are missing or too short.
    pub(crate) fn check(&self, resources: &Resources, is_dispatch: bool) -> Result<()> {
        use AddressSpace::*;
        let module = self.module;
        if is_dispatch != self.has_workgroups() {
            let name = module.function_name(self.entry);
            let not = if is_dispatch { "not " } else { "" };
            return Err(Diagnostic::error(format!("`{name}` is {not}a compute shader"))
                .at(module[self.entry].span));
        }
        for &global in &self.globals {
            let ty = module.global_type(global);
            let binding = module[global].binding;
            let error = |problem: String| {
                let place = binding.map(|binding| format!(" at {binding}")).unwrap_or_default();
                let error =
                    Diagnostic::error(format!("`{}`{place} {problem}", module.global_name(global)));
                error.at(module.span(module[global].value))
            };
            let missing = |what| error(format!("was given no {what}"));
            let binding = binding.unwrap_or_default();
            let given = match module.types.kind(ty) {
                TypeKind::Pointer { space, .. } => match space {
                    Uniform | Storage => {
                        resources.buffers.get(&binding).ok_or_else(|| missing("buffer"))?.len()
                    }
                    Immediate => resources.immediate.len(),
                    PixelLocal => resources.pixel_local.len(),
                    Function | Private | Workgroup | TaskPayload | Input | Output => continue,
                },
                TypeKind::Texture(_) if !resources.textures.contains_key(&binding) => {
                    return Err(missing("texture"));
                }
                TypeKind::Sampler { .. } if !resources.samplers.contains_key(&binding) => {
                    return Err(missing("sampler"));
                }
                TypeKind::Texture(_)
                | TypeKind::Sampler { .. }
                | TypeKind::Void
                | TypeKind::Scalar(_)
                | TypeKind::Vector { .. }
                | TypeKind::PackedVec3(_)
                | TypeKind::Matrix { .. }
                | TypeKind::Atomic(_)
                | TypeKind::AtomicVec2u
                | TypeKind::BindingArray { .. }
                | TypeKind::RayQuery { .. }
                | TypeKind::AccelerationStructure { .. }
                | TypeKind::Array { .. }
                | TypeKind::Struct
                | TypeKind::Buffer(_) => continue,
            };
            let needed = self.size_of(ty)?;
            if given < needed {
                return Err(error(format!("needs at least {needed} bytes, but was given {given}")));
            }
        }
        Ok(())
    }
}
