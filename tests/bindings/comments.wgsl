// Comments that would end early, or run, if they were copied as they are.

/// Ends a comment: */ int broken; /* and opens one.
/// Joins lines \
/// with a trigraph ??/
/// "quotes", <script>alert(1)</script>, [a link], `array<f32>`, a lone ` and	a tab.
/// @ts-expect-error
const first = 1;

/// ```
/// panic!("a doc test");
/// ```
///
///     panic!("an indented one");
///
/// - ```
///   panic!("one in a list");
/// > ~~~
/// > panic!("a quoted one");
/// 1.      panic!("a numbered one");
/// # Safety
/// ```rust
/// panic!("one that never ends");
struct Second {
  /** A nested /* comment */, and a mark ‮ that turns text around. */
  third: f32,
  /// Before an attribute,
  @align(16)
  /// and after it.
  fourth: array<f32, 4>, ///< Behind, as Doxygen has it.
  //// A rule of slashes is no doc comment.
  // Nor is this.
  /**/ /***/ plain: u32,
  ///
  empty: u32,
  last: u32 /// With no comma.
}

/// A resource } ] )
/// {
@group(0) @binding(0) var<storage, read_write> fifth: Second; // Plain.

/// An entry point.
@vertex fn sixth(
  /// A parameter.
  @location(0) seventh: vec4f,
  @location(1) bare: vec4f,
) -> @builtin(position) vec4f {
  /// In a function.
  const local = 1;
  return seventh;
}
