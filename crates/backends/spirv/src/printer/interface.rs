//! Module-scope variables and entry points.

use chiaro_ir::{
    AddressSpace, Builtin, BuiltinValue, CallGraph, Contents, DepthMode, Diagnostic, Feature,
    Function, Global, Interpolation, Io, Sampling, Slot, Stage, TextureClass, Type,
};
use spirv::{BuiltIn, Capability, Decoration, ExecutionMode, ExecutionModel, Op, StorageClass};

use super::types::{is_in_buffer, storage_class};
use super::{Id, Ids, Printed, Printer};
use crate::input_attachments::color_index;

impl Printer<'_> {
    pub(super) fn global(&mut self, global: Global) -> Id {
        let (module, data) = (self.module, &self.module[global]);
        let (ty, color) = (module.global_type(global), color_index(data.io));
        let class = if color.is_some() { StorageClass::UniformConstant } else { storage_class(ty) };
        let pointee = if color.is_some() {
            self.attachment_type(ty.pointee())
        } else if is_in_buffer(ty) {
            self.block_type(ty.pointee())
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
        self.decorate_access(id, ty);
        if let Some(io) = data.io {
            self.decorate_io(id, io, ty.space() == Some(AddressSpace::Input));
        }
        if module.types.contains(ty, Contents::F16) && color.is_none() {
            match ty.space() {
                Some(AddressSpace::Storage) => self.need(Capability::StorageBuffer16BitAccess),
                Some(AddressSpace::Uniform) => {
                    self.need(Capability::UniformAndStorageBuffer16BitAccess)
                }
                Some(AddressSpace::Immediate) => self.need(Capability::StoragePushConstant16),
                Some(AddressSpace::Input | AddressSpace::Output) => {
                    self.need(Capability::StorageInputOutput16)
                }
                _ => {}
            }
        }
        id
    }

    /// Vulkan's sample mask is an array, where WGSL's is one word.
    pub(super) fn is_sample_mask(&self, global: Global) -> bool {
        self.module[global].io.and_then(Io::builtin) == Some(BuiltinValue::SampleMask)
    }

    fn decorate_access(&mut self, id: Id, ty: Type) {
        let access = match self.module.types.as_texture(ty).map(|texture| texture.class) {
            Some(TextureClass::Storage { access, .. }) => access,
            _ if ty.space() == Some(AddressSpace::Storage) => ty.access(),
            _ => return,
        };
        let decoration = match (access.can_read(), access.can_write()) {
            (true, false) => Decoration::NonWritable,
            (false, _) => Decoration::NonReadable,
            // In the GLSL450 memory model, a barrier orders only coherent memory.
            _ => Decoration::Coherent,
        };
        self.decorate(id, decoration, &[]);
    }

    fn decorate_io(&mut self, id: Id, io: Io, is_input: bool) {
        match io.slot {
            Slot::Location(location) => self.decorate(id, Decoration::Location, &[location]),
            Slot::Builtin(builtin) => {
                let builtin = self.builtin_value(builtin, is_input);
                self.decorate(id, Decoration::BuiltIn, &[builtin as u32]);
            }
            Slot::Color(index) => self.decorate(id, Decoration::InputAttachmentIndex, &[index]),
        }
        if let Some(index) = io.blend_src {
            self.decorate(id, Decoration::Index, &[index.into()]);
        }
        if io.sampling == Some(Sampling::Sample) {
            self.need(Capability::SampleRateShading);
        }
        let flags = [
            (io.invariant, Decoration::Invariant),
            (io.interpolation == Some(Interpolation::Flat), Decoration::Flat),
            (io.interpolation == Some(Interpolation::Linear), Decoration::NoPerspective),
            (io.sampling == Some(Sampling::Centroid), Decoration::Centroid),
            (io.sampling == Some(Sampling::Sample), Decoration::Sample),
        ];
        for (_, decoration) in flags.into_iter().filter(|(holds, _)| *holds) {
            self.decorate(id, decoration, &[]);
        }
    }

    fn builtin_value(&mut self, builtin: BuiltinValue, is_input: bool) -> BuiltIn {
        use BuiltinValue as Wgsl;
        use Capability::{ClipDistance, Geometry, GroupNonUniform, SampleRateShading, Shader};
        let (builtin, capability) = match builtin {
            Wgsl::VertexIndex => (BuiltIn::VertexIndex, Shader),
            Wgsl::InstanceIndex => (BuiltIn::InstanceIndex, Shader),
            Wgsl::ClipDistances => (BuiltIn::ClipDistance, ClipDistance),
            Wgsl::PointSize => (BuiltIn::PointSize, Shader),
            Wgsl::FrontFacing => (BuiltIn::FrontFacing, Shader),
            Wgsl::FragDepth => (BuiltIn::FragDepth, Shader),
            Wgsl::PrimitiveIndex => (BuiltIn::PrimitiveId, Geometry),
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
            _ if is_input => (BuiltIn::FragCoord, Shader),
            _ => (BuiltIn::Position, Shader),
        };
        self.need(capability);
        builtin
    }

    /// There is a `graph` if any variable is `ordered`.
    pub(super) fn entry_point(&mut self, function: Function, graph: Option<&CallGraph>) -> Printed {
        let (module, id) = (self.module, self.function_ids[function.index()]);
        let Some(entry) = &module[function].entry_point else { return Ok(()) };
        let mut interface = Ids::new();
        for &variable in &entry.interface {
            let Some((global, io)) =
                module.as_global(variable).and_then(|global| Some((global, module[global].io?)))
            else {
                continue;
            };
            match io.slot {
                Slot::Builtin(
                    index @ (BuiltinValue::GlobalInvocationIndex | BuiltinValue::WorkgroupIndex),
                ) => {
                    return Err(self.not_lowered(variable, &format!("`{index}`"), "polyfill"));
                }
                Slot::Color(_) if module[global].binding.is_some() => continue,
                Slot::Color(_) => {
                    return Err(Diagnostic::error(
                        "a `@color` input needs the binding of an input attachment",
                    )
                    .at(module.span(variable)));
                }
                Slot::Builtin(BuiltinValue::FragDepth) => {
                    self.mode(id, ExecutionMode::DepthReplacing, &[])
                }
                _ => {}
            }
            match io.depth_mode {
                Some(DepthMode::Less) => self.mode(id, ExecutionMode::DepthLess, &[]),
                Some(_) => self.mode(id, ExecutionMode::DepthGreater, &[]),
                None => {}
            }
            interface.push(self.id(variable));
        }
        let model = match entry.stage {
            Stage::Vertex => ExecutionModel::Vertex,
            Stage::Fragment => ExecutionModel::Fragment,
            _ => ExecutionModel::GLCompute,
        };
        self.out.entry_points.push_string(
            Op::EntryPoint,
            &[model as u32, id],
            module.function_name(function),
            &interface,
        );
        if let Some(size) = module.workgroup_size(function) {
            self.mode(id, ExecutionMode::LocalSize, &size);
        }
        if entry.stage == Stage::Fragment {
            self.mode(id, ExecutionMode::OriginUpperLeft, &[]);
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

    fn mode(&mut self, entry_point: Id, mode: ExecutionMode, operands: &[u32]) {
        self.out.modes.push_with(Op::ExecutionMode, &[entry_point, mode as u32], operands);
    }
}
