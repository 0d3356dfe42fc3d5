// Node cannot import this package's main file, and the one that it can has no types.

declare module "wgsl_reflect/wgsl_reflect.module.js" {
  export const WgslReflect: new (code: string) => object;
}
