//! SPIR-V and GLSL, through naga's readers.

use std::sync::Once;
use std::{panic, thread};

use chiaro_ir::{Diagnostic, EarlyDepthTest, Module};

use crate::naga31;

const THREAD: &str = "chiaro-naga reader";
/// naga's readers recurse as deep as their input nests, so they get a large stack. Only the pages
/// that they touch cost memory.
const STACK: usize = 256 << 20;

/// Reads a SPIR-V binary. Positions are left as the shader computes them.
#[cfg(feature = "spirv-in")]
pub fn read_spirv(bytes: &[u8]) -> Result<Module, Diagnostic> {
    guarded("SPIR-V", || {
        let options =
            naga::front::spv::Options { adjust_coordinate_space: false, ..Default::default() };
        let module = naga::front::spv::parse_u8_slice(bytes, &options);
        let module = module
            .map_err(|error| Diagnostic::error(format!("cannot read this SPIR-V: {error}")))?;
        naga31::import_without_spans(&module).map(as_standard)
    })
}

/// Reads Vulkan's dialect of GLSL, versions 440 to 460. The entry point is `main`.
#[cfg(feature = "glsl-in")]
pub fn read_glsl(source: &str, stage: chiaro_ir::Stage) -> Result<Module, Diagnostic> {
    guarded("GLSL", || {
        let stage = naga31::STAGES
            .theirs(stage)
            .ok_or_else(|| Diagnostic::error(format!("the GLSL reader has no {stage} stage")))?;
        let module = naga::front::glsl::Frontend::default().parse(&stage.into(), source).map_err(
            |errors| {
                let Some(first) = errors.errors.first() else {
                    return Diagnostic::error("cannot read this GLSL");
                };
                let range =
                    first.meta.to_range().filter(|range| source.get(range.clone()).is_some());
                let span = range.map_or(chiaro_ir::Span::NONE, |range| {
                    chiaro_ir::Span::new(range.start as u32, range.end as u32)
                });
                Diagnostic::error(first.kind.to_string()).at(span)
            },
        )?;
        refuse_oblong_arrays(&module)?;
        naga31::import(&module).map(as_standard)
    })
}

/// Drops what these languages must spell out and standard WGSL has no need to, so that the shader
/// still reaches a browser: `coherent`, which barriers need there, and hints about depth.
fn as_standard(mut module: Module) -> Module {
    for global in module.globals().collect::<Vec<_>>() {
        module[global].coherent = false;
    }
    for function in module.entry_points().collect::<Vec<_>>() {
        if let Some(entry) = &mut module[function].entry_point {
            entry.early_depth_test.take_if(|test| *test != EarlyDepthTest::Force);
        }
    }
    module
}

/// naga's reader takes `a[2][3]` for `a[3][2]`, which would silently give the wrong bytes.
#[cfg(feature = "glsl-in")]
fn refuse_oblong_arrays(module: &naga::Module) -> Result<(), Diagnostic> {
    let array = |ty: &naga::Type| {
        let naga::TypeInner::Array { base, size, .. } = ty.inner else { return None };
        Some((base, size))
    };
    let mut arrays = module.types.iter().filter_map(|(_, ty)| array(ty));
    if arrays
        .any(|(base, outer)| array(&module.types[base]).is_some_and(|(_, inner)| inner != outer))
    {
        let error = Diagnostic::error(
            "the GLSL reader cannot take an array of arrays whose lengths differ",
        );
        return Err(error.with_help("compile the shader with glslang, and give Chiaro the SPIR-V"));
    }
    Ok(())
}

/// Runs a reader on a thread of its own, where a panic is silent and becomes an error.
fn guarded(
    language: &str,
    read: impl FnOnce() -> Result<Module, Diagnostic> + Send,
) -> Result<Module, Diagnostic> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let others = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if thread::current().name() != Some(THREAD) {
                others(info);
            }
        }));
    });
    thread::scope(|scope| {
        let reader =
            thread::Builder::new().name(THREAD.into()).stack_size(STACK).spawn_scoped(scope, read);
        let reader = reader.map_err(|error| {
            Diagnostic::error(format!("cannot start the {language} reader: {error}"))
        })?;
        reader.join().unwrap_or_else(|payload| {
            let said = payload
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(payload.downcast_ref::<&str>().copied());
            let error = Diagnostic::error(format!(
                "this {language} is damaged, or holds something that the reader cannot handle"
            ));
            Err(error
                .with_note(format!("naga's reader stopped with: {}", said.unwrap_or("no message"))))
        })
    })
}
