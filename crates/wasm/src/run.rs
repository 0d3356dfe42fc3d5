//! `inputs` and `run`: a compute shader in the interpreter, on buffers as JSON.

use std::collections::BTreeMap;

use chiaro::ir::{AddressSpace, Contents as Holds, Global, Module};
use chiaro::{Diagnostic, Source, lowering};
use chiaro_interpreter::{Check, Options, Program, Resources, json};
use serde::Serialize;

use crate::diagnostics::{Message, messages};
use crate::input::Input;
use crate::request::{Contents, Request};
use crate::{Failure, Outcome};

/// The most bytes in all buffers together. As JSON they take several times as much.
const MAX_BYTES: u64 = 64 << 20;
/// The most messages of `debugPrintf` that are kept.
const MAX_PRINTED: usize = 10_000;
/// The largest buffer whose zeros `inputs` spells out.
const MAX_SPELLED: u32 = 1024;
/// How many elements `inputs` proposes for a runtime-sized array.
const PROPOSED_LENGTH: u32 = 8;

#[derive(Serialize)]
pub(crate) struct Wanted {
    name: String,
    #[serde(rename = "type")]
    ty: String,
    writable: bool,
    zeros: Contents,
}

#[derive(Serialize)]
pub(crate) struct Results {
    buffers: BTreeMap<String, String>,
    printed: Vec<String>,
    warnings: Vec<Message>,
    steps: u64,
}

pub(crate) fn inputs(input: &Input, request: &Request) -> Outcome<Vec<Wanted>> {
    let refuse = |error| input.refusal(error);
    let module = select(input, request)?;
    let program = Program::new(&module, None, &Options::default()).map_err(refuse)?;
    let describe = |global| {
        let ty = module.global_type(global);
        let size = proposed_size(&module, global);
        let spelled = (size <= MAX_SPELLED)
            .then(|| json::from_bytes(&module, global, &vec![0; size as usize]).ok());
        Wanted {
            name: module.global_name(global).into(),
            ty: module.type_name(ty.pointee()),
            writable: ty.access().can_write(),
            zeros: spelled.flatten().map_or(Contents::Zeros(size), Contents::Json),
        }
    };
    Ok(buffers(&module, &program).map_err(refuse)?.into_iter().map(describe).collect())
}

pub(crate) fn dispatch(input: &Input, request: &Request) -> Outcome<Results> {
    let refuse = |error| input.refusal(error);
    let module = select(input, request)?;
    let limits = request.step_limit.into_iter().fold(Options::default(), Options::with_step_limit);
    let program = Program::new(&module, None, &limits).map_err(refuse)?;
    let buffers = buffers(&module, &program).map_err(refuse)?;
    let mut resources = fill(&module, &buffers, input, request)?;

    let mut printed = Vec::new();
    let report = program.debug(&mut resources, request.workgroups, Check::ALL, |message| {
        printed.extend((printed.len() < MAX_PRINTED).then(|| message.text.to_owned()));
    });
    if let Err(error) = report.outcome {
        let all = [report.warnings, vec![error]].concat();
        return Err(Failure::Refused(input.warnings_and(&all)));
    }
    let mut results = BTreeMap::new();
    for global in buffers.into_iter().filter(|&it| module.global_type(it).access().can_write()) {
        let bytes = module[global].binding.and_then(|binding| resources.buffers.get(&binding));
        let text = json::from_bytes(&module, global, bytes.unwrap_or(&resources.immediate));
        results.insert(module.global_name(global).into(), text.map_err(refuse)?);
    }
    let warnings = input.warnings_and(&report.warnings);
    Ok(Results { buffers: results, printed, warnings, steps: report.steps })
}

/// The module with just the chosen entry point, and with its overrides settled.
fn select(input: &Input, request: &Request) -> Outcome<Module> {
    let (shader, options) =
        input.shader.specialized(&request.options).map_err(|error| input.refusal(error))?;
    let mut module = shader.module().clone();
    lowering::select(&mut module, &options.shared, &mut Default::default())
        .map_err(|error| input.refusal(error))?;
    Ok(module)
}

/// The buffers and the immediate data that a compute shader uses. It may use no other resource.
fn buffers(module: &Module, program: &Program) -> Result<Vec<Global>, Diagnostic> {
    if program.workgroup_size()?.is_none() {
        let entry = program.entry_point();
        let message = format!("`{}` is not a compute shader", module.function_name(entry));
        return Err(Diagnostic::error(message).at(module[entry].span));
    }
    let mut buffers = Vec::new();
    for &global in program.globals() {
        let ty = module.global_type(global);
        let is_array = module.types.binding_array_length(ty).is_some();
        match ty.space() {
            Some(AddressSpace::Uniform | AddressSpace::Storage | AddressSpace::Immediate)
                if !is_array =>
            {
                buffers.push(global);
            }
            _ if module[global].binding.is_some() => {
                return Err(about(
                    module,
                    global,
                    "is not a buffer, and only buffers can be given",
                )
                .with_note("the command `chiaro run` also takes textures and samplers"));
            }
            _ => {}
        }
    }
    Ok(buffers)
}

fn proposed_size(module: &Module, global: Global) -> u32 {
    let (types, ty) = (&module.types, module.global_type(global).pointee());
    if !types.contains(ty, Holds::RUNTIME_SIZE) {
        return types.size(ty);
    }
    let tail = types.members(ty).last().map_or(ty, |member| member.ty);
    // The size of a runtime-sized array is that of one element.
    types.size(ty).saturating_add(types.size(tail).max(4).saturating_mul(PROPOSED_LENGTH - 1))
}

fn fill(
    module: &Module,
    buffers: &[Global],
    input: &Input,
    request: &Request,
) -> Outcome<Resources> {
    let (mut resources, mut total) = (Resources::default(), 0);
    for &global in buffers {
        let name = module.global_name(global);
        let refuse = |problem: &str| input.refusal(about(module, global, problem));
        let mut count = |bytes: u64| {
            total += bytes;
            let limit = format!("takes the buffers past their limit of {} MiB", MAX_BYTES >> 20);
            if total > MAX_BYTES { Err(refuse(&limit)) } else { Ok(()) }
        };
        let bytes = match request.inputs.get(name) {
            None => return Err(refuse("was given no value")),
            Some(&Contents::Zeros(size)) => count(size.into()).map(|()| vec![0; size as usize])?,
            Some(Contents::Json(text)) => {
                let bytes = json::to_bytes(module, global, text).map_err(|error| {
                    Failure::Refused(messages(&[error], &Source::new(name, text)))
                })?;
                count(bytes.len() as u64).map(|()| bytes)?
            }
        };
        match module[global].binding {
            Some(binding) => _ = resources.buffers.insert(binding, bytes),
            None => resources.immediate = bytes,
        }
    }
    Ok(resources)
}

fn about(module: &Module, global: Global, problem: &str) -> Diagnostic {
    Diagnostic::error(format!("`{}` {problem}", module.global_name(global)))
        .at(module.span(module[global].value))
}
