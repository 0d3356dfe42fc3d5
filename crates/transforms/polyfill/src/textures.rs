//! Texture functions.

use chiaro_ir::{Builder, Builtin, List, Module, TextureArgs, TextureClass, Value};

use crate::Polyfill;
use crate::integers::is_signed;

pub(crate) fn rewrite(
    on: &Polyfill,
    module: &mut Module,
    inst: Value,
    function: Builtin,
    args: List,
) -> Option<Value> {
    if !on.rewrites(function) && !on.negative_layers {
        return None;
    }
    let given = module
        .texture_args(function, args)
        .filter(|args| args.sampler.is_some() && args.ty.class != TextureClass::External)?;
    if function == Builtin::TextureSampleBaseClampToEdge {
        return on
            .sample_base_clamp_to_edge
            .then(|| sample_inside_edge(&module.before(inst), &given))?;
    }
    let mut args = given;
    let is_in_range =
        |bias| module.literal(bias).is_some_and(|bias| (-16.0..=15.99).contains(&bias.to_f64()));
    let bias = args.bias.filter(|&bias| on.sample_bias && !is_in_range(bias));
    let layer = args.array_index.filter(|&layer| {
        on.negative_layers && is_signed(module.type_of(layer)) && module.as_u32(layer).is_none()
    });
    let b = module.before(inst);
    args.bias = bias.map(|bias| b.clamp(bias, b.f32(-16.0), b.f32(15.99))).or(args.bias);
    args.array_index =
        layer.map(|layer| b.max(layer, b.zero(b.type_of(layer)))).or(args.array_index);
    (args != given).then(|| b.builtin(function, &args.values().collect::<Vec<_>>()))
}

fn sample_inside_edge(b: &Builder, args: &TextureArgs) -> Option<Value> {
    let (sampler, coords) = (args.sampler?, args.coords?);
    let ty = b.type_of(coords);
    let half_texel = b.div(
        b.number(ty, 0.5),
        b.convert(ty, b.builtin(Builtin::TextureDimensions, &[args.texture])),
    );
    let coords = b.clamp(coords, half_texel, b.sub(b.number(ty, 1), half_texel));
    Some(b.builtin(Builtin::TextureSampleLevel, &[args.texture, sampler, coords, b.f32(0.0)]))
}
