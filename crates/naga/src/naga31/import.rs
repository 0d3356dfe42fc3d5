//! From a `naga::Module` to the IR: the declarations here, and the rest in the submodules.

mod coerce;
mod expressions;
mod math;
mod rays;
mod statements;
mod textures;
mod types;

use chiaro_ir::{
    Binding, Block, Builder, Diagnostic, EntryPoint, Function, Literal, Module, Op, Span, Type,
    Value,
};
use naga::{Arena, Expression, Handle};
use rustc_hash::FxHashMap;

use super::Result;
use super::pairs::{DEPTH_TESTS, EXPRESSION_PREFIX, STAGES};

/// Converts a module, with its strides, offsets, names and spans, and verifies the result.
///
/// The module need not pass naga's validator. Where it copies between arrays of different strides,
/// as naga's own readers do, the copy is made element by element.
pub fn import(source: &naga::Module) -> Result<Module> {
    Importer::run(source)
}

struct Importer<'n> {
    source: &'n naga::Module,
    module: Module,
    types: FxHashMap<Handle<naga::Type>, Type>,
    globals: Vec<Value>,
    overrides: FxHashMap<Handle<naga::Override>, Value>,
    functions: Vec<Function>,
    /// The function being converted, or between functions the module's own expressions.
    scope: Scope<'n>,
    /// The scope of the module's own expressions, while a function is being converted.
    outer: Option<Scope<'n>>,
    /// How deep the recursion is, through types, expressions and blocks.
    depth: usize,
    span: Span,
}

/// One arena of expressions, and what they became.
struct Scope<'n> {
    expressions: &'n Arena<Expression>,
    names: Option<&'n naga::FastIndexMap<Handle<Expression>, String>>,
    values: Vec<Option<Value>>,
    params: Vec<Value>,
    locals: Vec<Value>,
    result: Type,
    /// The block at whose end new instructions go.
    block: Block,
}

impl<'n> Scope<'n> {
    fn new(expressions: &'n Arena<Expression>, block: Block) -> Self {
        let values = vec![None; expressions.len()];
        Self {
            expressions,
            names: None,
            values,
            params: Vec::new(),
            locals: Vec::new(),
            result: Type::VOID,
            block,
        }
    }
}

impl<'n> Importer<'n> {
    fn run(source: &'n naga::Module) -> Result<Module> {
        let mut module = Module::new();
        // naga does not hold a module to WGSL's uniformity analysis.
        module.waives_uniformity = true;
        let scope = Scope::new(&source.global_expressions, module.overrides_block());
        let (types, globals, overrides, functions) = Default::default();
        let mut importer = Self {
            source,
            module,
            types,
            globals,
            overrides,
            functions,
            scope,
            outer: None,
            depth: 0,
            span: Span::NONE,
        };
        importer.declarations()?;
        importer
            .module
            .verified()
            .map_err(|error| error.with_note("in a module that came through naga"))
    }

    fn declarations(&mut self) -> Result<()> {
        let source = self.source;
        for (handle, _) in source.overrides.iter() {
            self.overridable(handle)?;
        }
        for (handle, variable) in source.global_variables.iter() {
            self.locate(source.global_variables.get_span(handle));
            self.global(variable)?;
        }
        for (handle, function) in source.functions.iter() {
            self.locate(source.functions.get_span(handle));
            let function =
                self.function(function, function.name.as_deref().unwrap_or("function"))?;
            self.functions.push(function);
        }
        source.entry_points.iter().try_for_each(|entry| self.entry_point(entry))
    }

    fn locate(&mut self, span: naga::Span) {
        if let Some(range) = span.to_range() {
            self.span = Span::new(range.start as u32, range.end as u32);
        }
    }

    /// The error for something that the IR does not have. `what` is either a phrase, or a value of
    /// one of naga's enums, of which only the name of the variant is shown.
    #[cold]
    fn lacks(&self, what: impl std::fmt::Debug) -> Diagnostic {
        let text = format!("{what:?}");
        let name =
            text.trim_matches('"').split([' ', '(']).next().filter(|_| !text.starts_with('"'));
        let what = name.map_or(text.trim_matches('"').to_owned(), |name| format!("`{name}`"));
        Diagnostic::error(format!("this shader uses {what}, which WGSL and Chiaro do not have"))
            .at(self.span)
    }

    fn dangling(&self) -> Diagnostic {
        Diagnostic::error("this naga module refers to something that it does not declare first")
            .at(self.span)
    }

    /// Guards the recursion, which a cycle among handles would make endless.
    fn deeper<T>(&mut self, convert: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth > chiaro_ir::MAX_BLOCK_DEPTH {
            return Err(Diagnostic::error("this shader nests too deeply").at(self.span));
        }
        self.depth += 1;
        let converted = convert(self);
        self.depth -= 1;
        converted
    }

