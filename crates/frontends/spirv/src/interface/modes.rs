//! Execution modes, and the workgroup size.

use chiaro_ir::{DepthMode, EarlyDepthTest, Stage, Value};
use rspirv::spirv::{BuiltIn, ExecutionMode as Mode, Op};

use super::Entry;
use crate::binary::{Id, Inst, first, split};
use crate::reader::Reader;
use crate::refusal::{Result, decode, invalid, require, unsupported};

impl Reader<'_> {
    pub(super) fn execution_modes(&mut self, function: Id, entry: &mut Entry) -> Result {
        let modes = &self.outline.modes;
        let own = &modes[modes.partition_point(|it| it.operands.first() < Some(&function))..];
        let mut size = None;
        for &inst in own.iter().take_while(|it| it.operands.first() == Some(&function)) {
            self.work += 1;
            self.execution_mode(inst, entry, &mut size).map_err(|error| inst.blame(error))?;
        }
        if !entry.stage.has_workgroups() {
            return Ok(());
        }
        // A constant with this decoration overrules the mode.
        let is_size = |inst: &&Inst| {
            matches!(inst.op, Op::ConstantComposite | Op::SpecConstantComposite)
                && self.outline.decorations(inst.operands[1]).builtin
                    == Some(BuiltIn::WorkgroupSize)
        };
        self.work += self.outline.declarations.len() / 16;
        if let Some(constant) = self.outline.declarations.iter().find(is_size) {
            size = Some(self.values(&constant.operands[2..])?);
        }
        let mut size = size.ok_or_else(|| invalid("an entry point lacks a workgroup size"))?;
        for side in &mut size {
            *side = self.within(self.module.overrides_block(), |reader| reader.count(*side))?;
            require(!self.module.is_zero(*side), "a workgroup size is 0")?;
        }
        if let Some(declaration) = &mut self.module[entry.function].entry_point {
            declaration.workgroup_size = Some(size);
        }
        Ok(())
    }

    fn execution_mode(
        &mut self,
        inst: Inst,
        entry: &mut Entry,
        size: &mut Option<[Value; 3]>,
    ) -> Result {
        let ([_, mode], operands) = split(inst.operands)?;
        match decode(Mode::from_u32, mode, "execution mode")? {
            Mode::LocalSize => *size = Some(first(operands)?.map(|side| self.b().u32(side))),
            Mode::LocalSizeId => *size = Some(self.values(operands)?),
            // The first is the only origin in Vulkan. The outputs tell the second, and the third only promises.
            Mode::OriginUpperLeft | Mode::DepthReplacing | Mode::DepthUnchanged => {}
            Mode::DepthLess => entry.depth_mode = Some(DepthMode::Less),
            Mode::DepthGreater => entry.depth_mode = Some(DepthMode::Greater),
            Mode::EarlyFragmentTests if entry.stage == Stage::Fragment => {
                if let Some(declaration) = &mut self.module[entry.function].entry_point {
                    declaration.early_depth_test = Some(EarlyDepthTest::Force);
                }
            }
            Mode::OutputVertices => [entry.mesh.vertices] = first(operands)?,
            Mode::OutputPrimitivesEXT => [entry.mesh.primitives] = first(operands)?,
            Mode::OutputPoints => entry.mesh.topology = Some(chiaro_ir::Topology::Points),
            Mode::OutputLinesEXT => entry.mesh.topology = Some(chiaro_ir::Topology::Lines),
            Mode::OutputTrianglesEXT => entry.mesh.topology = Some(chiaro_ir::Topology::Triangles),
            mode => return Err(unsupported(format_args!("the execution mode `{mode:?}`"))),
        }
        Ok(())
    }
}
