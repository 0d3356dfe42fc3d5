//! The WebAssembly in the npm package. It has one function, which answers a call in JSON.
//!
//! ```
//! use chiaro_wasm::{Given, answer};
//!
//! let reply = answer("minify", "{}", Given::Text("@compute @workgroup_size(8) fn main() {}"));
//! assert!(reply.starts_with(r#"{"result":{"text":"@compute@workgroup_size(8)fn main(){}\n""#));
//! ```
//!
//! Nothing lives on from one call to the next. So JavaScript has nothing to free, and after a trap it
//! can start a new instance and lose nothing. `npm/src` has the types of each request and result.

#[cfg(feature = "whole")]
mod bindings;
mod compile;
mod diagnostics;
#[cfg(target_arch = "wasm32")]
mod exports;
mod input;
#[cfg(feature = "whole")]
mod origins;
#[cfg(feature = "whole")]
mod passes;
mod request;
#[cfg(feature = "whole")]
mod run;

use serde::Serialize;

use self::diagnostics::Message;
pub use self::input::{Given, Modules};
use self::input::Input;
use self::request::Request;

/// Why a call has no result.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Failure {
    /// The shader is at fault. JavaScript throws a `ShaderError`.
    Refused(Vec<Message>),
    /// The arguments are at fault. JavaScript throws a `TypeError`.
    Misuse(String),
}

type Outcome<T> = Result<T, Failure>;

/// Answers the call with this name. `request` is the JSON of its options.
///
/// The reply is a JSON object with one key: `result`, `refused` or `misuse`.
pub fn answer(call: &str, request: &str, given: Given) -> String {
    match dispatch(call, request, given) {
        Ok(result) => format!("{{\"result\":{result}}}"),
        Err(failure) => json(&failure),
    }
}

fn dispatch(call: &str, request: &str, given: Given) -> Outcome<String> {
    let mut request = Request::from_json(request)?;
    request.reading.declarations = call == "bindings";
    request.options.wgsl.minify |= call == "minify";
    let input = Input::read(given, &request);
    Ok(match call {
        "check" => json(&check(input)?),
        "link" | "minify" => json(&compile::wgsl(&input?, &request.options)?),
        "reflect" => {
            let input = input?;
            json(&input.shader.reflect(&request.options).map_err(|error| input.refusal(error))?)
        }
        #[cfg(feature = "whole")]
        "compile" => json(&compile::any(&input?, &request)?),
        #[cfg(feature = "whole")]
        "bindings" => json(&bindings::write(&input?, &request)?),
        #[cfg(feature = "whole")]
        "passes" => json(&passes::trace(&input?, &request)?),
        #[cfg(feature = "whole")]
        "inputs" => json(&run::inputs(&input?, &request)?),
        #[cfg(feature = "whole")]
        "run" => json(&run::dispatch(&input?, &request)?),
        _ => return Err(Failure::Misuse(format!("this build has no `{call}`"))),
    })
}

fn check(input: Outcome<Input>) -> Outcome<Vec<Message>> {
    match input {
        Ok(input) => Ok(input.warnings()),
        Err(Failure::Refused(messages)) => Ok(messages),
        Err(misuse @ Failure::Misuse(_)) => Err(misuse),
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every map of a reply has strings as its keys")
}
