//! Vello's whole pipeline, from a seeded scene of fills, strokes, gradients and a blended layer to
//! its pixels.
//!
//! Each stage that allocates with atomics gets one workgroup, so that lavapipe runs it in the same
//! order every time.

use chiaro_interpreter::Image;
use chiaro_ir::{Access, Dimension, Scalar, TexelFormat, Texture, TextureClass};
use fastrand::Rng;

use super::{Resource, Step, Workload, words, zeros};

/// The side of the picture, in tiles of 16 pixels.
const TILES: u32 = 4;
const SIDE: u32 = 16 * TILES;
/// The invocations of most stages' workgroups.
const WORKGROUP: usize = 256;
/// The elements of each buffer that the stages allocate from.
const ROOM: usize = 2048;

const STEPS: [(&str, [u32; 3], &str); 19] = [
    ("vello/pathtag_reduce", [1; 3], "config scene tag_sums>5"),
    ("vello/pathtag_scan_small", [1; 3], "config scene tag_sums tag_monoids>1000"),
    ("vello/bbox_clear", [1; 3], "config path_boxes>30"),
    ("vello/flatten", [1; 3], "config scene tag_monoids path_boxes>30 bump>1 lines>400"),
    ("vello/draw_reduce", [1; 3], "config scene draw_sums>4"),
    (
        "vello/draw_leaf",
        [1; 3],
        "config scene draw_sums path_boxes draw_monoids>20 info>15 clips>3",
    ),
    ("vello/clip_reduce", [1; 3], "clips path_boxes clip_sums>1 clip_elements>500"),
    (
        "vello/clip_leaf",
        [1; 3],
        "config clips path_boxes clip_sums clip_elements draw_monoids>1 clip_boxes>4",
    ),
    (
        "vello/binning",
        [1; 3],
        "config draw_monoids path_boxes clip_boxes draw_boxes>30 bump>1 info>7 bins>1",
    ),
    ("vello/tile_alloc", [1; 3], "config scene draw_boxes bump>1 paths>20 tiles"),
    ("vello/path_count_setup", [1; 3], "bump indirect>3"),
    ("vello/path_count", [1; 3], "config bump>1 lines paths tiles>40 segment_counts>200"),
    ("vello/backdrop_dyn", [1; 3], "config bump paths tiles>3"),
    (
        "vello/coarse",
        [1; 3],
        "config scene draw_monoids bins info paths tiles>40 bump>1 commands>200",
    ),
    ("vello/path_tiling_setup", [1; 3], "bump other_indirect>3 commands"),
    ("vello/path_tiling", [8, 1, 1], "bump segment_counts lines paths tiles segments>600"),
    (
        "vello/fine_area",
        [TILES, TILES, 1],
        "config segments commands info spill picture>2000 ramps atlas",
    ),
    (
        "vello/fine_msaa8",
        [TILES, TILES, 1],
        "config segments commands info spill picture>500 ramps atlas masks",
    ),
    (
        "vello/fine_msaa16",
        [TILES, TILES, 1],
        "config segments commands info spill picture>500 ramps atlas masks",
    ),
];

/// The bits of a path's tags.
mod tag {
    pub(super) const LINE: u8 = 1;
    pub(super) const QUADRATIC: u8 = 2;
    pub(super) const CUBIC: u8 = 3;
    pub(super) const SUBPATH_END: u8 = 4;
    pub(super) const FLOATS: u8 = 8;
    pub(super) const PATH: u8 = 0x10;
    pub(super) const TRANSFORM: u8 = 0x20;
    pub(super) const STYLE: u8 = 0x40;
}

const NON_ZERO: u32 = 0;
const EVEN_ODD: u32 = 0x4000_0000;
/// A stroke with round joins, a round start and a square end.
const ROUND_STROKE: u32 = 0xa900_0000;
/// A stroke with mitred joins, whose limit is 4.
const MITRED_STROKE: u32 = 0x9000_4400;

/// The streams of a scene.
struct Scene {
    random: Rng,
    path_tags: Vec<u8>,
    points: Vec<u32>,
    draw_tags: Vec<u32>,
    draw_data: Vec<u32>,
    styles: Vec<u32>,
}

impl Scene {
    fn point(&mut self) -> [u32; 2] {
        [(); 2].map(|()| (SIDE as f32 * self.random.f32()).to_bits())
    }

    /// Adds a path of these segments between random points, and what it is painted with.
    fn path(&mut self, style: u32, segments: &[u8], draw_tag: u32, draw_data: &[u32]) {
        self.styles.extend([style, 3f32.to_bits()]);
        self.path_tags.push(tag::STYLE);
        let first = self.points.len();
        for _ in 0..=segments.iter().sum() {
            let point = self.point();
            self.points.extend(point);
        }
        self.path_tags.extend(segments.iter().map(|kind| kind | tag::FLOATS));
        // A fill ends with a line to its first point. An open stroke ends with a marker for its
        // first cap, which holds its first two points.
        let last = if style >> 31 == 1 { tag::QUADRATIC } else { tag::LINE };
        self.points.extend_from_within(first..first + 2 * usize::from(last));
        self.path_tags.push(last | tag::FLOATS | tag::SUBPATH_END);
        self.draw(draw_tag, draw_data);
    }

