// Gives jobs to Dawn. Standard input is a JSON array: of WGSL sources for `dawn.mjs check`, of
// execution cases for `dawn.mjs run`, of shaders with their reflection for `dawn.mjs reflect`, and of
// bindings with their plans for `dawn.mjs bindings`.
// Each answer is a line of JSON. See src/harness/dawn.rs.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { createPipelines, useBindings } from "./pipelines.mjs";

/**
 * @typedef {{group: number, binding: number}} Place
 * @typedef {{place: Place, format: GPUTextureFormat, dimension: GPUTextureViewDimension, samples: number,
 *   is_storage: boolean, levels: [number[], string][]}} Texture
 * @typedef {{place: Place, is_linear: boolean, repeats: boolean, compares: boolean}} Sampler
 * @typedef {{vertex_entry: string, vertices: number[][][], first_vertex: number, depth: boolean,
 *   instances: {start: number, end: number}, targets: GPUTextureFormat[], samples: number}} Draw
 * @typedef {{wgsl: string, entry: string, constants: Record<string, number>, workgroups: number[],
 *   buffers: (Place & {space: string, before: string})[],
 *   scene: {textures: Texture[], samplers: Sampler[], immediate: string, draw: Draw | null}}} Case
 */

const DRAW_SIZE = 8;
const TARGET_GROUP = 100;
const ROW_BYTES = 256;

const require = createRequire(`${process.env.CHIARO_TOOLS}/`);
/** @type {{create: (options: string[]) => GPU, globals: object}} */
const dawn = await import(pathToFileURL(require.resolve("webgpu")).href);
Object.assign(globalThis, dawn.globals);

const mode = process.argv[2];
const gpu = dawn.create([
  `backend=${mode === "run" ? "vulkan" : "null"}`,
  "enable-dawn-features=allow_unsafe_apis",
  // Dawn then clamps texel coordinates, which is the choice that Chiaro makes too.
  "disable-dawn-features=vulkan_use_image_robust_access_2",
]);
const adapter = await gpu.requestAdapter();
if (!adapter) throw new Error("Dawn has no adapter");
/** @type {Record<string, number>} */
const requiredLimits = {};
for (const name in adapter.limits) requiredLimits[name] = Reflect.get(adapter.limits, name);
const requiredFeatures = /** @type {GPUFeatureName[]} */ ([...adapter.features]);
const device = await adapter.requestDevice({ requiredFeatures, requiredLimits });

/** @param {string} text */
const bytes = (text) => Uint8Array.from(Buffer.from(text, "hex"));

/** @param {string} code */
async function check(code) {
  const { messages } = await device.createShaderModule({ code }).getCompilationInfo();
  const error = messages.find((message) => message.type === "error");
  return error ? { Err: `${error.lineNum}:${error.linePos}: ${error.message}` } : { Ok: null };
}

/** One case's commands, and the buffers to read after them. */
class Run {
  encoder = device.createCommandEncoder();
  /** @type {[Place, GPUBindingResource][]} */
  bindings = [];
  /** @type {{place: Place, buffer: GPUBuffer, row: number, stride: number}[]} */
  outputs = [];

  /** @param {Case} job */
  constructor(job) {
    for (const data of job.buffers) {
      const usage = data.space === "uniform" ? GPUBufferUsage.UNIFORM : GPUBufferUsage.STORAGE;
      const buffer = upload(bytes(data.before), usage | GPUBufferUsage.COPY_SRC);
      this.bindings.push([data, { buffer, size: data.before.length / 2 }]);
    }
    for (const { place, is_linear, repeats, compares } of job.scene.samplers) {
      const filter = is_linear ? "linear" : "nearest";
      const mode = repeats ? "repeat" : "clamp-to-edge";
      const sampler = device.createSampler({
        magFilter: filter, minFilter: filter, mipmapFilter: filter,
        addressModeU: mode, addressModeV: mode, addressModeW: mode,
        compare: compares ? "less" : undefined,
      });
      this.bindings.push([place, sampler]);
    }
    this.textures = job.scene.textures.map((data) => ({ data, texture: this.texture(data) }));
  }

