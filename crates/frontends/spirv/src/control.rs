//! Structured control flow, from the merge instructions.
//!
//! Blocks are read in the order in which they run. Each open construct gives its merge block, and any
//! other block that it declares, a [`Role`]. A branch to such a block is an exit, and any other branch
//! just goes on with its target. The functions here recurse as deep as the constructs nest, so they are
//! kept small.

mod edges;
mod kill;
mod loops;
mod selections;
mod switches;

use chiaro_ir::{Block, Module, Op as Ir, Type, Value};
use rspirv::spirv::Op;

use self::edges::Copy;
use crate::binary::{BasicBlock, Id, Inst};
use crate::reader::Reader;
use crate::refusal::{Result, invalid, require, unsupported};

/// How deep control flow may nest. That leaves passes room below the IR's own limit.
const MAX_DEPTH: usize = 800;

/// The index of a block within its function.
type BlockId = usize;

/// What a branch to a block means. The number is that of the construct, counted from the outermost.
#[derive(Clone, Copy, Default, PartialEq)]
enum Role {
    #[default]
    None,
    Merge(usize),
    Header(usize),
    Continue(usize),
    Case(usize),
}

#[derive(Clone, Copy, Default)]
struct BlockState {
    role: Role,
    /// How many blocks that can run branch forward to it.
    sources: u32,
    is_reached: bool,
    is_read: bool,
    /// Whether it is the header of a loop whose back edge is conditional.
    is_tested_last: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    If,
    Switch,
    Loop,
    /// A loop, once its body has been read.
    Continuing,
}

struct Construct {
    kind: Kind,
    merge: Option<BlockId>,
    /// The nearest loop or switch, and the nearest loop. Either may be this construct itself.
    breakable: Option<usize>,
    innermost_loop: Option<usize>,
    /// How many `Break`s leave it.
    breaks: usize,
    /// The blocks at which paths meet before the merge block.
    joins: Vec<Join>,
    /// For a switch, the case that the current one falls through to.
    falls_to: Option<BlockId>,
    /// For a loop whose back edge is conditional, the variable that says whether to leave.
    is_done: Option<Value>,
    /// For a loop, whether a call in its `continuing` may kill the invocation.
    is_killed_late: bool,
    /// For a loop, whether a ray query was started in it, and whether one from outside it proceeds.
    starts_ray: bool,
    traverses: bool,
}

/// A block that several paths reach, and that no merge instruction names. It runs under a flag.
struct Join {
    block: BlockId,
    flag: Value,
    arrivals: u32,
}

/// The state of the control flow in the current function.
#[derive(Default)]
pub(crate) struct Flow {
    /// The index in the outline of the function's first block.
    first_block: usize,
    blocks: Vec<BlockState>,
    /// What the phis ask of each edge, sorted by the edges.
    copies: Vec<Copy>,
    constructs: Vec<Construct>,
    depth: usize,
    /// The greatest depth so far in this function.
    deepest: usize,
    /// The `Break`s inside open switches that are meant to leave the loop around them, in order.
    loop_exits: Vec<Value>,
    /// How many `Break`s, `Continue`s and `Return`s have been built.
    exits: usize,
    /// Whether the IR's rules let control reach the end of the current block.
    is_live: bool,
    /// The private variable that says whether a callee has killed the invocation.
    killed: Option<Value>,
}

impl Flow {
    /// Notes that a ray query starts, or else proceeds.
    pub(crate) fn note_ray(&mut self, starts: bool) {
        if let Some(at) = self.constructs.last().and_then(|it| it.innermost_loop) {
            let construct = &mut self.constructs[at];
            construct.starts_ray |= starts;
            construct.traverses |= !construct.starts_ray;
        }
    }

    /// Whether this is inside a loop that goes through the candidates of a ray query.
    pub(crate) fn is_in_traversal(&self) -> bool {
        self.constructs.iter().rev().any(|it| it.traverses)
    }

