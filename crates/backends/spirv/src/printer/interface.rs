//! Module-scope variables and entry points.

use chiaro_ir::{
    Access, AddressSpace, Builtin, BuiltinValue, CallGraph, Contents, DepthMode, Diagnostic,
    EarlyDepthTest, Feature, Function, Global, Interpolation, Io, Sampling, Slot, Stage,
    TextureClass, Topology, Type, Value,
};
use spirv::{BuiltIn, Capability, Decoration, ExecutionMode, ExecutionModel, Op, StorageClass};

use super::types::is_in_buffer;
use super::{Id, Ids, Printed, Printer};
use crate::Version;
use crate::input_attachments::color_index;

impl Printer<'_> {
    /// Declares a module-scope variable.
    pub(super) fn global(&mut self, global: Global) -> Id {
        let (module, data) = (self.module, &self.module[global]);
        let (ty, color) = (module.global_type(global), color_index(data.io));
        let class =
            if color.is_some() { StorageClass::UniformConstant } else { self.storage_class(ty) };
        let pointee = if color.is_some() {
            self.attachment_type(ty.pointee())
        } else if let Some(length) =
            module.types.binding_array_length(ty).filter(|_| ty.is_pointer())
        {
            self.buffer_array_type(ty, length)
        } else if is_in_buffer(ty) {
            self.block_type(ty)
        } else if self.is_sample_mask(global) {
            let (word, one) = (self.ty(Type::U32), self.u32(1));
            self.declare(Op::TypeArray, None, &[word, one])
        } else {
            self.ty(ty.pointee())
        };
        let pointer = self.pointer(class, pointee);
        let mut operands = Ids::from_slice(&[class as u32]);
        if ty.space() == Some(AddressSpace::Private) {
            operands.push(match data.init {
                Some(init) => self.id(init),
                None => self.zero(ty.pointee()),
            });
        }
        let id = self.declare_anew(Op::Variable, Some(pointer), &operands);
        self.name(id, module.name_str(data.value));
        if let Some(binding) = data.binding {
            self.decorate(id, Decoration::DescriptorSet, &[binding.group]);
            self.decorate(id, Decoration::Binding, &[binding.binding]);
        }
        self.decorate_access(id, module.types.resource(ty), data.coherent);
        if data.volatile {
            self.decorate(id, Decoration::Volatile, &[]);
        }
        if let Some(io) = data.io {
            self.decorate_io(id, io, ty.space() == Some(AddressSpace::Input));
        }
        if module.types.contains(ty, Contents::F16 | Contents::INT16)
            && color.is_none()
            && let Some(capability) = ty.space().and_then(capability_for_16_bits)
        {
            self.need(capability);
        }
        id
    }

    /// Vulkan's sample mask is an array, where WGSL's is one word.
    pub(super) fn is_sample_mask(&self, global: Global) -> bool {
        self.module[global].io.and_then(Io::builtin) == Some(BuiltinValue::SampleMask)
    }

    fn decorate_access(&mut self, id: Id, ty: Type, is_coherent: bool) {
        let class = self.module.types.as_texture(ty).map(|texture| texture.class);
        let access = if let Some(TextureClass::Storage { access, .. }) = class {
            access
        } else if ty.space() == Some(AddressSpace::Storage) {
            ty.access()
        } else {
            return;
        };
        let decoration = match access {
            Access::Read => Decoration::NonWritable,
            Access::Write => Decoration::NonReadable,
            // In the GLSL450 memory model, a barrier orders only coherent memory.
            Access::ReadWrite | Access::Atomic => Decoration::Coherent,
        };
        self.decorate(id, decoration, &[]);
        if is_coherent && decoration != Decoration::Coherent {
            self.decorate(id, Decoration::Coherent, &[]);
        }
    }

    pub(super) fn decorate_io(&mut self, id: Id, io: Io, is_input: bool) {
        match io.slot {
            Slot::Location(location) => self.decorate(id, Decoration::Location, &[location]),
            Slot::Builtin(builtin) => {
                if let Some((builtin, capability)) = builtin_value(builtin, is_input) {
                    self.need(capability);
                    self.decorate(id, Decoration::BuiltIn, &[builtin as u32]);
                }
            }
            Slot::Color(index) => self.decorate(id, Decoration::InputAttachmentIndex, &[index]),
        }
        if let Some(index) = io.blend_src {
            self.decorate(id, Decoration::Index, &[index.into()]);
        }
        if io.sampling == Some(Sampling::Sample) {
            self.need(Capability::SampleRateShading);
        }
        let interpolation = match io.interpolation {
            None | Some(Interpolation::Perspective) => None,
            Some(Interpolation::Linear) => Some(Decoration::NoPerspective),
            Some(Interpolation::Flat) => Some(Decoration::Flat),
            Some(Interpolation::PerVertex) => {
                self.need(Capability::FragmentBarycentricKHR);
                Some(Decoration::PerVertexKHR)
            }
        };
        // A primitive's list of vertices is known by its built-in value alone.
        let is_list = io.builtin().is_some_and(|builtin| Topology::of(builtin).is_some());
        if io.per_primitive || (!is_input && io.is_per_primitive() && !is_list) {
            self.need(Capability::MeshShadingEXT);
            self.decorate(id, Decoration::PerPrimitiveEXT, &[]);
        }
        let sampling = match io.sampling {
            None | Some(Sampling::Center | Sampling::First | Sampling::Either) => None,
            Some(Sampling::Centroid) => Some(Decoration::Centroid),
            Some(Sampling::Sample) => Some(Decoration::Sample),
        };
        let invariant = io.invariant.then_some(Decoration::Invariant);
        let all = invariant.into_iter().chain(interpolation).chain(sampling);
        all.for_each(|decoration| self.decorate(id, decoration, &[]));
    }

    /// Declares an entry point and its execution modes. `graph` is needed only if some variable is
    /// `ordered`, or for SPIR-V 1.4.
    pub(super) fn entry_point(&mut self, function: Function, graph: Option<&CallGraph>) -> Printed {
        let (module, id) = (self.module, self.function_ids[function.index()]);
        let Some(entry) = &module[function].entry_point else { return Ok(()) };
        let mut interface = Ids::new();
        for &variable in &entry.interface {
            interface.extend(self.port(id, entry.stage, variable)?);
        }
        if let Some(mesh) = entry.mesh {
            interface.extend(self.mesh_interface(function, mesh));
        }
        if let Some(graph) = graph.filter(|_| self.version >= Version::V1_4) {
            // From SPIR-V 1.4 on, the interface has every variable that the entry point uses.
            let used = graph.reachable_globals(function).into_iter().map(|global| &module[global]);
            let others = used.filter(|data| data.io.is_none() || color_index(data.io).is_some());
            interface.extend(others.map(|data| self.ids[data.value.index()]).filter(|&id| id != 0));
        }
        let model = match entry.stage {
            Stage::Vertex => ExecutionModel::Vertex,
            Stage::Fragment => ExecutionModel::Fragment,
            Stage::Compute => ExecutionModel::GLCompute,
            Stage::Task => ExecutionModel::TaskEXT,
            Stage::Mesh => ExecutionModel::MeshEXT,
        };
        self.out.entry_points.push_string(
            Op::EntryPoint,
            &[model as u32, id],
            module.function_name(function),
            &interface,
        );
        if let Some(size) = module.workgroup_size(function) {
            self.mode(id, ExecutionMode::LocalSize, &size);
        } else if let Some(size) = entry.workgroup_size {
            self.open_workgroup_size(function, size)?;
        }
        if entry.stage == Stage::Fragment {
            self.mode(id, ExecutionMode::OriginUpperLeft, &[]);
        }
        if let Some(test) = entry.early_depth_test {
            self.early_depth_test(function, test);
        }
        if module.may_contain(Feature::Builtin(Builtin::BeginInterlock))
            && graph.is_some_and(|graph| {
                graph.reachable_globals(function).iter().any(|&global| module[global].ordered)
            })
        {
            self.mode(id, ExecutionMode::PixelInterlockOrderedEXT, &[]);
        }
        Ok(())
    }

    fn early_depth_test(&mut self, function: Function, test: EarlyDepthTest) {
        // There may be only one promise about the depth, and one on `frag_depth` is already declared.
        let has_promise = self.module.ports(function).any(|port| port.io.depth_mode.is_some());
        let mode = match test {
            EarlyDepthTest::Force => ExecutionMode::EarlyFragmentTests,
            _ if has_promise => return,
            EarlyDepthTest::GreaterEqual => ExecutionMode::DepthGreater,
            EarlyDepthTest::LessEqual => ExecutionMode::DepthLess,
            EarlyDepthTest::Unchanged => ExecutionMode::DepthUnchanged,
        };
        self.mode(self.function_ids[function.index()], mode, &[]);
    }

    /// Declares the execution modes that an input or output needs. Returns its id, if
    /// `OpEntryPoint` must list it.
    fn port(&mut self, entry_point: Id, stage: Stage, variable: Value) -> Printed<Option<Id>> {
        let module = self.module;
        let Some(data) = module.as_global(variable).map(|global| &module[global]) else {
            return Ok(None);
        };
        let Some(io) = data.io else { return Ok(None) };
        match io.slot {
            Slot::Builtin(BuiltinValue::FragDepth) => {
                self.mode(entry_point, ExecutionMode::DepthReplacing, &[])
            }
            // VUID-ViewIndex-ViewIndex-04401.
            Slot::Builtin(BuiltinValue::ViewIndex) if stage == Stage::Task => {
                let error = "SPIR-V has no `@builtin(view_index)` in task shaders";
                return Err(Diagnostic::error(error).at(module.span(variable)));
            }
            Slot::Builtin(builtin) if builtin_value(builtin, true).is_none() => {
                return Err(self.not_lowered(variable, &format!("`{builtin}`"), "polyfill"));
            }
            Slot::Builtin(_) | Slot::Location(_) => {}
            Slot::Color(_) if data.binding.is_some() => return Ok(None),
            Slot::Color(_) => {
                let error = "a `@color` input needs the binding of an input attachment";
                return Err(Diagnostic::error(error).at(module.span(variable)));
            }
        }
        match io.depth_mode {
            Some(DepthMode::Less) => self.mode(entry_point, ExecutionMode::DepthLess, &[]),
            Some(DepthMode::Greater) => self.mode(entry_point, ExecutionMode::DepthGreater, &[]),
            None => {}
        }
        Ok(Some(self.id(variable)))
    }

    pub(super) fn mode(&mut self, entry_point: Id, mode: ExecutionMode, operands: &[u32]) {
        self.out.modes.push_with(Op::ExecutionMode, [entry_point, mode as u32], operands);
    }
}

