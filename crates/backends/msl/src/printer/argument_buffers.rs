//! Bind groups as argument buffers.
//!
//! The argument buffer of group G is at buffer slot G. The resource at binding B has the id B, and
//! is the 8 bytes from byte 8 × B on. The bindings that an entry point does not use are padded, so
//! one buffer serves every shader.

use std::collections::BTreeMap;

use chiaro_ir::{Binding, Diagnostic, Function, Global, Type};

use super::Printer;
use super::resources::COHERENT;
use super::slots::BUFFER_SLOTS;
use crate::{EntryPoint, Version};

/// Apple's feature set tables allow no more resources of one kind in argument buffers.
const MAX_ID: u32 = 499_999;

impl Printer<'_> {
    /// The binding of a variable, if it lies in an argument buffer.
    pub(super) fn argument_binding(&self, global: Global) -> Option<Binding> {
        let binding = self.module[global].binding?;
        self.arguments?.holds(binding).then_some(binding)
    }

    /// Declares a struct for each group that an entry point with these variables uses, and records
    /// it in `entry`.
    pub(super) fn argument_structs(
        &mut self,
        function: Function,
        globals: &[Global],
        entry: &mut EntryPoint,
    ) -> Result<(), Diagnostic> {
        let mut groups = BTreeMap::<u32, BTreeMap<u32, Global>>::new();
        for &global in globals {
            let Some(binding) = self.argument_binding(global) else { continue };
            self.check_argument(global, binding)?;
            entry.arguments.insert(binding);
            groups.entry(binding.group).or_default().insert(binding.binding, global);
        }
        for (&group, members) in &groups {
            self.w.push("\n\nstruct ");
            self.argument_struct_name(function, group);
            let (scope, mut next) = (self.w.open_members(), 0);
            for (&id, &global) in members {
                if id > next {
                    self.w.line().push("uint2 unused").number(next);
                    self.w.push(" [[id(").number(next).push(")]] [").number(id - next).push("];");
                }
                self.w.line();
                self.global_type(global, "*");
                self.w.push(" binding").number(id).push(" [[id(").number(id).push(")]];");
                next = id + 1;
            }
            self.w.close(scope).push(";");
            entry.argument_buffers.push((group, 8 * next));
        }
        Ok(())
    }

    fn check_argument(&mut self, global: Global, binding: Binding) -> Result<(), Diagnostic> {
        let span = self.module.span(self.module[global].value);
        self.require(Version::new(3, 0), "Argument buffers tier 2", span, "argument_buffers");
        let problem = if binding.group >= BUFFER_SLOTS {
            format!(
                "there is no argument buffer for group {}, as Metal has {BUFFER_SLOTS} slots",
                binding.group
            )
        } else if binding.binding > MAX_ID {
            format!("an argument buffer has no id {}: they end at {MAX_ID}", binding.binding)
        } else if self.dynamic_offset(global).is_some() && !self.is_reference(global) {
            format!("{binding} is given a dynamic offset, which only a single buffer can have")
        } else {
            return Ok(());
        };
        Err(Diagnostic::error(problem).at(span))
    }

    fn argument_struct_name(&mut self, function: Function, group: u32) {
        self.w.push("wgsl_").function_name(function).push("_group").number(group);
    }

    pub(super) fn argument_parameter(&mut self, function: Function, group: u32) {
        self.w.push("constant ");
        self.argument_struct_name(function, group);
        self.w.push("& wgsl_group").number(group).push(" [[buffer(").number(group).push(")]]");
    }

    /// The index of a variable's dynamic offset, if it has one.
    pub(super) fn dynamic_offset(&self, global: Global) -> Option<u32> {
        let (binding, all) = (self.argument_binding(global)?, &self.options.dynamic_offsets);
        all.contains(&binding).then(|| all.range(..binding).count() as u32)
    }

    /// Declares a local for a resource in an argument buffer.
    pub(super) fn argument_local(&mut self, global: Global, Binding { group, binding }: Binding) {
        let member = |this: &mut Self| {
            this.w.push("wgsl_group").number(group).push(".binding").number(binding);
        };
        self.w.line();
        self.global_declarator(global, "&");
        self.w.push(if self.is_reference(global) { " = *" } else { " = " });
        let Some(index) = self.dynamic_offset(global) else {
            member(self);
            self.w.push(";");
            return;
        };
        self.w.push("reinterpret_cast<");
        self.global_type(global, "*");
        self.w.push(">(reinterpret_cast<");

        self.w.push(if self.module[global].coherent { COHERENT } else { "" });
        self.indirect_type(self.module.global_type(global).with_pointee(Type::U32), "*>(");
        member(self);
        // An offset is a multiple of 4, and of much more by WebGPU's limits.
        self.w.push(") + wgsl_dynamic_offsets[").number(index).push("] / 4u);");
    }
}
