// Everywhere but in Node, the WebAssembly comes from the place that the bundler or the page has given it.

export async function fetchBinary(url: URL): Promise<Response | BufferSource> {
  const response = await fetch(url);
  // A development server answers with its index page for a file that it lacks.
  if (!response.ok || response.headers.get("content-type")?.startsWith("text/html")) {
    throw new Error(
      `Chiaro's WebAssembly is not at ${url.href}: serve it there, or say where it is with \`load({ wasm })\``,
    );
  }
  return response;
}
