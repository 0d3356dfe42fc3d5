//! A host that runs modules in the interpreter. It binds everything that any pass may ask for, and
//! reads the results in a form that does not depend on where the passes have moved them.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use chiaro_interpreter::{Image, Options, Program, Resources};
use chiaro_ir::{
    AddressSpace, Binding, BuiltinValue, Literal, Module, Slot, Stage, TexelFormat, TextureClass,
};
use chiaro_lowering::{ArraySize, DepthRange, Format, Move, PixelLocalOptions, Planes};
use chiaro_multiplanar_external_texture::Params;
use chiaro_pixel_local::PixelLocal;
use chiaro_testing::fill;

pub(super) const PLANES: Planes =
    Planes { texture: Binding::new(0, 8), plane_1: Binding::new(1, 0), params: Binding::new(1, 1) };
pub(super) const DRAW_PARAMETERS: Binding = Binding::new(1, 2);
pub(super) const OPAQUE_ZERO: Binding = Binding::new(1, 7);
pub(super) const MOVE: Move = Move { from: Binding::new(0, 9), to: Binding::new(1, 3) };

/// `fill` gives an array without a size this many elements.
pub(super) const ARRAY_SIZE: ArraySize = ArraySize { binding: Binding::new(0, 2), size: 3 };

const WORKGROUPS: [u32; 3] = [2, 1, 1];
/// The storage image that may hold the one member of pixel local storage. Its binding number is
/// also the index of the attachment that may hold it. `PIXEL_VALUE` is the member's initial value.
const PIXEL_IMAGE: Binding = Binding::new(2, 1);
const PIXEL_VALUE: u32 = 5;
/// The byte offset of the fragment at (1.5, 2.5), in an image of 4 by 4 words.
const PIXEL_OFFSET: usize = 4 * (2 * 4 + 1);

pub(super) fn pixel_local() -> PixelLocal {
    let pass = PixelLocal::default().with_group(PIXEL_IMAGE.group);
    pass.with_member(0, PIXEL_IMAGE.binding, Format::R32Uint)
}

/// The results of one run.
#[derive(Debug, PartialEq)]
struct Seen {
    buffers: BTreeMap<Binding, Vec<u8>>,
    textures: BTreeMap<Binding, Vec<Vec<u8>>>,
    /// The bytes of each buffer, and then of each texture, that is in a binding array.
    elements: Vec<Vec<u8>>,
    outputs: BTreeMap<Slot, Vec<f64>>,
    pixel: Option<u32>,
}

pub(super) struct Host {
    entry_point: &'static str,
    resources: Resources,
    expected: Vec<Seen>,
}

impl Host {
    pub(super) fn new(module: &Module, entry_point: &'static str) -> Result<Self> {
        let program = Program::new(module, Some(entry_point), &Options::default())?;
        let mut resources = fill::resources(module, &program)?;
        let Resources { buffers, buffer_arrays, textures, immediate, pixel_local, .. } =
            &mut resources;
        if let Some(frame) = textures.get(&PLANES.texture).cloned() {
            let params = Params::rgba([frame.size[0], frame.size[1]]);
            buffers.insert(PLANES.params, params.to_bytes().into());
            textures.insert(PLANES.plane_1, frame);
        }
        let parameters = WORKGROUPS.into_iter().chain([0; 5]).flat_map(u32::to_le_bytes);
        buffers.insert(DRAW_PARAMETERS, parameters.collect());
        buffers.insert(OPAQUE_ZERO, vec![0; 4]);
        buffers.insert(MOVE.to, buffers.get(&MOVE.from).cloned().unwrap_or_default());
        for bytes in
            buffers.values_mut().chain(buffer_arrays.values_mut().flatten()).chain([immediate])
        {
            bytes.resize(bytes.len().next_multiple_of(16), 0xee);
        }
        *pixel_local = PIXEL_VALUE.to_le_bytes().into();
        textures.insert(
            PIXEL_IMAGE,
            Image::new(TexelFormat::R32Uint, [4, 4, 1], pixel_local.repeat(16)),
        );
        let mut host = Self { entry_point, resources, expected: Vec::new() };
        host.expected = host.runs(module, &Options::default())?;
        Ok(host)
    }

    /// The options with which a target expects the same bindings and attachments as the random
    /// passes do.
    pub(super) fn options(entry_point: &str) -> chiaro_lowering::Options {
        let pass = pixel_local();
        let pixel_local = PixelLocalOptions::default()
            .with_group(Some(pass.group))
            .with_attachments(pass.attachments)
            .with_formats(pass.formats);
        chiaro_lowering::Options::default()
            .with_entry_point(Some(entry_point.into()))
            .with_external_textures(vec![PLANES])
            .with_binding_array_sizes(vec![ARRAY_SIZE])
            .with_pixel_local(pixel_local)
            // The interpreter has no viewport.
            .with_depth_range(DepthRange::ClampedByDevice)
    }

