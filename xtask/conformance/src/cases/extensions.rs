//! Turns a shader of `tests/extensions` into an execution case. The README of that folder has the
//! rules.

mod integers;
pub(super) mod values;

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use chiaro_interpreter::Image;
use chiaro_ir::{Access, Binding, Dimension, TexelFormat, TextureClass};

use super::{Buffer, Draw, Execution, Expect, Geometry, Sampler, Shader, Texture, World};

/// The bytes after a buffer's results, which must stay as they were.
const GUARD: usize = 16;

impl Shader {
    /// Loads the shaders of `tests/extensions`, with those that are only compiled.
    pub fn extensions() -> Result<Vec<Self>> {
        let generated = integers::cases().map(|case| Self { id: case.id, wgsl: case.wgsl });
        Ok(Self::load(crate::root(), &["tests/extensions"])?.into_iter().chain(generated).collect())
    }
}

impl Execution {
    /// Loads the cases of `tests/extensions`, and makes those of the integers' edge values.
    pub fn extensions() -> Result<Vec<Self>> {
        let mut shaders = Shader::load(crate::root(), &["tests/extensions"])?;
        shaders.retain(|it| it.directive("expect").is_none() || it.expect() != Expect::Accept);
        let files = shaders.iter().map(|shader| read(shader).with_context(|| shader.id.clone()));
        files.chain(integers::cases().map(Ok)).collect()
    }
}

/// A case that is being read.
#[derive(Default)]
struct Reader {
    case: Execution,
    /// What each place must hold in the end.
    expected: BTreeMap<Binding, Buffer>,
    /// The buffer that takes the results of each type.
    results: BTreeMap<&'static str, Binding>,
    /// The type of the last result.
    ty: Option<&'static str>,
}

fn read(shader: &Shader) -> Result<Execution> {
    let case = Execution {
        id: shader.id.clone(),
        wgsl: shader.wgsl.clone(),
        entry: "main".into(),
        workgroups: [1; 3],
        ..Execution::default()
    };
    let mut reader = Reader { case, ..Reader::default() };
    reader.case.scene.draw = draw(shader)?;
    let lines: Vec<_> = shader.wgsl.lines().collect();
    for (at, line) in lines.iter().enumerate() {
        // A directive goes on in the lines below it that are indented.
        let rest = lines[at + 1..].iter().map_while(|line| line.strip_prefix("//   "));
        let done = match (line.split_once("// = "), line.strip_prefix("// ")) {
            (Some((_, text)), _) => reader.result(text, at + 1),
            (None, Some(comment)) => match comment.split_once(": ").or(comment.rsplit_once(':')) {
                Some((head, text)) => {
                    let text = [text].into_iter().chain(rest).collect::<Vec<_>>().join(" ");
                    reader.directive(head, &text, at + 1)
                }
                None => Ok(()),
            },
            (None, None) => Ok(()),
        };
        done.with_context(|| format!("line {}", at + 1))?;
    }
    reader.finish()
}

fn draw(shader: &Shader) -> Result<Option<Draw>> {
    let number = |name| shader.directive(name).unwrap_or("1").parse::<u32>();
    let (entry, geometry, vertices) = match (shader.directive("vertices"), shader.directive("mesh"))
    {
        (Some(count), _) => {
            ("vertex", Geometry::Vertices { draws: number("draws")? }, count.parse()?)
        }
        (None, Some("alone")) => ("mesh", Geometry::Mesh { task_entry: None }, 0),
        (None, Some("task")) => ("mesh", Geometry::Mesh { task_entry: Some("task".into()) }, 0),
        (None, Some(other)) => bail!("`// mesh:` is `alone` or `task`, not `{other}`"),
        (None, None) => return Ok(None),
    };
    Ok(Some(Draw {
        vertex_entry: entry.into(),
        vertices: vec![Default::default(); vertices],
        first_vertex: 0,
        instances: 0..1,
        targets: vec![TexelFormat::R32Uint],
        depth: shader.directive("depth").is_some(),
        samples: 1,
        inputs: Vec::new(),
        pixel_local: None,
        geometry,
        views: number("views")?,
        viewport: Default::default(),
        input: None,
    }))
}

