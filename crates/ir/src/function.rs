//! Functions and entry points.

use crate::keyword::keywords;
use crate::{Block, Builder, CallGraph, Feature, Io, Mesh, Module, Name, Op, Span, Type, Value};

/// A function. `module[function]` is its [`FunctionData`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Function(pub(crate) u32);

impl Function {
    /// A dense index, below [`Module::function_count`], for side tables.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A function's declaration.
#[derive(Clone, Debug)]
pub struct FunctionData {
    /// Its name, which need not be unique unless it is an entry point.
    pub name: Name,
    /// Where it is declared.
    pub span: Span,
    /// Its parameters, in order.
    pub params: Vec<Param>,
    /// [`Type::VOID`] if it returns nothing.
    pub result: Type,
    /// Where an entry point's result goes. If the result is a struct, its members say that instead.
    pub result_io: Option<Io>,
    /// Its instructions.
    pub body: Block,
    /// `None` for a function that only other functions call.
    pub entry_point: Option<EntryPoint>,
    pub(crate) removed: bool,
}

/// A parameter. Its name, type and span are those of its value.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Param {
    /// The [`Op::Param`] that stands for it in the body.
    pub value: Value,
    /// Where an entry point's parameter comes from. If it is a struct, its members say that instead.
    pub io: Option<Io>,
}

keywords! {
    /// A stage of a pipeline.
    Stage {
        Vertex = "vertex",
        Fragment = "fragment",
        Compute = "compute",
        Task = "task",
        Mesh = "mesh",
    }
}

keywords! {
    /// wgpu's `@early_depth_test`: why the depth test may run before the fragment shader.
    EarlyDepthTest {
        /// It must, and the depth that the shader gives is ignored.
        Force = "force",
        /// The shader gives no lower depth than the fragment's own.
        GreaterEqual = "greater_equal",
        /// The shader gives no higher depth than the fragment's own.
        LessEqual = "less_equal",
        /// The shader gives the fragment's own depth.
        Unchanged = "unchanged",
    }
}

impl Stage {
    /// Whether its invocations run in workgroups, with workgroup memory and barriers.
    pub const fn has_workgroups(self) -> bool {
        match self {
            Self::Compute | Self::Task | Self::Mesh => true,
            Self::Vertex | Self::Fragment => false,
        }
    }

    /// Whether it has the built-in values of subgroups. Only an extension lets another stage call
    /// their functions.
    pub const fn has_subgroups(self) -> bool {
        match self {
            Self::Compute | Self::Task | Self::Mesh | Self::Fragment => true,
            Self::Vertex => false,
        }
    }
}

/// What makes a function an entry point.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EntryPoint {
    /// The stage that it runs in.
    pub stage: Stage,
    /// For a stage with workgroups: `i32` or `u32` constants or override-expressions.
    pub workgroup_size: Option<[Value; 3]>,
    /// WGSL's `@subgroup_size`: a constant or an override-expression.
    pub subgroup_size: Option<Value>,
    /// Its `input` and `output` variables, used or not, once a pass has made them.
    pub interface: Vec<Value>,
    /// For a task shader, and a mesh shader that follows one: its `task_payload` variable.
    pub payload: Option<Value>,
    /// For a mesh shader: what it gives.
    pub mesh: Option<Mesh>,
    /// For a fragment shader.
    pub early_depth_test: Option<EarlyDepthTest>,
}

impl EntryPoint {
    /// An entry point with no sizes, as a vertex or fragment shader is.
    pub fn new(stage: Stage) -> Self {
        Self {
            stage,
            workgroup_size: None,
            subgroup_size: None,
            interface: Vec::new(),
            payload: None,
            mesh: None,
            early_depth_test: None,
        }
    }

    /// The entry point of a compute shader.
    pub fn compute(workgroup_size: [Value; 3]) -> Self {
        Self { workgroup_size: Some(workgroup_size), ..Self::new(Stage::Compute) }
    }

    /// The values that the declaration itself uses.
    pub fn operands(&self) -> impl Iterator<Item = Value> {
        self.workgroup_size
            .iter()
            .flatten()
            .chain(&self.subgroup_size)
            .chain(&self.interface)
            .copied()
            .chain(self.mesh_variables())
    }

    /// The variables that `@payload` and `@mesh` name. They count as used, even if no instruction
    /// names them.
    pub fn mesh_variables(&self) -> impl Iterator<Item = Value> + use<> {
        self.payload.into_iter().chain(self.mesh.and_then(|mesh| mesh.variable))
    }
}

impl FunctionData {
    /// The stage of an entry point.
    pub fn stage(&self) -> Option<Stage> {
        self.entry_point.as_ref().map(|entry| entry.stage)
    }
}

