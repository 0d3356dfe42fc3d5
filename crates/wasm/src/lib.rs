//! The WebAssembly in the npm package. It has one function, which answers a call in JSON.
//!
//! ```
//! use chiaro_wasm::{Given, answer};
//!
//! let reply = answer("minify", &[], Given::Text("@compute @workgroup_size(8) fn main() {}"));
//! assert_eq!(reply.json, r#"{"result":{"warnings":[]}}"#);
//! assert_eq!(reply.text.unwrap(), "@compute@workgroup_size(8)fn main(){}\n");
//! ```
//!
//! Only a cache of parsed files lives on from one call to the next. So JavaScript has nothing to free, and
//! after a trap it can start a new instance and lose nothing. `npm/src` has the types of each request and result.

#[cfg(feature = "whole")]
mod bindings;
#[cfg(feature = "whole")]
mod compile;
mod diagnostics;
#[cfg(target_arch = "wasm32")]
#[expect(unreachable_pub, reason = "wasm-bindgen exports only what is `pub`")]
mod exports;
#[cfg(target_arch = "wasm32")]
mod host;
mod input;
mod link;
#[cfg(feature = "whole")]
mod origins;
#[cfg(feature = "whole")]
mod passes;
mod request;
#[cfg(feature = "whole")]
mod run;

use serde::Serialize;

use self::diagnostics::Message;
pub use self::input::Given;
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

/// What a call gives.
#[non_exhaustive]
pub struct Reply {
    /// An object with one key: `result`, `refused` or `misuse`.
    pub json: String,
    /// The result's `text`, if it is code. In the JSON it would have to be escaped and parsed.
    pub text: Option<String>,
}

impl Reply {
    fn new(result: &impl Serialize, text: Option<String>) -> Self {
        Self { json: format!("{{\"result\":{}}}", json(result)), text }
    }
}

/// Answers the call with this name. Each of its options is a key, the name of an entry if the option has
/// several, and a value.
pub fn answer(call: &str, options: &[[&str; 3]], given: Given) -> Reply {
    dispatch(call, options, given)
        .unwrap_or_else(|failure| Reply { json: json(&failure), text: None })
}

fn dispatch(call: &str, options: &[[&str; 3]], given: Given) -> Outcome<Reply> {
    let mut request = Request::new(options)?;
    request.reading.declarations = call == "bindings";
    request.options.wgsl.minify |= call == "minify";
    let input = Input::read(given, &request);
    match call {
        "check" => Ok(Reply::new(&check(input)?, None)),
        "link" | "minify" => link::write(input?, &request),
        "reflect" => {
            let input = input?;
            let reflection = input.shader.reflect(&request.options);
            Ok(Reply::new(&reflection.map_err(|error| input.refusal(error))?, None))
        }
        #[cfg(feature = "whole")]
        "compile" => compile::write(&input?, &request),
        #[cfg(feature = "whole")]
        "bindings" => bindings::write(&input?, &request),
        #[cfg(feature = "whole")]
        "passes" => Ok(Reply::new(&passes::trace(&input?, &request)?, None)),
        #[cfg(feature = "whole")]
        "inputs" => Ok(Reply::new(&run::inputs(&input?, &request)?, None)),
        #[cfg(feature = "whole")]
        "run" => Ok(Reply::new(&run::dispatch(&input?, &request)?, None)),
        _ => Err(Failure::Misuse(format!("this build has no `{call}`"))),
    }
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
