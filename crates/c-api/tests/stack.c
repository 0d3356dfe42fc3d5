// Measures the stack that calls need for shaders at the nesting limits of docs/limits.md, and fails if that is
// over the KiB in its argument. Build it without a sanitizer.

#define _POSIX_C_SOURCE 200809L
#include <pthread.h>

#include "check.h"

enum { STACK = 16 << 20, PAINT = 0xa5 };

static char source[1 << 20];
static size_t length;

static void put(int count, const char *text) {
    for (int i = 0; i < count; i++) length += (size_t)snprintf(source + length, sizeof source - length, "%s", text);
}

static void resolve(void *user, const char *path, chiaro_answer *answer) {
    (void)user;
    if (is(path, "package::deep")) chiaro_answer_file(answer, NULL, source, length);
}

static void use(chiaro_shader *shader, chiaro_log *log) {
    if (!shader) fail(__FILE__, __LINE__, chiaro_log_text(log));
    chiaro_string_free(chiaro_reflect(shader, NULL, log));
    // A target may refuse so deep a shader, but must have the stack to say so.
    for (chiaro_target target = 1; target <= CHIARO_TARGET_AMDGPU; target++) {
        chiaro_output_free(chiaro_compile(shader, target, NULL, log));
    }
    chiaro_shader_free(shader);
}

static void *from_text(void *log) {
    chiaro_project *project = chiaro_project_new(resolve, NULL);
    chiaro_shader *linked = chiaro_read_wesl(project, "package::deep", NULL, log);
    CHECK(linked);
    chiaro_shader_free(linked);
    chiaro_project_free(project);
    use(chiaro_read_wgsl("deep", source, length, NULL, log), log);
    return NULL;
}

static void *from_spirv(void *log) {
    use(chiaro_read_spirv("deep", source, length, NULL, log), log);
    return NULL;
}

// Runs `work` on a painted stack, and returns the KiB in which the paint is gone.
static size_t measure(void *(*work)(void *)) {
    chiaro_log *log = chiaro_log_new();
    unsigned char *stack = aligned_alloc(1 << 16, STACK);
    CHECK(stack);
    pthread_attr_t attributes;
    pthread_t thread;
    CHECK(pthread_attr_init(&attributes) == 0);
    CHECK(pthread_attr_setstack(&attributes, memset(stack, PAINT, STACK), STACK) == 0);
    CHECK(pthread_create(&thread, &attributes, work, log) == 0 && pthread_join(thread, NULL) == 0);
    pthread_attr_destroy(&attributes);
    chiaro_log_free(log);
    size_t unused = 0;
    while (stack[unused] == PAINT) unused++;
    free(stack);
    return (STACK - unused + 1023) / 1024;
}

// How often each thing nests: array types, `else if`, a kind of block, and a kind of bracket.
typedef struct {
    const char *name;
    int arrays, branches, blocks, brackets;
    const char *block, *open, *close;
} Shape;

static void write_source(Shape shape) {
    length = 0;
    put(1, "@group(0) @binding(0) var<storage, read_write> d: array<u32>;\nvar<workgroup> a: ");
    put(shape.arrays, "array<");
    put(1, "u32");
    put(shape.arrays, ", 1>");
    put(1, ";\n@compute @workgroup_size(1) fn main() {\n");
    put(shape.branches, "if d[2] == d[3] { d[4] = 1; } else ");
    put(1, "{");
    put(shape.blocks, shape.block);
    put(1, "let b = a; d[1] = b");
    put(shape.arrays, "[0]");
    put(1, "; d[0] = ");
    put(shape.brackets, shape.open);
    put(1, "d[1]");
    put(shape.brackets, shape.close);
    put(1, ";");
    put(shape.blocks + 2, "}");
}

// Adds an instruction of SPIR-V, given as its opcode and operands.
#define OP(...) put_instruction((uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}))

static void put_instruction(uint32_t *words, size_t size) {
    words[0] |= (uint32_t)(size / sizeof *words) << 16;
    memcpy(source + length, words, size);
    length += size;
}

typedef enum { SELECTIONS, SWITCHES, LOOPS } Construct;

