//! Functions and calls.
//!
//! The IR's types say more than SPIR-V's: whether a texture holds depths, or how a buffer is stored. So a
//! function is read once for each list of such types that it is called with. That is nearly always one.

use chiaro_ir::{Access, AddressSpace, Block, Contents, Function, Name, Op as Ir, Type, Value};
use rspirv::spirv::{Op, StorageClass};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::binary::{Decorated, Id, split};
use crate::declarations::{Kind, ShapeId};
use crate::instructions::Place;
use crate::reader::Reader;
use crate::refusal::{Result, invalid, unsupported};
use crate::uses::{Input, MAX_PARAMS, Use};
use crate::values::Values;

/// How one argument of SPIR-V is passed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Passed {
    Value(Type),
    /// A pointer, or what it points to if the callee only reads that.
    Memory(Type, Option<ShapeId>),
    Handles {
        texture: Option<Type>,
        sampler: Option<Type>,
    },
}

/// A function of the binary, by its index, and how its arguments are passed.
type Instance = (usize, Vec<Passed>);

#[derive(Default)]
pub(crate) struct Functions {
    instances: FxHashMap<Instance, Function>,
    /// Those whose bodies have not been read yet.
    pending: Vec<(Instance, Function)>,
    /// The function that is being read, and its body.
    current: Option<(Function, Block)>,
    /// The values of its inputs.
    inputs: SmallVec<[(Input, Value); 8]>,

    /// The private variables whose first values are no constants in the IR.
    pub(crate) late_initializers: Vec<(Value, Id)>,
}

impl Functions {
    /// Has the functions that are called from now on read anew.
    pub(crate) fn forget_instances(&mut self) {
        self.instances.clear();
    }
}

