//! A render pass with one draw.

use anyhow::Result;
use ash::vk::{self, ImageUsageFlags as Usage};
use chiaro_ir::{Dimension, TexelFormat};

use super::Run;
use super::resources::Picture;
use crate::cases::{Draw, Execution, Geometry};
use crate::harness::formats::Format;

const AREA: vk::Rect2D = vk::Rect2D {
    offset: vk::Offset2D { x: 0, y: 0 },
    extent: vk::Extent2D { width: Draw::SIZE, height: Draw::SIZE },
};

#[derive(Default)]
struct Attachments {
    layers: u32,
    descriptions: Vec<vk::AttachmentDescription>,
    views: Vec<vk::ImageView>,
    clears: Vec<vk::ClearValue>,
}

impl Attachments {
    fn add(
        &mut self,
        run: &mut Run,
        name: &str,
        samples: u32,
    ) -> Result<(Picture, vk::AttachmentReference)> {
        let layout = vk::ImageLayout::GENERAL;
        let (usage, clear) = match name.starts_with("depth") {
            true => (
                Usage::DEPTH_STENCIL_ATTACHMENT,
                vk::ClearValue {
                    depth_stencil: vk::ClearDepthStencilValue { depth: 1.0, stencil: 0 },
                },
            ),
            false => (Usage::COLOR_ATTACHMENT | Usage::INPUT_ATTACHMENT, vk::ClearValue::default()),
        };
        let dimension = if self.layers > 1 { Dimension::D2Array } else { Dimension::D2 };
        let size = [Draw::SIZE, Draw::SIZE, self.layers];
        let picture = run.picture(name, dimension, size, [1, samples], usage)?;
        let description = vk::AttachmentDescription::default()
            .format(Format::named(name)?.vulkan)
            .samples(vk::SampleCountFlags::from_raw(samples));
        self.descriptions.push(
            description
                .load_op(vk::AttachmentLoadOp::CLEAR)
                .initial_layout(layout)
                .final_layout(layout),
        );
        self.views.push(picture.view);
        self.clears.push(clear);
        Ok((picture, vk::AttachmentReference { attachment: self.views.len() as u32 - 1, layout }))
    }
}

impl Run {
    pub(super) fn draw(
        &mut self,
        case: &Execution,
        draw: &Draw,
        stages: &[vk::PipelineShaderStageCreateInfo],
    ) -> Result<()> {
        let (device, commands, point) =
            (self.device, self.commands, vk::PipelineBindPoint::GRAPHICS);
        let (pass, attachments) = self.render_pass(draw)?;
        let layout = self.bind(case, point)?;
        let pipeline = self.pipeline(draw, stages, layout, pass)?;
        unsafe {
            let info = vk::FramebufferCreateInfo::default()
                .render_pass(pass)
                .attachments(&attachments.views);
            let framebuffer = device
                .create_framebuffer(&info.width(Draw::SIZE).height(Draw::SIZE).layers(1), None)?;
            let begin = vk::RenderPassBeginInfo::default()
                .render_pass(pass)
                .render_area(AREA)
                .clear_values(&attachments.clears);
            let begin = begin.framebuffer(self.own(framebuffer, ash::Device::destroy_framebuffer));
            device.cmd_begin_render_pass(commands, &begin, vk::SubpassContents::INLINE);
            // With several views, a render pass starts with no pipeline bound.
            self.use_pipeline(point, pipeline);
            self.primitives(case, draw)?;
            device.cmd_end_render_pass(commands);
        }
        Ok(())
    }

