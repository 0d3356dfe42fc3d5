//! `chiaro run`: what goes in, what comes out, and what it warns of.

mod folder;

use folder::Folder;

const OVERRUN_AND_RACE: &str = "@group(0) @binding(0) var<storage, read_write> data: array<u32>;
@group(0) @binding(1) var<storage, read_write> count: u32;
@group(0) @binding(2) var<uniform> spare: vec2f;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  data[id.x] += 1;
  count += 1;
}";

const LIGHTS: &str = "struct Light { color: vec3f, id: u32 }
@group(0) @binding(0) var<storage, read_write> lights: array<Light>;
var<immediate> gain: f32;
@compute @workgroup_size(1) fn main() { lights[0].color *= gain; }";

/// It samples one texel to the right.
const SHIFT: &str = "@group(0) @binding(0) var photo: texture_2d<f32>;
@group(0) @binding(1) var smp: sampler;
@group(0) @binding(2) var result: texture_storage_2d<rgba16float, write>;
override shift = 1.0;
override gain = 1.0;
@compute @workgroup_size(2, 2)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let size = textureDimensions(result);
  if any(id.xy >= size) { return; }
  let color = textureSampleLevel(photo, smp, (vec2f(id.xy) + vec2(0.5 + shift, 0.5)) / vec2f(size), 0);
  textureStore(result, id.xy, vec4(color.rgb * gain, 1));
}";

impl Folder {
    fn with(source: &str) -> Self {
        let folder = Self::new();
        folder.write("b.wgsl", source);
        folder
    }

    /// The standard output and standard error of a run that succeeds.
    #[track_caller]
    fn both(&self, args: &str) -> [String; 2] {
        let output = self.command(args).output().unwrap();
        let both = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(output.status.success(), "{}", both[1]);
        both
    }

    /// Writes `in.png`, which is one row of grey.
    fn with_row(self, row: &[u8]) -> Self {
        let mut file = Vec::new();
        let mut writer = png::Encoder::new(&mut file, row.len() as u32, 1).write_header().unwrap();
        writer.write_image_data(row).unwrap();
        writer.finish().unwrap();
        self.write("in.png", file);
        self
    }

    /// The red channel of `out.png`, which has 16 bits, rounded to 8.
    fn reds(&self) -> Vec<u8> {
        let file = std::io::Cursor::new(self.read("out.png").unwrap());
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut samples = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut samples).unwrap();
        let red = |pixel: &[u8]| f32::from(u16::from_be_bytes([pixel[0], pixel[1]])) / 257.0;
        samples.chunks(8).map(|pixel| red(pixel).round() as u8).collect()
    }
}

#[test]
fn mistakes_get_warnings_unless_the_checks_are_off() {
    let folder = Folder::with(OVERRUN_AND_RACE);
    let run = "run b.wgsl --buffer 0:0=zeros:16 --buffer 0:1=zeros:4 --buffer spare=[1,2] \
        --buffer 1:0=zeros:4 --immediate zeros:4";
    let [shown, warnings] = folder.both(run);
    assert_eq!(shown, "data = [1u, 1u, 1u, 61u]\ncount = 64u\n");
    insta::assert_snapshot!(warnings);
    assert_eq!(folder.both(&format!("{run} --no-checks")), [shown, String::new()]);
    let [_, one] = folder.both(&format!("{run} --no-checks=bounds,unused --message-format json"));
    assert!(one.lines().count() == 1 && one.contains("data race on `count`"), "{one}");
}