impl Module {
    /// Adds a function with no parameters and an empty body.
    pub fn add_function(&mut self, name: Name, result: Type, span: Span) -> Function {
        let (params, body) = (Vec::new(), self.new_block());
        self.functions.push(FunctionData {
            name,
            span,
            params,
            result,
            result_io: None,
            body,
            entry_point: None,
            removed: false,
        });
        Function(self.functions.len() as u32 - 1)
    }

    /// Adds a parameter after the others.
    pub fn add_param(&mut self, function: Function, name: Name, ty: Type, io: Option<Io>) -> Value {
        let value = self.new_value(Op::Param, ty, Span::NONE);
        self.set_name(value, Some(name));
        self[function].params.push(Param { value, io });
        value
    }

    /// Adds a whole function. `body` gets a builder and the parameters.
    pub fn define_function(
        &mut self,
        name: &str,
        params: &[(&str, Type)],
        result: Type,
        body: impl FnOnce(&mut Builder, &[Value]),
    ) -> Function {
        let name = self.names.intern(name);
        let function = self.add_function(name, result, Span::NONE);
        let mut values = smallvec::SmallVec::<[Value; 8]>::new();
        for &(name, ty) in params {
            let name = self.names.intern(name);
            values.push(self.add_param(function, name, ty, None));
        }
        body(&mut self.at_end(self[function].body), &values);
        function
    }

    /// Takes a function out of the module. Nothing may still call it.
    pub fn remove_function(&mut self, function: Function) {
        self[function].removed = true;
    }

    /// Renumbers the functions, so that each comes after those that it calls. Entry points keep their order
    /// among themselves. Every [`Function`] from before this is stale.
    pub fn put_callees_first(&mut self) {
        if !self.may_contain(Feature::Call) {
            return;
        }
        let all = (0..self.functions.len() as u32).map(Function);
        let order = CallGraph::build(self, false).reachable(self.entry_points().chain(all));
        let mut numbers = vec![Function(0); order.len()];
        (0..).zip(&order).for_each(|(new, old)| numbers[old.index()] = Function(new));
        self.functions = order.iter().map(|&old| self[old].clone()).collect();
        for slot in &mut self.slots {
            if let Op::Call { function, .. } = &mut slot.op {
                *function = numbers[function.index()];
            }
        }
    }

    /// One more than the largest [`Function::index`].
    pub fn function_count(&self) -> usize {
        self.functions.len()
    }

    /// The functions, in no special order. [`CallGraph`](crate::CallGraph) has them callees first.
    pub fn functions(&self) -> impl Iterator<Item = Function> + '_ {
        (0..self.functions.len() as u32).map(Function).filter(|&function| !self[function].removed)
    }

    /// The functions that are entry points, in order of declaration.
    pub fn entry_points(&self) -> impl Iterator<Item = Function> + '_ {
        self.functions().filter(|&function| self[function].entry_point.is_some())
    }

    /// The entry points of one stage, in order of declaration.
    pub fn entry_points_of(&self, stage: Stage) -> impl Iterator<Item = Function> + '_ {
        self.functions().filter(move |&function| self[function].stage() == Some(stage))
    }

    /// The text of a function's name.
    pub fn function_name(&self, function: Function) -> &str {
        &self.names[self[function].name]
    }

    /// The entry point with this name.
    pub fn find_entry_point(&self, name: &str) -> Option<Function> {
        self.entry_points().find(|&function| self.function_name(function) == name)
    }

    /// The workgroup size of an entry point, once no override decides it.
    pub fn workgroup_size(&self, function: Function) -> Option<[u32; 3]> {
        let [x, y, z] =
            self[function].entry_point.as_ref()?.workgroup_size?.map(|size| self.as_u32(size));
        Some([x?, y?, z?])
    }

    /// Mends the uses of replaced values that lie outside instructions.
    pub(crate) fn resolve_declarations(&mut self) {
        for at in 0..self.globals.len() {
            self.globals[at].init = self.globals[at].init.map(|init| self.resolve(init));
        }
        for at in 0..self.functions.len() {
            let Some(mut entry) = self.functions[at].entry_point.take() else { continue };
            for value in entry
                .workgroup_size
                .iter_mut()
                .flatten()
                .chain(&mut entry.subgroup_size)
                .chain(&mut entry.interface)
                .chain(&mut entry.payload)
                .chain(entry.mesh.as_mut().and_then(|mesh| mesh.variable.as_mut()))
            {
                *value = self.resolve(*value);
            }
            self.functions[at].entry_point = Some(entry);
        }
    }
}

impl std::ops::Index<Function> for Module {
    type Output = FunctionData;

    fn index(&self, function: Function) -> &FunctionData {
        &self.functions[function.index()]
    }
}

impl std::ops::IndexMut<Function> for Module {
    fn index_mut(&mut self, function: Function) -> &mut FunctionData {
        self.history.note_edit();
        &mut self.functions[function.index()]
    }
}
