//! What an invocation tells the checks. In a run that is not watched, it tells nothing.

use chiaro_ir::{AddressSpace, BuiltinClass, Contents, List, Name, Op, Type, Value};

use super::Invocation;
use crate::datum::{Datum, Pointer};
use crate::debug::{Domain, Kind, Printed, Touch, Watch, path, printf};
use crate::error::Result;
use crate::layout;
use crate::shared::Shared;

impl Invocation<'_> {
    /// Notes that the instruction that is running went out of bounds.
    pub(super) fn watch_bounds(&self, watch: &mut Option<Watch>, what: impl FnOnce() -> String) {
        if let (Some(Watch { bounds: Some(bounds), .. }), Some(inst)) = (watch, self.next) {
            bounds.meet(self.module, inst, self.id, what);
        }
    }

    /// Notes an index that is not among the `count` parts of `base`.
    pub(super) fn watch_index(
        &mut self,
        shared: &mut Shared,
        base: Value,
        index: i128,
        count: u32,
    ) -> Result<()> {
        let (module, ty) = (self.module, self.module.type_of(base).pointee());
        let pointer = match self.get(shared, base)? {
            // The first step out of bounds has its warning, and this one may only follow from it.
            Datum::Pointer(pointer) if pointer.is_stray => return Ok(()),
            Datum::Pointer(pointer) => Some(pointer),
            Datum::Bytes(_) => None,
        };
        self.watch_bounds(&mut shared.watch, || {
            let is_whole = module.types.binding_array_length(ty).is_some();
            let name = match pointer {
                Some(at) if is_whole => module.name_str(at.variable).map(Into::into),
                Some(at) => Some(path(module, at.memory(), at.offset, ty)),
                None => module.name_str(module.resolve(base)).map(Into::into),
            };
            let name = name.map_or_else(
                || format!("this `{}`", module.type_name(ty)),
                |name| format!("`{name}`"),
            );
            let part = match () {
                () if ty.is_vector() => "component",
                () if ty.is_matrix() => "column",
                () => "element",
            };
            let plural = if count == 1 { "" } else { "s" };
            format!("the index {index} is out of bounds: {name} has {count} {part}{plural}")
        });
        Ok(())
    }

    /// Notes that the instruction that is running reads or writes a value of type `ty`.
    pub(super) fn watch_memory(
        &mut self,
        shared: &mut Shared,
        mut pointer: Pointer,
        mut ty: Type,
        is_write: bool,
    ) -> Result<()> {
        let Some(inst) = self.next.filter(|_| shared.races().is_some()) else { return Ok(()) };
        let (module, whole) = (self.module, self.module.type_of(pointer.variable));
        let domain = match whole.space() {
            // A stray access lands where this interpreter puts it, so any race there is its own.
            _ if pointer.is_stray => return Ok(()),
            Some(AddressSpace::Workgroup) => Domain::Workgroup,
            Some(AddressSpace::Storage) if whole.access().can_write() => Domain::Storage,
            _ => return Ok(()),
        };
        let vector = self.vector_written_in_part(inst);
        if let Some(vector) = vector {
            (pointer, ty) = (self.pointer(shared, vector)?, module.type_of(vector).pointee());
        }
        let is_atomic = matches!(module.op(inst),
            Op::Builtin { function, .. } if function.class() == BuiltinClass::Atomic);
        let kind = Kind::new(is_write, is_atomic);
        let (lane, memory) = (self.lane, pointer.memory());
        let touch = Touch { inst, kind, lane, memory, domain, is_widened: vector.is_some() };
        // A location is as large as the smallest scalar that the variable may hold.
        let narrow = Contents::F16 | Contents::INT16 | Contents::BUFFER;
        let unit = if module.types.contains(whole.pointee(), narrow) { 2 } else { 4 };
        let name = || match path(module, memory, pointer.offset, ty) {
            path if module.types.contains(whole.pointee(), Contents::BUFFER) => {
                format!("byte {} of `{path}`", pointer.offset)
            }
            path => format!("`{path}`"),
        };
        if let Some(races) = shared.races() {
            layout::for_each_run(&module.types, ty, pointer.offset, &mut |run| {
                races.touch(module, touch, run.start / unit..run.end.div_ceil(unit), &name);
            });
        }
        Ok(())
    }

    /// The pointer to the vector, if `inst` stores one of its components. Such a store may write
    /// all of them (WGSL § Component Reference from Vector Memory View).
    fn vector_written_in_part(&self, inst: Value) -> Option<Value> {
        let module = self.module;
        let Op::Store { pointer, .. } = module.op(inst) else { return None };
        let (Op::Member { base, .. } | Op::Index { base, .. }) = module.op(module.resolve(pointer))
        else {
            return None;
        };
        module.type_of(base).pointee().is_vector().then_some(base)
    }

    pub(super) fn print(&mut self, shared: &mut Shared, format: Name, args: List) -> Result<()> {
        let Some(inst) = self.next.filter(|_| shared.watch.is_some()) else { return Ok(()) };
        let module = self.module;
        let args = module.list(args).iter().map(|&arg| Ok(self.numbers(shared, arg)?.literal(0)));
        let text = printf(&module.names[format], &args.collect::<Result<Vec<_>>>()?)?;
        if let Some(watch) = &mut shared.watch {
            (watch.print)(Printed { text: &text, invocation: self.id, span: module.span(inst) });
        }
        Ok(())
    }
}
