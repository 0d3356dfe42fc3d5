// What the page can compile to.

import type { BindingsOptions, Target as ShaderTarget } from "chiaro";

export type Target = Exclude<ShaderTarget, "spvasm"> | BindingsOptions["language"];

export const TARGETS: Record<Target, { label: string; extension: string }> = {
  spirv: { label: "SPIR-V", extension: "spv" },
  msl: { label: "MSL", extension: "metal" },
  hlsl: { label: "HLSL", extension: "hlsl" },
  glsl: { label: "GLSL", extension: "glsl" },
  wgsl: { label: "WGSL", extension: "out.wgsl" },
  amdgpu: { label: "AMDGPU", extension: "ll" },
  typescript: { label: "TypeScript", extension: "ts" },
  rust: { label: "Rust", extension: "rs" },
  c: { label: "C", extension: "h" },
};

export const TARGET_NAMES = Object.keys(TARGETS) as Target[];

export function isHostLanguage(target: Target): target is BindingsOptions["language"] {
  return target === "typescript" || target === "rust" || target === "c";
}

export function takesOneEntryPoint(target: Target): boolean {
  return target === "glsl" || target === "amdgpu";
}
