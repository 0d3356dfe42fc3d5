//! MSL with its bind groups in argument buffers, and with dynamic offsets.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use chiaro_ir::{Binding, Module};
use chiaro_lowering::Move;
use chiaro_msl_writer::{Options, Output};

use super::extensions::{METAL, set_refusals_apart};
use super::msl;
use crate::cases::{Execution, Scene, Shader};
use crate::harness::clang::Clang;
use crate::runner::Suite;

pub(super) const VALID: Suite = Suite {
    name: "msl-arguments",
    summary: "clang accepts every shader with argument buffers and dynamic offsets",
    quick_sample: 128,
    run: |runner| {
        let shaders = Shader::of_every_dialect(runner)?;
        let results = msl::valid_in_batches(runner, &shaders, |shader, module| {
            // Two of every three buffers have an offset.
            let dynamic = single_buffers(module).into_iter().zip((0..3).cycle());
            let dynamic = dynamic.filter_map(|(binding, turn)| (turn < 2).then_some(binding));
            (shader.options(module, None), options(dynamic.collect()))
        })?;
        Ok(set_refusals_apart(results, METAL))
    },
};

pub(super) const RUN: Suite = Suite {
    name: "msl-arguments-run",
    summary: "the execution cases give the right bytes through them, with their bindings spread out",
    quick_sample: 128,
    run: |runner| {
        let clang = Clang::new()?;
        let cases = [Execution::with_scenes(runner)?, Execution::extensions()?].concat();
        let results = runner.batches(&cases, 50, |cases| {
            let spread: Vec<_> = cases.iter().map(|case| Spread::new(case)).collect();
            let moved: Vec<_> = spread.iter().map(|it| &it.case).collect();
            Ok(msl::run(&clang, &moved, |case| {
                spread.iter().find(|it| it.case.id == case.id).context("no such case")?.compile()
            }))
        })?;
        Ok(set_refusals_apart(results, METAL))
    },
};

fn options(dynamic: BTreeSet<Binding>) -> Options {
    Options::default().with_argument_buffers(true).with_dynamic_offsets(dynamic)
}

/// The bindings at which the module declares nothing but single buffers.
fn single_buffers(module: &Module) -> BTreeSet<Binding> {
    let bindings = |are_buffers| -> BTreeSet<_> {
        let is_buffer = |ty: chiaro_ir::Type| {
            ty.is_pointer() && module.types.binding_array_length(ty).is_none()
        };
        let globals =
            module.globals().filter(|&it| is_buffer(module.global_type(it)) == are_buffers);
        globals.filter_map(|global| module[global].binding).collect()
    };
    &bindings(true) - &bindings(false)
}

/// A case whose buffers have moved to several groups, with gaps, and most of which have dynamic
/// offsets. Its id decides where they go.
pub(super) struct Spread {
    pub(super) case: Execution,
    moves: Vec<Move>,
}

impl Spread {
    pub(super) fn new(case: &Execution) -> Self {
        let seed = case.id.bytes().fold(0u64, |seed, byte| seed.wrapping_mul(31) ^ u64::from(byte));
        let (mut random, mut case) = (fastrand::Rng::with_seed(seed), case.clone());
        let singles =
            case.buffers.iter().map(|it| it.place()).filter(|it| it.group != Scene::ELEMENTS);
        let mut places: Vec<_> = singles.chain(case.scene.arrays.keys().copied()).collect();
        // The interpreter runs the vertex shader of a draw, so a draw keeps its bindings.
        let stays =
            case.scene.draw.is_some() || !case.scene.textures.is_empty() || case.needs_spirv_1_4();
        random.shuffle(&mut places);
        let (mut moved, mut next) = (BTreeMap::new(), FIRST_BINDING);
        for place in places {
            next += random.u32(1..4);
            let to = if stays { place } else { Binding::new(random.u32(0..3), next) };
            moved.insert(place, to);
            if !case.scene.arrays.contains_key(&place) && random.u8(0..4) > 0 {
                case.scene.dynamic_offsets.insert(to, 256 * random.u32(1..5));
            }
        }
        // A layout may have offsets for bindings that the shader lacks.
        case.scene.dynamic_offsets.insert(Binding::new(0, FIRST_BINDING), 2048);
        let to = |place| *moved.get(&place).unwrap_or(&place);
        for buffer in case.buffers.iter_mut().chain(&mut case.scene.expected) {
            let place = to(buffer.place());
            (buffer.group, buffer.binding) = (place.group, place.binding);
        }
        let arrays = std::mem::take(&mut case.scene.arrays).into_iter();
        case.scene.arrays = arrays.map(|(place, elements)| (to(place), elements)).collect();
        Self { case, moves: moved.into_iter().map(|(from, to)| Move { from, to }).collect() }
    }

    pub(super) fn compile(&self) -> Result<Output> {
        let own = options(self.case.scene.dynamic_offsets.keys().copied().collect());
        let mut outputs = self.case.compile(|module, shared, pipeline| {
            let mut shared = shared.clone().with_remap_bindings(self.moves.clone());
            // Arrays get their sizes before they are moved.
            for array in &mut shared.binding_array_sizes {
                let moved = self.moves.iter().find(|it| it.to == array.binding);
                array.binding = moved.map_or(array.binding, |it| it.from);
            }
            chiaro_msl_writer::compile(module, &shared, &own, pipeline)
        })?;
        outputs.pop().context("no entry point")
    }
}

/// No case has this binding, or a later one.
const FIRST_BINDING: u32 = 40;
