//! The registers of shader model 5.0, which has no spaces. Each class is numbered by itself.

use std::collections::BTreeMap;

use chiaro_c_like::{Occupant, SlotClass};
use chiaro_ir::{Binding, Diagnostic, Function, Module, Slot, Stage};
use chiaro_lowering::requirements::Kind;
use chiaro_lowering::{Modules, Program};

use crate::registers::{Added, Class};
use crate::{Options, Slots};

/// What the numbering depends on, beside the module that is written. It is gathered before the
/// passes remove the other entry points, so that stages which are compiled alone agree.
pub(crate) struct Neighbours {
    program: Option<Program>,
    /// How many `u` registers the colour attachments take from the stages that draw.
    render_targets: u32,
}

impl Neighbours {
    pub(crate) fn of(
        modules: Modules,
        shared: &chiaro_lowering::Options,
        options: &Options,
    ) -> Self {
        let written = modules.iter().flat_map(|module| {
            module.entry_points_of(Stage::Fragment).map(move |it| render_targets(module, it))
        });
        Self {
            program: Program::of(modules, shared),
            render_targets: written.chain(options.render_targets).max().unwrap_or(0),
        }
    }
}

/// One more than the highest `SV_Target` that a fragment shader writes.
fn render_targets(module: &Module, entry: Function) -> u32 {
    let counts = module.ports(entry).filter(|port| !port.is_input).filter_map(|port| {
        let Slot::Location(at) = port.io.slot else { return None };
        Some(port.io.blend_src.map_or(at, u32::from).saturating_add(1))
    });
    counts.max().unwrap_or(0)
}

/// The register of each resource, by its class and the place that it has in later shader models.
pub(crate) struct FlatRegisters(BTreeMap<(Class, Binding), u32>);

impl FlatRegisters {
    /// Numbers the resources of a lowered module.
    pub(crate) fn new(
        module: &Module,
        options: &Options,
        neighbours: &Neighbours,
        added: Added,
    ) -> Result<Self, Diagnostic> {
        let stages = Vec::from_iter(module.entry_points().filter_map(|it| module[it].stage()));
        let draws = stages.iter().any(|&stage| stage != Stage::Compute);
        // A text with a compute shader has either no other stage, or all of its file.
        let program =
            neighbours.program.as_ref().filter(|_| draws && !stages.contains(&Stage::Compute));
        let first_view = if draws { neighbours.render_targets } else { 0 };
        let mut classes = Class::ALL.map(|class| {
            let first = if class == Class::UnorderedAccess { first_view } else { 0 };
            let (name, count) = slots_of(class);
            let mut slots = SlotClass::new(name, first..count, options.slots);
            if let Some(program) = program {
                slots.share(program, stages[0], |kind| Class::of(kind) == class);
            }
            slots
        });

        let mut wanted = Vec::new();
        for global in module.globals() {
            let Some(kind) = Kind::of(module, module.global_type(global)) else { continue };
            let Some(place) = added.place_of(module, global) else { continue };
            let occupant = occupant(options, added, kind, place);
            wanted.push((occupant, Class::of(kind), place, module.span(module[global].value)));
        }
        wanted.sort_by_key(|&(occupant, class, place, _)| (occupant, class, place));
        // Variables of different entry points may have one binding.
        wanted.dedup_by_key(|&mut (occupant, class, place, _)| (occupant, class, place));

        let mut registers = BTreeMap::new();
        for (occupant, class, place, span) in wanted {
            let slots = &mut classes[class as usize];
            let register = slots.take(occupant, span).map_err(|error| match error.help() {
                Some(_) => error,
                None => error.with_help(help(program, stages.len())),
            })?;
            // Direct3D 11 has one table of these for the stages and the attachments of a draw.
            if class == Class::UnorderedAccess {
                let is_one_pair = program.is_some_and(|it| it.is_one_pair);
                let rival = slots.rival(occupant).filter(|_| is_one_pair);
                let owner = (rival.map(|at| format!("the other stage's resource at {at}")))
                    .or_else(|| (register < first_view).then(|| "a colour attachment".into()));
                if let Some(owner) = owner {
                    let message = format!("in shader model 5.0, {owner} has register u{register}");
                    return Err(Diagnostic::error(message)
                        .at(span)
                        .with_help("remap this binding"));
                }
            }
            registers.insert((class, place), register);
        }
        Ok(Self(registers))
    }

    pub(crate) fn get(&self, class: Class, place: Binding) -> Option<u32> {
        self.0.get(&(class, place)).copied()
    }
}

/// The name of a class in messages, and how many registers of it Direct3D 11.1 has.
fn slots_of(class: Class) -> (&'static str, u32) {
    match class {
        Class::ConstantBuffer => ("constant buffer", 14),
        Class::ShaderResource => ("shader resource", 128),
        Class::UnorderedAccess => ("unordered access", 64),
        Class::Sampler => ("sampler", 16),
    }
}

/// An added buffer comes after the shader's own, unless the options choose its register.
fn occupant(options: &Options, added: Added, kind: Kind, place: Binding) -> Occupant {
    let is_placed = |chosen: Option<Binding>| options.slots == Slots::Binding && chosen.is_some();
    if kind == Kind::Constants && !is_placed(options.immediates) {
        Occupant::Immediates
    } else if Some(place) == added.draw_parameters && !is_placed(options.draw_parameters) {
        Occupant::Added
    } else {
        Occupant::Bound(place)
    }
}

/// What to do about too few registers.
fn help(program: Option<&Program>, entry_points: usize) -> &'static str {
    match program {
        Some(program) if !program.is_one_pair => {
            "shader model 5.0 numbers the resources of all the file's vertex and fragment shaders \
            together; compile two of them as a pipeline, or choose 5.1"
        }
        None if entry_points > 1 => "compile one entry point at a time, or choose shader model 5.1",
        _ => "choose shader model 5.1, which has more",
    }
}
