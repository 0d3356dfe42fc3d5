// What the tests share.

#include <chiaro.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition) ((condition) ? (void)0 : fail(__FILE__, __LINE__, #condition))

// A string literal as a pointer and a size. It may hold NULs.
#define BYTES(literal) literal, sizeof literal - 1

static inline _Noreturn void fail(const char *file, int line, const char *what) {
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, what);
    _Exit(EXIT_FAILURE);
}

static inline bool is(const char *text, const char *expected) { return text && strcmp(text, expected) == 0; }

static inline bool has(const char *text, const char *part) { return text && strstr(text, part); }

// Checks that a call, which is given `log`, fails with one error whose rendering has `part`.
#define REFUSED(call, part)                                                    \
    do {                                                                       \
        chiaro_log *log = chiaro_log_new();                                    \
        CHECK((call) == NULL);                                                 \
        if (chiaro_log_count(log) != 1 || !has(chiaro_log_text(log), part)) { \
            fail(__FILE__, __LINE__, chiaro_log_text(log));                    \
        }                                                                      \
        CHECK(chiaro_log_get(log, 0)->severity == CHIARO_SEVERITY_ERROR);      \
        chiaro_log_free(log);                                                  \
    } while (0)
