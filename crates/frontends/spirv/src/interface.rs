//! Entry points. Their input variables become parameters, and their output variables the result.

mod inputs;
mod leaves;
mod meshes;
mod modes;
mod outputs;

use chiaro_ir::{CallGraph, DepthMode, EntryPoint, Function, Name, Stage, Type};
use rspirv::spirv::{ExecutionModel, Op, StorageClass};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::binary::{Id, Inst};
use crate::instructions::Place;
use crate::reader::Reader;
use crate::refusal::{Result, decode, require, unsupported};

/// What is known of the entry point that is being read.
#[derive(Default)]
pub(crate) struct Interface {
    /// The members of [`Place::Members`].
    pub(crate) places: Vec<Place>,
    result: outputs::Outcome,
    mesh: meshes::Outputs,
    /// The private variable of each output that other functions than the entry point name, by id and member.
    shared: FxHashMap<(Id, u32), chiaro_ir::Value>,
    /// The names of the entry points so far.
    names: FxHashSet<Name>,
}

/// The declaration of an entry point, as its parts are worked out.
struct Entry {
    function: Function,
    stage: Stage,
    /// The variables that it lists.
    inputs: SmallVec<[Id; 8]>,
    outputs: SmallVec<[Id; 8]>,
    payload: Option<Id>,
    depth_mode: Option<DepthMode>,
    mesh: meshes::Limits,
}

impl Reader<'_> {
    pub(crate) fn entry_point(&mut self, inst: Inst) -> Result {
        let [model, id] = inst.first()?;
        let stage = match decode(ExecutionModel::from_u32, model, "execution model")? {
            ExecutionModel::Vertex => Stage::Vertex,
            ExecutionModel::Fragment => Stage::Fragment,
            ExecutionModel::GLCompute => Stage::Compute,
            ExecutionModel::TaskEXT => Stage::Task,
            ExecutionModel::MeshEXT => Stage::Mesh,
            model => return Err(unsupported(format_args!("`{model:?}` shaders"))),
        };
        let (name, listed) = self.outline.binary.string(inst, 2)?;
        // In SPIR-V, entry points of different stages may share a name.
        let mut name = self.module.names.intern(&name);
        if self.outline.entry_points.len() > 1 && !self.interface.names.insert(name) {
            name = self.module.names.intern(&format!("{}_{stage}", &self.module.names[name]));
            require(self.interface.names.insert(name), "two entry points share a name")?;
        }

        let index = self.outline.number(id, Op::Function)?;
        let source = &self.outline.functions[index];
        let is_bare =
            source.params.is_empty() && self.value_type(source.head.operands[0])? == Type::VOID;
        require(is_bare, "an entry point has parameters or a result")?;
        self.span = source.head.span();
        let function = self.module.add_function(name, Type::VOID, self.span);
        self.module[function].entry_point = Some(EntryPoint::new(stage));

        let mut entry = Entry {
            function,
            stage,
            inputs: SmallVec::new(),
            outputs: SmallVec::new(),
            payload: None,
            depth_mode: None,
            mesh: meshes::Limits::default(),
        };
        self.sort_variables(listed, &mut entry)?;
        self.execution_modes(id, &mut entry)?;
        let scope = self.begin_function(function);
        self.declare_inputs(&entry, index)?;
        match stage {
            Stage::Vertex | Stage::Fragment | Stage::Compute => self.declare_outputs(&entry)?,
            Stage::Task | Stage::Mesh => self.declare_mesh(&entry)?,
        }
        self.initialize_late()?;
        self.end_function(index, scope)
    }

    fn sort_variables(&mut self, listed: &[Id], entry: &mut Entry) -> Result {
        for &id in listed {
            let inst = self.outline.definition(id)?;
            require(inst.op == Op::Variable, "an entry point lists something that is no variable")?;
            match StorageClass::from_u32(inst.first::<3>()?[2]) {
                Some(StorageClass::Input) => entry.inputs.push(id),
                Some(StorageClass::Output) => entry.outputs.push(id),
                Some(StorageClass::TaskPayloadWorkgroupEXT) => entry.payload = Some(id),
                _ => {}
            }
        }
        for variables in [&mut entry.inputs, &mut entry.outputs] {
            variables.sort_unstable_by_key(|&id| (self.outline.decorations(id).location, id));
            variables.dedup();
        }
        Ok(())
    }

    /// Stores the first values that are no constants in the IR.
    fn initialize_late(&mut self) -> Result {
        for (variable, init) in self.functions.late_initializers.clone() {
            let value = self.value(init)?;
            self.write(Place::plain(variable), value)?;
        }
        Ok(())
    }

    /// Names a fault that the verifier finds too, but that is valid SPIR-V.
    pub(crate) fn check_entry_points(&self) -> Result {
        let module = &self.module;

        let graph = CallGraph::new(module);
        for entry in module.entry_points() {
            let mut bindings = FxHashSet::default();
            for global in graph.reachable_globals(entry) {
                if let Some(binding) = module[global].binding.filter(|&it| !bindings.insert(it)) {
                    let error =
                        unsupported(format_args!("two resources at {binding} in one entry point"));
                    return Err(error.at(module.span(module[global].value)));
                }
            }
        }
        Ok(())
    }
}
