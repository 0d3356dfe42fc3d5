//! The state of one reading, and the order of its steps.

use chiaro_ir::{Block, Builder, Diagnostic, Module, Names, Op, Span, Type, Value};

use crate::binary::Outline;
use crate::control::Flow;
use crate::declarations::{Layouts, Specializations};
use crate::functions::Functions;
use crate::instructions::{Helpers, Rays};
use crate::interface::Interface;
use crate::refusal::{Result, invalid, unsupported};
use crate::uses::Uses;
use crate::values::Entities;
use crate::{Options, Parsed, SamplerMove};

/// How much larger than the binary the IR may be, in values for each word. Only a binary that has
/// functions copied over and over comes near it.
const MAX_GROWTH: usize = 16;
const SPARE_WORK: usize = 1 << 20;

pub(crate) struct Reader<'b> {
    pub(crate) outline: &'b Outline<'b>,
    pub(crate) uses: &'b Uses,
    pub(crate) options: &'b Options,
    pub(crate) module: Module,
    /// Where new instructions go.
    pub(crate) block: Block,
    /// The instruction of the binary that is being read.
    pub(crate) span: Span,
    pub(crate) entities: Entities,
    pub(crate) layouts: Layouts,
    pub(crate) functions: Functions,
    pub(crate) helpers: Helpers,
    pub(crate) flow: Flow,
    pub(crate) rays: Rays,
    pub(crate) interface: Interface,
    /// The memory barriers that had to become control barriers.
    pub(crate) fences: Vec<Value>,
    pub(crate) samplers: Vec<SamplerMove>,
    pub(crate) specializations: Specializations,
    pub(crate) remarks: Vec<Diagnostic>,
    /// The words that have been read, each time that they were.
    pub(crate) work: usize,
}

/// Makes a valid module. Its spans count words.
pub(crate) fn read(outline: &Outline, options: &Options) -> Result<Parsed> {
    let uses = Uses::new(outline)?;
    let mut module =
        Module::with_names(Names::with_capacity(64), outline.binary.len() as usize / 3);
    module.waives_uniformity = true;
    let mut reader = Reader {
        outline,
        uses: &uses,
        options,
        block: module.overrides_block(),
        module,
        span: Span::NONE,
        entities: Entities::new(outline),
        layouts: Layouts::default(),
        functions: Functions::default(),
        helpers: Helpers::default(),
        flow: Flow::default(),
        rays: Rays::default(),
        interface: Interface::default(),
        fences: Vec::new(),
        samplers: Vec::new(),
        specializations: Specializations::default(),
        remarks: Vec::new(),
        work: 0,
    };
    reader.declarations()?;
    for &entry in &outline.entry_points {
        reader.entry_point(entry).map_err(|error| entry.blame(error))?;
        reader.called_functions()?;
    }
    reader.finish()
}

impl Reader<'_> {
    /// Builds at the end of the current block.
    #[inline]
    pub(crate) fn b(&mut self) -> Builder<'_> {
        let mut builder = self.module.at_end(self.block);
        builder.set_span(self.span);
        builder
    }

    /// Adds an instruction whose type is known.
    #[inline]
    pub(crate) fn push(&mut self, op: Op, ty: Type) -> Value {
        self.module.append(self.block, op, ty, self.span)
    }

    /// Has `fill` build in another block.
    pub(crate) fn within<T>(&mut self, block: Block, fill: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.block, block);
        let result = fill(self);
        self.block = outer;
        result
    }

    /// Refuses a binary that makes far more work than its size would have one expect.
    pub(crate) fn check_growth(&self) -> Result {
        let limit = MAX_GROWTH * self.outline.binary.len() as usize + SPARE_WORK;
        if self.work + self.module.value_count() > limit {
            return Err(unsupported(format_args!(
                "a binary that grows to over {MAX_GROWTH} times its size as it is read"
            )));
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Parsed> {
        self.module.put_callees_first();
        if let Err(error) = self.module.verify() {
            self.check_entry_points()?;
            let fault = error.message().trim_start_matches("invalid IR: ");
            let first = self.outline.entry_points[0].span();
            let span = error.span().or(first);
            return Err(invalid(format_args!("the shader fails verification: {fault}")).at(span));
        }
        self.check_fences()?;
        let Self { module, samplers, specializations, remarks, .. } = self;
        let fixed_constants = specializations.fixed.into_iter().collect();
        Ok(Parsed { module, source: None, samplers, fixed_constants, remarks })
    }
}