/// The capability without which this memory cannot hold 16-bit numbers.
fn capability_for_16_bits(space: AddressSpace) -> Option<Capability> {
    use AddressSpace::*;
    match space {
        Storage => Some(Capability::StorageBuffer16BitAccess),
        Uniform => Some(Capability::UniformAndStorageBuffer16BitAccess),
        Immediate => Some(Capability::StoragePushConstant16),
        Input | Output => Some(Capability::StorageInputOutput16),
        Function | Private | Workgroup | PixelLocal | TaskPayload => None,
    }
}

/// SPIR-V's name for a built-in value, and the capability that it needs. `None` if there is none.
fn builtin_value(builtin: BuiltinValue, is_input: bool) -> Option<(BuiltIn, Capability)> {
    use BuiltinValue as Wgsl;
    use Capability::*;
    Some(match builtin {
        Wgsl::VertexIndex => (BuiltIn::VertexIndex, Shader),
        Wgsl::InstanceIndex => (BuiltIn::InstanceIndex, Shader),
        Wgsl::ClipDistances => (BuiltIn::ClipDistance, ClipDistance),
        Wgsl::PointSize => (BuiltIn::PointSize, Shader),
        Wgsl::FrontFacing => (BuiltIn::FrontFacing, Shader),
        Wgsl::FragDepth => (BuiltIn::FragDepth, Shader),
        Wgsl::PrimitiveIndex if is_input => (BuiltIn::PrimitiveId, Geometry),
        Wgsl::PrimitiveIndex => (BuiltIn::PrimitiveId, MeshShadingEXT),
        Wgsl::SampleIndex => (BuiltIn::SampleId, SampleRateShading),
        Wgsl::SampleMask => (BuiltIn::SampleMask, Shader),
        Wgsl::LocalInvocationId => (BuiltIn::LocalInvocationId, Shader),
        Wgsl::LocalInvocationIndex => (BuiltIn::LocalInvocationIndex, Shader),
        Wgsl::GlobalInvocationId => (BuiltIn::GlobalInvocationId, Shader),
        Wgsl::WorkgroupId => (BuiltIn::WorkgroupId, Shader),
        Wgsl::NumWorkgroups => (BuiltIn::NumWorkgroups, Shader),
        Wgsl::SubgroupInvocationId => (BuiltIn::SubgroupLocalInvocationId, GroupNonUniform),
        Wgsl::SubgroupSize => (BuiltIn::SubgroupSize, GroupNonUniform),
        Wgsl::SubgroupId => (BuiltIn::SubgroupId, GroupNonUniform),
        Wgsl::NumSubgroups => (BuiltIn::NumSubgroups, GroupNonUniform),
        Wgsl::Position if is_input => (BuiltIn::FragCoord, Shader),
        Wgsl::Position => (BuiltIn::Position, Shader),
        Wgsl::ViewIndex => (BuiltIn::ViewIndex, MultiView),
        Wgsl::PointCoord => (BuiltIn::PointCoord, Shader),
        Wgsl::BaseVertex => (BuiltIn::BaseVertex, DrawParameters),
        Wgsl::BaseInstance => (BuiltIn::BaseInstance, DrawParameters),
        Wgsl::DrawIndex => (BuiltIn::DrawIndex, DrawParameters),
        Wgsl::Barycentric => (BuiltIn::BaryCoordKHR, FragmentBarycentricKHR),
        Wgsl::BarycentricNoPerspective => (BuiltIn::BaryCoordNoPerspKHR, FragmentBarycentricKHR),
        Wgsl::PointIndex => (BuiltIn::PrimitivePointIndicesEXT, MeshShadingEXT),
        Wgsl::LineIndices => (BuiltIn::PrimitiveLineIndicesEXT, MeshShadingEXT),
        Wgsl::TriangleIndices => (BuiltIn::PrimitiveTriangleIndicesEXT, MeshShadingEXT),
        Wgsl::CullPrimitive => (BuiltIn::CullPrimitiveEXT, MeshShadingEXT),
        // The passes `polyfill` and `mesh-outputs` replace these.
        Wgsl::GlobalInvocationIndex
        | Wgsl::WorkgroupIndex
        | Wgsl::MeshTaskSize
        | Wgsl::Vertices
        | Wgsl::VertexCount
        | Wgsl::Primitives
        | Wgsl::PrimitiveCount => return None,
    })
}
