// The types of the files that the Vite plugin lets a program import. List `chiaro/shaders` under `types`.

declare module "*.wgsl" {
  export const reflection: import("chiaro").Reflection;
  const code: string;
  export default code;
}

declare module "*.wesl" {
  export const reflection: import("chiaro").Reflection;
  const code: string;
  export default code;
}