  /** @param {Texture} data */
  texture({ place, format, dimension, samples, is_storage, levels }) {
    const { COPY_SRC, COPY_DST, STORAGE_BINDING, TEXTURE_BINDING, RENDER_ATTACHMENT } = GPUTextureUsage;
    const texture = device.createTexture({
      format, size: levels[0][0], mipLevelCount: levels.length, sampleCount: samples,
      dimension: dimension === "1d" || dimension === "3d" ? dimension : "2d",
      usage: (is_storage ? STORAGE_BINDING | COPY_SRC : TEXTURE_BINDING) | (samples > 1 ? RENDER_ATTACHMENT : COPY_DST),
    });
    const view = texture.createView({ dimension });
    this.bindings.push([place, view]);
    if (samples > 1) {
      const pass = format.startsWith("depth")
        ? { colorAttachments: [], depthStencilAttachment: depthAttachment(view) }
        : { colorAttachments: [colorAttachment(view, 1)] };
      this.encoder.beginRenderPass(pass).end();
      return texture;
    }
    levels.forEach(([size, texels], mipLevel) => {
      const layout = { bytesPerRow: texels.length / 2 / size[1] / size[2], rowsPerImage: size[1] };
      device.queue.writeTexture({ texture, mipLevel }, bytes(texels), layout, size);
    });
    return texture;
  }

  /**
   * @param {Case} job
   * @param {GPUComputePassEncoder | GPURenderPassEncoder} pass
   * @param {GPUPipelineBase} pipeline
   */
  bind(job, pass, pipeline) {
    for (const group of new Set(this.bindings.map(([place]) => place.group))) {
      const entries = this.bindings
        .filter(([place]) => place.group === group)
        .map(([{ binding }, resource]) => ({ binding, resource }));
      pass.setBindGroup(group, device.createBindGroup({ layout: pipeline.getBindGroupLayout(group), entries }));
    }
    if (job.scene.immediate) pass.setImmediates(0, bytes(job.scene.immediate));
  }

  /** @param {Case} job @param {GPUShaderModule} module */
  dispatch(job, module) {
    const compute = { module, entryPoint: job.entry, constants: job.constants };
    const pipeline = device.createComputePipeline({ layout: "auto", compute });
    const pass = this.encoder.beginComputePass();
    pass.setPipeline(pipeline);
    this.bind(job, pass, pipeline);
    pass.dispatchWorkgroups(job.workgroups[0], job.workgroups[1], job.workgroups[2]);
    pass.end();
  }

  /** @param {Case} job @param {GPUShaderModule} module @param {Draw} draw */
  draw(job, module, draw) {
    /** @type {GPUVertexAttribute[]} */
    const attributes = [0, 1].map((at) => ({ format: "float32x4", offset: 16 * at, shaderLocation: at }));
    const pipeline = device.createRenderPipeline({
      layout: "auto",
      vertex: { module, entryPoint: draw.vertex_entry, buffers: [{ arrayStride: 32, attributes }] },
      fragment: { module, entryPoint: job.entry, targets: draw.targets.map((format) => ({ format })) },
      multisample: { count: draw.samples },
      depthStencil: draw.depth ? { format: "depth32float", depthWriteEnabled: true, depthCompare: "less" } : undefined,
    });
    const targets = draw.targets.map((format) => attachment(format, 1));
    const depth = draw.depth ? [attachment("depth32float", 1)] : [];
    const pass = this.encoder.beginRenderPass({
      colorAttachments: targets.map((target) => draw.samples > 1
        ? { ...colorAttachment(attachment(target.format, draw.samples).createView(), 0), resolveTarget: target.createView() }
        : colorAttachment(target.createView(), 0)),
      depthStencilAttachment: depth.map((texture) => depthAttachment(texture.createView()))[0],
    });
    pass.setPipeline(pipeline);
    this.bind(job, pass, pipeline);
    pass.setVertexBuffer(0, upload(new Uint8Array(new Float32Array(draw.vertices.flat(2)).buffer), GPUBufferUsage.VERTEX));
    const { first_vertex, instances } = draw;
    pass.draw(draw.vertices.length - first_vertex, instances.end - instances.start, first_vertex, instances.start);
    pass.end();
    [...targets, ...depth].forEach((texture, binding) => {
      this.download({ group: TARGET_GROUP, binding }, texture, texture.format.startsWith("rgba32") ? 16 : 4);
    });
  }

