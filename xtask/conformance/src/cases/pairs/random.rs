//! Seeded files of several vertex and fragment shaders. A fragment shader takes some of the outputs of a
//! vertex shader, in another order and under other names, and each stage uses some of the resources.

use fastrand::Rng;

use super::Pair;
use crate::cases::Shader;
use crate::runner::Runner;

/// How many plain files a whole run has, and how many others. A sample of one in N takes the first
/// `COUNT / N` of each, rounded up.
const COUNT: u32 = 40;

/// The declaration of each resource, with the `vec4f` expressions that read it. `$` stands for its
/// name and `%` for a sampler. `level` is a `let` whose value is 0 or 1.
const RESOURCES: [(&str, &[&str]); 5] = [
    ("var<uniform> $: vec4f", &["$"]),
    ("var<uniform> $: array<mat2x2f, 2>", &["$[1][1].xyxy"]),
    ("var<storage> $: array<vec4f>", &["$[arrayLength(&$) - 1]"]),
    ("var $: texture_2d<f32>", &TEXTURE_READS),
    ("var $: texture_2d<f32>", &TEXTURE_READS),
];
const TEXTURE_READS: [&str; 5] = [
    "textureSampleLevel($, %, vec2(1.3, 0.6), 0)",
    "textureSampleLevel($, %, vec2(0.6, -0.4), 0)",
    "textureLoad($, vec2(1, 2), 0)",
    "textureLoad($, vec2(1, 0), level)",
    "vec2f(textureDimensions($)).xyxy",
];
/// The names of the samplers. The harness chooses a sampler's address mode by its name.
const SAMPLERS: [&str; 2] = ["clamping", "repeating"];

/// The interpolations of float varyings. Plain files, which every driver must be able to draw,
/// leave out the last three.
const FLOAT_INTERPOLATIONS: [&str; 8] = [
    "perspective",
    "perspective",
    "perspective",
    "linear",
    "flat",
    "perspective, centroid",
    "perspective, sample",
    "linear, sample",
];

/// The built-in inputs of a fragment shader, with their types. Plain files leave out the last
/// three.
const BUILTINS: [(&str, &str); 5] = [
    ("position", "vec4f"),
    ("front_facing", "bool"),
    ("sample_index", "u32"),
    ("sample_mask", "u32"),
    ("primitive_index", "u32"),
];

#[derive(Clone, Copy, PartialEq)]
struct Varying {
    location: u32,
    width: usize,
    scalar: &'static str,
    interpolation: &'static str,
}

impl Varying {
    fn ty(&self) -> String {
        match self.width {
            1 => self.scalar.into(),
            width => format!("vec{width}<{}>", self.scalar),
        }
    }

    fn declare(&self, name: char) -> String {
        let Self { location, interpolation, .. } = self;
        format!("@location({location}) @interpolate({interpolation}) {name}: {}", self.ty())
    }
}

struct Generator {
    random: Rng,
    is_plain: bool,
    has_f16: bool,
    /// For each resource, the ways to read it.
    reads: Vec<Vec<String>>,
}

/// Generates the files, and returns the pairs in which the vertex shader has every output that the
/// fragment shader needs. A plain file uses only what all the drivers of the suites can draw.
pub(super) fn pairs(runner: &Runner, is_plain: bool) -> Vec<Pair> {
    let seeds = (0..COUNT.div_ceil(runner.sample.max(1))).map(|at| 2 * at + u32::from(!is_plain));
    seeds.flat_map(|seed| file(seed, is_plain)).collect()
}

fn file(seed: u32, is_plain: bool) -> Vec<Pair> {
    let mut random = Rng::with_seed(seed.into());
    let has_f16 = !is_plain && random.u32(..4) == 0;
    let mut generator = Generator { random, is_plain, has_f16, reads: Vec::new() };
    let mut wgsl = String::from("// tolerance: 0.01\n");
    wgsl += if is_plain { "" } else { "enable clip_distances, primitive_index;\n" };
    wgsl += if has_f16 { "enable f16;\n" } else { "" };
    wgsl += &generator.resources();

    let locations = generator.some_of(&(0..12).collect::<Vec<_>>(), 40);
    let common: Vec<_> = locations.into_iter().map(|at| generator.varying(at)).collect();
    let count = generator.random.u32(1..=3);
    let outputs: Vec<_> = (0..count).map(|_| generator.outputs(&common)).collect();
    for (at, outputs) in outputs.iter().enumerate() {
        wgsl += &generator.vertex(at, outputs);
    }
    let mut names = Vec::new();
    for at in 0..generator.random.u32(1..=3) {
        let offered = generator.pick(&outputs);
        let inputs = generator.some_of(&offered, 60);
        wgsl += &generator.fragment(at, &inputs);
        let feeding = (0..).zip(&outputs).filter(|(_, it)| inputs.iter().all(|a| it.contains(a)));
        names.extend(
            feeding.map(|(vertex, _)| [format!("vertex{vertex}"), format!("fragment{at}")]),
        );
    }
    let file = Shader { id: format!("tests/pairs/{seed:02}"), wgsl };
    names.iter().map(|[vertex, fragment]| Pair::new(&file, [vertex, fragment])).collect()
}

