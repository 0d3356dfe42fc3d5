// SPIR-V demands merge and continue blocks even where control never comes.
fn both_return(x: bool) -> i32 {
  if x { return 1; } else { return 2; }
}

fn never_continues(x: bool) -> i32 {
  if x {}
  loop {
    return 3;
    let dead = both_return(x);
    continuing { _ = dead + 1; }
  }
}

@fragment
fn main() {
  _ = never_continues(true);
}
