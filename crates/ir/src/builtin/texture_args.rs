//! The arguments of texture functions, by name.

use crate::{Builtin, List, Module, Texture, Value};

/// The arguments of a call to a texture function, under the names that WGSL gives them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextureArgs {
    /// The type of `texture`.
    pub ty: Texture,
    /// Which channel `textureGather` takes.
    pub component: Option<Value>,
    /// The texture itself.
    pub texture: Value,
    /// The sampler, for the functions that sample or gather.
    pub sampler: Option<Value>,
    /// The position: floats with a sampler, and integers without one.
    pub coords: Option<Value>,
    /// The layer of an arrayed texture.
    pub array_index: Option<Value>,
    /// The mip level.
    pub level: Option<Value>,
    /// The sample of a multisampled texture.
    pub sample_index: Option<Value>,
    /// What `textureSampleBias` adds to the mip level.
    pub bias: Option<Value>,
    /// The depth that a comparison sampler compares with.
    pub depth_ref: Option<Value>,
    /// The derivative of `coords` along x, for `textureSampleGrad`.
    pub ddx: Option<Value>,
    /// The derivative of `coords` along y, for `textureSampleGrad`.
    pub ddy: Option<Value>,
    /// The texel that `textureStore` writes, or the operand of an atomic operation.
    pub value: Option<Value>,
    /// A constant number of texels that is added to `coords`.
    pub offset: Option<Value>,
}

impl TextureArgs {
    /// The arguments that are present, in WGSL's order.
    pub fn values(&self) -> impl Iterator<Item = Value> + use<> {
        let place =
            [self.component, Some(self.texture), self.sampler, self.coords, self.array_index];
        let rest = [
            self.level,
            self.sample_index,
            self.bias,
            self.depth_ref,
            self.ddx,
            self.ddy,
            self.value,
            self.offset,
        ];
        place.into_iter().chain(rest).flatten()
    }
}

impl Module {
    /// Names the arguments of a texture function. `None` for any other function.
    #[inline]
    pub fn texture_args(&self, function: Builtin, args: List) -> Option<TextureArgs> {
        if function.is_texture() { self.name_texture_args(function, args) } else { None }
    }

    fn name_texture_args(&self, function: Builtin, args: List) -> Option<TextureArgs> {
        use Builtin::*;
        let args = self.list(args);
        let has_component =
            function == TextureGather && !self.types.is_handle(self.type_of(*args.first()?));
        let mut rest = args.iter().copied();
        let mut take = |present: bool| if present { rest.next() } else { None };
        let component = take(has_component);
        let texture = take(true)?;
        let ty = self.types.as_texture(self.type_of(texture))?;
        let is_query = matches!(
            function,
            TextureDimensions | TextureNumLayers | TextureNumLevels | TextureNumSamples
        );
        Some(TextureArgs {
            ty,
            component,
            texture,
            sampler: take(!is_query && function != TextureLoad && !function.writes_texture()),
            coords: take(!is_query),
            array_index: take(!is_query && ty.dimension.is_arrayed()),
            level: take(
                matches!(function, TextureDimensions | TextureLoad | TextureSampleLevel)
                    && ty.has_levels(),
            ),
            sample_index: take(function == TextureLoad),
            bias: take(function == TextureSampleBias),
            depth_ref: take(matches!(
                function,
                TextureSampleCompare | TextureSampleCompareLevel | TextureGatherCompare
            )),
            ddx: take(function == TextureSampleGrad),
            ddy: take(function == TextureSampleGrad),
            value: take(function.writes_texture()),
            offset: take(true),
        })
    }
}