  /** @param {Place} place @param {number} row @param {number} stride @param {number} rows */
  output({ group, binding }, row, stride, rows) {
    const buffer = device.createBuffer({ size: stride * rows, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
    this.outputs.push({ place: { group, binding }, buffer, row, stride });
    return buffer;
  }

  /** @param {Place} place @param {GPUTexture} texture @param {number} texelSize */
  download(place, texture, texelSize) {
    const { width, height, depthOrArrayLayers: depth } = texture;
    const buffer = this.output(place, width * texelSize, ROW_BYTES, height * depth);
    this.encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow: ROW_BYTES, rowsPerImage: height }, [width, height, depth]);
  }

  async finish() {
    for (const [place, resource] of this.bindings) {
      if (!("buffer" in resource)) continue;
      const { buffer, size = 0 } = resource;
      this.encoder.copyBufferToBuffer(buffer, 0, this.output(place, size, buffer.size, 1), 0, buffer.size);
    }
    for (const { data, texture } of this.textures.filter(({ data }) => data.is_storage)) {
      const [[width, height, depth], texels] = data.levels[0];
      this.download(data.place, texture, texels.length / 2 / (width * height * depth));
    }
    device.queue.submit([this.encoder.finish()]);
    return Promise.all(this.outputs.map(async ({ place, buffer, row, stride }) => {
      await buffer.mapAsync(GPUMapMode.READ);
      const kept = new Uint8Array(buffer.getMappedRange()).filter((_, at) => at % stride < row);
      return [place, Buffer.from(kept).toString("hex")];
    }));
  }
}

/** @param {Uint8Array} data @param {number} usage */
function upload(data, usage) {
  const buffer = device.createBuffer({ size: Math.ceil(data.length / 4) * 4, usage, mappedAtCreation: true });
  new Uint8Array(buffer.getMappedRange()).set(data);
  buffer.unmap();
  return buffer;
}

/** @param {GPUTextureFormat} format @param {number} sampleCount */
function attachment(format, sampleCount) {
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  return device.createTexture({ format, size: [DRAW_SIZE, DRAW_SIZE], sampleCount, usage });
}

/** @param {GPUTextureView} view @param {number} value @returns {GPURenderPassColorAttachment} */
function colorAttachment(view, value) {
  return { view, loadOp: "clear", storeOp: "store", clearValue: [value, value, value, value] };
}

/** @param {GPUTextureView} view @returns {GPURenderPassDepthStencilAttachment} */
function depthAttachment(view) {
  return { view, depthLoadOp: "clear", depthStoreOp: "store", depthClearValue: 1 };
}

/** @param {Case} job */
async function execute(job) {
  const run = new Run(job);
  const module = device.createShaderModule({ code: job.wgsl });
  if (job.scene.draw) run.draw(job, module, job.scene.draw);
  else run.dispatch(job, module);
  return { Ok: await run.finish() };
}

/** @param {any} job */
function perform(job) {
  if (mode === "run") return execute(job);
  if (mode === "check") return check(job);
  return mode === "bindings" ? useBindings(device, job) : createPipelines(device, job);
}

for (const job of JSON.parse(readFileSync(0, "utf8"))) {
  device.pushErrorScope("validation");
  const answer = await perform(job).catch((error) => ({ Err: String(error) }));
  const error = await device.popErrorScope();
  const refused = error && (mode !== "check" || "Ok" in answer);
  // Each answer is flushed before the next job starts, so that a crash loses only its own case.
  await new Promise((done) => process.stdout.write(`${JSON.stringify(refused ? { Err: error.message } : answer)}\n`, done));
}
// Dawn's event loop lives as long as `gpu` does, and `gpu` must outlive the device.
process.exit(gpu ? 0 : 1);
