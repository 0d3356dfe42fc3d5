//! Writes a module as Metal Shading Language.
//!
//! The passes before it have left:
//! - no overrides, untyped buffers, external textures, pixel local storage or `arrayLength`;
//! - no `Kill`, since a thread runs on after `discard_fragment()`;
//! - entry points that use `input` and `output` variables;
//! - packed vectors and natural strides wherever the layout matters.
//!
//! Metal has no variables at module scope. They are parameters of the entry point, and reach other
//! functions through one struct of pointers, so that a deep chain of calls costs nothing more.

mod builtins;
mod constants;
mod entry_points;
mod expressions;
mod functions;
mod layout;
mod slots;
mod stage_variables;
mod textures;
mod types;

use chiaro_c_like::{
    Dialect, Expressions, Form, Needs, Precedence, Rules, Statements, Writer, require_lowered,
};
use chiaro_ir::{
    AddressSpace, Builtin, CallGraph, Constant, Diagnostic, Global, Module, Op, Type, Value,
};
use chiaro_lowering::Program;

use self::layout::Layout;
use self::textures::needs_fences;
use crate::reserved::RESERVED;
use crate::{Options, Output, Version};

/// The first version that has `[[invariant]]` and `[[max_total_threads_per_threadgroup]]`.
const OLDEST: Version = Version::new(2, 1);

const RULES: Rules = Rules {
    language: "Metal",
    reserved: &RESERVED,
    is_c: true,
    short_circuits: true,
    scopes_counters: true,
    minifies: false,
    form,
};

#[expect(clippy::wildcard_enum_match_arm, reason = "the rest are written with each operand once")]
fn form(module: &Module, inst: Value) -> Form {
    let repeats = match module.op(inst) {
        Op::Builtin { function: Builtin::TextureDimensions, .. } => true,
        // The operands of a fenced write get names, so that a read among them precedes the fence.
        Op::Builtin { function: Builtin::TextureStore, args } => {
            let texture = module.types.as_texture(module.type_of(module.list(args)[0]));
            texture.is_some_and(needs_fences)
        }
        Op::Store { pointer, .. } => is_clip_distances(module, pointer),
        _ => false,
    };
    if repeats { Form::Repeating } else { Form::Expression }
}

/// Clip distances are the only output that is an array. Metal wants a C array for them, which
/// must be assigned one element at a time.
fn is_clip_distances(module: &Module, pointer: Value) -> bool {
    let ty = module.type_of(pointer);
    ty.space() == Some(AddressSpace::Output) && module.types.depth(ty) > 0
}

/// Writes the entry points of a lowered module, and all that they use.
pub(crate) fn print(
    module: &Module,
    options: &Options,
    program: Option<&Program>,
    size_table: Option<Global>,
) -> Result<Output, Diagnostic> {
    require_lowered(module, "msl")?;
    let graph = CallGraph::new(module);
    let mut printer = Printer {
        module,
        options,
        program,
        size_table,
        graph: &graph,
        w: Writer::new(module, RULES),
        needs: Needs::new("Metal", OLDEST, options.version)?,
        layouts: vec![None; module.types.count()],
        has_array_template: false,
        initializers: constants::Initializers::default(),
        takes_globals: vec![false; module.function_count()],
        is_shared: vec![false; module.global_count()],
        returns_outputs: false,
    };
    printer.w.mark_lines(options.debug.as_ref(), true);
    module.entry_points().for_each(|entry| _ = printer.w.function_ident(entry));
    let mut functions = graph.reachable(module.entry_points());
    functions.retain(|&function| module[function].entry_point.is_none());
    printer.declare_globals(&functions);
    functions.iter().for_each(|&function| printer.function(function));
    let entry_points = module
        .entry_points()
        .filter_map(|entry| Some(printer.entry_point(entry, module[entry].stage()?)));
    let entry_points = entry_points.collect::<Result<_, _>>()?;
    printer.w.push("\n");
    let text = printer.w.finish("#include <metal_stdlib>\nusing namespace metal;\n")?;
    Ok(Output {
        text,
        version: printer.needs.version(),
        lowered: Default::default(),
        entry_points,
        buffer_sizes: Vec::new(),
        requirements: Default::default(),
    })
}

struct Printer<'m> {
    module: &'m Module,
    options: &'m Options,
    /// The pipeline whose stages share their slots.
    program: Option<&'m Program>,
    /// The table of buffer sizes, if a pass has added one.
    size_table: Option<Global>,
    graph: &'m CallGraph,
    w: Writer<'m>,
    needs: Needs,
    /// For each type that has been declared, its layout in Metal.
    layouts: Vec<Option<Layout>>,
    has_array_template: bool,
    initializers: constants::Initializers,
    /// For each function, whether it has the parameter `globals`.
    takes_globals: Vec<bool>,
    /// For each variable, whether it is a member of `globals`.
    is_shared: Vec<bool>,
    /// Whether the current function is an entry point with a `stage_out`.
    returns_outputs: bool,
}

impl Printer<'_> {
    fn space(&self, global: Global) -> Option<AddressSpace> {
        self.module.global_type(global).space()
    }
}

impl<'m> Dialect<'m> for Printer<'m> {
    fn writer(&mut self) -> &mut Writer<'m> {
        &mut self.w
    }

    fn ty(&mut self, ty: Type) {
        self.write_type(ty);
    }

    fn global(&mut self, value: Value) {
        self.w.lacks(self.module.span(value), "this variable outside an entry point");
    }

    fn zero(&mut self, ty: Type) {
        self.write_zero(ty);
    }

    fn constant(&mut self, value: Value, constant: Constant, within: Precedence) {
        self.write_constant(value, constant, within);
    }

    fn operation(&mut self, inst: Value, within: Precedence) {
        self.write_operation(inst, within);
    }

    fn is_plain_operator(&mut self, inst: Value) -> bool {
        // Some versions of Apple's compiler have no assigning operators for matrices.
        let is_matrix = |value| self.module.type_of(value).is_matrix();
        let Op::Binary { op, left, right } = self.module.op(inst) else { return false };
        self.operator_template(inst, op).is_none() && !is_matrix(left) && !is_matrix(right)
    }

    fn discard(&mut self, _: Value) {
        self.w.push("discard_fragment()");
    }

    fn store(&mut self, pointer: Value, value: Value) {
        if !is_clip_distances(self.module, pointer) {
            return self.assignment(pointer, value);
        }
        let count = self.module.types.part_count(self.module.type_of(value)).unwrap_or(0);
        self.separated(0..count, |this, index| {
            this.member(pointer, index);
            this.w.push(" = ");
            this.member(value, index);
        });
    }

    fn return_statement(&mut self, value: Option<Value>) {
        if self.returns_outputs {
            self.w.push("return stage_out");
        } else {
            self.c_return(value);
        }
    }

    fn reference(&mut self, pointer: Value, within: Precedence) {
        if let Some(global) = self.module.as_global(pointer)
            && let Some(AddressSpace::Input | AddressSpace::Output) =
                self.module.type_of(pointer).space()
        {
            self.stage_variable(global);
        } else {
            self.expression(pointer, within);
        }
    }
}
