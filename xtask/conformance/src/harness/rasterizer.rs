//! Draws with the interpreter, one fragment at a time in primitive order. Targets must have 32-bit channels.

use anyhow::{Context, Result};
use chiaro_interpreter::{Options, Program, Slots};
use chiaro_ir::{
    BuiltinClass, BuiltinValue, Extension, Feature, Interpolation, Io, Literal, Module, Slot,
    TexelFormat,
};

use crate::cases::{Draw, Execution, Geometry, Memory};

/// Whether each fragment of the draw can be run alone, which rules out multisampling, derivatives
/// and sampling with an implicit level. There must also be one plain draw, with a late depth test.
pub fn can_draw(draw: &Draw, module: &Module) -> bool {
    let needs_neighbours =
        [BuiltinClass::Derivative, BuiltinClass::Sample].map(Feature::BuiltinClass);
    let tests_early = module.extensions().iter().any(|used| used.0 == Extension::EarlyDepthTest);
    let is_plain = draw.geometry == Geometry::Vertices { draws: 1 } && draw.views == 1;
    draw.samples == 1
        && is_plain
        && !tests_early
        && !needs_neighbours.into_iter().any(|feature| module.may_contain(feature))
}

/// Runs a case's draw, and returns its attachments and buffers. The members of a `pixel_local`
/// variable are stored in the last targets.
pub fn draw(case: &Execution, module: &Module) -> Result<Memory> {
    draw_with(case, module, None)
}

/// A function that shades one fragment. Its inputs include the current value of every target, as a
/// `@color` input. It returns `None` for a discard.
pub type Shade<'s> = &'s dyn Fn(&Slots) -> Result<Option<Slots>>;

/// As [`draw`], with `shade` in place of the interpreter's fragment shader.
pub fn draw_with(case: &Execution, module: &Module, shade: Option<Shade>) -> Result<Memory> {
    let draw = case.scene.draw.as_ref().context("no draw")?;
    let [vertex, fragment] = [&draw.vertex_entry, &case.entry]
        .map(|name| Program::new(module, Some(name), &Options::default()));
    let (vertex, fragment, mut resources) =
        (vertex?, fragment?, super::interpreter::resources(case));
    let varyings: Vec<Io> = module[fragment.entry_point()]
        .params
        .iter()
        .flat_map(|param| {
            module
                .types
                .members(module.type_of(param.value))
                .iter()
                .filter_map(|member| member.io)
                .chain(param.io)
        })
        .collect();

    let mut triangles = Vec::new();
    for instance in draw.instances.clone() {
        for (index, attributes) in (0..).zip(&draw.vertices).skip(draw.first_vertex as usize) {
            let mut inputs: Slots = (0..)
                .map(Slot::Location)
                .zip(attributes.map(|floats| floats.map(Literal::F32).to_vec()))
                .collect();
            inputs.insert(Slot::Builtin(BuiltinValue::VertexIndex), vec![Literal::U32(index)]);
            inputs.insert(Slot::Builtin(BuiltinValue::InstanceIndex), vec![Literal::U32(instance)]);
            triangles.push(vertex.invoke(&mut resources, &inputs)?.slots);
        }
    }

    let mut memory = Memory::new();
    let formats = draw.targets.iter().copied().chain(draw.depth.then_some(TexelFormat::R32Float));
    for (x, y) in (0..Draw::SIZE).flat_map(|y| (0..Draw::SIZE).map(move |x| (x, y))) {
        let zeros = |format: TexelFormat| {
            vec![
                Literal::from_bits(format.scalar(), 0);
                chiaro_interpreter::Image::texel_size(format) / 4
            ]
        };
        let (mut texels, mut depth): (Vec<_>, _) =
            (draw.targets.iter().copied().map(zeros).collect(), 1.0);
        resources.pixel_local =
            vec![0; 4 * draw.pixel_local.filter(|_| shade.is_none()).unwrap_or(0)];
        for triangle in triangles.as_chunks().0 {
            let Some(mut inputs) =
                interpolate(triangle, &varyings, [x, y].map(|at| f64::from(at) + 0.5))
            else {
                continue;
            };
            inputs.extend((0..).map(Slot::Color).zip(texels.clone()));
            let outputs = match shade {
                Some(shade) => shade(&inputs)?,
                None => Some(fragment.invoke(&mut resources, &inputs)?)
                    .filter(|it| !it.discarded)
                    .map(|it| it.slots),
            };
            let Some(outputs) = outputs else { continue };
            let own_depth = inputs[&Slot::Builtin(BuiltinValue::Position)][2];
            let new_depth = outputs
                .get(&Slot::Builtin(BuiltinValue::FragDepth))
                .map_or(own_depth, |depth| depth[0])
                .to_f64();
            if draw.depth && new_depth >= depth {
                continue;
            }
            depth = new_depth;
            for (location, texel) in (0..).zip(&mut texels) {
                let written = outputs.get(&Slot::Location(location)).into_iter().flatten();
                texel
                    .iter_mut()
                    .zip(written)
                    .for_each(|(old, new)| *old = Literal::from_f64(old.scalar(), new.to_f64()));
            }
        }
        for (texel, &word) in
            texels.iter_mut().rev().zip(resources.pixel_local.as_chunks().0.iter().rev())
        {
            texel[0] = Literal::from_bits(texel[0].scalar(), u32::from_le_bytes(word).into());
        }
        texels.push(vec![Literal::F32(depth as f32)]);
        for (at, (_, texel)) in formats.clone().zip(texels).enumerate() {
            let bytes = texel.iter().flat_map(|channel| (channel.to_bits() as u32).to_le_bytes());
            memory.entry(Draw::target(at)).or_default().extend(bytes);
        }
    }
    memory.extend(resources.buffers);
    Ok(memory)
}

