//! Filtering, as Vulkan's "Image Operations" describes it and WebGPU's targets share it.

use std::array::from_fn;

use crate::image::{AddressMode, Filter, Sampler};
use crate::texel::Texel;
use crate::view::View;

/// One use of a sampler.
pub(crate) struct Lookup<'a> {
    pub(crate) view: View<'a>,
    pub(crate) sampler: &'a Sampler,
    pub(crate) coords: [f64; 3],
    pub(crate) layer: i64,
    pub(crate) offset: [f64; 4],
    /// The reference of a comparison.
    pub(crate) depth: Option<f64>,
}

/// For each face of a cube, the directions of its u and v, and its normal.
const FACES: [[[f64; 3]; 3]; 6] = [
    [[0., 0., -1.], [0., -1., 0.], [1., 0., 0.]],
    [[0., 0., 1.], [0., -1., 0.], [-1., 0., 0.]],
    [[1., 0., 0.], [0., 0., 1.], [0., 1., 0.]],
    [[1., 0., 0.], [0., 0., -1.], [0., -1., 0.]],
    [[1., 0., 0.], [0., -1., 0.], [0., 0., 1.]],
    [[-1., 0., 0.], [0., -1., 0.], [0., 0., -1.]],
];

/// A direction in the axes of one face of a cube.
fn along(face: usize, direction: &[f64]) -> [f64; 3] {
    FACES[face].map(|axis| axis.iter().zip(direction).map(|(a, b)| a * b).sum())
}

/// The face that a direction meets, and where, from 0 to 1.
fn project(direction: [f64; 3]) -> (usize, [f64; 3]) {
    let depth = |face| along(face, &direction)[2];
    let face = (0..6).max_by(|&a, &b| depth(a).total_cmp(&depth(b))).unwrap_or(0);
    let [u, v, depth] = along(face, &direction);
    (face, [0.5 * u / depth + 0.5, 0.5 * v / depth + 0.5, 0.0])
}

fn blend(a: Texel, b: Texel, weight: f64) -> Texel {
    if weight == 0.0 { a } else { from_fn(|at| a[at] + (b[at] - a[at]) * weight) }
}

impl Lookup<'_> {
    /// Keeps the coordinates half a texel inside the texture.
    pub(crate) fn clamped_to_edge(mut self) -> Self {
        for (coord, size) in self.coords.iter_mut().zip(self.view.size(0)).take(2) {
            let half = 0.5 / f64::from(size);
            *coord = coord.clamp(half, 1.0 - half);
        }
        self
    }

    pub(crate) fn level_of_detail(&self, gradients: [[f64; 4]; 2]) -> f64 {
        let lengths = gradients.map(|mut gradient| {
            if self.view.dimension.is_cube() {
                let face = project(self.coords).0;
                let [u, v, depth] = along(face, &self.coords);
                let [du, dv, dd] = along(face, &gradient);
                gradient = [du * depth - u * dd, dv * depth - v * dd, 0.0, 0.0]
                    .map(|d| 0.5 * d / (depth * depth));
            }
            gradient
                .iter()
                .zip(self.view.size(0))
                .map(|(d, size)| (d * f64::from(size)).powi(2))
                .sum::<f64>()
        });
        0.5 * lengths[0].max(lengths[1]).log2()
    }

    pub(crate) fn sample(&self, lod: f64) -> Texel {
        let lod = lod.max(self.sampler.lod_clamp[0].into()).min(self.sampler.lod_clamp[1].into());
        let filter = if lod > 0.0 { self.sampler.min_filter } else { self.sampler.mag_filter };
        let lod = lod.clamp(0.0, self.view.last_level() as f64);
        let at = |level: f64| self.sample_level(level as usize, filter);
        match self.sampler.mipmap_filter {
            Filter::Nearest => at((lod - 0.5).ceil()),
            Filter::Linear => blend(at(lod.floor()), at(lod.ceil()), lod.fract()),
        }
    }

    pub(crate) fn gather(&self, component: usize) -> Texel {
        let (face, place) = self.place(0);
        let [x, y, _] = place.map(|at| (at - 0.5).floor());
        [(0.0, 1.0), (1.0, 1.0), (1.0, 0.0), (0.0, 0.0)]
            .map(|(i, j)| self.fetch(0, face, [x + i, y + j, 0.0])[component % 4])
    }

    /// The face of a cube, and the coordinates in texels.
    fn place(&self, level: usize) -> (usize, [f64; 3]) {
        let (face, coords) =
            if self.view.dimension.is_cube() { project(self.coords) } else { (0, self.coords) };
        (face, from_fn(|at| coords[at] * f64::from(self.view.size(level)[at]) + self.offset[at]))
    }

    fn sample_level(&self, level: usize, filter: Filter) -> Texel {
        let (face, place) = self.place(level);
        if filter == Filter::Nearest {
            let last = if self.view.dimension.is_cube() {
                // A direction may hit the far edge of a face exactly, and must stay on that face.
                f64::from(self.view.size(level)[0] - 1)
            } else {
                f64::MAX
            };
            return self.fetch(level, face, place.map(|at| at.floor().min(last)));
        }
        let [x, y, z] = place.map(|at| (at - 0.5).floor());
        let [u, v, w] = place.map(|at| (at - 0.5).rem_euclid(1.0));
        let row = |y, z| {
            blend(self.fetch(level, face, [x, y, z]), self.fetch(level, face, [x + 1.0, y, z]), u)
        };
        let slice = |z| blend(row(y, z), row(y + 1.0, z), v);
        blend(slice(z), slice(z + 1.0), w)
    }

    /// The texel at whole coordinates, which may lie outside the level.
    fn fetch(&self, level: usize, face: usize, at: [f64; 3]) -> Texel {
        let size = self.view.size(level);
        if self.view.dimension.is_cube() {
            return self.fetch_cube(level, face, at[0], at[1]);
        }
        let mut at: [i64; 3] =
            from_fn(|axis| self.sampler.address[axis].apply(at[axis] as i64, size[axis]));
        if self.view.dimension.is_arrayed() {
            at[2] = self.layer;
        }
        self.read(level, at)
    }

    /// The texel at whole coordinates on a face of a cube. Past an edge, it comes from the next
    /// face. Past a corner, it is the mean of the three texels that meet there.
    fn fetch_cube(&self, level: usize, face: usize, x: f64, y: f64) -> Texel {
        let size = self.view.size(level)[0];
        let width = f64::from(size);
        let read = |x: f64, y: f64| {
            let [u, v] = [x, y].map(|at| (2.0 * at + 1.0) / width - 1.0);
            let (face, place) = project(from_fn(|at| {
                u * FACES[face][0][at] + v * FACES[face][1][at] + FACES[face][2][at]
            }));
            let [x, y, _] =
                place.map(|at| AddressMode::ClampToEdge.apply((at * width) as i64, size));
            self.read(level, [x, y, 6 * self.layer + face as i64])
        };
        let [inner_x, inner_y] = [x, y].map(|at| at.clamp(0.0, width - 1.0));
        if inner_x == x || inner_y == y {
            return read(x, y);
        }
        blend(blend(read(x, inner_y), read(inner_x, y), 0.5), read(inner_x, inner_y), 1.0 / 3.0)
    }

    fn read(&self, level: usize, at: [i64; 3]) -> Texel {
        let texel = self.view.texel(level, at, 0);
        self.depth.map_or(texel, |depth| {
            [u8::from(self.sampler.compare.holds(depth, texel[0])).into(); 4]
        })
    }
}
