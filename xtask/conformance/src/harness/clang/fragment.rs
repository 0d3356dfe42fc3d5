//! Calls an MSL fragment function, one fragment at a time. A vertex function that pulls its
//! attributes is called in the same way.

use std::cell::RefCell;
use std::fmt::Write;

use anyhow::{Context, Result};
use chiaro_interpreter::Slots;
use chiaro_ir::{BuiltinValue, Literal, Scalar, Slot};
use chiaro_msl_writer::Output;

use super::{Clang, Executable, buffers, declarations, parameters, read_back};
use crate::cases::{Execution, Memory};
use crate::compile;
use crate::harness::rasterizer;

/// The slots of the two buffers that hold the inputs and the outputs, at 16 bytes for each. The
/// outputs start with a mark that is written after the call. A discarded fragment's writes are
/// dropped, so a missing mark shows a discard.
const INPUTS: u32 = 29;
const OUTPUTS: u32 = 30;

/// A fragment function, with the C++ that calls it.
pub struct Fragment<'o> {
    output: &'o Output,
    start: String,
    inputs: Vec<(Slot, Scalar)>,
    outputs: Vec<(Slot, Scalar)>,
}

impl<'o> Fragment<'o> {
    /// Writes the C++ that calls the first entry point of `output`. Fails if the function has an
    /// input or output that the harness does not know.
    pub fn new(output: &'o Output) -> Result<Self> {
        let (text, entry) = (&output.text, &output.entry_points[0]);
        let members =
            |suffix| declarations(text, &format!("struct wgsl_{}_{suffix} {{", entry.name), "};");
        let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
        let mut read = |[ty, _, attribute]: [&str; 3]| -> Result<String> {
            inputs.push((slot(attribute, Slot::Color)?, scalar(ty)?));
            Ok(format!("*({ty}*)((char*)wgsl.buffers[{INPUTS}] + {})", 16 * (inputs.len() - 1)))
        };
        let mut arguments = Vec::new();
        for parameter in parameters(text, entry) {
            arguments.push(match parameter[2] {
                "stage_in" => format!(
                    "{{{}}}",
                    members("in").map(&mut read).collect::<Result<Vec<_>>>()?.join(", ")
                ),
                attribute if attribute.starts_with("buffer(") => format!("wgsl.{attribute}"),
                _ => read(parameter)?,
            });
        }
        let results = if members("out").next().is_some() { "auto results = " } else { "" };
        let mut body = format!(
            "{results}{}({});\n*(uint*)wgsl.buffers[{OUTPUTS}] = 1;\n",
            entry.name,
            arguments.join(", ")
        );
        for [ty, name, attribute] in members("out") {
            outputs.push((slot(attribute, Slot::Location)?, scalar(ty)?));
            let offset = 16 * outputs.len();
            writeln!(
                body,
                "*({ty}*)((char*)wgsl.buffers[{OUTPUTS}] + {offset}) = results.{name};"
            )?;
        }
        let start = format!("void wgsl_start(const wgsl_invocation& wgsl) {{\n{body}}}\n");
        Ok(Self { output, start, inputs, outputs })
    }

    /// Draws a case. The interpreter runs its vertex shader, and the MSL shades the fragments.
    pub fn draw(&self, clang: &Clang, case: &Execution) -> Result<Memory> {
        let executable = clang.link(&[(&self.output.text, &self.start)])?;
        let memory = RefCell::new(case.memory());
        let shade = |inputs: &_| self.shade(&executable, case, inputs, &mut memory.borrow_mut());
        let mut drawn = rasterizer::draw_with(case, &compile::parse(&case.wgsl)?, Some(&shade))?;
        drawn.extend(memory.into_inner());
        Ok(drawn)
    }

    /// Calls the function once with each set of inputs. Returns the outputs of each call, and the
    /// buffers after the last.
    pub fn call(
        &self,
        clang: &Clang,
        case: &Execution,
        calls: &[Slots],
    ) -> Result<(Vec<Option<Slots>>, Memory)> {
        let (executable, mut memory) =
            (clang.link(&[(&self.output.text, &self.start)])?, case.memory());
        let results = calls.iter().map(|inputs| self.shade(&executable, case, inputs, &mut memory));
        Ok((results.collect::<Result<_>>()?, memory))
    }

    /// Runs the function on one fragment. Returns its outputs, or `None` if it is discarded.
    fn shade(
        &self,
        executable: &Executable,
        case: &Execution,
        given: &Slots,
        memory: &mut Memory,
    ) -> Result<Option<Slots>> {
        let mut bytes = Vec::new();
        for (slot, scalar) in &self.inputs {
            let numbers = given.get(slot).with_context(|| format!("no input at {slot:?}"))?;
            let word = |at: usize| {
                numbers
                    .get(at)
                    .map_or(0, |it| Literal::from_f64(*scalar, it.to_f64()).to_bits() as u32)
            };
            bytes.extend((0..4).map(word).flat_map(u32::to_le_bytes));
        }
        let mut buffers = buffers(case, self.output, memory)?;
        buffers.extend([(INPUTS, bytes), (OUTPUTS, vec![0; 16 * (self.outputs.len() + 1)])]);
        let mut after = executable.run(0, [1, 1, 1, 1, 1, 1, 0], &buffers)?;
        let written = after.pop().context("no outputs")?;
        read_back(case, self.output, after, memory)?;
        let results =
            self.outputs.iter().zip(written.chunks(16).skip(1)).map(|(&(slot, scalar), bytes)| {
                let words = bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word));
                (slot, words.map(|word| Literal::from_bits(scalar, word.into())).collect())
            });
        Ok((written[0] == 1).then(|| results.collect()))
    }
}

fn slot(attribute: &str, color: fn(u32) -> Slot) -> Result<Slot> {
    let number = |prefix| attribute.strip_prefix(prefix)?.strip_suffix(')')?.parse().ok();
    let builtin = match attribute {
        "position" => Some(BuiltinValue::Position),
        "sample_mask" => Some(BuiltinValue::SampleMask),
        "vertex_id" => Some(BuiltinValue::VertexIndex),
        "instance_id" => Some(BuiltinValue::InstanceIndex),
        "front_facing" => Some(BuiltinValue::FrontFacing),
        _ => attribute.starts_with("depth(").then_some(BuiltinValue::FragDepth),
    };
    let location = number("user(locn").map(Slot::Location).or(number("color(").map(color));
    (builtin.map(Slot::Builtin).or(location))
        .with_context(|| format!("the harness cannot supply `[[{attribute}]]`"))
}

fn scalar(ty: &str) -> Result<Scalar> {
    Ok(match ty.trim_end_matches(['2', '3', '4']) {
        "bool" => Scalar::Bool,
        "int" => Scalar::I32,
        "uint" => Scalar::U32,
        "float" => Scalar::F32,
        other => anyhow::bail!("the harness has no `{other}` inputs and outputs"),
    })
}
