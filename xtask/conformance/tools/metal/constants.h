// Function constants. The harness writes METAL_FUNCTION_CONSTANT in place of each declaration with that attribute.
// As in Metal, the value is no constant expression, and one executable serves all values.
#pragma once

namespace metal::detail {
// Returns whether the host has set the constant. It traps if the host has given it another type.
bool read_function_constant(uint index, char kind, uint size, ulong* bits);

template <class T> constexpr char kind = is_bool<T> ? 'b' : is_float<T> ? 'f' : __is_signed(T) ? 'i' : 'u';

template <class T> bool has_function_constant(uint index) {
  ulong bits;
  return read_function_constant(index, kind<T>, sizeof(T), &bits);
}

// The value of a constant that is not set is undefined, so it is not zero here.
template <class T> T function_constant_value(uint index) {
  union {
    ulong bits;
    T value;
  } both = {0xcdcdcdcdcdcdcd01};
  read_function_constant(index, kind<T>, sizeof(T), &both.bits);
  return both.value;
}
}  // namespace metal::detail

#define METAL_FUNCTION_CONSTANT(T, name, index)                                        \
  static_assert(metal::detail::width<T> == 1 && index <= 65535);                       \
  const device T name = metal::detail::function_constant_value<T>(index);              \
  const device bool name##_is_defined = metal::detail::has_function_constant<T>(index);
#define is_function_constant_defined(name) name##_is_defined
