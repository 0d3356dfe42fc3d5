//! What stays the same from one run of an entry point to the next.

use chiaro_eval::{Numbers, compute};
use chiaro_ir::{
    AddressSpace, Builtin, CallGraph, Diagnostic, Feature, Function, Global, Length, Literal,
    Module, Op, Scalar, Stage, Type, TypeKind, Value,
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::datum::{Datum, Pointer};
use crate::error::{Result, malformed};
use crate::layout;
use crate::options::Options;
use crate::resources::{Place, Resources};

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
    /// The atomic exchanges whose results nothing uses. They are no reads of the memory.
    pub(crate) blind_exchanges: FxHashSet<Value>,
}

fn blind_exchanges(module: &Module) -> FxHashSet<Value> {
    let mut found = FxHashSet::default();
    let has_any = module.may_contain(Feature::Builtin(Builtin::AtomicExchange));
    for function in module.functions().filter(|_| has_any) {
        for inst in module.descendants(module[function].body) {
            module.for_each_operand(inst, |operand| _ = found.remove(&operand));
            if let Op::Builtin { function: Builtin::AtomicExchange, .. } = module.op(inst) {
                found.insert(inst);
            }
        }
    }
    found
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
        Self {
            module,
            entry,
            options,
            globals,
            overrides,
            order,
            blind_exchanges: blind_exchanges(module),
        }
    }

    /// Whether the entry point is dispatched in workgroups, rather than invoked once at a time.
    pub(crate) fn has_workgroups(&self) -> bool {
        self.module[self.entry].stage().is_some_and(Stage::has_workgroups)
    }

    /// The number that the options give an override.
    pub(crate) fn given(&self, inst: Value, options: &Options) -> Option<f64> {
        let Op::Override { id, .. } = self.module.op(inst) else { return None };
        let by_id = id.and_then(|id| options.overrides.get(&id.to_string()));
        by_id.or(options.overrides.get(self.module.name_str(inst)?)).copied()
    }

    /// The value of an override: the one that the options give, or else its default.
    pub(crate) fn settle(
        &self,
        inst: Value,
        default: Option<Value>,
        options: &Options,
    ) -> Result<Datum> {
        let name = self.module.name_str(inst).unwrap_or_default();
        let error = |problem| {
            Diagnostic::error(format!("the override `{name}` {problem}")).at(self.module.span(inst))
        };
        let Some(number) = self.given(inst, options) else {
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

    /// The resource that a pointer or a handle leads to.
    pub(crate) fn place(&self, pointer: Pointer) -> Result<Place> {
        let (module, variable) = (self.module, pointer.variable);
        let binding = module.as_global(variable).and_then(|global| module[global].binding);
        let element =
            module.types.binding_array_length(module.type_of(variable)).map(|_| pointer.element);
        Ok(Place { binding: binding.ok_or_else(malformed)?, element })
    }

    /// How many resources a binding array has. It is `None` for any other variable.
    pub(crate) fn elements(&self, variable: Value, resources: &Resources) -> Result<Option<usize>> {
        let (types, ty) = (&self.module.types, self.module.type_of(variable));
        let Some(length) = types.binding_array_length(ty) else { return Ok(None) };
        let binding = self.place(Pointer::to(variable, 0))?.binding;
        let given = resources.array_length(binding, types.kind(types.resource(ty)));
        Ok(Some(self.length(length)?.unwrap_or(given)))
    }

    /// Refuses a run of the wrong kind, and resources that are missing or too short.
    pub(crate) fn check(&self, resources: &mut Resources, is_dispatch: bool) -> Result<()> {
        let module = self.module;
        if is_dispatch != self.has_workgroups() {
            let name = module.function_name(self.entry);
            let not = if is_dispatch { "not " } else { "" };
            return Err(Diagnostic::error(format!("`{name}` is {not}a compute shader"))
                .at(module[self.entry].span));
        }
        for &global in &self.globals {
            match self.elements(module[global].value, resources)? {
                None => self.check_resource(global, None, resources)?,
                // An index needs an element to be clamped to.
                Some(count) => (0..count.max(1) as u32)
                    .try_for_each(|at| self.check_resource(global, Some(at), resources))?,
            }
        }
        Ok(())
    }

    fn check_resource(
        &self,
        global: Global,
        element: Option<u32>,
        resources: &mut Resources,
    ) -> Result<()> {
        use AddressSpace::*;
        let (module, binding) = (self.module, self.module[global].binding);
        let ty = module.types.resource(module.global_type(global));
        let error = |problem: String| {
            let index = element.map(|at| format!("[{at}]")).unwrap_or_default();
            let place = binding.map(|binding| format!(" at {binding}")).unwrap_or_default();
            let name = module.global_name(global);
            Diagnostic::error(format!("`{name}{index}`{place} {problem}"))
                .at(module.span(module[global].value))
        };
        let missing = |what| error(format!("was given no {what}"));
        let place = Place { binding: binding.unwrap_or_default(), element };
        let given = match ty.space() {
            Some(Uniform | Storage) => {
                resources.buffer(place).ok_or_else(|| missing("buffer"))?.len()
            }
            Some(Immediate) => resources.immediate.len(),
            Some(PixelLocal) => resources.pixel_local.len(),
            Some(Function | Private | Workgroup | TaskPayload | Input | Output) => return Ok(()),
            None if module.types.as_texture(ty).is_some() => {
                return resources.texture(place).map(drop).ok_or_else(|| missing("texture"));
            }
            None => return resources.sampler(place).map(drop).ok_or_else(|| missing("sampler")),
        };
        let needed = self.size_of(ty)?;
        if given < needed {
            return Err(error(format!("needs at least {needed} bytes, but was given {given}")));
        }
        Ok(())
    }
}