    fn builder(&mut self) -> Builder<'_> {
        let mut builder = self.module.at_end(self.scope.block);
        builder.set_span(self.span);
        builder
    }

    /// Works among the module's own expressions, wherever it is called from.
    fn at_module_scope<T>(&mut self, convert: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let function = self.outer.take().map(|outer| std::mem::replace(&mut self.scope, outer));
        let converted = convert(self);
        self.outer = function.map(|function| std::mem::replace(&mut self.scope, function));
        converted
    }

    fn overridable(&mut self, handle: Handle<naga::Override>) -> Result<Value> {
        if let Some(&value) = self.overrides.get(&handle) {
            return Ok(value);
        }
        let data = self.source.overrides.try_get(handle).map_err(|_| self.dangling())?;
        let value = self.at_module_scope(|this| {
            let ty = this.ty(data.ty)?;
            let default = data.init.map(|init| this.value_as(init, ty)).transpose()?;
            // naga gives an array's size a nameless override of its own.
            let name = data.name.as_deref().filter(|name| !name.starts_with(EXPRESSION_PREFIX));
            if let (None, None, Some(default)) = (name, data.id, default) {
                return Ok(default);
            }
            let b = this.builder();
            Ok(b.named(
                name.unwrap_or("constant"),
                b.push(Op::Override { id: data.id, default }, ty),
            ))
        })?;
        self.overrides.insert(handle, value);
        Ok(value)
    }

    fn global(&mut self, variable: &naga::GlobalVariable) -> Result<()> {
        let held = self.ty(variable.ty)?;
        let ty = if variable.space == naga::AddressSpace::Handle {
            held
        } else {
            self.pointer(held, variable.space)?
        };
        let name = self
            .module
            .names
            .intern(variable.name.as_deref().filter(|name| !name.is_empty()).unwrap_or("global"));
        let global = self.module.add_global(name, ty, self.span);
        self.module[global].binding =
            variable.binding.map(|place| Binding::new(place.group, place.binding));
        self.module[global].coherent =
            variable.memory_decorations.contains(naga::MemoryDecorations::COHERENT);
        self.module[global].volatile =
            variable.memory_decorations.contains(naga::MemoryDecorations::VOLATILE);
        let init = variable.init.map(|init| self.value_as(init, held)).transpose()?;
        self.module[global].init = init.filter(|&init| !self.module.is_zero(init));
        self.globals.push(self.module[global].value);
        Ok(())
    }

    fn variable(&self, handle: Handle<naga::GlobalVariable>) -> Result<Value> {
        self.globals.get(handle.index()).copied().ok_or_else(|| self.dangling())
    }

    fn function(&mut self, source: &'n naga::Function, name: &str) -> Result<Function> {
        let result = source.result.as_ref().map_or(Ok(Type::VOID), |result| self.ty(result.ty))?;
        // glslang writes a function's signature after its name.
        let name = self.module.names.intern(name.split('(').next().unwrap_or(name));
        let function = self.module.add_function(name, result, self.span);
        self.module[function].result_io =
            self.io(source.result.as_ref().and_then(|result| result.binding.as_ref()))?;
        let mut scope = Scope {
            names: Some(&source.named_expressions),
            result,
            ..Scope::new(&source.expressions, self.module[function].body)
        };
        for argument in &source.arguments {
            let (ty, io) = (self.ty(argument.ty)?, self.io(argument.binding.as_ref())?);
            let name = self.module.names.intern(argument.name.as_deref().unwrap_or("param"));
            scope.params.push(self.module.add_param(function, name, ty, io));
        }
        self.outer = Some(std::mem::replace(&mut self.scope, scope));
        for (_, local) in source.local_variables.iter() {
            let ty = self.ty(local.ty)?;
            let init = local.init.map(|init| self.value_as(init, ty)).transpose()?;
            let variable = self.builder().var(local.name.as_deref().unwrap_or("local"), ty, init);
            self.scope.locals.push(variable);
        }
        // GLSL lets a function with a result fall off its end.
        if self.statements(&source.body)? && result != Type::VOID {
            self.leave(None)?;
        }
        self.scope = self.outer.take().ok_or_else(|| self.dangling())?;
        Ok(function)
    }

    fn entry_point(&mut self, source: &'n naga::EntryPoint) -> Result<()> {
        self.span = Span::NONE;
        let stage = STAGES.ours(source.stage).ok_or_else(|| self.lacks(source.stage))?;
        let mut entry = EntryPoint::new(stage);
        entry.early_depth_test = source.early_depth_test.and_then(|test| DEPTH_TESTS.ours(test));
        entry.payload = source.task_payload.map(|payload| self.variable(payload)).transpose()?;
        if let Some(info) = &source.mesh_info {
            let mesh = self.module.mesh_in(self.variable(info.output_variable)?);
            entry.mesh =
                Some(mesh.ok_or_else(|| self.lacks("a mesh whose size is not a constant"))?);
        }
        if stage.has_workgroups() {
            let mut size =
                source.workgroup_size.map(|side| self.module.constant(Literal::U32(side)));
            for (side, expression) in
                size.iter_mut().zip(source.workgroup_size_overrides.unwrap_or_default())
            {
                *side = expression.map_or(Ok(*side), |expression| self.value(expression))?;
            }
            entry.workgroup_size = Some(size);
        }
        let function = self.function(&source.function, &source.name)?;
        self.module[function].entry_point = Some(entry);
        Ok(())
    }
}
