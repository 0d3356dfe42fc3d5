// Makes pipelines as an engine would: from Chiaro's reflection or bindings alone, with no "auto" layout.
import { pathToFileURL } from "node:url";

/**
 * @typedef {{type: string, location: number | null, builtin: string | null, interpolation: string | null,
 *   sampling: string | null}} Variable
 * @typedef {{name: string, stage: "vertex" | "fragment" | "compute", immediateSize: number, overrides: string[],
 *   inputs: Variable[], outputs: Variable[], bindings: {group: number, binding: number, layout: object}[]}} EntryPoint
 * @typedef {{entryPoints: EntryPoint[], overrides: {name: string, id: number | null, required: boolean}[]}} Reflection
 */

/** @param {Variable[]} variables */
const located = (variables) => variables.flatMap(({ location, ...rest }) => (location == null ? [] : [{ location, ...rest }]));

/** @param {string} type */
const kind = (type) => (type.includes("u32") ? "uint" : type.includes("i32") ? "sint" : "float");

/** @param {GPUDevice} device @param {EntryPoint} entry */
function pipelineLayout(device, { stage, bindings, immediateSize }) {
  const visibility = { vertex: GPUShaderStage.VERTEX, fragment: GPUShaderStage.FRAGMENT, compute: GPUShaderStage.COMPUTE }[stage];
  const length = Math.max(0, ...bindings.map(({ group }) => group + 1));
  const bindGroupLayouts = Array.from({ length }, (_, at) => device.createBindGroupLayout({
    entries: bindings.filter(({ group }) => group === at).map(({ binding, layout }) => ({ binding, visibility, ...layout })),
  }));
  return device.createPipelineLayout({ bindGroupLayouts, immediateSize });
}

/** A vertex shader whose outputs are these inputs. @param {GPUDevice} device @param {Variable[]} inputs */
function vertexStageFor(device, inputs) {
  const members = located(inputs).map(({ location, type, interpolation, sampling }) => {
    const attribute = interpolation ? `@interpolate(${interpolation}, ${sampling ?? ""})` : "";
    return `@location(${location}) ${attribute} m${location}: ${type},`;
  });
  const code = `enable f16; struct Out { @builtin(position) position: vec4f, ${members.join("")} }
    @vertex fn main() -> Out { return Out(); }`;
  return { module: device.createShaderModule({ code }) };
}

/** @param {GPUDevice} device @param {{wgsl: string, reflection: Reflection}} shader */
export async function createPipelines(device, { wgsl, reflection }) {
  const module = device.createShaderModule({ code: wgsl });
  /** @type {GPUDepthStencilState} */
  const depthStencil = { format: "depth32float", depthWriteEnabled: true, depthCompare: "less" };
  for (const entry of reflection.entryPoints) {
    const needed = reflection.overrides.filter(({ name, required }) => required && entry.overrides.includes(name));
    const stage = { module, entryPoint: entry.name, constants: Object.fromEntries(needed.map(({ name, id }) => [id ?? name, 1])) };
    const layout = pipelineLayout(device, entry);
    if (entry.stage === "compute") {
      device.createComputePipeline({ layout, compute: stage });
    } else if (entry.stage === "vertex") {
      const attributes = located(entry.inputs).map(({ location, type }) => (
        { shaderLocation: location, offset: 0, format: /** @type {GPUVertexFormat} */ (`${kind(type)}32x4`) }));
      device.createRenderPipeline({ layout, depthStencil, vertex: { ...stage, buffers: [{ arrayStride: 16, attributes }] } });
    } else {
      /** @type {(GPUColorTargetState | null)[]} */
      const targets = [];
      for (const { location, type } of located(entry.outputs)) {
        while (targets.length < location) targets.push(null);
        targets[location] = { format: /** @type {GPUTextureFormat} */ (`r16${kind(type)}`) };
      }
      device.createRenderPipeline({ layout, depthStencil, vertex: vertexStageFor(device, entry.inputs), fragment: { ...stage, targets } });
    }
  }
  return { Ok: null };
}

/**
 * @typedef {{wgsl: string, label: string, overrides: [string, string[]] | null, buffers: number,
 *   targets: (string | null)[]}} Plan
 */

/** Makes one pipeline from the bindings at `path`. @param {GPUDevice} device @param {{path: string, plans: Plan[]}} job */
export async function useBindings(device, { path, plans }) {
  const bindings = await import(pathToFileURL(path).href);
  const [first, fragment] = plans.map((plan) => ({
    ...plan,
    entry: bindings[plan.label],
    module: device.createShaderModule({ code: plan.wgsl }),
    values: Object.fromEntries((plan.overrides?.[1] ?? []).map((name) => [name, 1])),
  }));
  if (!fragment) {
    first.entry.createPipeline(device, first.module, first.values);
    return { Ok: null };
  }
  const targets = fragment.targets.map((kind) => kind && { format: `r16${kind}` });
  device.createRenderPipeline({
    layout: fragment.entry.createPipelineLayout(device),
    depthStencil: { format: "depth32float", depthWriteEnabled: true, depthCompare: "less" },
    vertex: first.entry.state(first.module, first.buffers ? first.entry.buffers() : [], first.values),
    fragment: fragment.entry.state(fragment.module, targets, fragment.values),
  });
  return { Ok: null };
}
