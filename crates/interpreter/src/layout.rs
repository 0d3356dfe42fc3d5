//! Values as bytes. A value has the same layout as memory of its type, with zeros for padding.

use std::ops::Range;

use chiaro_eval::Numbers;
use chiaro_ir::{Constant, Contents, Module, Scalar, Type, TypeKind, Types, Value};

/// The type and offset of each component, column, element or member.
pub(crate) fn parts(types: &Types, ty: Type) -> impl Iterator<Item = (Type, usize)> {
    let part = move |at| Some((types.part(ty, at)?, types.part_offset(ty, at)? as usize));
    (0..types.part_count(ty).unwrap_or(0)).filter_map(part)
}

/// Calls `visit` with each stretch of bytes that is not padding.
pub(crate) fn for_each_run(
    types: &Types,
    ty: Type,
    start: usize,
    visit: &mut dyn FnMut(Range<usize>),
) {
    if types.contains(ty, Contents::PADDING) {
        parts(types, ty)
            .for_each(|(part, offset)| for_each_run(types, part, start + offset, visit));
    } else {
        visit(start..start + types.size(ty) as usize);
    }
}

/// Calls `visit` with the type and offset of each scalar, in order.
pub(crate) fn for_each_scalar(
    types: &Types,
    ty: Type,
    start: usize,
    visit: &mut dyn FnMut(Scalar, usize),
) {
    if let TypeKind::Scalar(scalar) | TypeKind::Atomic(scalar) = types.kind(ty) {
        return visit(scalar, start);
    }
    for (part, offset) in parts(types, ty) {
        for_each_scalar(types, part, start + offset, visit);
    }
}

/// The scalar at an offset. Past the end of the bytes are zeros.
pub(crate) fn read_bits(bytes: &[u8], scalar: Scalar, offset: usize) -> u64 {
    let mut bits = [0; 8];
    write(&mut bits[..scalar.size() as usize], 0, bytes.get(offset..).unwrap_or_default());
    u64::from_le_bytes(bits)
}

pub(crate) fn write_bits(bytes: &mut [u8], scalar: Scalar, offset: usize, bits: u64) {
    write(bytes, offset, &bits.to_le_bytes()[..scalar.size() as usize]);
}

/// Copies as much as fits.
pub(crate) fn write(bytes: &mut [u8], offset: usize, part: &[u8]) {
    let room = bytes.get_mut(offset..).unwrap_or_default();
    let length = room.len().min(part.len());
    room[..length].copy_from_slice(&part[..length]);
}

/// The offset of one number of a scalar, vector or matrix. A column of three is padded to four.
fn offset_of(ty: Type, scalar: Scalar, at: usize) -> usize {
    let has_gaps = matches!(ty.matrix_shape(), Some((_, 3)));
    (at + if has_gaps { at / 3 } else { 0 }) * scalar.size() as usize
}

pub(crate) fn decode(ty: Type, bytes: &[u8]) -> Numbers {
    Numbers::from_bits(ty, |at| {
        ty.scalar().map_or(0, |scalar| read_bits(bytes, scalar, offset_of(ty, scalar, at)))
    })
}

pub(crate) fn encode(types: &Types, numbers: &Numbers) -> Vec<u8> {
    let (ty, scalar) = (numbers.ty(), numbers.scalar());
    let mut bytes = vec![0; types.size(ty) as usize];
    for at in 0..numbers.count() {
        write_bits(&mut bytes, scalar, offset_of(ty, scalar, at), numbers.bits(at));
    }
    bytes
}

/// An array, struct or matrix from the bytes of its parts.
pub(crate) fn assemble(types: &Types, ty: Type, from: &[impl AsRef<[u8]>]) -> Vec<u8> {
    let mut bytes = vec![0; types.size(ty) as usize];
    for ((_, offset), part) in parts(types, ty).zip(from) {
        write(&mut bytes, offset, part.as_ref());
    }
    bytes
}

/// Writes a constant at `start`. The bytes there must be zeros, as zero parts are skipped.
pub(crate) fn write_constant(module: &Module, value: Value, bytes: &mut [u8], start: usize) {
    let parts = parts(&module.types, module.type_of(value)).map(|(_, offset)| start + offset);
    match (module.literal(value), module.as_constant(value)) {
        (Some(literal), _) => write_bits(bytes, literal.scalar(), start, literal.to_bits()),
        (_, Some(Constant::Splat(part))) => {
            parts.for_each(|offset| write_constant(module, part, bytes, offset));
        }
        (_, Some(Constant::Composite(list))) => {
            parts
                .zip(module.list(list))
                .for_each(|(offset, &part)| write_constant(module, part, bytes, offset));
        }
        (None, Some(Constant::Zero | Constant::Scalar(_)) | None) => {}
    }
}
