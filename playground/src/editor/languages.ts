// Colouring for the source and the outputs. It knows words and no grammar, which is enough for all of them.

import { StreamLanguage, type StringStream } from "@codemirror/language";
import type { Target } from "../targets.ts";

interface Words {
  lineComment: string;
  keywords: string;
  types: RegExp;
  /** Attributes, directives and the like. */
  meta: RegExp;
  /** Whether block comments nest. */
  nests?: boolean;
}

const CONTROL = "break case const continue default else false for if return struct switch true while";
const C = `${CONTROL} do enum inline namespace sizeof static template typedef typename using volatile`;

export const wgsl = language({
  lineComment: "//",
  keywords: `${CONTROL} alias as const_assert continuing diagnostic discard enable fn import let loop override package
    private public requires super var function immediate pixel_local read read_write storage uniform workgroup write`,
  types:
    /^(bool|[fiu](16|32|64)|(packed_)?vec\d[fhiu]?|mat\dx\d[fh]?|(binding_)?array|atomic|ptr|sampler\w*|texture_\w+)$/,
  meta: /^@\w+/,
  nests: true,
});

const cLike = language({
  lineComment: "//",
  keywords: `${C} buffer cbuffer centroid coherent constant constexpr device discard flat fragment globallycoherent
    groupshared highp in inout invariant kernel layout mediump nointerpolation operator out precise precision readonly
    register restrict shared thread threadgroup uniform vertex writeonly`,
  types:
    /^(void|auto|\w+_t|(packed_|atomic_)?(bool|u?(char|short|int|long)|half|float|double)(\d(x\d)?)?|[biud]?(vec|mat)\d(x\d)?|[iu]?(sampler|image|texture|depth)(\d\w+|Cube\w*)|sampler|wgsl_array)$/,
  meta: /^(#\s*\w+|\[\[[^\]]{0,200}\]\])/,
});

export const outputLanguages: Record<Target, StreamLanguage<State>> = {
  wgsl,
  msl: cLike,
  hlsl: cLike,
  glsl: cLike,
  c: cLike,
  spirv: language({ lineComment: ";", keywords: "", types: /^Op\w+$/, meta: /^%\w+/ }),
  amdgpu: language({
    lineComment: ";",
    keywords: `add alloca and attributes bitcast br call declare define extractelement fadd fcmp fdiv fmul fsub
      getelementptr icmp insertelement load lshr mul or phi ret select shl store sub switch target xor`,
    types: /^(i\d+|void|half|float|double|ptr|label)$/,
    meta: /^[%@][\w.]+/,
  }),
  typescript: language({
    lineComment: "//",
    keywords: `${CONTROL} as class export function interface let new of readonly satisfies throw type`,
    types: /^(number|bigint|boolean|string|void)$/,
    meta: /^@\w+/,
  }),
  rust: language({
    lineComment: "//",
    keywords: `${CONTROL} as enum fn impl let mod mut pub self static type unsafe use`,
    types: /^(bool|str|[fiu](8|16|32|64|size))$/,
    meta: /^#!?\[[^\]]{0,200}\]/,
  }),
};

interface State {
  commentDepth: number;
}

function language({ lineComment, keywords, types, meta, nests = false }: Words): StreamLanguage<State> {
  const keywordSet = new Set(keywords.split(/\s+/));
  return StreamLanguage.define<State>({
    startState: () => ({ commentDepth: 0 }),
    languageData: { commentTokens: { line: lineComment }, closeBrackets: { brackets: ["(", "[", "{"] } },
    token(stream, state) {
      if (state.commentDepth > 0) return blockComment(stream, state, nests);
      if (stream.eatSpace()) return null;
      if (stream.match("/*")) {
        state.commentDepth = 1;
        return "comment";
      }
      if (stream.match(lineComment)) {
        stream.skipToEnd();
        return "comment";
      }
      if (stream.match(meta)) return "meta";
      if (stream.match(/^"[^"]*"?/)) return "string";
      if (stream.match(/^\.?\d(?:[eEpP][+-]|[\w.])*/)) return "number";
      if (!stream.match(/^[_\p{XID_Start}]\p{XID_Continue}*/u)) {
        stream.next();
        return null;
      }
      const word = stream.current();
      if (keywordSet.has(word)) return "keyword";
      if (types.test(word) || /^[A-Z]\w*[a-z]/.test(word.slice(0, 40))) return "typeName";
      return stream.peek() === "(" ? "variableName.function" : null;
    },
  });
}

function blockComment(stream: StringStream, state: State, nests: boolean): string {
  while (state.commentDepth > 0 && !stream.eol()) {
    if (stream.match("*/")) state.commentDepth -= 1;
    else if (nests && stream.match("/*")) state.commentDepth += 1;
    else stream.next();
  }
  return "comment";
}
