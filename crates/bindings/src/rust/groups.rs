//! Bind groups and their layouts.

use chiaro_ir::{Binding, Stage};
use chiaro_reflect::{BufferKind, Layout, SampleType};

use super::{Writer, quoted, value_names};
use crate::model::Count;
use crate::text::{commas, emit};

impl Writer<'_> {
    pub(super) fn groups(&mut self) {
        if self.model.groups.is_empty() {
            return;
        }
        let (name, method) =
            (&self.pass_trait, "fn set_group(&mut self, index: u32, group: &wgpu::BindGroup)");
        emit!(
            self.out,
            "\n/// A pass or an encoder that takes bind groups.\npub trait {name} {{\n{method};\n}}"
        );
        for pass in ["RenderPass", "ComputePass", "RenderBundleEncoder"] {
            emit!(
                self.out,
                "
                impl {name} for wgpu::{pass}<'_> {{
                    {method} {{
                        self.set_bind_group(index, group, &[]);
                    }}
                }}"
            );
        }
        for index in 0..self.model.groups.len() {
            self.resources(index);
            self.group(index);
        }
    }

    fn resource_names(&self, group: usize) -> Vec<String> {
        let entries = self.model.groups[group].entries.iter();
        value_names(entries.map(|entry| &self.model.variables[entry.variable].name))
    }

    /// The parameters that give the sizes of a group's binding arrays, where the shader does not.
    pub(super) fn open_counts(&self, group: usize) -> Vec<String> {
        self.model.groups[group].open_arrays.iter().copied().map(count_name).collect()
    }

    fn resources(&mut self, index: usize) {
        let (group, fields) = (&self.model.groups[index], self.resource_names(index));
        let name = self.items.resources[index].clone();
        emit!(
            self.out,
            "
            /// What is bound in `@group({})`.
            #[derive(Clone, Debug)]
            pub struct {name}<'a> {{",
            group.index
        );
        for (entry, field) in group.entries.iter().zip(&fields) {
            let variable = &self.model.variables[entry.variable];
            self.doc(&variable.doc);
            if let Some(content) = variable.content {
                if !variable.doc.is_empty() {
                    self.out.line("///");
                }
                emit!(self.out, "/// It holds a `{}`.", self.items.structs[content]);
            }
            let ty = resource(&entry.layout).0;
            match entry.count {
                Count::One => emit!(self.out, "pub {field}: {ty},"),
                Count::Fixed(_) | Count::Open => emit!(self.out, "pub {field}: &'a [{ty}],"),
            }
        }
        emit!(
            self.out,
            "}}

            impl<'a> {name}<'a> {{
                /// The entries of a bind group, for a layout that you have changed.
                pub fn entries(self) -> [wgpu::BindGroupEntry<'a>; {}] {{
                    [",
            fields.len()
        );
        for (entry, field) in group.entries.iter().zip(&fields) {
            let binding = self.model.variables[entry.variable].binding.binding;
            let array = if entry.count == Count::One { "" } else { "Array" };
            let value = format!(
                "wgpu::BindingResource::{}{array}(self.{field})",
                resource(&entry.layout).1
            );
            emit!(self.out, "wgpu::BindGroupEntry {{ binding: {binding}, resource: {value} }},");
        }
        emit!(self.out, "]\n}}\n}}");
    }

    fn group(&mut self, index: usize) {
        let (group, fields) = (&self.model.groups[index], self.resource_names(index));
        let (name, resources) = (&self.items.groups[index], &self.items.resources[index]);
        let (number, label, counts) = (group.index, quoted(name), self.open_counts(index));
        let params = commas(counts.iter().map(|count| format!("{count}: u32")));
        emit!(
            self.out,
            "
            /// A bind group for `@group({number})`.
            #[derive(Clone, Debug)]
            pub struct {name} {{
                pub inner: wgpu::BindGroup,
            }}

            impl {name} {{
                pub const INDEX: u32 = {number};

                pub const fn layout_entries({params}) -> [wgpu::BindGroupLayoutEntry; {}] {{
                    [",
            fields.len()
        );
        for entry in &group.entries {
            let binding = self.model.variables[entry.variable].binding;
            let count = match entry.count {
                Count::One => "None".into(),
                Count::Fixed(count) => format!("core::num::NonZeroU32::new({count})"),
                Count::Open => format!("core::num::NonZeroU32::new({})", count_name(binding)),
            };
            emit!(
                self.out,
                "wgpu::BindGroupLayoutEntry {{
                    binding: {},
                    visibility: {},
                    ty: {},
                    count: {count},
                }},",
                binding.binding,
                visibility(entry.visibility),
                binding_type(&entry.layout)
            );
        }
        let open = group.entries.iter().zip(&fields).filter(|(it, _)| it.count == Count::Open);
        let lengths: String =
            open.map(|(_, it)| format!(", resources.{it}.len() as u32")).collect();
        let more = if params.is_empty() { params } else { format!(", {params}") };
        let (counts, pass) = (commas(counts), &self.pass_trait);
        emit!(
            self.out,
            "]
            }}

            pub fn create_layout(device: &wgpu::Device{more}) -> wgpu::BindGroupLayout {{
                let entries = &Self::layout_entries({counts});
                device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {{ label: Some({label}), entries }})
            }}

            pub fn new(device: &wgpu::Device, resources: {resources}<'_>) -> Self {{
                let layout = &Self::create_layout(device{lengths});
                let entries = &resources.entries();
                Self {{ inner: device.create_bind_group(&wgpu::BindGroupDescriptor {{ label: Some({label}), layout, entries }}) }}
            }}

            /// Binds it at its index.
            pub fn set(&self, pass: &mut impl {pass}) {{
                pass.set_group(Self::INDEX, &self.inner);
            }}
            }}"
        );
    }
}