    fn reads_attachments(module: &Module) -> bool {
        let mut ports = module.entry_points().flat_map(|entry| module.ports(entry));
        ports.any(|port| matches!(port.io.slot, Slot::Color(_)))
    }

    /// Fails unless the module gives the same results as the original one.
    pub(super) fn compare(&self, module: &Module, options: &Options) -> Result<()> {
        for (found, expected) in self.runs(module, options)?.iter().zip(&self.expected) {
            let differs = |(at, bytes): &(&Binding, &Vec<u8>)| expected.buffers[at] != **bytes;
            let buffer = found.buffers.iter().find(differs).map(|(at, _)| at);
            ensure!(buffer.is_none(), "other bytes at {buffer:?}");
            ensure!(found.textures == expected.textures, "other texels");
            ensure!(found.elements == expected.elements, "other bytes in a binding array");
            let [found, expected] = [found, expected].map(|it| (&it.outputs, it.pixel));
            ensure!(found == expected, "it gives {found:?}, not {expected:?}");
        }
        Ok(())
    }

    /// Runs a compute shader once, and any other shader twice: the shaders discard or return early
    /// if their first input is negative, so both signs are tried.
    fn runs(&self, module: &Module, options: &Options) -> Result<Vec<Seen>> {
        let program = Program::new(module, Some(self.entry_point), options)?;
        let is_compute = module[program.entry_point()].stage() == Some(Stage::Compute);
        let first_inputs = if is_compute { &[None][..] } else { &[Some(2.5), Some(-2.5)] };
        first_inputs.iter().map(|&first| self.run(module, &program, first)).collect()
    }

    fn run(&self, module: &Module, program: &Program, first_input: Option<f32>) -> Result<Seen> {
        let mut resources = self.resources.clone();
        for &global in program.globals() {
            let texture =
                module.types.as_texture(module.types.resource(module.global_type(global)));
            if let Some(TextureClass::Storage { format, .. }) = texture.map(|it| it.class)
                && let Some(at) = module[global].binding
            {
                let elements = resources.texture_arrays.get_mut(&at).into_iter().flatten();
                elements
                    .chain(resources.textures.get_mut(&at))
                    .for_each(|image| image.format = format);
            }
        }
        let mut outputs = BTreeMap::<Slot, Vec<f64>>::new();
        match first_input {
            None => program.dispatch(&mut resources, WORKGROUPS)?,
            Some(first) => {
                let mut inputs = fill::inputs();
                inputs.insert(Slot::Location(0), vec![Literal::F32(first); 4]);
                inputs.insert(Slot::Color(PIXEL_IMAGE.binding), vec![Literal::U32(PIXEL_VALUE)]);
                let slots = program.invoke(&mut resources, &inputs)?.slots.into_iter();
                outputs.extend(
                    slots.map(|(slot, it)| (slot, it.iter().map(|it| it.to_f64()).collect())),
                );
            }
        }
        outputs.remove(&Slot::Builtin(BuiltinValue::PointSize));
        let image = resources.textures.remove(&PIXEL_IMAGE).map(|it| it.levels.concat());
        let word = |bytes: &[u8]| bytes.first_chunk().copied().map(u32::from_le_bytes);
        let has = |is_wanted: &dyn Fn(_) -> bool| program.globals().iter().any(|&it| is_wanted(it));
        let pixel = if has(&|it| module.global_type(it).space() == Some(AddressSpace::PixelLocal)) {
            word(&resources.pixel_local)
        } else if has(&|it| module[it].binding == Some(PIXEL_IMAGE)) {
            image.and_then(|bytes| word(&bytes[PIXEL_OFFSET..]))
        } else if Self::reads_attachments(module) {
            let written = outputs.remove(&Slot::Location(PIXEL_IMAGE.binding));
            Some(written.map_or(PIXEL_VALUE, |it| it[0] as u32))
        } else {
            None
        };
        let textures = resources.textures.into_iter().map(|(at, it)| (at, it.levels)).collect();
        let images = resources.texture_arrays.into_values().flatten().map(|it| it.levels.concat());
        let elements = resources.buffer_arrays.into_values().flatten().chain(images).collect();
        Ok(Seen { buffers: resources.buffers, textures, elements, outputs, pixel })
    }
}
