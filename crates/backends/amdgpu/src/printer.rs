//! Writes a lowered entry point as LLVM IR.
//!
//! A `bool` is an `i32` of 0 or 1, and a matrix an array of columns. Function and private memory
//! have LLVM's layout, and all other memory WGSL's. A pointer into a buffer is its byte offset.
//!
//! Every other function is marked to be inlined. It is passed the arguments that lead to resources,
//! and a table of the addresses of private variables if it needs one.

mod atomics;
mod buffers;
mod builtins;
mod code;
mod constants;
mod control;
mod expressions;
mod inputs;
mod memory;
mod outputs;
mod privates;
mod subgroups;
mod textures;
mod types;
mod values;

use std::collections::BTreeMap;

use chiaro_diagnostic::SourceLines;
use chiaro_ir::{CallGraph, Diagnostic, Function, Module, Stage, Type, Value};
use chiaro_shader_args::{ArgType, Argument, File, Generation, Name, ShaderArgs};

use self::code::{Code, Operand, identifier, join};
use self::constants::LargeConstants;
use self::privates::Privates;
use self::values::Values;
use crate::exports::Exports;
use crate::usage::Usage;
use crate::{Options, WAVE_SIZE};

type Printed<T = ()> = Result<T, Diagnostic>;

pub(crate) fn print(
    module: &Module,
    entry: Function,
    options: &Options,
    generation: Generation,
    usage: &Usage,
    exports: &Exports,
    args: &ShaderArgs,
) -> Printed<String> {
    let graph = CallGraph::new(module);
    let functions = graph.reachable([entry]);
    let mut printer = Printer {
        module,
        options,
        generation,
        usage,
        exports,
        graph: &graph,
        args,
        entry,
        code: Code::default(),
        values: Values::new(module),
        declarations: BTreeMap::new(),
        privates: Privates::new(module, &graph, &functions, entry),
        large_constants: LargeConstants::default(),
        targets: control::Targets::default(),
        lines: options.line_comments.as_ref().map(SourceLines::new),
    };
    functions.into_iter().try_for_each(|function| printer.function(function))?;
    printer.define_large_constants();
    let declarations: String =
        printer.declarations.values().map(|line| format!("{line}\n")).collect();
    let attributes = printer.attributes();
    Ok(printer.code.finish(&format!("target triple = \"amdgcn--\"\n\n{declarations}"), &attributes))
}

struct Printer<'m> {
    module: &'m Module,
    options: &'m Options,
    generation: Generation,
    usage: &'m Usage,
    exports: &'m Exports,
    graph: &'m CallGraph,
    args: &'m ShaderArgs,
    entry: Function,
    code: Code,
    values: Values,
    /// Struct types and workgroup variables, by name.
    declarations: BTreeMap<String, String>,
    privates: Privates,
    large_constants: LargeConstants,
    targets: control::Targets,
    lines: Option<SourceLines<'m>>,
}