impl Reader {
    /// Reads a line such as `// storage 0:1: u32 5`. Any other comment with a colon is left alone.
    fn directive(&mut self, head: &str, text: &str, line: usize) -> Result<()> {
        match head.split(' ').collect::<Vec<_>>()[..] {
            ["workgroups"] => {
                let counts = text.split(' ').map(str::parse).collect::<Result<Vec<u32>, _>>()?;
                self.case.workgroups = counts.try_into().ok().context("there are three axes")?;
            }
            ["prints"] => self.case.scene.printed.push(text.into()),
            ["pixels"] => {
                let digits = text.chars().filter(|c| !c.is_whitespace());
                let pixels = digits.map(|c| if c == '.' { Some(0) } else { c.to_digit(16) });
                let pixels = pixels.collect::<Option<Vec<_>>>().context("a pixel is no digit")?;
                let picture = self.expect(Draw::target(0), line);
                picture.after = pixels.into_iter().flat_map(u32::to_le_bytes).collect();
            }
            [kind, place] if place.starts_with(|c: char| c.is_ascii_digit()) => {
                let place = self.place(place)?;
                self.resource(kind, place, text, line)?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Reads `0:1`, or `0:1[2]` for an element of a binding array. Elements come in order.
    fn place(&mut self, text: &str) -> Result<Binding> {
        let (whole, index) = text.split_once('[').map_or((text, None), |it| (it.0, Some(it.1)));
        let (group, binding) = whole.split_once(':').context("a place is `GROUP:BINDING`")?;
        let place = Binding::new(group.parse()?, binding.parse()?);
        let Some(index) = index else { return Ok(place) };
        self.case.scene.element(place, index.trim_end_matches(']').parse()?)
    }

    fn resource(&mut self, kind: &str, place: Binding, text: &str, line: usize) -> Result<()> {
        let (Binding { group, binding, .. }, scene) = (place, &mut self.case.scene);
        match kind {
            "storage" | "uniform" => self.case.buffers.push(Buffer {
                group,
                binding,
                space: kind.into(),
                before: values::bytes(text)?,
                ..Buffer::default()
            }),
            "texture" | "image" => scene.textures.push(texture(place, kind == "image", text)?),
            "sampler" => scene.samplers.push(Sampler {
                place,
                is_linear: text.contains("linear"),
                repeats: text.contains("repeat"),
                compares: false,
            }),
            "world" => scene.worlds.push(World { place, distance: text.parse()? }),
            "results" => {
                self.results.insert(values::leading_type(text).context("no type")?, place);
            }
            "after" => values::append(text, self.expect(place, line))?,
            _ => bail!("there is no directive `{kind}`"),
        }
        Ok(())
    }

    /// Reads what follows `// = `.
    fn result(&mut self, text: &str, line: usize) -> Result<()> {
        self.ty = values::leading_type(text).or(self.ty);
        let ty = self.ty.context("the first result has no type")?;
        let place = *self.results.get(ty).with_context(|| format!("no buffer takes {ty}"))?;
        values::append(&format!("{ty} {text}"), self.expect(place, line))
    }

    /// The expected bytes of `place`, to which this line is about to add.
    fn expect(&mut self, place: Binding, line: usize) -> &mut Buffer {
        let Binding { group, binding, .. } = place;
        let new = || Buffer { group, binding, ..Buffer::default() };
        let buffer = self.expected.entry(place).or_insert_with(new);
        buffer.lines.push((buffer.after.len(), line));
        buffer
    }

    fn finish(mut self) -> Result<Execution> {
        for (ty, place) in &self.results {
            let buffer = self.expected.get_mut(place).with_context(|| format!("no {ty} result"))?;
            buffer.after.extend([values::PAD; GUARD]);
            self.case.buffers.push(Buffer {
                group: place.group,
                binding: place.binding,
                space: "storage".into(),
                before: vec![values::PAD; buffer.after.len()],
                ..Buffer::default()
            });
        }
        ensure!(!self.expected.is_empty(), "the case expects nothing");
        // A buffer of which the case says nothing must stay as it was.
        for buffer in &mut self.case.buffers {
            if !self.expected.contains_key(&buffer.place()) {
                buffer.after = buffer.before.clone();
            }
        }
        self.case.scene.expected = self.expected.into_values().collect();
        Ok(self.case)
    }
}

/// Reads `FORMAT WIDTH HEIGHT TEXELS`.
fn texture(place: Binding, is_storage: bool, text: &str) -> Result<Texture> {
    let [format, width, height, texels] = text.splitn(4, ' ').collect::<Vec<_>>()[..] else {
        bail!("a texture has a format, a width, a height and texels");
    };
    let format = TexelFormat::from_name(format).context("an unknown format")?;
    let (size, bytes) = ([width.parse()?, height.parse()?, 1], values::bytes(texels)?);
    let needed = (size[0] * size[1]) as usize * Image::texel_size(format);
    ensure!(bytes.len() == needed, "the texels take {} bytes, not {needed}", bytes.len());
    let class = match is_storage {
        true => TextureClass::Storage { format, access: Access::ReadWrite },
        false => TextureClass::Sampled(format.scalar()),
    };
    let ty = chiaro_ir::Texture { dimension: Dimension::D2, class };
    Ok(Texture { place, ty, image: Image::new(format, size, bytes) })
}

#[test]
fn a_wrong_result_is_traced_to_its_line() {
    let wgsl = "// results 0:0: u32\n// storage 0:1: u8 1\n//   2\na; // = u32 7\nb; // = 8 9";
    let case = read(&Shader { id: String::new(), wgsl: wgsl.into() }).unwrap();
    let judge = |results: &str, inputs: &str| {
        let buffers = [(0, results), (1, inputs)];
        let memory = buffers.map(|(at, text)| (Binding::new(0, at), values::bytes(text).unwrap()));
        case.judge(&memory.into()).map_err(|error| format!("{error:#}"))
    };
    assert_eq!(judge("u32 7 8 9 pad 16", "u8 1 2"), Ok(()));
    assert!(judge("u32 7 8 0 pad 16", "u8 1 2").unwrap_err().contains("line 5"));
    assert!(judge("u32 7 8 9 10 pad 12", "u8 1 2").is_err());
    assert!(judge("u32 7 8 9 pad 16", "u8 1 3").is_err());
}