    fn render_pass(&mut self, draw: &Draw) -> Result<(vk::RenderPass, Attachments)> {
        let mut attachments = Attachments { layers: draw.views, ..Attachments::default() };
        let (mut colors, mut resolved) = (Vec::new(), Vec::new());
        let bytes = |format| Draw::bytes(format) * draw.views as usize;
        for (at, &target) in draw.targets.iter().enumerate() {
            let (mut picture, color) = attachments.add(self, target.name(), draw.samples)?;
            colors.push(color);
            for &(place, _) in draw.inputs.iter().filter(|input| input.1 as usize == at) {
                self.descriptors.push((
                    place,
                    vk::DescriptorType::INPUT_ATTACHMENT,
                    picture.descriptor(),
                ));
            }
            if draw.samples > 1 {
                let single = attachments.add(self, target.name(), 1)?;
                picture = single.0;
                resolved.push(single.1);
            }
            self.download(picture, Draw::target(at), bytes(target))?;
        }
        let depth =
            draw.depth.then(|| attachments.add(self, "depth32float", draw.samples)).transpose()?;

        let mut subpass = vk::SubpassDescription::default()
            .resolve_attachments(&resolved)
            .color_attachments(&colors);
        if resolved.is_empty() {
            subpass.p_resolve_attachments = std::ptr::null();
        }
        if !draw.inputs.is_empty() {
            let ordered =
                vk::SubpassDescriptionFlags::RASTERIZATION_ORDER_ATTACHMENT_COLOR_ACCESS_EXT;
            subpass = subpass.input_attachments(&colors).flags(ordered);
        }
        if let Some((picture, reference)) = &depth {
            self.download(*picture, Draw::target(colors.len()), bytes(TexelFormat::R32Float))?;
            subpass = subpass.depth_stencil_attachment(reference);
        }
        let subpasses = [subpass];
        let mut info = vk::RenderPassCreateInfo::default()
            .attachments(&attachments.descriptions)
            .subpasses(&subpasses);
        let masks = [(1 << draw.views) - 1];
        let mut multiview = vk::RenderPassMultiviewCreateInfo::default().view_masks(&masks);
        if draw.views > 1 {
            info = info.push_next(&mut multiview);
        }
        let pass = unsafe { self.device.create_render_pass(&info, None)? };
        Ok((self.own(pass, ash::Device::destroy_render_pass), attachments))
    }

    fn pipeline(
        &self,
        draw: &Draw,
        stages: &[vk::PipelineShaderStageCreateInfo],
        layout: vk::PipelineLayout,
        pass: vk::RenderPass,
    ) -> Result<vk::Pipeline> {
        use vk::ShaderStageFlags as S;
        let kinds: &[_] = match draw.geometry {
            Geometry::Vertices { .. } => &[S::VERTEX, S::FRAGMENT],
            Geometry::Mesh { task_entry: None } => &[S::MESH_EXT, S::FRAGMENT],
            Geometry::Mesh { task_entry: Some(_) } => &[S::TASK_EXT, S::MESH_EXT, S::FRAGMENT],
        };
        let stages: Vec<_> = stages.iter().zip(kinds).map(|(it, &kind)| it.stage(kind)).collect();
        let (buffers, attributes) = super::vertices::descriptions(draw)?;
        let input = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&buffers)
            .vertex_attribute_descriptions(&attributes);
        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default()
            .topology(vk::PrimitiveTopology::TRIANGLE_LIST);
        // The negative height turns Vulkan's clip space into WebGPU's.
        let (side, [least, most]) = (draw.viewport.side as f32, draw.viewport.depths);
        let area = vk::Viewport::default().y(side).width(side).height(-side);
        let viewports = [area.min_depth(least).max_depth(most)];
        let viewport =
            vk::PipelineViewportStateCreateInfo::default().viewports(&viewports).scissors(&[AREA]);
        let raster = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
        let samples = vk::PipelineMultisampleStateCreateInfo::default()
            .rasterization_samples(vk::SampleCountFlags::from_raw(draw.samples));
        let depth = vk::PipelineDepthStencilStateCreateInfo::default()
            .depth_compare_op(vk::CompareOp::LESS);
        let depth = depth.depth_test_enable(draw.depth).depth_write_enable(draw.depth);
        let write = vk::PipelineColorBlendAttachmentState::default()
            .color_write_mask(vk::ColorComponentFlags::RGBA);
        let writes = vec![write; draw.targets.len()];
        let mut blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&writes);
        if !draw.inputs.is_empty() {
            blend = blend.flags(
                vk::PipelineColorBlendStateCreateFlags::RASTERIZATION_ORDER_ATTACHMENT_ACCESS_EXT,
            );
        }
        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(&stages)
            .vertex_input_state(&input)
            .input_assembly_state(&assembly)
            .viewport_state(&viewport)
            .rasterization_state(&raster)
            .multisample_state(&samples)
            .depth_stencil_state(&depth)
            .color_blend_state(&blend)
            .layout(layout)
            .render_pass(pass);
        let pipelines = unsafe {
            self.device.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None)
        };
        Ok(pipelines.map_err(|(_, error)| error)?[0])
    }
}