impl Printer<'_> {
    fn value(&mut self, value: Value) -> Operand {
        match (self.values.get(value), self.module.as_global(value)) {
            (Some(known), _) => known,
            (None, Some(global)) => self.global(global),
            (None, None) => self.constant(value),
        }
    }

    fn comment_line(&mut self, inst: Value) {
        let span = self.module.span(inst);
        if let (Some(source), Some(lines)) = (&self.options.line_comments, &self.lines)
            && !span.is_none()
        {
            let (file, index, offset) = lines.find(span.start());
            let (line, name) = (index.line(offset), source.files()[file].name());
            self.code.statement(format_args!("; #line {line} {name:?}"));
        }
    }

    /// A name of its own for a variable or parameter.
    fn local_name(&self, value: Value) -> String {
        identifier(
            '%',
            &format!("{}.{}", self.module.name_str(value).unwrap_or("v"), value.index()),
        )
    }

    /// An argument of the shader. One that the layout lacks is zero: that happens only for the
    /// components of an input that the shader does not read.
    fn arg(&self, name: Name) -> Operand {
        if let Some(arg) = self.args.find(name) {
            return argument(&self.args[arg]);
        }
        let is_float = matches!(name, Name::FragmentPosition(_) | Name::FrontFace);
        Operand::new(if is_float { "float" } else { "i32" }, "zeroinitializer")
    }

    /// What every call passes before its own arguments.
    fn context(&self, function: Function) -> Vec<Operand> {
        let leads_to_resources = |argument: &&Argument| {
            matches!(
                argument.name,
                Some(
                    Name::DescriptorSet(_)
                        | Name::IndirectDescriptorSets
                        | Name::PushConstants
                        | Name::InlinePushConstant(_)
                )
            )
        };
        let mut context: Vec<_> =
            self.args.arguments().iter().filter(leads_to_resources).map(argument).collect();
        context.extend(self.privates.table_for(function));
        context
    }

    fn function_name(&self, function: Function) -> String {
        match self.module.function_name(function) {
            name if function == self.entry => identifier('@', name),
            name => identifier('@', &format!("{name}.fn{}", function.index())),
        }
    }

    fn function(&mut self, function: Function) -> Printed {
        let (data, name) = (&self.module[function], self.function_name(function));
        if function == self.entry {
            return self.entry_point(&name);
        }
        let mut params = self.context(function);
        for param in &data.params {
            let operand = Operand::new(
                self.ty(self.module.type_of(param.value)),
                self.local_name(param.value),
            );
            self.values.define(param.value, &operand);
            params.push(operand);
        }
        self.code.start_function();
        self.look_up_privates(function);
        self.block(data.body)?;
        self.code.end_block(if data.result == Type::VOID { "ret void" } else { "unreachable" });
        let (result, params) = (self.ty(data.result), join(&params));
        self.code.finish_function(format_args!("internal {result} {name}({params}) #1"));
        Ok(())
    }

    fn entry_point(&mut self, name: &str) -> Printed {
        let (module, entry) = (self.module, self.entry);
        self.code.start_function();
        self.allocate_privates()?;
        self.targets.exit = Some(self.code.new_label());
        self.block(module[entry].body)?;
        self.leave_entry_point();
        let convention = match module[entry].stage() {
            Some(Stage::Vertex) => self.export_vertex().map(|()| "amdgpu_vs"),
            Some(Stage::Fragment) => self.export_fragment().map(|()| "amdgpu_ps"),
            Some(Stage::Compute | Stage::Task | Stage::Mesh) | None => Ok("amdgpu_cs"),
        }?;
        self.code.end_block("ret void");
        // LLVM knows a fragment shader's inputs by their places, so skipped ones are listed too.
        let params = self.args.arguments().iter().map(|each| {
            let Operand { ty, text } = argument(each);
            format!("{ty}{} {text}", if each.file == File::Sgpr { " inreg" } else { "" })
        });
        let params = params.collect::<Vec<_>>().join(", ");
        self.code.finish_function(format_args!("{convention} void {name}({params}) #0"));
        Ok(())
    }

    fn attributes(&self) -> String {
        let target = format!(
            "convergent nounwind \"target-cpu\"=\"{}\" \"target-features\"=\"+wavefrontsize{WAVE_SIZE}\"",
            self.options.gpu
        );
        let stage = match self.module[self.entry].stage() {
            Some(Stage::Compute | Stage::Task | Stage::Mesh) => {
                let [x, y, z] = self.module.workgroup_size(self.entry).unwrap_or([1; 3]);
                format!(" \"amdgpu-flat-work-group-size\"=\"{0},{0}\"", x * y * z)
            }
            // LLVM ends a wave early once all its lanes are discarded. It must then make the same
            // kinds of export as the shader does, so it is told which those are.
            Some(Stage::Fragment) => format!(
                " \"InitialPSInputAddr\"=\"{}\" \"amdgpu-color-export\"=\"{}\" \"amdgpu-depth-export\"=\"{}\"",
                self.args.input_mask(),
                u8::from(self.exports.has_color()),
                u8::from(self.exports.depth)
            ),
            Some(Stage::Vertex) | None => String::new(),
        };
        let high_bits = self.options.address_high_bits;
        format!(
            "attributes #0 = {{ {target} \"amdgpu-32bit-address-high-bits\"=\"{high_bits:#x}\"{stage} }}\nattributes #1 = {{ alwaysinline {target} }}\n"
        )
    }
}

fn argument(argument: &Argument) -> Operand {
    let ty = if argument.ty.is_pointer() {
        buffers::CONSTANT_POINTER.into()
    } else {
        let scalar = if argument.ty == ArgType::Float { "float" } else { "i32" };
        code::vector(scalar, argument.size.into())
    };
    Operand::new(
        ty,
        argument.name.map_or(format!("%unused{}", argument.offset), |name| format!("%{name}")),
    )
}
