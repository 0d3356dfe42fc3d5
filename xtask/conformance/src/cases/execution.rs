//! Execution cases: shaders to run, with their input buffers and the bytes that they must leave.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use chiaro_ir::{Binding, Literal, Scalar};
use serde::{Deserialize, Serialize};

use super::{Draw, Expect, Geometry, Scene, Shader};
use crate::runner::{Case, Runner};

/// The bytes at each binding after a run.
pub type Memory = BTreeMap<Binding, Vec<u8>>;

/// A shader to run, with its inputs and the results that it must give.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Execution {
    /// Identifies the case in its suite. For a case of the corpus it is the name of the file and
    /// the case's own id, such as `memory/0123456789ab`.
    pub id: String,
    /// The name of the conformance test that the case comes from. It is empty for the project's
    /// own.
    pub test: String,
    /// The source. It is WGSL in most cases, but may be anything that
    /// [`compile::parse`](crate::compile::parse) reads.
    pub wgsl: String,
    /// The name of the compute shader, or of the fragment shader if the scene has a draw.
    pub entry: String,
    /// The values of the overrides, by name or id.
    #[serde(default)]
    pub constants: BTreeMap<String, f64>,
    /// How many workgroups are dispatched along x, y and z.
    pub workgroups: [u32; 3],
    /// The uniform and storage buffers to bind.
    pub buffers: Vec<Buffer>,
    /// The textures, samplers, immediates and draw. The cases of the corpus have none of these.
    #[serde(skip_deserializing)]
    pub scene: Scene,
}

/// A buffer of an execution case, with its contents before the run and those expected after it.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Buffer {
    /// The number in the buffer's `@group` attribute.
    pub group: u32,
    /// The number in the buffer's `@binding` attribute.
    pub binding: u32,
    /// The address space, which is `uniform` or `storage`.
    pub space: String,
    /// The bytes that the buffer holds when the run starts.
    #[serde(with = "hex")]
    pub before: Vec<u8>,
    /// The bytes that the run must leave. If this is empty, the buffer is not checked.
    #[serde(default, with = "hex", skip_serializing)]
    pub after: Vec<u8>,
    /// The floats that need not match `after` exactly. Each has its byte offset, its type (`f16`,
    /// `f32` or `f64`), and the lowest and highest value that is accepted.
    #[serde(default, skip_serializing)]
    pub ranges: Vec<(usize, String, f64, f64)>,
    /// Where in the source `after` is written: for each line, the offset of its first byte and its
    /// number.
    #[serde(skip)]
    pub lines: Vec<(usize, usize)>,
}

impl Case for Execution {
    fn id(&self) -> &str {
        &self.id
    }

    fn test(&self) -> &str {
        &self.test
    }
}

impl Execution {
    /// Loads the project's own `// expect: run` shaders and the execution cases of the corpus.
    pub fn all(runner: &Runner) -> Result<Vec<Self>> {
        let own = Shader::own()?
            .into_iter()
            .filter(|shader| shader.expect() == Expect::Run)
            .map(Self::of_shader);
        let corpus = super::records::<Self>(runner, "execution")?.into_iter();
        own.chain(corpus.map(|(file, case)| Ok(Self { id: format!("{file}/{}", case.id), ..case })))
            .collect()
    }

    pub(super) fn of_shader(shader: Shader) -> Result<Self> {
        let mut words: Vec<u32> = (0..64).collect();
        let bytes = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect();
        let before = bytes(&words);
        for pair in shader.directive("words").unwrap_or_default().split_whitespace() {
            let (at, word) =
                pair.split_once('=').with_context(|| format!("{}: `{pair}`", shader.id))?;
            *words.get_mut(at.parse::<usize>()?).context("there are 64 words")? = word.parse()?;
        }
        let buffers = vec![Buffer {
            space: "storage".into(),
            before,
            after: bytes(&words),
            ..Buffer::default()
        }];
        Ok(Self {
            id: shader.id,
            wgsl: shader.wgsl,
            entry: "main".into(),
            workgroups: [1; 3],
            buffers,
            ..Self::default()
        })
    }

