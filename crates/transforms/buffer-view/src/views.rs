//! Views of a buffer, and the lengths of buffers and views, as arithmetic on byte offsets.

use chiaro_ir::{Builder, Builtin, Length, Module, Op, Type, TypeKind, Value};
use chiaro_words::{Address, Place};
use rustc_hash::FxHashMap;

/// How far a pointer into a buffer may reach.
#[derive(Clone, Copy)]
struct Extent {
    /// The buffer's size in bytes. `None` if it is known only at run time, from the binding.
    length: Option<u32>,
    /// The offset at which the view ends, if it was given a size.
    end: Option<Value>,
}

/// The extent of each view, and of each pointer to a buffer that was converted to a shorter one.
#[derive(Default)]
pub(crate) struct Views(FxHashMap<Value, Extent>);

impl Views {
    /// Lowers an instruction whose first operand points to `place`. If it makes a pointer, this
    /// returns where that points.
    pub(crate) fn lower(
        &mut self,
        module: &mut Module,
        inst: Value,
        place: Place,
    ) -> Option<Place> {
        let (pointer, ty) = (module.first_operand(inst)?, module.type_of(inst));
        let whole = Extent { length: place.variable_size(module), end: None };
        let mut extent = self.0.get(&module.root(pointer)).copied().unwrap_or(whole);
        let Op::Builtin { function, args } = module.op(inst) else {
            // What is no builtin converts the pointer, perhaps into a pointer to a shorter buffer.
            if let TypeKind::Buffer(Length::Fixed(length)) = module.types.kind(ty.pointee()) {
                extent.length = Some(extent.length.map_or(length, |known| known.min(length)));
            }
            self.0.insert(inst, extent);
            return Some(place);
        };
        if function == Builtin::BufferLength {
            module.rebuild(inst, |b| extent.buffer_length(b, place));
            return None;
        }
        if function == Builtin::ArrayLength {
            let stride = module.types.stride(place.pointee(module, pointer)).unwrap_or(1);
            module.rebuild(inst, |b| extent.array_length(b, place, stride));
            return None;
        }
        let (offset, size) = (module.list(args)[1], module.list(args).get(2).copied());
        let align = module.types.align(ty);
        let b = &mut module.before(inst);
        let start = rounded_down(b, offset, align);
        extent.end = size.map(|size| start.plus_bytes(b, b.convert(Type::U32, size), 1).bytes(b));
        self.0.insert(inst, extent);
        Some(place.at(start))
    }
}

/// Where a view starts. WGSL rounds its offset down to the alignment of its type.
fn rounded_down(b: &mut Builder, offset: Value, align: u32) -> Address {
    let (offset, mask) = (b.convert(Type::U32, offset), !(align - 1));
    match b.module().as_u32(offset) {
        Some(offset) => Address::START.plus(offset & mask),
        None => Address::START.plus_bytes(b, b.and(offset, b.u32(mask)), align),
    }
}

impl Extent {
    fn buffer_length(self, b: &Builder, place: Place) -> Value {
        match self.length {
            // The `let` keeps this from being a constant, as arithmetic on constants may not
            // overflow.
            Some(length) => b.op(Op::Let(b.u32(length))),
            None => {
                let words = b.builtin(Builtin::ArrayLength, &[place.variable()]);
                b.mul(words, b.u32(place.word_size()))
            }
        }
    }

    /// How many whole elements lie between `place` and the end of the view or buffer.
    fn array_length(self, b: &Builder, place: Place, stride: u32) -> Value {
        let (start, length) = (place.address().bytes(b), self.buffer_length(b, place));
        let end = self.end.map_or(length, |end| b.min(end, length));
        b.div(b.sub(b.max(end, start), start), b.u32(stride))
    }
}
