//! Loads and stores.

use chiaro_ir::{AddressSpace, Contents, Op, Type, TypeKind, Value};

use super::Invocation;
use crate::datum::Pointer;
use crate::error::{Result, malformed};
use crate::layout;
use crate::options::Hazard;
use crate::shared::Shared;

impl Invocation<'_> {
    fn space(&self, variable: Value) -> Option<AddressSpace> {
        self.module.type_of(variable).space()
    }

    /// Counts a variable, array or struct against the limit on memory, the first time that this
    /// invocation makes it.
    pub(crate) fn hold(&mut self, shared: &mut Shared, value: Value) -> Result<()> {
        let ty = self.module.type_of(value);
        let is_counted =
            matches!(self.module.types.kind(ty), TypeKind::Array { .. } | TypeKind::Struct)
                || matches!(self.module.op(value), Op::Var { .. } | Op::Global(_));
        if is_counted && !self.values.contains_key(&value) {
            self.held += shared.hold(self.pipeline, value)?;
        }
        Ok(())
    }

    /// Frees the memory of a compute invocation that has ended.
    pub(crate) fn release(&mut self, shared: &mut Shared) {
        self.values.clear();
        self.variables.clear();
        shared.held -= std::mem::take(&mut self.held);
    }

    /// The bytes of the whole variable or buffer that a pointer points into.
    pub(crate) fn memory<'a>(
        &'a mut self,
        shared: &'a mut Shared,
        pointer: Pointer,
    ) -> Result<&'a mut Vec<u8>> {
        let variable = pointer.variable;
        match self.space(variable) {
            Some(AddressSpace::Uniform | AddressSpace::Storage) => {
                shared.resources.buffer(self.pipeline.place(pointer)?)
            }
            Some(AddressSpace::Immediate) => Some(&mut shared.resources.immediate),
            Some(AddressSpace::PixelLocal) => Some(&mut shared.resources.pixel_local),
            Some(AddressSpace::Workgroup | AddressSpace::TaskPayload) => {
                shared.workgroup.get_mut(&variable).map(|(bytes, _)| bytes)
            }
            Some(
                AddressSpace::Function
                | AddressSpace::Private
                | AddressSpace::Input
                | AddressSpace::Output,
            )
            | None => self.variables.get_mut(&variable),
        }
        .ok_or_else(malformed)
    }

    pub(crate) fn load(
        &mut self,
        shared: &mut Shared,
        pointer: Pointer,
        ty: Type,
    ) -> Result<Vec<u8>> {
        let module = self.module;
        let Pointer { variable, offset, end, .. } = pointer;
        self.watch_memory(shared, pointer, ty, false)?;
        if let Some((_, written)) = shared.workgroup.get(&variable) {
            let mut is_written = true;
            layout::for_each_run(&module.types, ty, offset, &mut |run| {
                is_written &= !written.get(run).unwrap_or_default().contains(&false);
            });
            if !is_written {
                let name = module.name_str(variable).unwrap_or_default();
                let what = format_args!(
                    "a read of byte {offset} on of `{name}`, which is not yet written"
                );
                self.pipeline.options.meet(Hazard::UninitializedWorkgroup, what)?;
            }
        }
        let memory = self.memory(shared, pointer)?;
        let memory = memory.get(offset..end.min(memory.len())).unwrap_or_default();
        let mut bytes = vec![0; module.types.size(ty) as usize];
        layout::for_each_run(&module.types, ty, 0, &mut |run| {
            layout::write(&mut bytes, run.start, memory.get(run).unwrap_or_default());
        });
        Ok(bytes)
    }

    /// Writes a value of type `ty`, and leaves the padding within it as it is.
    pub(crate) fn store(
        &mut self,
        shared: &mut Shared,
        pointer: Pointer,
        ty: Type,
        bytes: &[u8],
    ) -> Result<()> {
        let module = self.module;
        let Pointer { variable, offset, end, .. } = pointer;
        if self.space(variable) == Some(AddressSpace::Storage) {
            if module.types.contains(ty, Contents::PADDING) {
                let what = format_args!(
                    "a store of a whole `{}`, which has padding",
                    module.type_name(ty)
                );
                self.pipeline.options.meet(Hazard::PaddingStore, what)?;
            }
            if self.discarded {
                return Ok(());
            }
        }
        self.watch_memory(shared, pointer, ty, true)?;
        if let Some((_, written)) = shared.workgroup.get_mut(&variable) {
            written.iter_mut().skip(offset).take(bytes.len()).for_each(|written| *written = true);
        }
        let memory = self.memory(shared, pointer)?;
        let end = end.min(memory.len());
        let memory = memory.get_mut(offset..end).unwrap_or_default();
        layout::for_each_run(&module.types, ty, 0, &mut |run| {
            layout::write(memory, run.start, bytes.get(run).unwrap_or_default());
        });
        Ok(())
    }
}