#[test]
fn json_goes_in_and_comes_out() {
    let folder = Folder::with(LIGHTS);
    let json = r#"[{"id":7,"color":[1,0.5,"Infinity"]}]"#;
    let result = "[\n  {\n    \"color\": [-2.0, -1.0, \"-Infinity\"],\n    \"id\": 7\n  }\n]\n";
    let utf16 = format!("\u{feff}{json}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (name, bytes) in [("in.json", json.into()), ("IN.JSON", utf16), ("in.txt", Vec::from(json))]
    {
        folder.write(name, bytes);
    }
    for input in ["lights=in.json", "0:0=IN.JSON", "lights=json:in.txt", &format!("lights={json}")]
    {
        let run = format!("run b.wgsl --immediate -2 --buffer {input} --save lights=json:-");
        assert_eq!(folder.both(&run), [result, ""]);
    }
    let mut piped =
        folder.command("run b.wgsl --immediate -2 --buffer lights=json:- --save 0:0=o.json");
    piped.stdin(std::fs::File::open(folder.0.path().join("in.txt")).unwrap());
    assert!(piped.status().unwrap().success());
    assert_eq!(folder.read("o.json").unwrap(), result.as_bytes());
}

#[test]
fn what_does_not_fit_is_refused_before_anything_is_written() {
    let folder = Folder::with(LIGHTS).with_row(&[0]);
    let light = r#"{"color": [0, 0, 0], "id": 1}"#;
    folder.write("bad.json", format!("[{light},\n{light},\n{{\"color\": [0, 0], \"id\": 1}}]"));
    for name in ["in.json", "in.txt", "in.bin", "7"] {
        folder.write(name, format!("[{light}]"));
    }
    for (flags, status, message) in [
        ("lights=bad.json", 1, "bad.json:3:11: error: `lights[2].color` needs 3 components"),
        ("lights=in.txt", 2, "write `json:in.txt` for JSON, or `raw:in.txt` for its bytes"),
        ("lights=in.bin", 2, "this looks like JSON"),
        ("lights=in.png", 2, "a buffer cannot take a PNG"),
        ("lights=7", 2, "put `./` before it"),
        ("light=in.json", 2, "did you mean `lights`?"),
        ("gain=1", 2, "`--immediate` gives it"),
        ("0:9=in.json", 2, "the shader has no variable for @group(0) @binding(9)"),
        ("lights=in.json --buffer 0:0=in.json", 2, "two buffers are given"),
        ("lights=in.json --save lights=o.png", 2, "`lights` is a buffer"),
        ("lights=json:in.txt --save lights=raw:in.txt", 2, "would overwrite the input in.txt"),
    ] {
        let run = format!("run b.wgsl --immediate 1 --save lights=o.json --buffer {flags}");
        let errors = folder.run(&run, status);
        assert!(errors.contains(message), "{flags}: {errors}");
        assert_eq!(folder.read("o.json"), None);
    }
    assert!(
        folder
            .run("run b.wgsl --immediate 1 --buffer lights=raw:in.txt", 0)
            .starts_with("lights = ")
    );
    assert!(
        folder.run("run b.wgsl --buffer lights=in.json", 1).contains("`--immediate FILE.json`")
    );
}

#[test]
fn an_image_filter_is_one_command() {
    let folder = Folder::with(SHIFT).with_row(&[0, 100, 200]);
    let run = |flags: &str| {
        let [_, messages] = folder.both(&format!("run b.wgsl --texture photo={flags}"));
        (folder.reds(), messages)
    };
    let (reds, messages) = run("in.png --save result=out.png");
    assert_eq!(reds, [100, 200, 200]);
    assert!(
        messages.contains("`--workgroups 2,1,1`") && !messages.contains("warning"),
        "{messages}"
    );
    for (flags, reds) in [
        ("--workgroups 1", &[100, 200, 0][..]),
        ("--sampler smp=repeat", &[100, 200, 0]),
        ("--override shift=0.25", &[25, 125, 200]),
        ("--override shift=0.25 --sampler smp=nearest", &[0, 100, 200]),
        ("--override shift=0 --texture result=zeros:1x2", &[100, 100]),
    ] {
        assert_eq!(run(&format!("in.png --save result=out.png {flags}")).0, reds, "{flags}");
    }
    assert_eq!(run("srgb:in.png --save result=out.png").0, [32, 147, 147]);
    assert_eq!(run("srgb:in.png --save result=srgb:out.png").0, [100, 200, 200]);
    let (reds, messages) = run("in.png --save result=out.png --override gain=2");
    assert!(reds == [200, 255, 255] && messages.contains("2 of its texels were clamped"));
    assert!(run("in.png").1.contains("`--save result=FILE.png` would keep"));
    run("in.png --save result=out.bin");
    assert_eq!(folder.read("out.bin").unwrap().len(), 3 * 8);
}

#[test]
fn a_wrong_texture_or_sampler_is_refused() {
    let folder = Folder::with(SHIFT).with_row(&[0]);
    for (flags, status, message) in [
        ("photo=in.png --save result=in.png", 2, "would overwrite the input in.png"),
        ("photo=srgb:in.png --save result=srgb:in.png", 2, "would overwrite the input in.png"),
        ("photo=in.png --save result=out.jpg", 2, "which is saved as .png or .bin"),
        ("photo=a.wgsl", 1, "a.wgsl: error: cannot read it as a PNG"),
        ("photo=in.png --texture photo=in.png", 1, "a `2d` texture has one layer"),
        ("photo=zeros:16", 2, "as in zeros:640x480"),
        ("photo=zeros:99999x99999", 1, "from 1 to 67108864 texels"),
        ("result=zeros:1x1", 1, "`--texture photo=FILE.png`"),
        ("smp=in.png", 2, "is not a texture"),
        ("photo=in.png --sampler smp=linear,nearest", 2, "at most one filter"),
    ] {
        let errors = folder.run(&format!("run b.wgsl --texture {flags}"), status);
        assert!(errors.contains(message), "{flags}: {errors}");
    }
}

#[test]
fn printed_lines_come_first_and_stay_text() {
    let folder = Folder::with(
        "enable wgpu_debug_printf;
        @group(0) @binding(0) var<storage, read_write> out: u32;
        @compute @workgroup_size(2) fn main(@builtin(local_invocation_index) i: u32) {
            debugPrintf(\"%u\\t%.1f\u{202e}\", i, f32(out) / 2);
        }",
    );
    let run = "run b.wgsl --dialect wgpu --buffer out=3";
    let lines = "0\t1.5\\u{202e}\n1\t1.5\\u{202e}\n";
    assert_eq!(folder.both(run), [&format!("{lines}out = 3u\n"), ""]);
    assert_eq!(folder.both(&format!("{run} --save out=json:-")), ["3\n", lines]);
}

#[test]
fn an_endless_loop_keeps_its_warnings_and_names_the_flag() {
    let folder = Folder::with(
        "@compute @workgroup_size(1) fn main() { var a: vec2u; for (var i = 0u; i >= 0; i++) { a[i] = 1; } }",
    );
    let errors = folder.run("run b.wgsl --step-limit 1000", 1);
    for part in ["the index 2 is out of bounds", "within 1000 steps", "`--step-limit N`"] {
        assert!(errors.contains(part), "{errors}");
    }
}

#[test]
fn run_shows_and_saves_buffers() {
    let folder = Folder::new();
    insta::assert_snapshot!(folder.run("run a.wgsl --buffer 0:0=zeros:32 --override gain=3", 0));
    folder.write("in.bin", [9; 16]);
    folder.run("run a.wgsl --buffer 0:0=in.bin --save 0:0=out.bin", 0);
    assert_eq!(folder.read("out.bin").unwrap()[12..], [9; 4]);
    assert!(folder.run("run a.wgsl", 1).contains("`data`"));
    assert!(folder.run("run a.wgsl --buffer 0:0=zeros:4", 1).contains("`data`"));
}

#[test]
fn a_run_ends_within_its_limits() {
    let folder = Folder::new();
    folder.write("empty.wgsl", "@compute @workgroup_size(1) fn main() {}");
    let errors = folder.run("run empty.wgsl --workgroups 65535,65535,65535 --step-limit 1000", 1);
    assert!(errors.contains("did not end within 1000 steps"), "{errors}");

    folder.write("b.wgsl", OVERRUN_AND_RACE);
    let shown = folder.run("run b.wgsl --buffer 0:0=zeros:134217728 --buffer 0:1=zeros:4", 0);
    assert!(shown.starts_with("data = [\n  1u, 1u,"));
    assert!(shown.ends_with("0u,\n  ... 32505856 more,\n]\ncount = 64u\n"));
}

#[test]
fn a_value_too_large_to_run_is_refused_at_its_line() {
    let folder = Folder::new();
    let one = "this takes 2147483648 bytes, and the interpreter allows 268435456";
    let all = "and the interpreter allows 1073741824";
    let index = "@builtin(local_invocation_index)";
    for (member, rest, message) in [
        ("@size(2147483648u)", "(1) fn main() { let s = S(o); o = s.a + 1; }", one),
        ("@size(2147483648u)", "(1) fn main() { o = w.a; } var<workgroup> w: S;", one),
        (&format!("@size(2147483648u) {index}"), "(1) fn main(s: S) { o = s.a; }", one),
        ("@size(134217728u)", "(64) fn main() { o = p.a; } var<private> p: S;", all),
        ("@size(134217728u)", "(64) fn main() { var s: S; workgroupBarrier(); o = s.a; }", all),
    ] {
        let buffer = "@group(0) @binding(0) var<storage, read_write> o: u32;";
        let source =
            format!("struct S {{ {member} a: u32 }}\n{buffer}\n@compute @workgroup_size{rest}");
        folder.write("b.wgsl", source);
        let errors = folder.run("run b.wgsl --buffer 0:0=zeros:4", 1);
        assert!(errors.starts_with("b.wgsl:3:") && errors.contains(message), "{errors}");
    }
}