// SPIR-V may nest control flow more deeply than any that Chiaro makes of WGSL.
static void write_binary(Construct construct) {
    enum { DEPTH = 800, MAIN = 1, VOID, SIGNATURE, BOOL, UINT, POINTER, VARIABLE, ONE, START, X, TEST, LABELS };
    enum { Load = 61, Store, LoopMerge = 246, SelectionMerge, Label, Branch, BranchConditional, Switch };
    const uint32_t header[] = {0x07230203, 0x10000, 0, LABELS + 4 * DEPTH, 0};
    memcpy(source, header, length = sizeof header);
    OP(17, 1);                     // OpCapability Shader
    OP(14, 0, 1);                  // OpMemoryModel Logical GLSL450
    OP(15, 5, MAIN, 'f');          // OpEntryPoint GLCompute
    OP(16, MAIN, 17, 1, 1, 1);     // OpExecutionMode LocalSize
    OP(19, VOID);                  // OpTypeVoid
    OP(33, SIGNATURE, VOID);       // OpTypeFunction
    OP(20, BOOL);                  // OpTypeBool
    OP(21, UINT, 32, 0);           // OpTypeInt
    OP(32, POINTER, 4, UINT);      // OpTypePointer Workgroup
    OP(59, POINTER, VARIABLE, 4);  // OpVariable Workgroup
    OP(43, UINT, ONE, 1);          // OpConstant

    OP(54, VOID, MAIN, 0, SIGNATURE);  // OpFunction
    OP(Label, START);
    OP(Load, UINT, X, VARIABLE);
    OP(170, BOOL, TEST, X, ONE);  // OpIEqual
    for (uint32_t level = 0; level < DEPTH; level++) {
        uint32_t body = LABELS + 4 * level, merge = body + 1, head = body + 2, latch = body + 3;
        if (construct == LOOPS) {
            OP(Branch, head), OP(Label, head), OP(LoopMerge, merge, latch, 0), OP(Branch, body);
        } else if (construct == SWITCHES) {
            OP(SelectionMerge, merge, 0), OP(Switch, X, merge, 1, body);
        } else {
            OP(SelectionMerge, merge, 0), OP(BranchConditional, TEST, body, merge);
        }
        OP(Label, body), OP(Store, VARIABLE, X);
    }
    for (uint32_t level = DEPTH; level-- > 0;) {
        uint32_t merge = LABELS + 4 * level + 1, head = merge + 1, latch = merge + 2;
        if (construct == LOOPS) {
            OP(Branch, latch), OP(Label, latch), OP(BranchConditional, TEST, merge, head);
        } else {
            OP(Branch, merge);
        }
        OP(Label, merge), OP(Store, VARIABLE, ONE);
    }
    OP(253), OP(56);  // OpReturn, OpFunctionEnd
}

static void report(const char *language, const char *name, size_t used, size_t limit) {
    printf("%5zu KiB of stack: %s, %s\n", used, language, name);
    fflush(stdout);
    CHECK(used <= limit);
}

int main(int count, char **arguments) {
    CHECK(count == 2);
    size_t limit = strtoul(arguments[1], NULL, 10);
    const char *branch = "if d[1] > 0 {", *loop = "for (; d[1] > 0;) {";
    Shape shapes[] = {
        {.name = "no nesting"},
        {"calls", .brackets = 255, .open = "abs(", .close = ")"},
        {"indices", .brackets = 255, .open = "d[", .close = "]"},
        {"arrays", .arrays = 254},
        {"loops", .blocks = 158, .block = loop},
        {"else if", .branches = 798},
        {"arrays and calls, in branches, in else if", 254, 640, 158, 255, branch, "abs(", ")"},
        {"arrays and calls, in loops, in else if", 254, 640, 158, 255, loop, "abs(", ")"},
    };
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        write_source(shapes[i]);
        report("WGSL and WESL", shapes[i].name, measure(from_text), limit);
    }
    const char *constructs[] = {"selections", "switches", "loops"};
    for (Construct construct = SELECTIONS; construct <= LOOPS; construct++) {
        write_binary(construct);
        report("SPIR-V", constructs[construct], measure(from_spirv), limit);
    }
}
