//! The texture functions.

use chiaro_eval::Numbers;
use chiaro_ir::{Builtin, Scalar, TexelFormat, TextureArgs, TextureClass, Type, Value};

use super::Invocation;
use super::atomics::updated;
use crate::debug::{Domain, Kind, Memory, Touch, Watch};
use crate::error::{Result, malformed};
use crate::image::Sampler;
use crate::layout;
use crate::options::{Hazard, Options};
use crate::sampling::Lookup;
use crate::shared::Shared;
use crate::texel::{Codec, Texel};
use crate::view::View;

/// The numeric arguments of a call. What the call does not have is zero.
struct Arguments {
    coords: [f64; 3],
    layer: f64,
    level: f64,
    sample: f64,
    bias: f64,
    /// The reference of a comparison.
    depth: Option<f64>,
    component: f64,
    value: Texel,
    offset: [f64; 4],
    gradients: [[f64; 4]; 2],
}

impl Arguments {
    /// The texel's x, its y, and its z or layer.
    fn position(&self, view: &View) -> [f64; 3] {
        let [x, y, z] = self.coords;
        [x, y, if view.dimension.is_arrayed() { self.layer } else { z }]
    }
}

impl Invocation<'_> {
    #[expect(clippy::wildcard_enum_match_arm, reason = "`sample` takes or refuses the rest")]
    pub(super) fn texture(
        &mut self,
        shared: &mut Shared,
        function: Builtin,
        call: TextureArgs,
        ty: Type,
    ) -> Result<Numbers> {
        let pipeline = self.pipeline;
        let handle = self.pointer(shared, call.texture)?;
        let place = |handle| pipeline.place(self.pointer(shared, handle)?);
        let (texture, sampler) = (pipeline.place(handle)?, call.sampler.map(place).transpose()?);
        let sampler = sampler.and_then(|sampler| shared.resources.sampler(sampler).copied());
        let value = call.value.map(|value| self.numbers(shared, value)).transpose()?;
        let args = self.arguments(shared, &call)?;
        let image = shared.resources.texture(texture).ok_or_else(malformed)?;
        let format = match call.ty.class {
            TextureClass::Storage { format, .. } => format,
            TextureClass::Sampled(_)
            | TextureClass::Multisampled(_)
            | TextureClass::Depth
            | TextureClass::DepthMultisampled
            | TextureClass::External => image.format,
        };
        let view = View { image, dimension: call.ty.dimension, codec: Codec::new(format) };
        let levels = image.levels.len() as u32;
        if shared.watch.is_some() && call.sampler.is_none() && !handle.is_stray {
            self.watch_texel(&mut shared.watch, function, &call, handle.memory(), &view, &args);
        }
        let result = match function {
            Builtin::TextureNumLayers => [view.layers().into(); 4],
            Builtin::TextureNumLevels => [levels.into(); 4],
            Builtin::TextureNumSamples => [image.samples.into(); 4],
            Builtin::TextureDimensions => {
                let [width, height, depth] =
                    view.size(clamp(&pipeline.options, "level", args.level, levels)?);
                [width, height, depth, 0].map(f64::from)
            }
            Builtin::TextureLoad => {
                let (level, at, sample) = clamped_texel(&pipeline.options, &view, &args)?;
                if format == TexelFormat::R64Uint {
                    let bits = integer(&view, level, at, Type::of(Scalar::U64)).bits(0);
                    return Ok(Numbers::from_bits(ty, |channel| [bits, 0, 0, 1][channel]));
                }
                view.texel(level, at, sample)
            }
            _ if let Some(value) = value => {
                let at = args.position(&view);
                let is_inside =
                    (0..3).all(|axis| (0.0..view.size(0)[axis].into()).contains(&at[axis]));
                if is_inside && !self.discarded {
                    let at = at.map(|at| at as i64);
                    let bytes = if function.is_texture_atomic() {
                        let before = integer(&view, 0, at, value.ty());
                        layout::encode(&self.module.types, &updated(function, before, value)?)
                    } else if format == TexelFormat::R64Uint {
                        value.bits(0).to_le_bytes().into()
                    } else {
                        view.codec.encode(args.value)
                    };
                    let offset = view.offset(0, at, 0);
                    if let Some(memory) = image.levels.first_mut() {
                        layout::write(memory, offset, &bytes);
                    }
                }
                args.value
            }
            _ => sample(function, view, &sampler.ok_or_else(malformed)?, &args)?,
        };
        Ok(Numbers::from_floats(ty, |at| result[at]))
    }

    /// Tells the checks of a call that has no sampler.
    fn watch_texel(
        &self,
        watch: &mut Option<Watch>,
        function: Builtin,
        call: &TextureArgs,
        memory: Memory,
        view: &View,
        args: &Arguments,
    ) {
        let module = self.module;
        if let Some((what, extent)) = stray(call, view, args) {
            let name = || memory.name(module);
            return self
                .watch_bounds(watch, || format!("{what} is out of bounds: `{}` {extent}", name()));
        }
        let TextureClass::Storage { access, .. } = call.ty.class else { return };
        let Some(Watch { races: Some(races), .. }) = watch else { return };
        let Some(inst) = self.next.filter(|_| access.can_write() && call.coords.is_some()) else {
            return;
        };
        let kind = Kind::new(call.value.is_some(), function.is_texture_atomic());
        let (lane, domain) = (self.lane, Domain::Texture);
        let touch = Touch { inst, kind, lane, memory, domain, is_widened: false };
        let at = args.position(view);
        let texel = view.offset(0, at.map(|at| at as i64), 0) / view.codec.size();
        let axes = view.dimension.coordinates() as usize + usize::from(view.dimension.is_arrayed());
        let name =
            || format!("the texel ({}) of `{}`", joined(&at[..axes], ", "), memory.name(module));
        races.touch(module, touch, texel..texel.saturating_add(1), &name);
    }

    fn arguments(&mut self, shared: &mut Shared, call: &TextureArgs) -> Result<Arguments> {
        let mut components = |arg: Option<Value>| -> Result<[f64; 4]> {
            let Some(arg) = arg else { return Ok([0.0; 4]) };
            let numbers = self.numbers(shared, arg)?;
            Ok([0, 1, 2, 3].map(|at| if at < numbers.count() { numbers.float(at) } else { 0.0 }))
        };
        let [x, y, z, _] = components(call.coords)?;
        Ok(Arguments {
            coords: [x, y, z],
            layer: components(call.array_index)?[0],
            level: components(call.level)?[0],
            sample: components(call.sample_index)?[0],
            bias: components(call.bias)?[0],
            depth: call.depth_ref.and(Some(components(call.depth_ref)?[0])),
            component: components(call.component)?[0],
            value: components(call.value)?,
            offset: components(call.offset)?,
            gradients: [components(call.ddx)?, components(call.ddy)?],
        })
    }
}