    fn draw(&mut self, draw_tag: u32, draw_data: &[u32]) {
        self.path_tags.push(tag::PATH);
        self.draw_tags.push(draw_tag);
        self.draw_data.extend(draw_data);
    }

    fn new() -> Self {
        use tag::{CUBIC, LINE, QUADRATIC};
        let mut scene = Self {
            random: Rng::with_seed(7),
            path_tags: vec![tag::TRANSFORM],
            points: Vec::new(),
            draw_tags: Vec::new(),
            draw_data: Vec::new(),
            styles: Vec::new(),
        };
        let (color, linear, radial, sweep, begin_layer, end_layer) =
            (0x44, 0x114, 0x29c, 0x254, 0x49, 0x21);
        let gradient = |numbers: &[f32]| {
            [0].into_iter().chain(numbers.iter().map(|it| it.to_bits())).collect::<Vec<_>>()
        };
        scene.path(NON_ZERO, &[LINE; 6], linear, &gradient(&[0.0, 5.0, 60.0, 50.0]));
        scene.path(EVEN_ODD, &[CUBIC, LINE, CUBIC], color, &[0xc010_80b0]);
        scene.path(NON_ZERO, &[LINE; 4], radial, &gradient(&[30.0, 30.0, 34.0, 28.0, 2.0, 40.0]));
        // The layer is multiplied with what lies below it.
        scene.path(NON_ZERO, &[LINE; 7], begin_layer, &[0x103, 0.75f32.to_bits()]);
        scene.path(EVEN_ODD, &[LINE; 7], sweep, &gradient(&[32.0, 32.0, 0.0, 1.0]));
        scene.path(NON_ZERO, &[QUADRATIC, QUADRATIC], color, &[0xff40_e020]);
        scene.draw(end_layer, &[]);
        scene.path(ROUND_STROKE, &[CUBIC, LINE], color, &[0xffff_2010]);
        scene.path(MITRED_STROKE, &[LINE, QUADRATIC, LINE], color, &[0x8080_0080]);
        scene
    }
}

pub(super) fn workload() -> Workload {
    let mut scene = Scene::new();
    scene.path_tags.resize(4 * WORKGROUP, 0);
    let transform = [0.9f32, 0.1, -0.1, 0.9, 6.0, 0.5].map(f32::to_bits);
    let (mut bytes, mut starts) = (scene.path_tags.clone(), Vec::new());
    for stream in [&scene.points[..], &scene.draw_tags, &scene.draw_data, &transform, &scene.styles]
    {
        starts.push(bytes.len() as u32 / 4);
        bytes.extend(words(stream.iter().copied()));
    }
    let (paths, clips, first_bin_word) = (scene.draw_tags.len() as u32, 2, 256);
    let head = [TILES, TILES, SIDE, SIDE, 0xff30_2820, paths, paths, clips, first_bin_word, 0];
    // With more lines than one workgroup takes, the later stages would stop.
    let limits = [WORKGROUP as u32].into_iter().chain([ROOM as u32; 6]);
    let config = words(head.into_iter().chain(starts).chain(limits));

    let mut noise = |count| (0..count).map(|_| scene.random.u8(..)).collect::<Vec<_>>();
    let format = TexelFormat::Rgba8Unorm;
    let texture = |class, width, height, texels| {
        let ty = Texture { dimension: Dimension::D2, class };
        Resource::Texture(ty, Image::new(format, [width, height, 1], texels))
    };
    let (sampled, written) = (
        TextureClass::Sampled(Scalar::F32),
        TextureClass::Storage { format, access: Access::Write },
    );
    let inputs = [
        ("config", Resource::Uniform(config)),
        ("scene", Resource::Storage(bytes)),
        ("masks", Resource::Storage(noise(8192))),
        ("ramps", texture(sampled, 512, 1, noise(2048))),
        ("atlas", texture(sampled, 1, 1, noise(4))),
        ("picture", texture(written, SIDE, SIDE, vec![0; (4 * SIDE * SIDE) as usize])),
    ];
    let steps = STEPS.map(|(shader, workgroups, bindings)| Step { shader, workgroups, bindings });
    // Every other buffer starts as zeros, with room for the largest element.
    let names = steps.iter().flat_map(Step::bindings).map(|(_, name, _)| (name, zeros(8 * ROOM)));
    Workload { resources: names.chain(inputs).collect(), steps: steps.into() }
}
