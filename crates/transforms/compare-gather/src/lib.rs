//! Builds `textureSampleCompare` and `textureSampleCompareLevel` from `textureGatherCompare`, for
//! Qualcomm's Vulkan driver.
//!
//! ```wgsl
//! let light = textureSampleCompare(shadow, compare, uv, depth);
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! let size = vec2f(textureDimensions(shadow));
//! let texel = uv * size - 0.5;
//! let first = floor(texel);
//! let weight = texel - first;
//! let passed = textureGatherCompare(shadow, compare, (first + 1) / size, depth);
//! let rows = mix(passed.wx, passed.zy, weight.x);
//! let light = mix(rows.x, rows.y, weight.y);
//! ```
//!
//! This changes the meaning. It reads only level 0, and filters linearly whatever the sampler says. On
//! a cube array it does not weigh the four texels at all.

use chiaro_ir::Builtin::{self, TextureSampleCompare, TextureSampleCompareLevel};
use chiaro_ir::{Builder, Diagnostic, Dimension, Feature, Module, Op, TextureArgs, Value};
pub use chiaro_transform::Transform;
use chiaro_transform::{Info, setters};
use smallvec::SmallVec;

/// The pass. By default every switch is off.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct CompareGather {
    /// A comparison sample of a 2D texture or 2D array is a gather, weighed bilinearly.
    pub planes: bool,
    /// A comparison sample of a cube array is the average of a gather.
    pub cube_arrays: bool,
}

setters!(CompareGather { with_planes: planes: bool, with_cube_arrays: cube_arrays: bool });

impl Transform for CompareGather {
    type Output = ();
    const INFO: Info = Info::new("compare-gather", "builds a comparison sample from a gather");

    fn is_needed(&self, module: &Module) -> bool {
        let calls = |function| module.may_contain(Feature::Builtin(function));
        (self.planes || self.cube_arrays)
            && (calls(TextureSampleCompare) || calls(TextureSampleCompareLevel))
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let mut walk = module.walk_all();
        let is_wanted = |op| {
            matches!(
                op,
                Op::Builtin { function: TextureSampleCompare | TextureSampleCompareLevel, .. }
            )
        };
        while let Some(inst) = walk.next_where(module, is_wanted) {
            let Op::Builtin { function, args } = module.op(inst) else { continue };
            let Some(args) = module.texture_args(function, args) else { continue };
            module.rebuild(inst, |b| match args.ty.dimension {
                Dimension::D2 | Dimension::D2Array => self.planes.then(|| bilinear(b, args))?,
                Dimension::CubeArray => self.cube_arrays.then(|| average(b, args)),
                Dimension::D1 | Dimension::D3 | Dimension::Cube => None,
            });
        }
        Ok(())
    }
}

fn gather(b: &Builder, args: TextureArgs) -> Value {
    let args: SmallVec<[_; 6]> = args.values().collect();
    b.builtin(Builtin::TextureGatherCompare, &args)
}

/// An offset moves the four texels by whole steps, so it does not change their weights.
fn bilinear(b: &Builder, mut args: TextureArgs) -> Option<Value> {
    let coords = args.coords?;
    let size = b.convert(b.type_of(coords), b.builtin(Builtin::TextureDimensions, &[args.texture]));
    let texel = b.sub(b.mul(coords, size), b.f32(0.5));
    let first = b.builtin(Builtin::Floor, &[texel]);
    let weight = b.sub(texel, first);
    // A device rounds coordinates to a fraction of a texel, so near a texel's centre it could gather
    // other texels than these weights are for. At the corner where the four meet, it cannot.
    args.coords = Some(b.div(b.add(first, b.f32(1.0)), size));
    // The texels come in the order (0, 1), (1, 1), (1, 0), (0, 0). See WGSL § textureGatherCompare.
    let passed = gather(b, args);
    let (left, right) = (b.swizzle(passed, &[3, 0]), b.swizzle(passed, &[2, 1]));
    let rows = b.builtin(Builtin::Mix, &[left, right, b.member(weight, 0)]);
    Some(b.builtin(Builtin::Mix, &[b.member(rows, 0), b.member(rows, 1), b.member(weight, 1)]))
}

fn average(b: &Builder, args: TextureArgs) -> Value {
    let passed = gather(b, args);
    b.builtin(Builtin::Dot, &[passed, b.number(b.type_of(passed), 0.25)])
}
