//! Variables, pointers, loads and stores.

use chiaro_ir::{AddressSpace, Global, Type, TypeKind, Value};

use super::code::{Operand, flag, identifier, int};
use super::privates::is_private;
use super::types::{PRIVATE_POINTER, WORKGROUP_POINTER};
use super::{Printed, Printer};

/// LLVM unrolls a store of zeros, but can make a loop of a `memset`.
const MAX_STORED_ZEROS: u32 = 256;

/// Whether this memory has WGSL's layout, rather than LLVM's own.
fn is_laid_out(pointer: Type) -> bool {
    use AddressSpace::*;
    match pointer.space() {
        Some(Uniform | Storage | Immediate | Workgroup) => true,
        None | Some(Function | Private | PixelLocal | TaskPayload | Input | Output) => false,
    }
}

impl Printer<'_> {
    /// The address of a module-scope variable. In a buffer or in immediate data, that is offset 0.
    pub(super) fn global(&mut self, global: Global) -> Operand {
        let (module, value, ty) =
            (self.module, self.module[global].value, self.module.global_type(global));
        if is_private(ty) {
            return Operand::new(PRIVATE_POINTER, self.local_name(value));
        }
        if ty.space() != Some(AddressSpace::Workgroup) {
            return int(0);
        }
        let name = identifier('@', &format!("{}.{}", module.global_name(global), global.index()));
        let declaration = format!(
            "{name} = internal addrspace(3) global [{} x i8] undef, align {}",
            module.types.size(ty),
            module.types.align(ty)
        );
        self.declarations.insert(name.clone(), declaration);
        Operand::new(WORKGROUP_POINTER, name)
    }

    /// Gives a private variable, an input or an output its memory and its first value.
    pub(super) fn private_variable(&mut self, global: Global) -> Printed {
        let data = &self.module[global];
        match data
            .io
            .filter(|_| self.module.global_type(global).space() == Some(AddressSpace::Input))
        {
            Some(io) if self.usage.inputs.contains_key(&global) => {
                let value = self.input(data.value, io)?;
                self.allocate(data.value);
                self.store(data.value, &value);
            }
            Some(_) => _ = self.allocate(data.value),
            None => _ = self.variable(data.value, data.init),
        }
        Ok(())
    }

    fn allocate(&mut self, variable: Value) -> (Operand, String) {
        let (pointer, ty) = (
            Operand::new(PRIVATE_POINTER, self.local_name(variable)),
            self.ty(self.module.type_of(variable).pointee()),
        );
        self.code.alloca(&pointer, &ty);
        (pointer, ty)
    }

    pub(super) fn variable(&mut self, variable: Value, init: Option<Value>) -> Operand {
        let (pointer, ty) = self.allocate(variable);
        match init.filter(|&init| !self.module.is_zero(init)).map(|init| self.value(init)) {
            Some(init) => self.code.statement(format_args!("store {init}, {pointer}")),
            None if self.module.types.size(self.module.type_of(variable)) <= MAX_STORED_ZEROS => {
                self.code.statement(format_args!("store {ty} zeroinitializer, {pointer}"))
            }
            None => {
                let size = Operand::new(
                    "i32",
                    format!("ptrtoint (ptr getelementptr ({ty}, ptr null, i32 1) to i32)"),
                );
                self.code.call(
                    "void",
                    "memset.p5.i32",
                    &[pointer.clone(), Operand::new("i8", "0"), size, flag(false)],
                );
            }
        }
        pointer
    }

    pub(super) fn member_address(&mut self, base: Value, index: u32) -> Operand {
        let ty = self.module.type_of(base);
        match self.module.types.part_offset(ty.pointee(), index).filter(|_| is_laid_out(ty)) {
            Some(offset) => self.bytes_on(base, &int(offset)),
            None => self.part_address(base, &int(index)),
        }
    }

    pub(super) fn element_address(&mut self, base: Value, index: Value) -> Operand {
        let (ty, index) = (self.module.type_of(base), self.value(index));
        let Some(stride) = self.module.types.stride(ty.pointee()).filter(|_| is_laid_out(ty))
        else {
            return self.part_address(base, &index);
        };
        let offset = self.code.binary("mul", &index, &int(stride));
        self.bytes_on(base, &offset)
    }

    /// A pointer that is so many bytes further on, in memory that has WGSL's layout.
    fn bytes_on(&mut self, base: Value, bytes: &Operand) -> Operand {
        match self.value(base) {
            base if base == int(0) => bytes.clone(),
            base if base.ty == "i32" => self.code.binary("add", &base, bytes),
            base => self.code.offset(&base, bytes),
        }
    }

    /// A pointer to a part, in memory that has LLVM's layout.
    fn part_address(&mut self, base: Value, index: &Operand) -> Operand {
        let (outer, base) = (self.module.type_of(base).pointee(), self.value(base));
        #[expect(clippy::wildcard_enum_match_arm, reason = "LLVM indexes any other aggregate")]
        let (ty, through) = match self.module.types.kind(outer) {
            TypeKind::Vector { scalar, .. } | TypeKind::PackedVec3(scalar) => {
                (self.ty(Type::of(scalar)), "")
            }
            _ => (self.ty(outer), "i32 0, "),
        };
        self.code.emit(
            PRIVATE_POINTER,
            format_args!("getelementptr inbounds {ty}, {base}, {through}{index}"),
        )
    }

    /// The `align` clause of a load or store through this pointer, if it needs one.
    fn alignment(&self, pointer: Type) -> String {
        if is_laid_out(pointer) {
            format!(", align {}", self.module.types.align(pointer))
        } else {
            String::new()
        }
    }

    pub(super) fn load(&mut self, pointer: Value) -> Operand {
        use AddressSpace::*;
        let from = self.module.type_of(pointer);
        let (ty, address, alignment) =
            (self.ty(from.pointee()), self.value(pointer), self.alignment(from));
        match from.space() {
            Some(Immediate) => self.load_immediate(pointer, &ty),
            Some(Uniform | Storage) => self.load_buffer(pointer, &ty, false),
            None
            | Some(Function | Private | Workgroup | PixelLocal | TaskPayload | Input | Output) => {
                self.code.emit(&ty, format_args!("load {ty}, {address}{alignment}"))
            }
        }
    }

    pub(super) fn store(&mut self, pointer: Value, value: &Operand) -> Operand {
        use AddressSpace::*;
        let (to, address) = (self.module.type_of(pointer), self.value(pointer));
        match to.space() {
            Some(Uniform | Storage | Immediate) => self.store_buffer(pointer, value),
            None
            | Some(Function | Private | Workgroup | PixelLocal | TaskPayload | Input | Output) => {
                self.code
                    .emit("void", format_args!("store {value}, {address}{}", self.alignment(to)))
            }
        }
    }
}
