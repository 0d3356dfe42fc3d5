// Times real key presses, each until the frame that shows its output has been drawn.
//
//     npm run bench -w playground -- [SHADER.wgsl]

import type { Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { withBuiltPage } from "./built-page.ts";
import { linkTo } from "./link.ts";

const PRESSES = 100;
const TARGETS = ["msl", "hlsl", "glsl", "spirv", "wgsl"] as const;

// Every key changes a number in this entry point, and so a line of the output.
const PROBE = `
@group(3) @binding(99) var<storage, read_write> key_presses: u32;
@compute @workgroup_size(1) fn count_key_presses() { key_presses = 7654321; }`;

const path = process.argv[2];
// npm runs a script in the workspace's folder, and says in INIT_CWD where the user was.
const shader = path ? readFileSync(resolve(process.env.INIT_CWD ?? ".", path), "utf8") : generatedShader();
console.log(`${path ?? "A generated shader"}: ${Buffer.byteLength(shader)} bytes, ${PRESSES} key presses a target`);

await withBuiltPage({ viewport: { width: 1440, height: 860 } }, async (page) => {
  for (const target of TARGETS) {
    // GLSL takes one entry point, and that must be the shader's own for the figure to mean anything.
    if (target === "glsl" && path) continue;
    const text = path ? shader + PROBE : shader;
    await page.goto("about:blank");
    await page.goto(linkTo({ files: [{ name: "bench.wgsl", text }], target }));
    const times = (await timePresses(page)).sort((a, b) => a - b);
    const at = (share: number) => times[Math.ceil(share * times.length) - 1]?.toFixed(1) ?? "";
    console.log(`${target.padEnd(5)}  median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms`);
  }
});

async function timePresses(page: Page): Promise<number[]> {
  await page.locator("[aria-busy=false]").waitFor();
  const problems = await page.locator("#problems .error").allInnerTexts();
  if (problems.length > 0) throw new Error(problems.join("\n"));

  await page.getByRole("textbox", { name: "Source", exact: true }).focus();
  for (const key of ["ControlOrMeta+End", "ArrowLeft", "ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
  // The output scrolls to the cursor's line, so the line that changes is on screen.
  await page.locator(".linked-line").first().waitFor();

  const times = [];
  for (let press = 0; press < PRESSES; press++) {
    const measurement = await page.evaluateHandle(watchNextPress);
    await page.keyboard.press(press % 2 === 0 ? "9" : "Backspace");
    times.push(await measurement.evaluate(({ milliseconds }) => milliseconds));
    // A fast typist's pause, varied so that the keys fall on every part of a frame.
    await page.waitForTimeout(60 + (press % 17));
  }
  return times;
}

/** Runs in the page. */
function watchNextPress(): { milliseconds: Promise<number> } {
  const milliseconds = new Promise<number>((done) => {
    let pressedAt = 0;
    addEventListener("keydown", (event) => (pressedAt = event.timeStamp), { once: true, capture: true });
    const observer = new MutationObserver(() => {
      if (pane?.ariaBusy !== "false") return;
      observer.disconnect();
      // A task that a frame's callback posts runs once that frame has been painted.
      requestAnimationFrame(() => {
        setTimeout(() => {
          done(performance.now() - pressedAt);
        });
      });
    });
    // The page clears this mark in the task in which it puts the new output into the view.
    const pane = document.getElementById("result-pane");
    if (pane) observer.observe(pane, { attributeFilter: ["aria-busy"] });
  });
  return { milliseconds };
}

/** 20 KB of code without comments, all of which its entry point reaches. */
function generatedShader(): string {
  let text = `struct Particle { position: vec3f, mass: f32, velocity: vec3f, kind: u32 }
@group(0) @binding(0) var<storage, read_write> particles: array<Particle>;
@group(0) @binding(1) var<storage, read_write> key_presses: u32;
fn force_0(index: u32, at: vec3f) -> vec3f { return at; }
`;
  let step = 0;
  while (text.length < 20_000) {
    step += 1;
    text += `
fn force_${step}(index: u32, at: vec3f) -> vec3f {
  var sum = force_${step - 1}(index + ${step}, at);
  for (var i = 0u; i < particles[index].kind; i++) {
    let other = particles[(index + i) % arrayLength(&particles)];
    let offset = other.position - at;
    if length(offset) < ${step}.5 {
      sum += normalize(offset) * other.mass / max(dot(offset, offset), 0.01);
    }
  }
  return sum;
}
`;
  }
  return `${text}
@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
  particles[id.x].velocity += force_${step}(id.x, particles[id.x].position);
  key_presses = 7654321; }`;
}
