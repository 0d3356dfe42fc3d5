// A large constant is the result of a function, a large variable is zeroed by `memset`, and other
// functions reach a private variable through a table.
struct Wide { @size(260) first: u32, second: u32 }
struct Outer { wide: Wide, last: f32 }

var<private> total: Outer;

fn inner() { total = Outer(Wide(1, 2), 3); }
fn outer() { inner(); }

@compute @workgroup_size(1)
fn main() {
  var small: array<u32, 64>;
  var large: array<u32, 65>;
  outer();
}