impl Reader<'_> {
    /// Starts on the body of a function. The result is for [`end_function`](Self::end_function).
    pub(crate) fn begin_function(&mut self, function: Function) -> usize {
        self.block = self.module[function].body;
        self.functions.current = Some((function, self.block));
        self.functions.inputs.clear();
        self.entities.open()
    }

    /// Reads the blocks of a function of the binary, whose parameters and inputs have their values.
    pub(crate) fn end_function(&mut self, index: usize, scope: usize) -> Result {
        let source = &self.outline.functions[index];
        self.work += source.code.len();
        self.body(index).map_err(|error| source.head.blame(error))?;
        self.entities.close(scope);
        Ok(())
    }

    /// The function that is being read.
    pub(crate) fn current_function(&self) -> Result<Function> {
        Ok(self.functions.current.ok_or_else(|| invalid("this is outside a function"))?.0)
    }

    /// A variable that the whole function can use.
    pub(crate) fn local_variable(&mut self, ty: Type, name: Option<Name>) -> Value {
        let body = self.functions.current.map_or(self.block, |(_, body)| body);
        let ty = ty.pointer(AddressSpace::Function, Access::ReadWrite);
        let variable = self.module.at_start(body).push(Ir::Var { init: None }, ty);
        self.module.set_name(variable, name);
        self.module.set_span(variable, self.span);
        variable
    }

    /// Gives an input its value in the current function.
    pub(crate) fn set_input(&mut self, input: Input, value: Value) -> Result {
        self.functions.inputs.push((input, value));
        match input {
            Input::Variable(id) => self.define_place(id, Place::plain(value)),
            Input::Position | Input::Lane | Input::LaneCount => Ok(()),
        }
    }

    pub(crate) fn input(&self, input: Input) -> Result<Value> {
        let found = self.functions.inputs.iter().find(|known| known.0 == input);
        Ok(found.ok_or_else(|| invalid("an entry point does not list an input that it uses"))?.1)
    }

    /// Reads an `OpFunctionCall`. The inputs that the callee reads become further arguments.
    pub(crate) fn call(&mut self, operands: &[u32]) -> Result {
        let ([ty, id, callee], ids) = split(operands)?;
        let index = self.outline.number(callee, Op::Function)?;
        let (mut args, mut passed) = (Values::new(), Vec::with_capacity(ids.len()));
        for (&arg, &param) in ids.iter().zip(&self.outline.functions[index].params) {
            passed.push(self.argument(arg, param, &mut args)?);
        }
        let summary = &self.uses.summaries[index];
        for &input in &summary.inputs {
            let value = self.input(input)?;
            passed.push(Passed::Value(self.module.type_of(value)));
            args.push(value);
        }
        if args.len() > MAX_PARAMS {
            return Err(unsupported(format_args!(
                "a function with over {MAX_PARAMS} parameters and inputs"
            )));
        }
        let function = self.instance((index, passed))?;
        let (ty, result) = (self.value_type(ty)?, self.b().call(function, &args));
        let result = self.cast(result, ty)?;
        if ty != Type::VOID {
            self.define(id, result)?;
        }
        if summary.kills { self.stop_if_killed() } else { Ok(()) }
    }

    fn argument(&mut self, arg: Id, param: Id, args: &mut Values) -> Result<Passed> {
        let declared = self.outline.type_of(param)?;
        let pointer = match self.outline.kind(declared)? {
            Kind::Pointer { class, pointee } => Some((class, pointee)),
            _ if self.outline.is_handle(declared) => None,
            _ => {
                let ty = self.data_type(declared)?;
                args.push(self.value_as(arg, ty)?);
                return Ok(Passed::Value(ty));
            }
        };
        let mut place = self.place(arg)?;
        if let Some((StorageClass::Function, pointee)) = pointer
            && let ty = self.data_type(pointee)?
            && self.can_pass_value(param, ty)
        {
            place = Place::plain(self.read(place, ty)?);
        }
        let type_of = |value| self.module.type_of(value);
        let (values, passed) = match place {
            Place::Memory { pointer, shape } => {
                ([Some(pointer), None], Passed::Memory(type_of(pointer), shape))
            }
            Place::Handles { texture, sampler } => {
                let passed = Passed::Handles {
                    texture: texture.map(type_of),
                    sampler: sampler.map(type_of),
                };
                ([texture, sampler], passed)
            }
            _ => return Err(unsupported("this pointer as an argument")),
        };
        for value in values.into_iter().flatten() {
            if self
                .module
                .types
                .contains(type_of(value), Contents::BINDING_ARRAY | Contents::RAY_QUERY)
            {
                return Err(unsupported(
                    "a ray query or a whole array of resources as an argument",
                ));
            }
            args.push(value);
        }
        Ok(passed)
    }

    /// glslang passes every argument as a pointer to a copy. One that is only read can be a value again.
    /// An array stays in memory, where it can be indexed.
    fn can_pass_value(&self, param: Id, ty: Type) -> bool {
        !self.uses.of(self.outline, param).contains(Use::WRITTEN)
            && !self.outline.decorations(param).has(Decorated::ALIASED)
            && !self.module.types.contains(ty, Contents::ARRAY)
    }

    /// The IR's function for an instance. A new one gets its parameters now, and its body later.
    fn instance(&mut self, instance: Instance) -> Result<Function> {
        if let Some(&known) = self.functions.instances.get(&instance) {
            return Ok(known);
        }
        let source = &self.outline.functions[instance.0];
        let (name, result) =
            (self.name_or(source.id, "function"), self.value_type(source.head.operands[0])?);
        let function = self.module.add_function(name, result, source.head.span());
        let inputs = self.uses.summaries[instance.0].inputs.iter().copied();
        for (origin, &passed) in
            source.params.iter().map(|&id| Input::Variable(id)).chain(inputs).zip(&instance.1)
        {
            let name = self.input_name(origin);
            let (first, second) = match passed {
                Passed::Value(ty) | Passed::Memory(ty, _) => (Some(ty), None),
                Passed::Handles { texture: None, sampler } => (sampler, None),
                Passed::Handles { texture, sampler } => (texture, sampler),
            };
            first.map(|ty| self.module.add_param(function, name, ty, None));
            if let Some(ty) = second {
                let name =
                    self.module.names.intern(&format!("{}_sampler", &self.module.names[name]));
                self.module.add_param(function, name, ty, None);
            }
        }
        self.functions.instances.insert(instance.clone(), function);
        self.functions.pending.push((instance, function));
        Ok(function)
    }

    pub(crate) fn input_name(&mut self, input: Input) -> Name {
        match input {
            Input::Variable(id) => self.name_or(id, "value"),
            Input::Position => self.module.names.intern("position"),
            Input::Lane => self.module.names.intern("lane"),
            Input::LaneCount => self.module.names.intern("lane_count"),
        }
    }

    /// Reads the bodies of all functions that have been called so far, and of those that they call.
    pub(crate) fn called_functions(&mut self) -> Result {
        while let Some(((index, passed), function)) = self.functions.pending.pop() {
            let scope = self.begin_function(function);
            let params: Values =
                self.module[function].params.iter().map(|param| param.value).collect();
            let mut params = params.into_iter();
            for (&id, passed) in self.outline.functions[index].params.iter().zip(passed) {
                let mut next = || params.next().ok_or_else(|| invalid("a call lacks an argument"));
                match passed {
                    Passed::Value(_) => self.define(id, next()?)?,
                    Passed::Memory(_, shape) => {
                        self.define_place(id, Place::Memory { pointer: next()?, shape })?
                    }
                    Passed::Handles { texture, sampler } => {
                        let texture = texture.map(|_| next()).transpose()?;
                        let sampler = sampler.map(|_| next()).transpose()?;
                        self.define_place(id, Place::Handles { texture, sampler })?;
                    }
                }
            }
            for (&input, value) in self.uses.summaries[index].inputs.iter().zip(params) {
                self.set_input(input, value)?;
            }
            self.end_function(index, scope)?;
        }
        Ok(())
    }
}