    /// Opens a construct. If its merge block already is an exit of another, it has none of its own.
    fn push(&mut self, kind: Kind, merge: BlockId) -> usize {
        let (at, outer) = (self.constructs.len(), self.constructs.last());
        let merge = Some(merge).filter(|&merge| self.blocks[merge].role == Role::None);
        self.constructs.push(Construct {
            kind,
            merge,
            breakable: if kind == Kind::If { outer.and_then(|it| it.breakable) } else { Some(at) },
            innermost_loop: if kind == Kind::Loop {
                Some(at)
            } else {
                outer.and_then(|it| it.innermost_loop)
            },
            breaks: 0,
            joins: Vec::new(),
            falls_to: None,
            is_done: None,
            is_killed_late: false,
            starts_ray: false,
            traverses: false,
        });
        if let Some(merge) = merge {
            self.blocks[merge].role = Role::Merge(at);
        }
        at
    }

    /// Closes the innermost construct, and returns its merge block if anything branches there.
    fn pop(&mut self) -> Option<BlockId> {
        let merge = self.constructs.pop()?.merge?;
        self.blocks[merge].role = Role::None;
        self.blocks[merge].is_reached.then_some(merge)
    }
}

impl<'b> Reader<'b> {
    /// Reads all blocks of a function into the current block.
    pub(crate) fn body(&mut self, function: usize) -> Result {
        let blocks = self.outline.functions[function].blocks.clone();
        require(!blocks.is_empty(), "a function has no body")?;
        self.flow.first_block = blocks.start;
        self.flow.blocks.clear();
        self.flow.blocks.resize(blocks.len(), BlockState::default());
        self.flow.deepest = 0;
        self.flow.is_live = true;
        self.find_edges()?;
        self.sequence(Some(0))?;

        // `OpUnreachable` becomes nothing, so a function may seem to reach its end.
        let result = self.module[self.current_function()?].result;
        if result != Type::VOID && self.flow.is_live {
            self.return_anything()?;
        } else if result == Type::VOID {
            remove_all(&mut self.module, self.block, Ir::Return(None));
        }
        Ok(())
    }

    fn source(&self, block: BlockId) -> &'b BasicBlock<'b> {
        &self.outline.blocks[self.flow.first_block + block]
    }

    fn block_id(&self, label: Id) -> Result<BlockId> {
        let index = self.outline.number(label, Op::Label)?.wrapping_sub(self.flow.first_block);
        require(index > 0 && index < self.flow.blocks.len(), "a branch cannot go to this block")?;
        Ok(index)
    }

    /// Reads blocks for as long as one leads on to the next.
    fn sequence(&mut self, mut next: Option<BlockId>) -> Result {
        while let Some(block) = next {
            let is_header = self.source(block).is_loop_header();
            next = if is_header { self.loop_construct(block)? } else { self.basic_block(block)? };
        }
        Ok(())
    }

    /// Reads a block, with any selection that it starts. The result is the block to go on with.
    fn basic_block(&mut self, block: BlockId) -> Result<Option<BlockId>> {
        self.instructions(block)?;
        let terminator = self.source(block).terminator;
        let next = match terminator.op {
            Op::BranchConditional => self.conditional(block),
            Op::Switch => self.switch(block),
            _ => self.plain_terminator(block, terminator),
        };
        next.map_err(|error| terminator.blame(error))
    }

    #[inline(never)]
    fn instructions(&mut self, block: BlockId) -> Result {
        let source = self.source(block);
        if std::mem::replace(&mut self.flow.blocks[block].is_read, true) {
            return Err(source.terminator.blame(unstructured()));
        }
        self.enter_phis(block)?;
        let mut rest = &self.outline.code[source.body.clone()];
        while let Some(&inst) = rest.first() {
            self.span = inst.span();
            let count = match inst.op {
                Op::ControlBarrier | Op::MemoryBarrier => self.barriers(rest),
                _ => self.instruction(inst).map(|()| 1),
            };
            rest = &rest[count.map_err(|error| inst.blame(error))?..];
        }
        self.span = source.terminator.span();
        self.check_growth().map_err(|error| source.terminator.blame(error))
    }

