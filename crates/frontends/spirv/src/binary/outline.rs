//! One sweep over a binary, which finds where everything is.

use std::borrow::Cow;
use std::ops::Range;

use chiaro_ir::MAX_TYPE_DEPTH;

use rspirv::spirv::{Capability, Op};
use rustc_hash::FxHashMap;

use super::decorations::Table;
use super::{Binary, Decorations, HEADER_WORDS, Id, Inst, capabilities, unknown, word_span};
use crate::refusal::{Result, invalid, require, unsupported};

/// The parts of a binary.
pub(crate) struct Outline<'b> {
    pub(crate) binary: &'b Binary<'b>,
    /// For each id, its index in `definitions`. That is 0 if nothing defines it.
    indices: Vec<u32>,
    definitions: Vec<Definition<'b>>,
    decorations: Table,
    member_names: FxHashMap<(Id, u32), u32>,
    pub(crate) entry_points: Vec<Inst<'b>>,
    /// The execution modes, sorted by their functions.
    pub(crate) modes: Vec<Inst<'b>>,
    /// The types, constants and variables, in order.
    pub(crate) declarations: Vec<Inst<'b>>,
    pub(crate) functions: Vec<Function<'b>>,
    /// The blocks of all functions, end to end.
    pub(crate) blocks: Vec<BasicBlock<'b>>,
    /// The instructions of all blocks, end to end, without their labels, phis, merge instructions and lines.
    pub(crate) code: Vec<Inst<'b>>,
    /// The phis of all blocks, end to end.
    pub(crate) phis: Vec<Inst<'b>>,
    /// Whether ray queries may read the vertices of a hit.
    pub(crate) fetches_positions: bool,
    /// The id of `GLSL.std.450`.
    glsl: Option<Id>,
    /// Whether there may be 8-bit integers.
    pub(crate) has_bytes: bool,
    /// Whether the binary may carry the text of its source.
    pub(crate) has_text: bool,
}

#[derive(Clone, Copy)]
struct Definition<'b> {
    inst: Inst<'b>,
    /// The offset of its `OpName`, or 0.
    name: u32,
    /// For a function or a label, its index among those. For a type, how deeply it nests.
    number: u32,
}

/// A function of the binary.
pub(crate) struct Function<'b> {
    pub(crate) id: Id,
    /// Its `OpFunction`.
    pub(crate) head: Inst<'b>,
    pub(crate) params: Vec<Id>,
    pub(crate) blocks: Range<usize>,
    /// Its part of the outline's code, terminators included.
    pub(crate) code: Range<usize>,
    pub(crate) calls: Vec<Inst<'b>>,
}

/// A block of the binary.
#[derive(Clone)]
pub(crate) struct BasicBlock<'b> {
    /// Its part of the outline's code, without its terminator.
    pub(crate) body: Range<usize>,
    pub(crate) phis: Range<usize>,
    /// Its `OpSelectionMerge` or `OpLoopMerge`.
    pub(crate) merge: Option<Inst<'b>>,
    pub(crate) terminator: Inst<'b>,
}

impl BasicBlock<'_> {
    pub(crate) fn is_loop_header(&self) -> bool {
        self.merge.is_some_and(|it| it.op == Op::LoopMerge)
    }
}

impl<'b> Outline<'b> {
    pub(crate) fn new(binary: &'b Binary<'b>) -> Result<Self> {
        let mut definitions = Vec::with_capacity(binary.bound().min(binary.len() / 2) as usize + 1);
        definitions.push(Definition {
            inst: Inst { at: 0, op: Op::Nop, operands: &[] },
            name: 0,
            number: 0,
        });
        let mut outline = Self {
            binary,
            indices: vec![0; binary.bound() as usize],
            definitions,
            decorations: Table::new(),
            member_names: FxHashMap::with_capacity_and_hasher(14, Default::default()),
            entry_points: Vec::new(),
            modes: Vec::new(),
            declarations: Vec::with_capacity(64),
            functions: Vec::new(),
            blocks: Vec::new(),
            code: Vec::new(),
            phis: Vec::new(),
            fetches_positions: false,
            glsl: None,
            has_bytes: false,
            has_text: false,
        };
        let (mut at, mut names) = (HEADER_WORDS, Vec::with_capacity(32));
        while at < binary.len() {
            let inst = outline.define(at)?;
            at = inst.end();
            match inst.op {
                Op::Name => names.push((inst.first::<1>()?[0], inst.at)),
                Op::Function => at = outline.function(inst)?,
                _ => outline.declaration(inst).map_err(|error| inst.blame(error))?,
            }
        }
        for (id, at) in names {
            if let Ok(index) = outline.index(id) {
                outline.definitions[index].name = at;
            }
        }
        if outline.entry_points.is_empty() {
            return Err(invalid("there is no entry point").at(word_span(at)));
        }
        outline.modes.sort_by_key(|mode| mode.operands.first());
        Ok(outline)
    }

