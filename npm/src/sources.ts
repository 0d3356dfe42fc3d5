// What a shader can be given as.

/** A string is WGSL, bytes are SPIR-V, and the other two are WESL. */
export type Source = string | Binary | Files | Modules;

/** A SPIR-V binary, in either byte order. */
export type Binary = ArrayBuffer | ArrayBufferView;

/** WESL in memory. */
export interface Files {
  /** The texts by their paths. `lights/point.wesl` is the module `package::lights::point`. */
  files: Readonly<Record<string, string>>;
  /** The path of the file that has the entry points, or a module such as `engine::sky`. By default, the first file. */
  root?: string | undefined;
  /** The files of other packages, by the packages' names. */
  packages?: Readonly<Record<string, Readonly<Record<string, string>>>> | undefined;
}

/** WESL from anywhere else, such as a file system. Only the modules that the root reaches are asked for. */
export interface Modules {
  /** The module that has the entry points, such as `package::main`. */
  root: string;
  /** The file of a module, or `undefined` if there is none. What it throws becomes an error at the import. */
  read(module: string): ModuleFile | undefined;
  /** The names that may follow `parent::`, or for an empty `parent` the packages. They serve to suggest one after a misspelling. */
  children?(parent: string): string[];
  /** For each package, the names that it uses for others, where those differ from the names that `read` gets. */
  aliases?: Readonly<Record<string, Readonly<Record<string, string>>>> | undefined;
}

export interface ModuleFile {
  /** What diagnostics call the file, usually its path. */
  name: string;
  text: string;
}