fn count_name(array: Binding) -> String {
    format!("count_{}_{}", array.group, array.binding)
}

pub(super) fn stage_flag(stage: Stage) -> String {
    format!("wgpu::ShaderStages::{}", stage.name().to_uppercase())
}

fn visibility(flags: u32) -> String {
    let stages = Stage::ALL.iter().filter(|&&it| flags & chiaro_reflect::visibility(it) != 0);
    let union = stages.map(|&it| stage_flag(it)).reduce(|all, it| format!("{all}.union({it})"));
    union.unwrap_or("wgpu::ShaderStages::NONE".into())
}

/// The type of what is bound, and its variant of `BindingResource`.
fn resource(layout: &Layout) -> (&'static str, &'static str) {
    match layout {
        Layout::Buffer { .. } => ("wgpu::BufferBinding<'a>", "Buffer"),
        Layout::Sampler { .. } => ("&'a wgpu::Sampler", "Sampler"),
        Layout::Texture { .. } | Layout::StorageTexture { .. } => {
            ("&'a wgpu::TextureView", "TextureView")
        }
        Layout::ExternalTexture { .. } => ("&'a wgpu::ExternalTexture", "ExternalTexture"),
        Layout::AccelerationStructure { .. } => ("&'a wgpu::Tlas", "AccelerationStructure"),
        _ => (UNKNOWN, "Unknown"),
    }
}

/// [`Layout`] may grow. Until this file follows, the bindings must not build.
const UNKNOWN: &str = "compile_error!(\"the bindings do not know this kind of resource\")";

/// The enums of the reflection name their variants as wgpu does.
fn binding_type(layout: &Layout) -> String {
    let dimension = |it| format!("view_dimension: wgpu::TextureViewDimension::{it:?}");
    let ty = match *layout {
        Layout::Buffer { kind, min_binding_size, .. } => {
            let kind = match kind == BufferKind::Uniform {
                true => "Uniform".into(),
                false => {
                    format!("Storage {{ read_only: {} }}", kind == BufferKind::ReadOnlyStorage)
                }
            };
            format!(
                "Buffer {{
                    ty: wgpu::BufferBindingType::{kind},
                    has_dynamic_offset: false,
                    min_binding_size: wgpu::BufferSize::new({min_binding_size}),
                }}"
            )
        }
        Layout::Sampler { kind, .. } => format!("Sampler(wgpu::SamplerBindingType::{kind:?})"),
        Layout::Texture { sample_type, view_dimension, multisampled, .. } => {
            let is_float = matches!(sample_type, SampleType::Float | SampleType::UnfilterableFloat);
            let sample_type = match is_float {
                true => format!("Float {{ filterable: {} }}", sample_type == SampleType::Float),
                false => format!("{sample_type:?}"),
            };
            format!(
                "Texture {{
                    sample_type: wgpu::TextureSampleType::{sample_type},
                    {},
                    multisampled: {multisampled},
                }}",
                dimension(view_dimension)
            )
        }
        Layout::StorageTexture { access, format, view_dimension, .. } => format!(
            "StorageTexture {{
                access: wgpu::StorageTextureAccess::{access:?},
                format: wgpu::TextureFormat::{format:?},
                {},
            }}",
            dimension(view_dimension)
        ),
        Layout::ExternalTexture { .. } => "ExternalTexture".into(),
        Layout::AccelerationStructure { vertex_return, .. } => {
            format!("AccelerationStructure {{ vertex_return: {vertex_return} }}")
        }
        _ => return UNKNOWN.into(),
    };
    format!("wgpu::BindingType::{ty}")
}