/// The inputs of the fragment at a pixel's centre, if the triangle has one there.
fn interpolate(triangle: &[Slots; 3], varyings: &[Io], [x, y]: [f64; 2]) -> Option<Slots> {
    let position = Slot::Builtin(BuiltinValue::Position);
    let half = f64::from(Draw::SIZE) / 2.0;
    let corners = triangle.each_ref().map(|vertex| {
        let [x, y, z, w] = [0, 1, 2, 3].map(|at| vertex[&position][at].to_f64());
        [(x / w + 1.0) * half, (1.0 - y / w) * half, z / w, 1.0 / w]
    });
    let areas = [(1, 2), (2, 0), (0, 1)].map(|(a, b)| {
        (corners[a][0] - x) * (corners[b][1] - y) - (corners[b][0] - x) * (corners[a][1] - y)
    });
    let area: f64 = areas.iter().sum();
    let linear = areas.map(|part| part / area);
    let [z, inverse_w] =
        [2, 3].map(|at| (0..3).map(|corner| linear[corner] * corners[corner][at]).sum::<f64>());
    let perspective = [0, 1, 2].map(|corner| linear[corner] * corners[corner][3] / inverse_w);
    let blend = |slot: Slot, weights: [f64; 3]| {
        let component = |at: usize| {
            (0..3).map(|corner| weights[corner] * triangle[corner][&slot][at].to_f64()).sum()
        };
        (0..triangle[0].get(&slot).map_or(0, Vec::len))
            .map(component)
            .map(Literal::AbstractFloat)
            .collect::<Vec<_>>()
    };
    let distances = blend(Slot::Builtin(BuiltinValue::ClipDistances), perspective);
    if linear
        .into_iter()
        .chain(distances.iter().map(|distance| distance.to_f64()))
        .any(|distance| distance < 0.0)
    {
        return None;
    }
    let weights = |io: &Io| match io.interpolation {
        Some(Interpolation::Flat) => [1.0, 0.0, 0.0],
        Some(Interpolation::Linear) => linear,
        _ => perspective,
    };
    let mut inputs: Slots =
        varyings.iter().map(|io| (io.slot, blend(io.slot, weights(io)))).collect();
    inputs.insert(position, [x, y, z, inverse_w].map(|number| Literal::F32(number as f32)).into());
    inputs.insert(Slot::Builtin(BuiltinValue::FrontFacing), vec![Literal::Bool(area < 0.0)]);
    Some(inputs)
}
