//! Made-up resources and inputs, with data so varied that a misplaced byte changes the results.

use chiaro_interpreter::{AddressMode, Filter, Image, Program, Resources, Sampler, Slots};
use chiaro_ir::{
    AddressSpace, BuiltinValue, Contents, Diagnostic, Dimension, Literal, Module, Scalar, Slot,
    TexelFormat, Texture, TextureClass, Type, TypeKind, Types,
};

/// A variable with a runtime-sized array gets this many times its minimum size.
const RUNTIME_ROOM: usize = 4;
const BUFFER_BYTES: usize = 256;
/// The elements of a binding array that has no fixed size.
const UNSIZED_ELEMENTS: u32 = 3;

/// Makes up the resources that `program` uses. Each scalar in a buffer is a small number, so that
/// it can serve as an index or a count. The numbers count up by one, with a half added to floats.
/// Padding holds other bytes.
pub fn resources(module: &Module, program: &Program) -> Result<Resources, Diagnostic> {
    let (types, mut resources) = (&module.types, Resources::default());
    for &global in program.globals() {
        let (whole, binding) =
            (module.global_type(global), module[global].binding.unwrap_or_default());
        let ty = types.resource(whole);
        let bytes = |element: u32| {
            let size = match program.size_of(ty)? {
                size if !types.contains(ty, Contents::RUNTIME_SIZE) => size,
                _ if types.contains(ty, Contents::BUFFER) => BUFFER_BYTES,
                size => size * RUNTIME_ROOM,
            };
            let mut bytes: Vec<u8> = (0..size).map(|at| 0xa0 + (at % 61) as u8).collect();
            number(
                types,
                ty.pointee(),
                &mut bytes,
                &mut (binding.binding % 8 * 10 + element * 100),
            );
            Ok::<_, Diagnostic>(bytes)
        };
        if let Some(length) = types.binding_array_length(whole) {
            let elements = 0..length.fixed().unwrap_or(UNSIZED_ELEMENTS);
            if let Some(texture) = types.as_texture(ty) {
                let images = elements.map(|element| image(texture, element));
                resources.texture_arrays.insert(binding, images.collect());
            } else if ty.is_pointer() {
                let buffers = elements.map(bytes).collect::<Result<_, _>>()?;
                resources.buffer_arrays.insert(binding, buffers);
            } else {
                resources.sampler_arrays.insert(binding, elements.map(sampler).collect());
            }
            continue;
        }
        #[expect(clippy::wildcard_enum_match_arm, reason = "a run fails if a resource is missing")]
        match types.kind(ty) {
            TypeKind::Texture(texture) => {
                drop(resources.textures.insert(binding, image(texture, 0)))
            }
            TypeKind::Sampler { .. } => drop(resources.samplers.insert(binding, sampler(0))),
            TypeKind::Pointer { space: AddressSpace::Uniform | AddressSpace::Storage, .. } => {
                resources.buffers.insert(binding, bytes(0)?);
            }
            TypeKind::Pointer { space: AddressSpace::Immediate, .. } => {
                resources.immediate = bytes(0)?
            }
            TypeKind::Pointer { space: AddressSpace::PixelLocal, .. } => {
                resources.pixel_local = bytes(0)?
            }
            _ => {}
        }
    }
    Ok(resources)
}

/// Fills the scalars of a value of type `ty` in `bytes` with the numbers that follow `count`.
#[expect(clippy::wildcard_enum_match_arm, reason = "the rest are composites")]
fn number(types: &Types, ty: Type, bytes: &mut [u8], count: &mut u32) {
    match types.kind(ty) {
        TypeKind::Scalar(scalar) | TypeKind::Atomic(scalar) => {
            *count = *count % 1000 + 1;
            let bits = Literal::from_f64(scalar, f64::from(*count) + 0.5).to_bits().to_le_bytes();
            bytes
                .iter_mut()
                .zip(bits)
                .take(scalar.size() as usize)
                .for_each(|(byte, bits)| *byte = bits);
        }
        TypeKind::Buffer(_) | TypeKind::AtomicVec2u => {
            bytes.chunks_mut(4).for_each(|word| number(types, Type::U32, word, count))
        }
        _ => {
            for at in 0..types.part_count(ty).unwrap_or(u32::MAX) {
                let rest =
                    types.part_offset(ty, at).and_then(|offset| bytes.get_mut(offset as usize..));
                let (Some(part), Some(rest)) = (types.part(ty, at), rest) else { return };
                number(types, part, rest, count);
            }
        }
    }
}

fn sampler(element: u32) -> Sampler {
    let filter = if element.is_multiple_of(2) { Filter::Linear } else { Filter::Nearest };
    Sampler::new(filter, AddressMode::Repeat)
}

fn image(texture: Texture, element: u32) -> Image {
    let format = match (texture.class, texture.scalar()) {
        (TextureClass::Storage { format, .. }, _) => format,
        _ if texture.is_depth() => TexelFormat::R16Unorm,
        (_, Scalar::I32) => TexelFormat::Rgba8Sint,
        (_, Scalar::U32) => TexelFormat::Rgba8Uint,
        (_, Scalar::F32) => TexelFormat::Rgba8Unorm,
        (_, Scalar::I16 | Scalar::U16 | Scalar::I64 | Scalar::U64 | Scalar::F64)
        | (_, Scalar::Bool | Scalar::F16 | Scalar::AbstractInt | Scalar::AbstractFloat) => {
            panic!("there is no `{texture}`")
        }
    };
    let size = match texture.dimension {
        Dimension::D1 => [4, 1, 1],
        Dimension::D2 => [4, 4, 1],
        Dimension::Cube => [4, 4, 6],
        Dimension::CubeArray => [4, 4, 12],
        Dimension::D2Array | Dimension::D3 => [4, 4, 2],
    };
    let mut image = Image::new(format, size, Vec::new());
    image.samples = if texture.is_multisampled() { 4 } else { 1 };
    let level = |level| {
        let texels =
            image.level_size(texture.dimension, level).iter().product::<u32>() * image.samples;
        // No byte is so high that a float would be infinite.
        (0..texels as usize * Image::texel_size(format))
            .map(|at| ((at * 7 + level + element as usize * 31) % 113) as u8)
            .collect()
    };
    image.levels = (0..if texture.has_levels() { 2 } else { 1 }).map(level).collect();
    image
}

/// A value for every input that a vertex or fragment shader may have.
pub fn inputs() -> Slots {
    let builtins = BuiltinValue::ALL.iter().copied().map(Slot::Builtin);
    let slots = (0..16).map(Slot::Location).chain((0..8).map(Slot::Color));
    let values =
        |first: u16| (first..first + 4).map(|at| Literal::F32(f32::from(at) + 0.5)).collect();
    let builtins = builtins.map(|slot| (slot, values(1)));
    slots.zip(0..).map(|(slot, at)| (slot, values(4 * at))).chain(builtins).collect()
}
