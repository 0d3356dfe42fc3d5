//! Inputs: system values, vertex fetch and interpolation.

use chiaro_ir::{BuiltinValue, Io, Slot, Stage, Value};
use chiaro_shader_args::{Generation, Name};

use super::builtins::permute_quad;
use super::code::{Operand, float, int};
use super::subgroups::lane;
use super::{Printed, Printer};
use crate::usage::barycentrics;
use crate::{PRIMITIVE_INDEX_PARAMETER, WAVE_SIZE, unsupported};

/// The provoking vertex, for `llvm.amdgcn.interp.mov`.
const P0: u32 = 2;

impl Printer<'_> {
    pub(super) fn input(&mut self, variable: Value, io: Io) -> Printed<Operand> {
        let (span, ty) = (self.module.span(variable), self.module.type_of(variable).pointee());
        let floats = match io.slot {
            Slot::Builtin(BuiltinValue::PrimitiveIndex) => {
                vec![self.interpolate(PRIMITIVE_INDEX_PARAMETER, 0, None)]
            }
            Slot::Builtin(builtin) => {
                return self
                    .system_value(builtin)
                    .ok_or_else(|| unsupported(span, &format!("`{builtin}`")));
            }
            Slot::Location(location) if location >= PRIMITIVE_INDEX_PARAMETER => {
                return Err(unsupported(
                    span,
                    &format!("a location past {}", PRIMITIVE_INDEX_PARAMETER - 1),
                ));
            }
            Slot::Location(location) if self.module[self.entry].stage() == Some(Stage::Vertex) => {
                self.fetch(location)
            }
            Slot::Location(location) => (0..ty.width())
                .map(|channel| self.interpolate(location, channel, barycentrics(io)))
                .collect(),
            Slot::Color(_) => return Err(unsupported(span, "`@color`")),
        };
        let (value, ty) = (self.code.gather(&floats[..ty.width() as usize]), self.ty(ty));
        Ok(self.code.cast("bitcast", &value, &ty))
    }

    fn sum(&mut self, first: Name, second: Name) -> Operand {
        self.code.binary("add", &self.arg(first), &self.arg(second))
    }

    /// Reads the four channels of a vertex attribute.
    fn fetch(&mut self, location: u32) -> Vec<Operand> {
        let index = match self.options.instanced_locations.contains(&location) {
            true => self.sum(Name::InstanceId, Name::StartInstance),
            false => self.sum(Name::VertexId, Name::BaseVertex),
        };
        let descriptor =
            self.load_constant("<4 x i32>", &self.arg(Name::VertexBuffers), &int(16 * location), 4);
        let value = self.code.call(
            "<4 x float>",
            "amdgcn.struct.buffer.load.format.v4f32",
            &[descriptor, index, int(0), int(0), int(0)],
        );
        self.code.components(&value)
    }

    /// One channel of a parameter. Without barycentrics it is flat.
    fn interpolate(&mut self, parameter: u32, channel: u32, barycentrics: Option<Name>) -> Operand {
        let place = [int(channel), int(parameter), self.arg(Name::PrimitiveMask)];
        let weights =
            barycentrics.map(|name| self.code.components(&self.arg(name))).unwrap_or_default();
        let code = &mut self.code;
        if self.generation < Generation::Gfx11 {
            let [i, j] = &weights[..] else {
                return code.call("float", "amdgcn.interp.mov", &[&[int(P0)], &place[..]].concat());
            };
            let first = code.call(
                "float",
                "amdgcn.interp.p1",
                &[std::slice::from_ref(i), &place[..]].concat(),
            );
            return code.call(
                "float",
                "amdgcn.interp.p2",
                &[&[first, j.clone()], &place[..]].concat(),
            );
        }
        // From GFX11 on, a load spreads the data of the three vertices over the lanes of each quad.
        let shares = code.call("float", "amdgcn.lds.param.load", &place);
        let [i, j] = &weights[..] else {
            let first = permute_quad(code, &shares, [0; 4]);
            return code.call_generic("amdgcn.wqm", &[first]);
        };
        let first = code.call(
            "float",
            "amdgcn.interp.inreg.p10",
            &[shares.clone(), i.clone(), shares.clone()],
        );
        code.call("float", "amdgcn.interp.inreg.p2", &[shares, j.clone(), first])
    }

    fn local_ids(&mut self) -> Operand {
        let ids = self.arg(Name::LocalInvocationIds);
        if ids.shape().0 == 3 {
            return ids;
        }
        let axes = [0, 10, 20].map(|offset| self.code.bits(&ids, offset, 10));
        self.code.gather(&axes)
    }

    fn workgroup_id(&mut self) -> Operand {
        self.code.gather(&[0, 1, 2].map(|axis| self.arg(Name::WorkgroupId(axis))))
    }

    /// The number of this wave in its workgroup. Before GFX11 there is no field for that, but the
    /// "ordered append id" counts waves as long as ordered appends are off.
    fn wave_id(&mut self) -> Operand {
        let (offset, count) = if self.generation >= Generation::Gfx11 { (20, 5) } else { (6, 6) };
        self.code.bits(&self.arg(Name::ThreadGroupSize), offset, count)
    }

    fn system_value(&mut self, builtin: BuiltinValue) -> Option<Operand> {
        Some(match builtin {
            BuiltinValue::VertexIndex => self.sum(Name::VertexId, Name::BaseVertex),
            BuiltinValue::InstanceIndex => self.sum(Name::InstanceId, Name::StartInstance),
            BuiltinValue::Position => {
                let mut position = [0, 1, 2, 3].map(|axis| self.arg(Name::FragmentPosition(axis)));
                position[3] = self.code.binary("fdiv", &float(1.0), &position[3]);
                self.code.gather(&position)
            }
            BuiltinValue::FrontFacing => {
                let is_front =
                    self.code.compare("fcmp ogt", &self.arg(Name::FrontFace), &float(0.0));
                self.code.widen_flag(&is_front)
            }
            BuiltinValue::SampleIndex => self.code.bits(&self.arg(Name::Ancillary), 8, 4),
            BuiltinValue::SampleMask => self.arg(Name::SampleCoverage),
            BuiltinValue::LocalInvocationId => self.local_ids(),
            BuiltinValue::WorkgroupId => self.workgroup_id(),
            BuiltinValue::NumWorkgroups => self.arg(Name::NumWorkgroups),
            BuiltinValue::GlobalInvocationId => {
                let (group, local) = (self.workgroup_id(), self.local_ids());
                let size = self.code.gather(&self.module.workgroup_size(self.entry)?.map(int));
                let first = self.code.binary("mul", &group, &size);
                self.code.binary("add", &first, &local)
            }
            BuiltinValue::LocalInvocationIndex => {
                let (wave, lane) = (self.wave_id(), lane(&mut self.code));
                let first = self.code.binary("mul", &wave, &int(WAVE_SIZE));
                self.code.binary("add", &first, &lane)
            }
            BuiltinValue::SubgroupInvocationId => lane(&mut self.code),
            BuiltinValue::SubgroupSize => int(WAVE_SIZE),
            BuiltinValue::SubgroupId => self.wave_id(),
            BuiltinValue::NumSubgroups => self.code.bits(&self.arg(Name::ThreadGroupSize), 0, 6),
            // `input` interpolates this itself.
            BuiltinValue::PrimitiveIndex => return None,
            // These are outputs, or `polyfill` replaces them, or `lower` refuses them.
            BuiltinValue::ClipDistances
            | BuiltinValue::FragDepth
            | BuiltinValue::PointSize
            | BuiltinValue::PointCoord
            | BuiltinValue::BaseVertex
            | BuiltinValue::BaseInstance
            | BuiltinValue::GlobalInvocationIndex
            | BuiltinValue::WorkgroupIndex
            | BuiltinValue::ViewIndex
            | BuiltinValue::DrawIndex
            | BuiltinValue::Barycentric
            | BuiltinValue::BarycentricNoPerspective
            | BuiltinValue::MeshTaskSize
            | BuiltinValue::Vertices
            | BuiltinValue::VertexCount
            | BuiltinValue::Primitives
            | BuiltinValue::PrimitiveCount
            | BuiltinValue::PointIndex
            | BuiltinValue::LineIndices
            | BuiltinValue::TriangleIndices
            | BuiltinValue::CullPrimitive => return None,
        })
    }
}