impl Generator {
    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.random.u32(..items.len() as u32) as usize].clone()
    }

    /// Keeps each item with a chance of `percent` in 100, and shuffles those that are kept.
    fn some_of<T: Clone>(&mut self, items: &[T], percent: u32) -> Vec<T> {
        let mut some = items.to_vec();
        some.retain(|_| self.random.u32(..100) < percent);
        self.random.shuffle(&mut some);
        some
    }

    /// The items, without the last three in a plain file.
    fn allowed<'t, T>(&self, items: &'t [T]) -> &'t [T] {
        &items[..items.len() - if self.is_plain { 3 } else { 0 }]
    }

    fn resources(&mut self) -> String {
        let places: Vec<_> =
            (0..9).map(|at| format!("@group({}) @binding({})", at / 3, at % 3)).collect();
        let mut declarations = SAMPLERS.map(|name| format!("var {name}: sampler")).to_vec();
        for (at, (declaration, reads)) in self.some_of(&RESOURCES, 80).into_iter().enumerate() {
            let name = format!("resource{at}");
            declarations.push(declaration.replace('$', &name));
            self.reads.push(reads.iter().map(|read| read.replace('$', &name)).collect());
        }
        self.reads.push(vec!["immediate_data / 8".into()]);
        let placed = self.some_of(&places, 100).into_iter().zip(declarations);
        let text: String = placed.map(|(place, it)| format!("{place} {it};\n")).collect();
        text + "var<immediate> immediate_data: vec4f;\n"
    }

    /// Writes statements that declare the variable `seen`, and mix some of the resources into it.
    fn read_resources(&mut self, level: &str) -> String {
        let mut text = format!("  let level = {level};\n  var seen = vec4f();\n");
        for reads in self.some_of(&self.reads.clone(), 50) {
            let read = self.pick(&reads).replace('%', self.pick(&SAMPLERS));
            text += &format!("  seen = seen.wxyz * 0.75 + {read};\n");
        }
        text
    }

    fn varying(&mut self, location: u32) -> Varying {
        let other_float = if self.has_f16 { "f16" } else { "f32" };
        let scalar = self.pick(&["f32", "f32", other_float, "i32", "u32"]);
        let interpolation = match scalar {
            "i32" | "u32" => self.pick(&["flat", "flat, either"]),
            _ => self.pick(self.allowed(&FLOAT_INTERPOLATIONS)),
        };
        Varying { location, width: self.pick(&[1, 2, 3, 4]), scalar, interpolation }
    }

    /// Chooses the outputs of one vertex shader: most of the varyings in `common`, with an
    /// occasional one replaced by a new varying at the same location.
    fn outputs(&mut self, common: &[Varying]) -> Vec<Varying> {
        let vary = |it: Varying| match self.random.u32(..8) {
            0 => self.varying(it.location),
            _ => it,
        };
        let all: Vec<_> = common.iter().copied().map(vary).collect();
        self.some_of(&all, 80)
    }

    fn vertex(&mut self, number: usize, outputs: &[Varying]) -> String {
        let mut members = vec!["@builtin(position) position: vec4f".to_owned()];
        if !self.is_plain && self.random.bool() {
            let count = self.random.u32(1..=5);
            members.push(format!("@builtin(clip_distances) distances: array<f32, {count}>"));
        }
        let mut body = self.read_resources("instance & 1");
        for (output, name) in outputs.iter().zip('a'..) {
            members.push(output.declare(name));
            // Integer outputs are computed without floats, so that they are exact. With
            // `flat, either` the driver chooses the vertex, so all vertices give the same value.
            let value = match (output.scalar, output.interpolation) {
                (_, "flat, either") => "vec4(instance) + vec4(1, 2, 3, 4)",
                ("i32" | "u32", _) => "vec4(index) + vec4(1, 2, 3, 4)",
                _ => "seen + color",
            };
            let (ty, swizzle) = (output.ty(), &"xyzw"[..output.width]);
            body += &format!("  out.{name} = {ty}(({value} + {}).{swizzle});\n", output.location);
        }
        let members = self.some_of(&members, 100).join(",\n  ");
        format!(
            "struct Out{number} {{\n  {members},\n}}\n\
             @vertex fn vertex{number}(\n  \
               @location(0) position: vec4f, @location(1) color: vec4f,\n  \
               @builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32,\n\
             ) -> Out{number} {{\n  \
               var out: Out{number};\n  out.position = position;\n{body}  return out;\n}}\n"
        )
    }

    fn fragment(&mut self, number: u32, inputs: &[Varying]) -> String {
        let mut body = self.read_resources("u32(immediate_data.x) & 1");
        let mut add = |value: String| body += &format!("  seen = seen.wxyz * 0.75 + {value};\n");
        let mut params = Vec::new();
        for (input, name) in inputs.iter().zip('a'..) {
            params.push(input.declare(name));
            add(match input.width {
                1 => format!("f32({name})"),
                width => format!("vec4f({name}.{})", ["xyyx", "xyzx", "xyzw"][width - 2]),
            });
        }
        for (name, ty) in self.some_of(self.allowed(&BUILTINS), 35) {
            params.push(format!("@builtin({name}) {name}: {ty}"));
            add(if ty == "vec4f" { name.into() } else { format!("f32({name})") });
        }
        let params: String =
            self.some_of(&params, 100).iter().map(|param| format!("  {param},\n")).collect();
        format!(
            "@fragment fn fragment{number}(\n{params}) -> @location(0) vec4f {{\n{body}  return seen;\n}}\n"
        )
    }
}

#[test]
fn the_pairs_are_valid_and_fit() {
    for pair in (0..8).flat_map(|seed| file(seed, seed % 2 == 0)) {
        assert_eq!(pair.obstacle(), None, "{}\n{}", pair.id, pair.wgsl);
    }
}