fn joined(numbers: &[impl ToString], separator: &str) -> String {
    numbers.iter().map(ToString::to_string).collect::<Vec<_>>().join(separator)
}

/// The first argument that is out of bounds, if any, and what the texture has instead.
fn stray(call: &TextureArgs, view: &View, args: &Arguments) -> Option<(String, String)> {
    let is_outside = |at: f64, count: u32| !(0.0..count.into()).contains(&at);
    let indices = [
        ("level", args.level, view.image.levels.len() as u32),
        ("layer", args.layer, view.layers()),
        ("sample", args.sample, view.image.samples),
    ];
    if let Some((what, at, count)) = indices.into_iter().find(|it| is_outside(it.1, it.2)) {
        let plural = if count == 1 { "" } else { "s" };
        return Some((format!("the {what} {at}"), format!("has {count} {what}{plural}")));
    }
    let axes = call.coords.map_or(0, |_| view.dimension.coordinates() as usize);
    let (at, size) = (&args.coords[..axes], &view.size(args.level as usize)[..axes]);
    at.iter().zip(size).any(|(&at, &size)| is_outside(at, size)).then(|| {
        (format!("the texel ({})", joined(at, ", ")), format!("has the size {}", joined(size, "x")))
    })
}

/// Brings an index below `count`. One that is out of range, on either side, becomes the last.
fn clamp(options: &Options, what: &str, at: f64, count: u32) -> Result<usize> {
    if (0.0..count.into()).contains(&at) {
        return Ok(at as usize);
    }
    options.meet(Hazard::Texel, format_args!("the {what} {at} of a texture with {count}"))?;
    Ok(count.saturating_sub(1) as usize)
}

/// A texel of one channel, as an integer of type `ty`. Unlike a [`Texel`], it is exact at 64 bits.
fn integer(view: &View, level: usize, at: [i64; 3], ty: Type) -> Numbers {
    let bytes = view.image.levels.get(level).and_then(|it| it.get(view.offset(level, at, 0)..));
    layout::decode(ty, bytes.unwrap_or_default())
}

/// The level, position and sample that a load reads.
fn clamped_texel(
    options: &Options,
    view: &View,
    args: &Arguments,
) -> Result<(usize, [i64; 3], usize)> {
    let level = clamp(options, "level", args.level, view.image.levels.len() as u32)?;
    let (at, size) = (args.position(view), view.size(level));
    let [x, y, z] = [0, 1, 2].map(|axis| clamp(options, "coordinate", at[axis], size[axis]));
    let at = [x?, y?, z?].map(|at| at as i64);
    Ok((level, at, clamp(options, "sample", args.sample, view.image.samples)?))
}

/// The functions that take a sampler.
#[expect(clippy::wildcard_enum_match_arm, reason = "any other function is refused")]
fn sample(function: Builtin, view: View, sampler: &Sampler, args: &Arguments) -> Result<Texel> {
    use Builtin::*;
    let layer = args.layer.clamp(0.0, (view.layers() - 1).into()) as i64;
    let &Arguments { coords, offset, depth, .. } = args;
    let lookup = Lookup { view, sampler, coords, layer, offset, depth };
    Ok(match function {
        TextureGather | TextureGatherCompare => lookup.gather(args.component as usize),
        TextureSampleBaseClampToEdge => lookup.clamped_to_edge().sample(0.0),
        TextureSampleLevel | TextureSampleCompareLevel => lookup.sample(args.level),
        TextureSample | TextureSampleBias | TextureSampleCompare | TextureSampleGrad => {
            lookup.sample(lookup.level_of_detail(args.gradients) + args.bias)
        }
        _ => return Err(malformed()),
    })
}
