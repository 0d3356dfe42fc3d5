// What all the text printers share: the order of effects, loops and chains.
@group(0) @binding(0) var<storage, read_write> data: array<u32, 8>;
var<private> count: u32;

fn bump() -> u32 {
  count += 1;
  return count;
}

fn twice(x: u32) -> u32 { return x * 2; }

fn first(read: ptr<function, u32>, written: ptr<function, u32>) { *written = *read; }

@compute @workgroup_size(1)
fn main() {
  data[0] = count + bump() + count;
  data[1] = bump() - bump();
  data[2] = twice(count) + twice(data[3] & 1 & count);
  if count > 1 && (bump() == 2 || data[4] < 3) { data[bump() % 8] += 1; }
  for (var i = 0u; i < 4; i++) {
    switch data[i] {
      case 0, 1 { continue; }
      case 2, default { data[i] = 1; }
    }
  }
  loop {
    let step = data[5] + 1;
    if step == 2 { continue; } else if step == 3 { data[6] = 0; } else { data[7] = 0; }
    continuing {
      count += step;
      break if count > 9;
    }
  }
  var a = 1u;
  var b = 2u;
  first(&a, &b);
}
