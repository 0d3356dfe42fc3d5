//! Finds the texels of an image.

use chiaro_ir::Dimension;

use crate::image::Image;
use crate::texel::{Codec, Texel};

/// An image as one variable sees it.
pub(crate) struct View<'a> {
    pub(crate) image: &'a Image,
    pub(crate) dimension: Dimension,
    pub(crate) codec: Codec,
}

impl View<'_> {
    pub(crate) fn size(&self, level: usize) -> [u32; 3] {
        self.image.level_size(self.dimension, level)
    }

    /// How many elements an arrayed texture has.
    pub(crate) fn layers(&self) -> u32 {
        (self.image.size[2] / if self.dimension.is_cube() { 6 } else { 1 }).max(1)
    }

    pub(crate) fn last_level(&self) -> usize {
        self.image.levels.len().saturating_sub(1)
    }

    /// Where a sample of a texel starts, in the bytes of its level.
    pub(crate) fn offset(&self, level: usize, at: [i64; 3], sample: usize) -> usize {
        let [width, height, _] = self.size(level).map(|size| size as usize);
        let [x, y, z] = at.map(|at| at as usize);
        let steps = [
            (height, y),
            (width, x),
            (self.image.samples as usize, sample),
            (self.codec.size(), 0),
        ];
        steps.iter().fold(z, |offset, &(size, at)| offset.saturating_mul(size).saturating_add(at))
    }

    pub(crate) fn texel(&self, level: usize, at: [i64; 3], sample: usize) -> Texel {
        let bytes = self
            .image
            .levels
            .get(level)
            .and_then(|bytes| bytes.get(self.offset(level, at, sample)..));
        self.codec.decode(bytes.unwrap_or_default())
    }
}