    #[inline(never)]
    fn plain_terminator(&mut self, block: BlockId, inst: Inst) -> Result<Option<BlockId>> {
        let function = self.current_function()?;
        match inst.op {
            Op::Branch => return self.edge(block, self.block_id(inst.first::<1>()?[0])?),
            Op::Return if self.module[function].entry_point.is_some() => {
                let outputs = self.outputs()?;
                self.exit(Ir::Return(outputs));
            }
            Op::Return => _ = self.exit(Ir::Return(None)),
            Op::ReturnValue => {
                let value = self.value_as(inst.first::<1>()?[0], self.module[function].result)?;
                self.exit(Ir::Return(Some(value)));
            }
            Op::EmitMeshTasksEXT => {
                let size = self.mesh_task_size(inst)?;
                self.exit(Ir::Return(Some(size)));
            }
            Op::Kill | Op::TerminateInvocation => self.kill()?,
            _ => {}
        }
        Ok(None)
    }

    /// Builds a `Break`, `Continue` or `Return`.
    fn exit(&mut self, op: Ir) -> Value {
        self.flow.exits += 1;
        self.flow.is_live = false;
        self.b().push(op, Type::VOID)
    }

    /// Returns from the function, where its result does not matter.
    fn return_anything(&mut self) -> Result {
        let result = self.module[self.current_function()?].result;
        let value = (result != Type::VOID).then(|| self.module.zero(result));
        self.exit(Ir::Return(value));
        Ok(())
    }

    /// Goes on in a nested block, until [`leave`](Self::leave).
    fn enter(&mut self, block: Block) -> Result<Outer> {
        if self.flow.depth == MAX_DEPTH {
            return Err(too_deep());
        }
        self.flow.depth += 1;
        self.flow.deepest = self.flow.deepest.max(self.flow.depth);
        self.flow.is_live = true;
        Ok(Outer { block: std::mem::replace(&mut self.block, block), scope: self.entities.open() })
    }

    /// Goes back to the outer block. The result says whether control can reach the end of the inner one.
    fn leave(&mut self, outer: Outer) -> bool {
        self.entities.close(outer.scope);
        self.leave_open(outer)
    }

    /// As [`leave`](Self::leave), for a block whose values can still be used.
    fn leave_open(&mut self, outer: Outer) -> bool {
        self.flow.depth -= 1;
        self.block = outer.block;
        self.flow.is_live
    }
}

/// Where to go on after a nested block.
#[derive(Clone, Copy)]
struct Outer {
    block: Block,
    scope: usize,
}

#[cold]
fn unstructured() -> chiaro_ir::Diagnostic {
    invalid("the control flow is not structured")
}

#[cold]
fn too_deep() -> chiaro_ir::Diagnostic {
    unsupported(format_args!("control flow that nests over {MAX_DEPTH} deep"))
}

/// The instructions of one operation after which a block would end anyway.
fn last_ones(module: &Module, block: Block, op: Ir) -> Vec<Value> {
    let (mut found, mut blocks) =
        (Vec::new(), smallvec::SmallVec::<[Block; 8]>::from_elem(block, 1));
    while let Some(block) = blocks.pop() {
        match module.last(block).map(|last| (last, module.op(last))) {
            Some((_, Ir::If { accept, reject, .. })) => blocks.extend([accept, reject]),
            Some((last, own)) if own == op => found.push(last),
            _ => {}
        }
    }
    found
}

/// Removes the [`last_ones`].
fn remove_all(module: &mut Module, block: Block, op: Ir) {
    last_ones(module, block, op).into_iter().for_each(|inst| module.remove(inst));
}
