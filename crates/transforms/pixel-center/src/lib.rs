//! Makes `position` that of the pixel's centre in a shader that runs once for each sample, as in
//! WebGPU. Vulkan and OpenGL give that of the sample.
//!
//! ```wgsl
//! @fragment fn main(@builtin(position) p: vec4f, @builtin(sample_index) i: u32) { seen[i] = p; }
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! let xy = floor(p.xy) + 0.5;
//! let step = xy - p.xy;
//! seen[i] = vec4(xy, p.zw + dpdx(p.zw) * step.x + dpdy(p.zw) * step.y);
//! ```
//!
//! The depth in z, and the inverse of clip space's w in w, both change linearly across the screen. So
//! their derivatives lead from the sample to the centre, and neither the vertex shader nor the
//! host need supply anything.
//!
//! That takes z and w to be the sample's, which Vulkan promises only of x and y. lavapipe and llvmpipe
//! give the w of the centre, so there the pass moves w away from it.

use chiaro_ir::{AddressSpace, Builder, Builtin, BuiltinValue, Diagnostic, Module, Op, Value};
pub use chiaro_transform::Transform;
use chiaro_transform::{Info, Mark, Property};

/// The pass.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct PixelCenter {}

impl Transform for PixelCenter {
    type Output = ();
    const INFO: Info =
        Info::new("pixel-center", "makes `position` the centre under sample shading")
            .needs(&[Property::IO_VARIABLES]);

    fn is_needed(&self, module: &Module) -> bool {
        module.entry_points().any(|entry| module.shades_samples(entry))
            && !Mark::PIXEL_CENTER.is_on(module)
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        module.add_mark(Mark::PIXEL_CENTER.pass());
        for entry in
            module.entry_points().filter(|&it| module.shades_samples(it)).collect::<Vec<_>>()
        {
            let body = module[entry].body;
            let Some(input) =
                module.port_variable(entry, AddressSpace::Input, BuiltinValue::Position)
            else {
                continue;
            };
            let loads: Vec<_> =
                module.descendants_where(body, |op| op == Op::Load(input)).collect();
            if loads.is_empty() {
                continue;
            }
            // At the start, all invocations of a quad still run together.
            let b = module.at_start(body);
            let center = center(&b, b.load(input));
            loads.into_iter().for_each(|load| module.replace(load, center));
        }
        Ok(())
    }
}

fn center(b: &Builder, position: Value) -> Value {
    let (xy, zw) = (b.swizzle(position, &[0, 1]), b.swizzle(position, &[2, 3]));
    let middle = b.add(b.builtin(Builtin::Floor, &[xy]), b.f32(0.5));
    let step = b.sub(middle, xy);
    let along = |derivative, axis| b.mul(b.builtin(derivative, &[zw]), b.member(step, axis));
    let moved = b.add(zw, b.add(along(Builtin::Dpdx, 0), along(Builtin::Dpdy, 1)));
    b.named("pixel_center", b.construct(b.type_of(position), &[middle, moved]))
}
