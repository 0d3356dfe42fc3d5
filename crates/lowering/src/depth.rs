//! The clamp of `frag_depth`, on the targets whose devices do not do it themselves.

use chiaro_depth_clamp::{Bounds, DepthClamp, Depths};
use chiaro_ir::{Diagnostic, Module};
use chiaro_transform::Pipeline;

use crate::{Lowered, Options};

/// What the compiler knows of the viewport's least and greatest depth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum DepthRange {
    /// The host supplies them for each draw, as the resource with the role
    /// [`DepthRange`](crate::requirements::Role::DepthRange).
    #[default]
    Supplied,
    /// The host promises that they are always these.
    Fixed(Depths),
    /// The host promises that the device clamps, as it does with WebGPU's `unclippedDepth`.
    ClampedByDevice,
}

/// Clamps `frag_depth` as the options say. `supplied` is where this target's host puts the bounds.
pub fn clamp_depth(
    module: &mut Module,
    options: &Options,
    supplied: Bounds,
    lowered: &mut Lowered,
    pipeline: &mut Pipeline,
) -> Result<(), Diagnostic> {
    let bounds = match options.depth_range {
        DepthRange::Supplied => supplied,
        DepthRange::Fixed(depths) => Bounds::Fixed(depths),
        DepthRange::ClampedByDevice => return Ok(()),
    };
    lowered.depth_ranges = pipeline.run(&DepthClamp::default().with_bounds(bounds), module)?;
    Ok(())
}
