//! A module for each entry point.

use chiaro_ir::{Scalar, Stage};

use super::groups::stage_flag;
use super::{Writer, quoted, value_names};
use crate::model::{EntryPoint, Extent};
use crate::text::{commas, emit};

impl Writer<'_> {
    pub(super) fn entry_point(&mut self, index: usize) {
        let entry = &self.model.entry_points[index];
        self.out.gap();
        self.doc(&entry.doc);
        emit!(
            self.out,
            "pub mod {} {{
                pub const NAME: &str = {};
                pub const STAGE: wgpu::ShaderStages = {};",
            self.items.entry_points[index],
            quoted(&entry.name),
            stage_flag(entry.stage)
        );
        self.workgroup_size(entry);
        let counts = self.pipeline_layout(entry);
        match entry.stage {
            Stage::Compute => self.compute_pipeline(entry, &counts),
            Stage::Vertex => {
                self.vertex_buffers(entry);
                let buffers = "&'a [Option<wgpu::VertexBufferLayout<'a>>]";
                self.state(entry, "VertexState", Some(("buffers", buffers)));
            }
            Stage::Fragment => {
                emit!(self.out, "\n/// How many colour targets reach to its last output.");
                emit!(self.out, "pub const TARGETS: usize = {};", entry.targets);
                let targets = "&'a [Option<wgpu::ColorTargetState>]";
                self.state(entry, "FragmentState", Some(("targets", targets)));
            }
            Stage::Task => self.state(entry, "TaskState", None),
            Stage::Mesh => self.state(entry, "MeshState", None),
        }
        emit!(self.out, "}}");
    }

    fn workgroup_size(&mut self, entry: &EntryPoint) {
        let (param, size) = match (entry.fixed_size(), entry.workgroup_size, entry.overrides) {
            (Some(size), ..) => {
                emit!(self.out, "pub const WORKGROUP_SIZE: [u32; 3] = {size:?};");
                (String::new(), "WORKGROUP_SIZE")
            }
            (None, Some(size), Some(set)) => {
                let size = commas(size.map(|extent| match extent {
                    Extent::Fixed(count) => count.to_string(),
                    Extent::Override(at) => {
                        let is_u32 = self.model.overrides[set].list[at].scalar == Scalar::U32;
                        let cast = if is_u32 { "" } else { " as u32" };
                        format!("overrides.{}{cast}", self.overrides[set][at])
                    }
                }));
                let param = format!("overrides: &super::{}", self.items.overrides[set]);
                emit!(
                    self.out,
                    "\npub const fn workgroup_size({param}) -> [u32; 3] {{\n[{size}]\n}}"
                );
                (format!(", {param}"), "workgroup_size(overrides)")
            }
            (None, ..) => return,
        };
        emit!(
            self.out,
            "
            /// How many workgroups it takes to have at least these invocations.
            pub const fn workgroup_count([x, y, z]: [u32; 3]{param}) -> [u32; 3] {{
                let size = {size};
                [x.div_ceil(size[0]), y.div_ceil(size[1]), z.div_ceil(size[2])]
            }}"
        );
    }

    /// Returns the sizes of binding arrays that the function takes.
    fn pipeline_layout(&mut self, entry: &EntryPoint) -> Vec<String> {
        let groups = &entry.pipeline.groups;
        let counts: Vec<_> = groups.iter().flatten().flat_map(|&it| self.open_counts(it)).collect();
        let params: String = counts.iter().map(|count| format!(", {count}: u32")).collect();
        let layouts = commas(groups.iter().map(|group| match *group {
            Some(group) => {
                let args = commas(["device".into()].into_iter().chain(self.open_counts(group)));
                format!("Some(&super::{}::create_layout({args}))", self.items.groups[group])
            }
            None => "None".into(),
        }));
        self.out.gap();
        self.doc(&[self.model.describe(&entry.pipeline)]);
        emit!(
            self.out,
            "pub fn create_pipeline_layout(device: &wgpu::Device{params}) -> wgpu::PipelineLayout {{
                device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {{
                    label: Some(NAME),
                    bind_group_layouts: &[{layouts}],
                    immediate_size: {},
                }})
            }}",
            entry.pipeline.immediate_size
        );
        counts
    }

    fn compute_pipeline(&mut self, entry: &EntryPoint, counts: &[String]) {
        let args: String = counts.iter().map(|count| format!(", {count}")).collect();
        let mut params: String = counts.iter().map(|count| format!(", {count}: u32")).collect();
        if let Some(set) = entry.overrides {
            params += &format!(", overrides: &super::{}", self.items.overrides[set]);
        }
        emit!(
            self.out,
            "
            pub fn create_pipeline(device: &wgpu::Device, module: &wgpu::ShaderModule{params}) -> wgpu::ComputePipeline {{
                device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {{
                    label: Some(NAME),
                    layout: Some(&create_pipeline_layout(device{args})),
                    module,
                    entry_point: Some(NAME),
                    compilation_options: {},
                    cache: None,
                }})
            }}",
            compilation_options(entry, "constants: &overrides.constants()")
        );
    }

    fn vertex_buffers(&mut self, entry: &EntryPoint) {
        if entry.buffers.is_empty() {
            return;
        }
        if self.model.formats(entry).any(|format| format.is_none()) {
            emit!(self.out, "\n// wgpu has no vertex formats for its 64-bit integers.");
            return;
        }
        let names = value_names(entry.buffers.iter().map(|(name, _)| name));
        emit!(self.out, "\n/// The slots of its vertex buffers.\npub mod slots {{");
        for (slot, name) in names.iter().enumerate() {
            emit!(self.out, "pub const {name}: u32 = {slot};");
        }
        // The parameters have a suffix, so that none is taken for one of this module's constants.
        let params = commas(names.iter().map(|name| format!("{name}_step: wgpu::VertexStepMode")));
        let layouts = commas(entry.buffers.iter().zip(&names).map(|((_, index), name)| {
            format!("Some(super::{}::layout({name}_step))", self.items.structs[*index])
        }));
        emit!(
            self.out,
            "}}

            /// The layouts of its vertex buffers.
            pub const fn buffers({params}) -> [Option<wgpu::VertexBufferLayout<'static>>; {}] {{
                [{layouts}]
            }}",
            names.len()
        );
    }

    /// `more` is the name and the type of what only this stage's state has.
    fn state(&mut self, entry: &EntryPoint, state: &str, more: Option<(&str, &str)>) {
        let mut params = more.map_or(String::new(), |(name, ty)| format!(", {name}: {ty}"));
        self.out.gap();
        if let Some(set) = entry.overrides {
            emit!(self.out, "/// `constants` are from `{}::constants`.", self.items.overrides[set]);
            params += ", constants: &'a [(&'a str, f64)]";
        }
        let more = more.map_or(String::new(), |(name, _)| format!(", {name}"));
        let (declared, lifetime) = if params.is_empty() { ("", "'_") } else { ("<'a>", "'a") };
        emit!(
            self.out,
            "pub fn state{declared}(module: &{lifetime} wgpu::ShaderModule{params}) -> wgpu::{state}<{lifetime}> {{
                let compilation_options = {};
                wgpu::{state} {{ module, entry_point: Some(NAME), compilation_options{more} }}
            }}",
            compilation_options(entry, "constants")
        );
    }
}

fn compilation_options(entry: &EntryPoint, constants: &str) -> String {
    match entry.overrides {
        Some(_) => {
            format!("wgpu::PipelineCompilationOptions {{ {constants}, ..Default::default() }}")
        }
        None => "Default::default()".into(),
    }
}