    /// Whether it traces rays or draws meshes, which Vulkan takes only in SPIR-V 1.4 and later.
    pub fn needs_spirv_1_4(&self) -> bool {
        let is_mesh = |draw: &Draw| matches!(draw.geometry, Geometry::Mesh { .. });
        !self.scene.worlds.is_empty() || self.scene.draw.as_ref().is_some_and(is_mesh)
    }

    /// Returns the contents of the buffers before the run.
    pub fn memory(&self) -> Memory {
        self.buffers.iter().map(|buffer| (buffer.place(), buffer.before.clone())).collect()
    }

    /// Compares the memory after a run with what the case expects. The error names the first wrong
    /// byte or number.
    pub fn judge(&self, memory: &Memory) -> Result<()> {
        self.buffers
            .iter()
            .chain(&self.scene.expected)
            .filter(|buffer| !buffer.after.is_empty())
            .try_for_each(|buffer| {
                let found = memory.get(&buffer.place()).context("no bytes came back");
                found.and_then(|found| buffer.judge(found)).with_context(|| buffer.place())
            })
    }
}

impl Buffer {
    /// Returns the group and binding together, as the buffer's key in a [`Memory`].
    pub fn place(&self) -> Binding {
        Binding::new(self.group, self.binding)
    }

    /// Treats `after` as `f32` values, and accepts a result that differs from each by up to `most`.
    #[must_use]
    pub fn within(self, most: f64) -> Self {
        let floats =
            self.after.as_chunks().0.iter().map(|&word| f64::from(f32::from_le_bytes(word)));
        let ranges =
            floats.enumerate().map(|(at, x)| (4 * at, "f32".into(), x - most, x + most)).collect();
        Self { ranges, ..self }
    }

    fn line_of(&self, offset: usize) -> String {
        let line = self.lines.iter().rfind(|&&(start, _)| start <= offset);
        line.map(|(_, line)| format!(" (line {line})")).unwrap_or_default()
    }

    fn judge(&self, found: &[u8]) -> Result<()> {
        ensure!(
            found.len() == self.after.len(),
            "{} bytes came back, not {}",
            found.len(),
            self.after.len()
        );
        let mut expected = self.after.clone();
        for &(offset, ref ty, low, high) in &self.ranges {
            let range = offset..offset + ty[1..].parse::<usize>()? / 8;
            let bits = found[range.clone()]
                .iter()
                .rev()
                .fold(0, |bits, &byte| bits << 8 | u64::from(byte));
            let number = match ty.as_str() {
                "f16" => Literal::from_bits(Scalar::F16, bits).to_f64(),
                "f32" => f32::from_bits(bits as u32).into(),
                _ => f64::from_bits(bits),
            };
            let is_right =
                (low..=high).contains(&number) || found[range.clone()] == expected[range.clone()];
            ensure!(
                is_right,
                "the {ty} at byte {offset} is {number:?}, not from {low:?} to {high:?}{}",
                self.line_of(offset)
            );
            expected[range.clone()].copy_from_slice(&found[range]);
        }
        let words = found.chunks(4).zip(expected.chunks(4)).enumerate();
        if let Some((at, (found, expected))) =
            words.into_iter().find(|(_, (found, expected))| found != expected)
        {
            bail!(
                "the bytes from {} on are {}, not {}{}",
                4 * at,
                hex::encode(found),
                hex::encode(expected),
                self.line_of(4 * at)
            );
        }
        Ok(())
    }
}

#[test]
fn only_a_range_excuses_a_difference() {
    let bytes = |a: f32, b: f32| [a.to_le_bytes(), b.to_le_bytes()].concat();
    let buffer = Buffer {
        after: bytes(1.0, 2.0),
        ranges: vec![(0, "f32".into(), 0.5, 1.5)],
        ..Buffer::default()
    };
    assert!(buffer.judge(&bytes(1.5, 2.0)).is_ok());
    assert!(buffer.judge(&bytes(1.6, 2.0)).is_err());
    assert!(buffer.judge(&bytes(1.0, 2.000_001)).is_err());
}
