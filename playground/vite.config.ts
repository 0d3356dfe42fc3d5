// Builds the page, so that it works under any path and can reach no other origin.

import { defineConfig } from "vite";

const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self' blob:",
  "connect-src 'self'",
  "img-src 'self' data:",
  // CodeMirror adds its own style sheet at run time.
  "style-src 'self' 'unsafe-inline'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

export default defineConfig({
  base: "./",
  assetsInclude: ["**/*.spv"],
  worker: { format: "es" },
  // Vite does not look into workers for dependencies, and may reload the page when it meets one late.
  optimizeDeps: { include: ["diff"] },
  build: { chunkSizeWarningLimit: 700 },
  plugins: [
    {
      name: "content-security-policy",
      // The development server needs a socket, which the policy forbids.
      apply: "build",
      transformIndexHtml: () => [
        { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: POLICY }, injectTo: "head-prepend" },
      ],
    },
  ],
});
