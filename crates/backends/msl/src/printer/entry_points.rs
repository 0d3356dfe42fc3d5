//! Entry points: their attributes, their parameters, and the structs that they take and return.

use chiaro_c_like::{Dialect, Statements, Templates};
use chiaro_ir::{AddressSpace, Diagnostic, Function, Global, Stage};

use super::Printer;
use super::stage_variables::has_location;
use crate::EntryPoint;

impl Printer<'_> {
    pub(super) fn entry_point(
        &mut self,
        function: Function,
        stage: Stage,
    ) -> Result<EntryPoint, Diagnostic> {
        let (module, data) = (self.module, &self.module[function]);
        let ident = self.w.function_ident(function);
        let mut entry = EntryPoint::new(module, function, stage, self.w.spelling(ident));
        if data.entry_point.as_ref().is_some_and(|entry| entry.subgroup_size.is_some()) {
            self.w.lacks(data.span, "`@subgroup_size`");
        }
        let globals = self.graph.reachable_globals(function);
        let in_space = |space| {
            globals.iter().copied().filter(move |&it| module.global_type(it).space() == Some(space))
        };
        let declare = |this: &mut Self, global| this.stage_declarator(global, stage);
        let located = in_space(AddressSpace::Input).filter(|&it| has_location(module[it].io));
        let has_stage_in = self.entry_struct(function, "_in", located, declare);
        self.returns_outputs =
            self.entry_struct(function, "_out", in_space(AddressSpace::Output), declare);
        entry.threadgroup_bytes =
            self.workgroup_struct(function, in_space(AddressSpace::Workgroup))?;

        let scope = self.w.begin_function(function);
        self.signature(function, &entry);
        self.parameters(function, &globals, has_stage_in, &mut entry)?;
        self.w.open();
        self.prologue(function, &globals);
        if !self.statements(data.body) && self.returns_outputs {
            self.w.line().push("return stage_out;");
        }
        self.w.close(scope);
        Ok(entry)
    }

    /// Writes all that comes before the parameters.
    fn signature(&mut self, function: Function, entry: &EntryPoint) {
        let threads = entry.workgroup_size.and_then(|[x, y, z]| x.checked_mul(y)?.checked_mul(z));
        if let Some(threads) = threads {
            self.w.line().push("[[max_total_threads_per_threadgroup(").number(threads).push(")]]");
        }
        self.w.line().push(match entry.stage {
            Stage::Vertex => "vertex",
            Stage::Fragment => "fragment",
            Stage::Compute | Stage::Task | Stage::Mesh => "kernel",
        });
        if self.returns_outputs {
            self.w.push(" wgsl_").function_name(function).push("_out ");
        } else {
            self.w.push(" void ");
        }
        self.w.function_name(function);
    }

    /// Writes the inputs, the resources and the workgroup memory, one to a line.
    fn parameters(
        &mut self,
        function: Function,
        globals: &[Global],
        has_stage_in: bool,
        entry: &mut EntryPoint,
    ) -> Result<(), Diagnostic> {
        let mut separator = "\n    ";
        let mut next = |this: &mut Self| {
            this.w.push(separator);
            separator = ",\n    ";
        };
        self.w.push("(");
        if has_stage_in {
            next(self);
            self.w.push("wgsl_").function_name(function).push("_in stage_in [[stage_in]]");
        }
        for &global in globals {
            if self.space(global) == Some(AddressSpace::Input)
                && !has_location(self.module[global].io)
            {
                next(self);
                self.stage_declarator(global, entry.stage);
            }
        }
        for (global, class, slot) in self.assign_slots(globals, entry)? {
            next(self);
            self.global_declarator(global, "&");
            self.w.push(" [[").push(class.name()).push("(").number(slot).push(")]]");
        }
        if entry.threadgroup_bytes > 0 {
            next(self);
            self.w.push("threadgroup wgsl_").function_name(function);
            self.w.push("_workgroup& wgsl_workgroup [[threadgroup(0)]]");
        }
        self.w.push(")");
        Ok(())
    }

    /// Declares, as locals, the outputs and those variables of the module that are not parameters.
    fn prologue(&mut self, function: Function, globals: &[Global]) {
        use AddressSpace::{Immediate, Input, Output, PixelLocal, Storage, Uniform};
        if self.returns_outputs {
            self.w.line().push("wgsl_").function_name(function).push("_out stage_out = {};");
        }
        for &global in globals {
            let (data, ty) = (&self.module[global], self.module.global_type(global));
            match ty.space() {
                Some(AddressSpace::Workgroup) => {
                    self.w.line();
                    self.global_declarator(global, "&");
                    self.w.push(" = wgsl_workgroup.").name(data.value).push(";");
                }
                Some(AddressSpace::Private) => {
                    self.w.line().bind_global(data.value);
                    self.template("$A $0 = ", ty, &[data.value]);
                    match data.init {
                        Some(init) => self.argument(init),
                        None => self.write_zero(ty.pointee()),
                    }
                    self.w.push(";");
                }
                Some(
                    Uniform
                    | Storage
                    | Immediate
                    | Input
                    | Output
                    | PixelLocal
                    | AddressSpace::TaskPayload
                    | AddressSpace::Function,
                )
                | None => {}
            }
        }
        if self.passes_globals(function) {
            self.gather_globals(globals);
        }
    }

    /// Declares a struct for one entry point, unless it would be empty. Returns whether it did.
    fn entry_struct(
        &mut self,
        function: Function,
        suffix: &str,
        members: impl Iterator<Item = Global>,
        mut member: impl FnMut(&mut Self, Global),
    ) -> bool {
        let mut members = members.peekable();
        if members.peek().is_none() {
            return false;
        }
        let scope =
            self.w.push("\n\nstruct wgsl_").function_name(function).push(suffix).open_members();
        for global in members {
            self.w.line();
            member(self, global);
            self.w.push(";");
        }
        self.w.close(scope).push(";");
        true
    }

    /// Declares a struct of all workgroup variables, and returns its size.
    ///
    /// It is a parameter, since before Metal 3 a local `threadgroup` variable cannot hold a matrix.
    fn workgroup_struct(
        &mut self,
        function: Function,
        members: impl Iterator<Item = Global>,
    ) -> Result<u32, Diagnostic> {
        let (mut size, mut align) = (0u64, 16);
        self.entry_struct(function, "_workgroup", members, |this, global| {
            let (value, ty) =
                (this.module[global].value, this.module.global_type(global).pointee());
            let layout = this.layout(ty);
            size = size.next_multiple_of(layout.align) + layout.size;
            align = layout.align.max(align);
            this.w.bind_global(value);
            this.declarator(value, true);
        });
        u32::try_from(size.next_multiple_of(align)).map_err(|_| {
            Diagnostic::error("the workgroup variables take over 4 GiB")
                .at(self.module[function].span)
        })
    }
}
