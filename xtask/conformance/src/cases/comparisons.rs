//! Scenes with depth comparisons, in which a gather from level 0 must give what sampling gives.

use anyhow::Result;
use chiaro_ir::Dimension;

use super::{Execution, Texture, staging, texture_calls};
use crate::runner::Runner;

impl Execution {
    /// Makes a scene for each overload of `textureSampleCompare` and `textureSampleCompareLevel`.
    /// Its texture has one level, and each cube of an array has one depth. Dawn gives the results.
    pub fn flat_comparisons(runner: &Runner) -> Result<Vec<Self>> {
        let mut cases = Vec::new();
        for mut shader in texture_calls::shaders() {
            shader.id = shader.id.replace("tests/textures/", "tests/flat/");
            if shader.id.contains("textureSampleCompare") && runner.selects(&shader) {
                let mut case = staging::stage(&shader)?;
                case.scene.textures.iter_mut().for_each(flatten);
                cases.push(case);
            }
        }
        Self::with_results_of_dawn(cases)
    }
}

fn flatten(texture: &mut Texture) {
    texture.image.levels.truncate(1);
    if texture.ty.dimension == Dimension::CubeArray {
        let size = texture.cube_bytes();
        for (cube, byte) in
            texture.image.levels[0].chunks_mut(size).zip([0x28, 0x50].into_iter().cycle())
        {
            cube.fill(byte);
        }
    }
}

impl Texture {
    fn cube_bytes(&self) -> usize {
        let layers = self.image.level_size(self.ty.dimension, 0)[2];
        self.image.levels[0].len() / layers as usize * 6
    }

    /// Whether it is a cube array in which some cube has texels that differ.
    pub fn has_uneven_cube(&self) -> bool {
        let is_uneven = |cube: &[u8]| cube.iter().any(|&byte| byte != cube[0]);
        self.ty.dimension == Dimension::CubeArray
            && self.image.levels[0].chunks(self.cube_bytes()).any(is_uneven)
    }
}
