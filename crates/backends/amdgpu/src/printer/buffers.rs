//! Descriptors, and the memory that the host shares: buffers and immediates.

use chiaro_ir::{AddressSpace, Scalar, Value};
use chiaro_shader_args::{Generation, Name};

use super::Printer;
use super::code::{Operand, int, mangled, shape, vector};
use crate::DESCRIPTOR_STRIDE;
use crate::usage::constant_offset;

/// Constant memory, at a 32-bit address.
pub(super) const CONSTANT_POINTER: &str = "ptr addrspace(6)";

/// The bytes of one register.
const DWORD: u32 = 4;

/// The bit of a cache policy that keeps LLVM from merging a load with another.
const VOLATILE: u32 = 1 << 31;
/// The bit of a cache policy that makes a load bypass the cache of its compute unit.
const GLC: u32 = 1;
/// The bit that bypasses the further level of cache that GFX10 has.
const DLC: u32 = 4;

impl Printer<'_> {
    pub(super) fn load_constant(
        &mut self,
        ty: &str,
        pointer: &Operand,
        offset: &Operand,
        align: u32,
    ) -> Operand {
        let address = self.code.offset(pointer, offset);
        self.code
            .emit(ty, format_args!("load {ty}, {address}, align {align}, !invariant.load !{{}}"))
    }

    /// The descriptor of the variable that a pointer or handle comes from.
    pub(super) fn descriptor(&mut self, resource: Value, dwords: u32) -> Operand {
        let module = self.module;
        let place = module
            .as_global(module.root(resource))
            .and_then(|global| module[global].binding)
            .unwrap_or_default();
        let set = match self.args.find(Name::IndirectDescriptorSets) {
            None => self.arg(Name::DescriptorSet(place.group)),
            Some(_) => {
                let address = self.load_constant(
                    "i32",
                    &self.arg(Name::IndirectDescriptorSets),
                    &int(4 * place.group),
                    4,
                );
                self.code.cast("inttoptr", &address, CONSTANT_POINTER)
            }
        };
        self.load_constant(&vector("i32", dwords), &set, &int(place.binding * DESCRIPTOR_STRIDE), 4)
    }

    /// The cache policy with which a load sees what other waves have stored.
    pub(super) fn coherent(&self) -> u32 {
        if self.generation == Generation::Gfx10 { GLC | DLC } else { GLC }
    }

    /// The size of each scalar behind a pointer. `None` for an atomic.
    fn scalar_size(&self, pointer: Value) -> Option<u32> {
        self.module.type_of(pointer).pointee().scalar().map(Scalar::size)
    }

    /// The type and the offset of each piece that one instruction can move. A vector of scalars
    /// smaller than a dword need not be aligned to one, so it moves scalar by scalar.
    fn pieces(&mut self, pointer: Value, ty: &str) -> Vec<(String, Operand)> {
        let (address, (width, scalar)) = (self.value(pointer), shape(ty));
        match self.scalar_size(pointer) {
            Some(size) if size < DWORD && width > 1 => (0..width)
                .map(|at| (scalar.into(), self.code.binary("add", &address, &int(size * at))))
                .collect(),
            Some(_) | None => vec![(ty.into(), address)],
        }
    }

    pub(super) fn load_buffer(&mut self, pointer: Value, ty: &str, is_atomic: bool) -> Operand {
        let (descriptor, from) = (self.descriptor(pointer, 4), self.module.type_of(pointer));
        let coherent = if from.access().can_write() { self.coherent() } else { 0 };
        let policy = if is_atomic { coherent | VOLATILE } else { coherent };
        // A scalar load moves whole dwords. LLVM makes it a vector load if the lanes' offsets
        // differ.
        let is_scalar_load = from.space() == Some(AddressSpace::Uniform)
            && self.scalar_size(pointer).is_none_or(|size| size >= DWORD);
        let mut loaded = Vec::new();
        for (ty, offset) in self.pieces(pointer, ty) {
            let descriptor = descriptor.clone();
            loaded.push(if is_scalar_load {
                let name = format!("amdgcn.s.buffer.load.{}", mangled(&ty));
                self.code.call(&ty, &name, &[descriptor, offset, int(0)])
            } else {
                let name = format!("amdgcn.raw.buffer.load.{}", mangled(&ty));
                self.code.call(&ty, &name, &[descriptor, offset, int(0), int(policy)])
            });
        }
        self.code.gather(&loaded)
    }

    pub(super) fn store_buffer(&mut self, pointer: Value, value: &Operand) -> Operand {
        let (descriptor, pieces) = (self.descriptor(pointer, 4), self.pieces(pointer, &value.ty));
        let values =
            if pieces.len() > 1 { self.code.components(value) } else { vec![value.clone()] };
        for ((ty, offset), value) in pieces.into_iter().zip(values) {
            self.code.call(
                "void",
                &format!("amdgcn.raw.buffer.store.{}", mangled(&ty)),
                &[value, descriptor.clone(), offset, int(0), int(0)],
            );
        }
        Operand::new("void", "")
    }

    /// Takes immediate data from the arguments if all of it is inline, and else loads it.
    pub(super) fn load_immediate(&mut self, pointer: Value, ty: &str) -> Operand {
        let ((width, scalar), inline) = (shape(ty), self.args.inline_push_constants());
        let size = self.scalar_size(pointer).unwrap_or(DWORD);
        let offsets = constant_offset(self.module, pointer)
            .map(|start| (0..width).map(move |at| start + at * size));
        let Some(offsets) =
            offsets.filter(|offsets| offsets.clone().all(|offset| inline.contains(&(offset / 4))))
        else {
            let offset = self.value(pointer);
            return self.load_constant(ty, &self.arg(Name::PushConstants), &offset, size);
        };
        let per_dword = match self.module.type_of(pointer).pointee().scalar() {
            Some(Scalar::F16) => 2,
            Some(Scalar::I32 | Scalar::U32 | Scalar::F32)
            | Some(
                Scalar::Bool
                | Scalar::AbstractInt
                | Scalar::AbstractFloat
                | Scalar::I16
                | Scalar::U16
                | Scalar::I64
                | Scalar::U64
                | Scalar::F64,
            )
            | None => 1,
        };
        let scalars: Vec<_> = offsets
            .map(|offset| {
                let dword = self.arg(Name::InlinePushConstant((offset / 4 - inline.start) as u8));
                let pieces = self.code.cast("bitcast", &dword, &vector(scalar, per_dword));
                self.code.component(&pieces, &int(offset % 4 / size))
            })
            .collect();
        self.code.gather(&scalars)
    }

    pub(super) fn array_length(&mut self, array: Value) -> Operand {
        let (descriptor, start) = (self.descriptor(array, 4), self.value(array));
        // The third dword of a descriptor is the size of the buffer.
        let size = self.code.component(&descriptor, &int(2));
        let bytes = self.code.binary("sub", &size, &start);
        self.code.binary(
            "udiv",
            &bytes,
            &int(self.module.types.stride(self.module.type_of(array).pointee()).unwrap_or(1)),
        )
    }
}
