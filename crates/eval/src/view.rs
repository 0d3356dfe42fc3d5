//! The rules of `bufferView` and `bufferArrayView` (WGSL § Buffer View Built-in Functions).

use chiaro_ir::{Builtin, Contents, Length, Module, Op, Type, TypeKind, Types};

use crate::error::{Error, ensure};

/// What a view of some type demands of its buffer, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ViewLayout {
    /// The offset is a multiple of this.
    pub align: u32,
    /// WGSL's MinTypeSize: the size with one element in a runtime-sized array.
    pub min_size: u32,
    /// Where the runtime-sized array starts, and its stride.
    pub array: Option<(u32, u32)>,
}

impl ViewLayout {
    /// The layout for a view, given its pointer type or the type that it points to.
    pub fn of(types: &Types, ty: Type) -> Self {
        let ty = ty.pointee();
        let (offset, last) =
            types.members(ty).last().map_or((0, ty), |last| (last.offset, last.ty));
        let stride = types.stride(last).filter(|_| types.contains(last, Contents::RUNTIME_SIZE));
        Self {
            align: types.align(ty),
            min_size: stride.map_or(types.size(ty), |stride| offset.saturating_add(stride)),
            array: stride.map(|stride| (offset, stride)),
        }
    }
}

/// Checks the constant offset and size of a buffer view whose result has the type `ty`. It accepts
/// any other operation.
pub fn check_view(module: &Module, op: Op, ty: Type) -> Result<(), Error> {
    let Op::Builtin { function: Builtin::BufferView | Builtin::BufferArrayView, args } = op else {
        return Ok(());
    };
    let args = module.list(args);
    let int = |at: usize| module.literal(*args.get(at)?)?.as_i64();
    let (offset, size) = (int(1).unwrap_or(0), int(2));
    let layout = ViewLayout::of(&module.types, ty);
    let align = i64::from(layout.align);
    let least = i64::from(layout.min_size);
    let name = || module.type_name(ty.pointee());

    ensure!(offset >= 0, "the offset of a view cannot be negative, but is {offset}");
    ensure!(
        offset % align == 0,
        "the offset of a view of `{}` must be a multiple of {align}, but is {offset}",
        name()
    );
    if let (Some(size), Some((start, stride))) = (size, layout.array) {
        ensure!(
            size >= least,
            "a view of `{}` needs at least {least} bytes, but its size is {size}",
            name()
        );
        ensure!(
            (size - i64::from(start)) % i64::from(stride.max(1)) == 0,
            "the size of a view of `{}` must be {start} plus a multiple of {stride}, but is {size}",
            name()
        );
    }
    let end = offset + size.unwrap_or(least);
    let length =
        match args.first().map(|&buffer| module.types.kind(module.type_of(buffer).pointee())) {
            Some(TypeKind::Buffer(Length::Fixed(length))) => length,
            _ => u32::MAX,
        };
    ensure!(
        end <= length.into(),
        "this view of `{}` ends at byte {end}, but the buffer has at most {length}",
        name()
    );
    Ok(())
}
