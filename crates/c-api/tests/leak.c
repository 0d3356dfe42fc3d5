// Leaks memory that the library has allocated, to prove that the sanitizer would see it.

#include "check.h"

int main(void) {
    // There are several, as a stale copy of the last pointer may hide that one.
    for (int i = 0; i < 10; i++) CHECK(chiaro_read_wgsl("a", BYTES("const a = 1;"), NULL, NULL));
}