    /// Decodes an instruction, and notes the id that it defines.
    #[inline(always)]
    fn define(&mut self, at: u32) -> Result<Inst<'b>> {
        let inst = self.binary.inst(at)?;
        if let Some(position) = self.binary.result_of(inst.op) {
            let id = inst.operands.get(position).filter(|&&id| id > 0);
            match id.and_then(|&id| self.indices.get_mut(id as usize)) {
                Some(index @ 0) => *index = self.definitions.len() as u32,
                Some(_) => return Err(inst.blame(invalid("an id is defined twice"))),
                None => return Err(inst.blame(invalid("a result has no id within the bound"))),
            }
            self.definitions.push(Definition { inst, name: 0, number: 0 });
        }
        Ok(inst)
    }

    /// Sets the number of the id that was defined last.
    fn set_number(&mut self, number: usize) {
        if let Some(definition) = self.definitions.last_mut() {
            definition.number = number as u32;
        }
    }

    /// Takes in an instruction outside the functions.
    fn declaration(&mut self, inst: Inst<'b>) -> Result {
        use Op::*;
        match inst.op {
            Capability => {
                let [word] = inst.first()?;
                self.fetches_positions |= word == self::Capability::RayQueryPositionFetchKHR as u32;
                self.has_bytes |= word == self::Capability::Int8 as u32;
                capabilities::check(word)?;
            }
            MemoryModel => {
                let [addressing, _] = inst.first()?;
                require(addressing == 0, "the addressing model needs a capability")?;
            }
            EntryPoint => self.entry_points.push(inst),
            ExecutionMode | ExecutionModeId => self.modes.push(inst),
            MemberName => _ = self.member_names.insert(inst.first::<2>()?.into(), inst.at),
            Decorate | DecorateId | DecorateString | MemberDecorate | MemberDecorateString
            | GroupDecorate | GroupMemberDecorate => self.decorations.add(inst)?,
            String => self.has_text = true,
            ExtInstImport if self.is_glsl(inst.operands[0]) => self.glsl = Some(inst.operands[0]),
            // What an extension adds is refused by its own name.
            Extension | ExtInstImport | DecorationGroup | Nop => {}
            Source | SourceContinued | SourceExtension | ModuleProcessed | Line | NoLine => {}
            ExtInst | ExtInstWithForwardRefsKHR => {
                let set = self.set_name(inst.first::<3>()?[2])?;
                require(set.starts_with("NonSemantic."), "`OpExtInst` is outside a function")?;
            }
            TypeArray | TypeRuntimeArray | TypeStruct | TypeVector | TypeMatrix | TypeImage
            | TypeSampledImage | TypePointer => self.compound_type(inst)?,
            TypeVoid
            | TypeBool
            | TypeInt
            | TypeFloat
            | TypeSampler
            | TypeFunction
            | TypeRayQueryKHR
            | TypeAccelerationStructureKHR
            | Variable
            | Undef => {
                self.declarations.push(inst);
            }
            op if op.is_constant() => self.declarations.push(inst),
            op => return Err(unknown(op)),
        }
        Ok(())
    }

    /// Checks that a type's parts come before it and are not too deep, so that code may recurse over them.
    fn compound_type(&mut self, inst: Inst<'b>) -> Result {
        let parts = match inst.op {
            Op::TypeStruct => inst.operands.get(1..),
            Op::TypePointer => inst.operands.get(2..3),
            _ => inst.operands.get(1..2),
        };
        let mut depth = 0;
        for &part in parts.ok_or_else(|| invalid("a type lacks an operand"))? {
            let definition = self.definitions[self.index(part)?];
            require(definition.inst.at < inst.at, "a type holds itself")?;
            depth = depth.max(definition.number as usize + 1);
        }
        if depth > MAX_TYPE_DEPTH {
            return Err(unsupported(format_args!("types that nest over {MAX_TYPE_DEPTH} deep")));
        }
        self.set_number(depth);
        self.declarations.push(inst);
        Ok(())
    }

    /// Takes in a whole function, and returns the offset after it.
    fn function(&mut self, head: Inst<'b>) -> Result<u32> {
        self.set_number(self.functions.len());
        let (mut params, mut calls, first_block) = (Vec::new(), Vec::new(), self.blocks.len());
        let mut inst = head;
        if self.code.is_empty() {
            self.code.reserve((self.binary.len() - head.at) as usize / 4);
        }
        let first = self.code.len();
        loop {
            inst = self.define(inst.end())?;
            match inst.op {
                Op::FunctionParameter => params.push(inst.first::<2>()?[1]),
                Op::Label => inst = self.block(inst, &mut calls)?,
                Op::Line | Op::NoLine | Op::ExtInst => {}
                Op::FunctionEnd => break,
                _ => return Err(inst.blame(invalid("an instruction is outside a block"))),
            }
        }
        let (id, blocks) = (head.first::<2>()?[1], first_block..self.blocks.len());
        self.functions.push(Function {
            id,
            head,
            params,
            blocks,
            code: first..self.code.len(),
            calls,
        });
        Ok(inst.end())
    }

    /// Takes in a whole block, and returns its terminator.
    fn block(&mut self, label: Inst<'b>, calls: &mut Vec<Inst<'b>>) -> Result<Inst<'b>> {
        use Op::*;
        self.set_number(self.blocks.len());
        let (first, first_phi, mut merge, mut inst) =
            (self.code.len(), self.phis.len(), None, label);
        loop {
            inst = self.define(inst.end())?;
            match inst.op {
                Branch | BranchConditional | Switch | Return | ReturnValue | Unreachable | Kill
                | TerminateInvocation | EmitMeshTasksEXT => break,
                Line | NoLine => {}
                _ if merge.is_some() => {
                    return Err(inst.blame(invalid("no branch follows a merge instruction")));
                }
                Label | Function | FunctionEnd | FunctionParameter => {
                    return Err(inst.blame(invalid("a block has no terminator")));
                }
                SelectionMerge | LoopMerge => merge = Some(inst),
                Phi => self.phis.push(inst),
                _ => {
                    calls.extend((inst.op == FunctionCall).then_some(inst));
                    self.code.push(inst);
                }
            }
        }
        let (body, phis) = (first..self.code.len(), first_phi..self.phis.len());
        self.code.push(inst);
        self.blocks.push(BasicBlock { body, phis, merge, terminator: inst });
        Ok(inst)
    }

    /// One more than the largest [`index`](Self::index).
    pub(crate) fn id_count(&self) -> usize {
        self.definitions.len()
    }

    /// A dense index of an id, for side tables.
    #[inline]
    pub(crate) fn index(&self, id: Id) -> Result<usize> {
        match self.indices.get(id as usize) {
            Some(&index) if index > 0 => Ok(index as usize),
            _ => Err(undefined(id)),
        }
    }

    /// The instruction that defines an id.
    #[inline]
    pub(crate) fn definition(&self, id: Id) -> Result<Inst<'b>> {
        Ok(self.definitions[self.index(id)?].inst)
    }

    /// Whether this instruction is the one that defines an id.
    pub(crate) fn defines(&self, inst: Inst, id: Id) -> bool {
        self.index(id).is_ok_and(|index| self.definitions[index].inst.at == inst.at)
    }

    /// The index of a function in [`functions`](Self::functions), or of a label in [`blocks`](Self::blocks).
    pub(crate) fn number(&self, id: Id, op: Op) -> Result<usize> {
        if self.definition(id)?.op != op {
            return Err(invalid(format_args!("the id {id} is no `Op{op:?}`")));
        }
        Ok(self.definitions[self.index(id)?].number as usize)
    }

    /// The type of a value.
    pub(crate) fn type_of(&self, id: Id) -> Result<Id> {
        Ok(self.definition(id)?.first::<2>()?[0])
    }

    pub(crate) fn decorations(&self, id: Id) -> Decorations {
        self.decorations.get(id, None)
    }

    pub(crate) fn member_decorations(&self, id: Id, member: u32) -> Decorations {
        self.decorations.get(id, Some(member))
    }

    #[inline]
    pub(crate) fn name(&self, id: Id) -> Option<Cow<'b, str>> {
        let at = self.definitions[self.index(id).ok()?].name;
        (at > 0).then(|| self.name_at(at, 1))?
    }

    pub(crate) fn member_name(&self, id: Id, member: u32) -> Option<Cow<'b, str>> {
        self.name_at(*self.member_names.get(&(id, member))?, 2)
    }

    fn name_at(&self, at: u32, operand: usize) -> Option<Cow<'b, str>> {
        let inst = self.binary.get(at)?;
        Some(self.binary.string(inst, operand).ok()?.0).filter(|name| !name.is_empty())
    }

    /// Whether a set of extended instructions is `GLSL.std.450`.
    pub(crate) fn is_glsl(&self, set: Id) -> bool {
        self.glsl == Some(set) || self.set_name(set).is_ok_and(|name| name == "GLSL.std.450")
    }

    /// The name of a set of extended instructions.
    pub(crate) fn set_name(&self, id: Id) -> Result<Cow<'b, str>> {
        let import = self.definition(id)?;
        require(import.op == Op::ExtInstImport, "an extended instruction has no set")?;
        Ok(self.binary.string(import, 1)?.0)
    }
}

#[cold]
#[inline(never)]
fn undefined(id: Id) -> chiaro_ir::Diagnostic {
    invalid(format_args!("nothing defines the id {id}"))
}
