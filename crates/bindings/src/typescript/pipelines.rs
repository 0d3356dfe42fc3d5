//! Bind groups and entry points.

use chiaro_ir::{Stage, TexelFormat};
use chiaro_reflect::{Layout, StorageAccess};

use super::data::has_formats;
use super::{OPTIONAL_PROPERTIES, PROPERTIES, Writer, properties, quoted};
use crate::model::{Count, Entry, EntryPoint, Extent, Fallback};
use crate::text::{commas, emit};

impl Writer<'_> {
    pub(super) fn group(&mut self, index: usize) {
        let group = &self.model.groups[index];
        let (name, resources) =
            (self.items.groups[index].clone(), self.items.resources[index].clone());
        let Some(kinds) = group.entries.iter().map(kind).collect::<Option<Vec<_>>>() else {
            emit!(
                self.out,
                "\n// `{name}` is left out, as it has a resource or a stage that only wgpu knows."
            );
            self.left_out.insert(index);
            return;
        };
        let variables: Vec<_> =
            group.entries.iter().map(|it| &self.model.variables[it.variable]).collect();
        let fields = properties(PROPERTIES, variables.iter().map(|it| &it.name));
        let number = group.index;
        emit!(
            self.out,
            "\n/** What is bound in group {number}. */\nexport interface {resources} {{"
        );
        for ((variable, field), (ty, _)) in variables.iter().zip(&fields).zip(&kinds) {
            let content =
                variable.content.map(|it| format!("It holds a `{}`.", self.items.structs[it]));
            self.doc(&variable.doc.iter().cloned().chain(content).collect::<Vec<_>>());
            emit!(self.out, "{field}: {ty};");
        }
        emit!(
            self.out,
            "}}

            export const {name} = {{
                index: {number},
                layoutEntries: (): GPUBindGroupLayoutEntry[] => ["
        );
        for ((variable, entry), (_, layout)) in variables.iter().zip(&group.entries).zip(&kinds) {
            let (binding, visibility) = (variable.binding.binding, entry.visibility);
            emit!(self.out, "{{ binding: {binding}, visibility: {visibility}, {layout} }},");
        }
        emit!(
            self.out,
            "],
            /** The entries of a bind group, for a layout that you have changed. */
            entries: (resources: {resources}): GPUBindGroupEntry[] => ["
        );
        for (variable, field) in variables.iter().zip(&fields) {
            emit!(
                self.out,
                "{{ binding: {}, resource: resources.{field} }},",
                variable.binding.binding
            );
        }
        emit!(
            self.out,
            "],
            createLayout(device: GPUDevice): GPUBindGroupLayout {{
                return device.createBindGroupLayout({{ label: \"{name}\", entries: {name}.layoutEntries() }});
            }},
            create(device: GPUDevice, resources: {resources}): GPUBindGroup {{
                return device.createBindGroup({{ label: \"{name}\", layout: {name}.createLayout(device), entries: {name}.entries(resources) }});
            }},
            }};"
        );
    }

    pub(super) fn entry_point(&mut self, index: usize) {
        let entry = &self.model.entry_points[index];
        self.out.gap();
        self.doc(&entry.doc);
        emit!(
            self.out,
            "export const {} = {{\nname: {},\nstage: \"{}\" as const,",
            self.items.entry_points[index],
            quoted(&entry.name),
            entry.stage
        );
        self.workgroup_size(entry);
        let layout = self.pipeline_layout(entry);
        let (overrides, constants) = self.override_parameter(entry);
        let stage = format!("module, entryPoint: {}{constants}", quoted(&entry.name));
        match (entry.stage, layout) {
            (Stage::Compute, Some(layout)) => emit!(
                self.out,
                "createPipeline(device: GPUDevice, module: GPUShaderModule{overrides}): GPUComputePipeline {{
                    return device.createComputePipeline({{ layout: {layout}, compute: {{ {stage} }} }});
                }},"
            ),
            (Stage::Vertex, _) => {
                self.vertex_buffers(entry);
                emit!(
                    self.out,
                    "state(module: GPUShaderModule, buffers: (GPUVertexBufferLayout | null)[]{overrides}): GPUVertexState {{
                        return {{ {stage}, buffers }};
                    }},"
                );
            }
            (Stage::Fragment, _) => emit!(
                self.out,
                "/** How many colour targets reach to its last output. */
                targets: {},
                state(module: GPUShaderModule, targets: (GPUColorTargetState | null)[]{overrides}): GPUFragmentState {{
                    return {{ {stage}, targets }};
                }},",
                entry.targets
            ),
            (Stage::Compute | Stage::Task | Stage::Mesh, _) => {}
        }
        emit!(self.out, "}};");
    }

    /// The parameter for an entry point's overrides, and the property of its stage that takes them.
    fn override_parameter(&self, entry: &EntryPoint) -> (String, String) {
        let Some(set) = entry.overrides else { return Default::default() };
        let name = &self.items.overrides[set];
        let default = if self.model.overrides[set].has_required { "" } else { " = {}" };
        (
            format!(", overrides: {name}{default}"),
            format!(", constants: {name}.constants(overrides)"),
        )
    }

    fn workgroup_size(&mut self, entry: &EntryPoint) {
        match (entry.fixed_size(), entry.workgroup_size, entry.overrides) {
            (Some(size), ..) => emit!(self.out, "workgroupSize: {size:?} as const,"),
            (None, Some(size), Some(set)) => {
                let size = commas(size.map(|extent| match extent {
                    Extent::Fixed(count) => count.to_string(),
                    Extent::Override(at) => {
                        let given = format!("overrides.{}", self.overrides[set][at]);
                        match self.model.overrides[set].list[at].fallback {
                            Fallback::Value(number) => format!("{given} ?? {}", number.to_f64()),
                            Fallback::Required | Fallback::Derived => given,
                        }
                    }
                }));
                let param = self.override_parameter(entry).0;
                let param = param.trim_start_matches(", ");
                emit!(self.out, "workgroupSize: ({param}): [number, number, number] => [{size}],");
            }
            (None, ..) => {}
        }
    }

    /// Returns an expression that makes the layout, unless it needs a group that is left out.
    fn pipeline_layout(&mut self, entry: &EntryPoint) -> Option<String> {
        let layouts = entry.pipeline.groups.iter().map(|group| match *group {
            Some(group) if self.left_out.contains(&group) => None,
            Some(group) => Some(format!("{}.createLayout(device)", self.items.groups[group])),
            None => Some("null".into()),
        });
        let layouts = commas(layouts.collect::<Option<Vec<_>>>()?);
        let immediates = match entry.pipeline.immediate_size {
            0 => String::new(),
            size => format!(", immediateSize: {size}"),
        };
        let layout =
            format!("device.createPipelineLayout({{ bindGroupLayouts: [{layouts}]{immediates} }})");
        self.doc(&[self.model.describe(&entry.pipeline)]);
        emit!(
            self.out,
            "createPipelineLayout(device: GPUDevice): GPUPipelineLayout {{\nreturn {layout};\n}},"
        );
        Some(layout)
    }

    fn vertex_buffers(&mut self, entry: &EntryPoint) {
        if entry.buffers.is_empty() {
            return;
        }
        if !entry.buffers.iter().all(|&(_, index)| has_formats(&self.model.structs[index])) {
            emit!(self.out, "// WebGPU has no vertex formats for its 64-bit numbers.");
            return;
        }
        let names = properties(OPTIONAL_PROPERTIES, entry.buffers.iter().map(|(name, _)| name));
        let slots = commas(names.iter().zip(0..).map(|(name, slot)| format!("{name}: {slot}")));
        let modes = commas(names.iter().map(|name| format!("{name}?: GPUVertexStepMode")));
        let layouts = commas(entry.buffers.iter().zip(&names).map(|((_, index), name)| {
            format!("{}.layout($steps.{name})", self.items.structs[*index])
        }));
        emit!(
            self.out,
            "/** The slots of its vertex buffers. */
            slots: {{ {slots} }} as const,
            /** The layouts of its vertex buffers. Each steps by vertex, unless it is told otherwise. */
            buffers: ($steps: {{ {modes} }} = {{}}): GPUVertexBufferLayout[] => [{layouts}],"
        );
    }
}

/// The type of what is bound, and its part of the layout's entry. `None` if WebGPU lacks it.
fn kind(entry: &Entry) -> Option<(&'static str, String)> {
    let native = chiaro_reflect::visibility(Stage::Task) | chiaro_reflect::visibility(Stage::Mesh);
    if entry.count != Count::One || entry.visibility & native != 0 {
        return None;
    }
    match entry.layout {
        Layout::Buffer { kind, min_binding_size, .. } => Some((
            "GPUBufferBinding",
            format!("buffer: {{ type: \"{}\", minBindingSize: {min_binding_size} }}", kind.name()),
        )),
        Layout::Sampler { kind, .. } => {
            Some(("GPUSampler", format!("sampler: {{ type: \"{}\" }}", kind.name())))
        }
        Layout::Texture { sample_type, view_dimension, multisampled, .. } => Some((
            "GPUTextureView",
            format!(
                "texture: {{ sampleType: \"{}\", viewDimension: \"{}\", multisampled: {multisampled} }}",
                sample_type.name(),
                view_dimension.name()
            ),
        )),
        Layout::StorageTexture { access, format, view_dimension, .. } => {
            let layout = format!(
                "storageTexture: {{ access: \"{}\", format: \"{format}\", viewDimension: \"{}\" }}",
                access.name(),
                view_dimension.name()
            );
            let is_standard = access != StorageAccess::Atomic && format != TexelFormat::R64Uint;
            is_standard.then_some(("GPUTextureView", layout))
        }
        Layout::ExternalTexture { .. } => {
            Some(("GPUExternalTexture", "externalTexture: {}".into()))
        }
        Layout::AccelerationStructure { .. } => None,
        _ => None,
    }
}
