//! Generated SPIR-V binaries that each grow in one respect: the number of blocks, or their nesting.

use anyhow::Result;
use rspirv::binary::Assemble;
use rspirv::dr::{Builder, Operand};
use rspirv::spirv::{
    AddressingModel, Capability, Decoration, ExecutionMode, ExecutionModel, FunctionControl,
    LoopControl, MemoryModel, SelectionControl, StorageClass, Word,
};

/// One way to grow: its name, the smaller of the two sizes that are compared, and the function that
/// writes the body of a shader of a given size.
pub type Direction = (&'static str, usize, fn(&mut Writer, usize) -> Result<()>);

/// Each way in which the `spirv-growth` table makes a binary larger.
pub const DIRECTIONS: [Direction; 8] = [
    ("ifs in a row", 500, |w, n| (0..n).try_for_each(|_| w.selection(&Writer::work))),
    ("loops in a row", 300, |w, n| (0..n).try_for_each(|_| w.repetition(&Writer::work))),
    ("switches in a row", 300, |w, n| (0..n).try_for_each(|_| w.switch(2, &Writer::work))),
    ("cases of a switch", 500, |w, n| w.switch(n, &Writer::work)),
    ("nested ifs", 75, |w, n| w.nest(n, Writer::selection, &Writer::work)),
    ("nested loops", 35, |w, n| w.nest(n, Writer::repetition, &Writer::work)),
    ("nested switches", 35, |w, n| w.nest(n, |w, body| w.switch(1, body), &Writer::work)),
    ("nested switches, each with a break of the loop", 35, |w, n| {
        let level = |w: &mut Writer, body: Body| w.switch(1, &|w| w.leave_loop().and(body(w)));
        w.repetition(&|w| w.nest(n, level, &Writer::work))
    }),
];

/// The binary of a compute shader that has grown to `size` in one direction.
pub fn generate(direction: &Direction, size: usize) -> Result<Vec<u8>> {
    let mut writer = Writer::new()?;
    direction.2(&mut writer, size)?;
    let Writer { mut code, word, value, .. } = writer;
    code.store(word, value, None, [])?;
    code.ret()?;
    code.end_function()?;
    Ok(code.module().assemble().into_iter().flat_map(u32::to_le_bytes).collect())
}

type Body<'b> = &'b dyn Fn(&mut Writer) -> Result<()>;

/// Writes the body of `main`. One value is carried through all of it, so that each construct has a
/// phi, as it has after `spirv-opt`.
pub struct Writer {
    code: Builder,
    uint: Word,
    boolean: Word,
    /// A pointer to the one word of the buffer.
    word: Word,
    value: Word,
    /// The label of the open block.
    block: Word,
    /// The merge block of the innermost loop.
    loop_exit: Word,
}

impl Writer {
    fn new() -> Result<Self> {
        let mut code = Builder::new();
        code.set_version(1, 3);
        code.capability(Capability::Shader);
        code.memory_model(AddressingModel::Logical, MemoryModel::GLSL450);
        let (void, boolean, uint) = (code.type_void(), code.type_bool(), code.type_int(32, 0));
        let (data, class) = (code.type_struct([uint]), StorageClass::StorageBuffer);
        let [to_data, to_word] = [data, uint].map(|ty| code.type_pointer(None, class, ty));
        let (buffer, zero) =
            (code.variable(to_data, None, class, None), code.constant_bit32(uint, 0));
        code.decorate(data, Decoration::Block, []);
        code.member_decorate(data, 0, Decoration::Offset, [Operand::LiteralBit32(0)]);
        code.decorate(buffer, Decoration::DescriptorSet, [Operand::LiteralBit32(0)]);
        code.decorate(buffer, Decoration::Binding, [Operand::LiteralBit32(0)]);
        let signature = code.type_function(void, []);
        let main = code.begin_function(void, None, FunctionControl::NONE, signature)?;
        code.entry_point(ExecutionModel::GLCompute, main, "main", []);
        code.execution_mode(main, ExecutionMode::LocalSize, [1, 1, 1]);
        let block = code.begin_block(None)?;
        let word = code.access_chain(to_word, None, buffer, [zero])?;
        Ok(Self { code, uint, boolean, word, value: zero, block, loop_exit: 0 })
    }

    fn nest(
        &mut self,
        depth: usize,
        level: fn(&mut Self, Body) -> Result<()>,
        core: Body,
    ) -> Result<()> {
        match depth {
            0 => core(self),
            _ => level(self, &|w| w.work().and(w.nest(depth - 1, level, core))),
        }
    }

    fn load(&mut self) -> Result<Word> {
        Ok(self.code.load(self.uint, None, self.word, None, [])?)
    }

    fn work(&mut self) -> Result<()> {
        let loaded = self.load()?;
        self.value = self.code.i_add(self.uint, None, self.value, loaded)?;
        Ok(self.code.store(self.word, self.value, None, [])?)
    }

    fn condition(&mut self) -> Result<Word> {
        let loaded = self.load()?;
        Ok(self.code.u_less_than(self.boolean, None, self.value, loaded)?)
    }

    fn labels<const N: usize>(&mut self) -> [Word; N] {
        std::array::from_fn(|_| self.code.id())
    }

    fn open(&mut self, label: Word) -> Result<()> {
        self.block = self.code.begin_block(Some(label))?;
        Ok(())
    }

    /// Writes an arm of a selection, and returns what it gives the phi of the merge block.
    fn arm(&mut self, label: Word, merge: Word, body: Body) -> Result<(Word, Word)> {
        let before = self.value;
        self.open(label)?;
        body(self)?;
        self.code.branch(merge)?;
        Ok((std::mem::replace(&mut self.value, before), self.block))
    }

    fn join(&mut self, merge: Word, incoming: Vec<(Word, Word)>) -> Result<()> {
        self.open(merge)?;
        self.value = self.code.phi(self.uint, None, incoming)?;
        Ok(())
    }

    fn selection(&mut self, body: Body) -> Result<()> {
        let (condition, [then, merge]) = (self.condition()?, self.labels());
        self.code.selection_merge(merge, SelectionControl::NONE)?;
        self.code.branch_conditional(condition, then, merge, [])?;
        let incoming = vec![(self.value, self.block), self.arm(then, merge, body)?];
        self.join(merge, incoming)
    }

    fn switch(&mut self, count: usize, body: Body) -> Result<()> {
        let (selector, [merge]) = (self.load()?, self.labels());
        let cases: Vec<_> = (0..count).map(|_| self.code.id()).collect();
        self.code.selection_merge(merge, SelectionControl::NONE)?;
        let targets = (0..).map(Operand::LiteralBit32).zip(cases.iter().copied());
        self.code.switch(selector, merge, targets)?;
        let mut incoming = vec![(self.value, self.block)];
        for case in cases {
            incoming.push(self.arm(case, merge, body)?);
        }
        self.join(merge, incoming)
    }

    /// The value after the loop is the phi of its header.
    fn repetition(&mut self, body: Body) -> Result<()> {
        let [header, first, step, merge, next] = self.labels();
        self.code.branch(header)?;
        self.join(header, vec![(self.value, self.block), (next, step)])?;
        let (phi, condition) = (self.value, self.condition()?);
        self.code.loop_merge(merge, step, LoopControl::NONE, [])?;
        self.code.branch_conditional(condition, first, merge, [])?;
        let outer = std::mem::replace(&mut self.loop_exit, merge);
        let (last, _) = self.arm(first, step, body)?;
        self.loop_exit = outer;
        self.open(step)?;
        self.code.i_add(self.uint, Some(next), last, phi)?;
        self.code.branch(header)?;
        self.open(merge)
    }

    fn leave_loop(&mut self) -> Result<()> {
        let (condition, [rest]) = (self.condition()?, self.labels());
        self.code.branch_conditional(condition, self.loop_exit, rest, [])?;
        self.open(rest)
    }
}
