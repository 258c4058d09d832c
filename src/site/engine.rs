//! Builds the worker and its WebAssembly module.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use wasm_bindgen_cli_support::Bindgen;

use super::{Files, SOURCE, SiteError, read};
use crate::search::STACK_BYTES;

pub const MODULE: &str = "engine/boardline.wasm";
const WORKER: &str = "engine/boardline.js";

/// Addresses beyond this would be negative in JavaScript.
const MAX_MEMORY_BYTES: u64 = 2 << 30;

/// Asyncify slows each function that may be on the stack when the engine is suspended, and takes any
/// call through a pointer for one that may suspend. These make such calls, and never suspend. Without
/// this list it would slow all that can panic, allocate or read a static table, and fail on the shims.
const NEVER_SUSPENDING: [&str; 8] = [
    "core*::panicking::panic_fmt",
    "std*::panicking::panic_with_hook",
    "core*::fmt::write",
    "alloc*::handle_alloc_error",
    "core*::ptr::drop_in_place*",
    "*::sys::sync::once::*",
    "*externref shim",
    "*__externref*",
];

struct Tool {
    name: &'static str,
    advice: &'static str,
}

const CARGO: Tool = Tool {
    name: "cargo",
    advice: "it needs the target that \"rustup target add wasm32-unknown-unknown\" installs",
};
const WASM_OPT: Tool = Tool { name: "wasm-opt", advice: "it is part of Binaryen, 121 or later" };

impl Tool {
    /// Returns what the command printed.
    fn run(&self, command: &mut Command) -> Result<Vec<u8>, SiteError> {
        let Self { name: tool, advice } = *self;
        let output = command.stderr(Stdio::inherit()).output();
        let output = output.map_err(|source| SiteError::Start { tool, advice, source })?;
        if !output.status.success() {
            return Err(SiteError::Failed { tool, advice, status: output.status });
        }
        Ok(output.stdout)
    }
}

pub fn build() -> Result<Files, SiteError> {
    // Its lack is better found before the long build.
    WASM_OPT.run(Command::new(WASM_OPT.name).arg("--version"))?;
    let work = tempfile::tempdir()?;
    bind(&compile()?, work.path()).map_err(SiteError::Bindgen)?;
    let module = work.path().join("boardline_bg.wasm");
    asyncify(&module)?;
    let mut worker = read(&work.path().join("boardline.js"))?;
    worker.extend(include_bytes!("../wasm/worker.js"));
    Ok([(WORKER.into(), worker), (MODULE.into(), read(&module)?)].into())
}

/// Returns the module's path.
fn compile() -> Result<PathBuf, SiteError> {
    let mut flags = vec![
        "-Ctarget-feature=+simd128".to_owned(),
        format!("-Clink-arg=-zstack-size={STACK_BYTES}"),
        format!("-Clink-arg=--max-memory={MAX_MEMORY_BYTES}"),
    ];
    // The places of panics would otherwise publish the builder's home folder.
    if let Some(home) = env::home_dir() {
        flags.push(format!("--remap-path-prefix={}=~", home.display()));
    }
    let messages = CARGO.run(
        Command::new(env!("CARGO"))
            .current_dir(SOURCE)
            .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
            .args(["rustc", "--locked", "--release", "--lib", "--crate-type=cdylib"])
            .args(["--target=wasm32-unknown-unknown", "--no-default-features", "--features=wasm"])
            .arg("--message-format=json-render-diagnostics"),
    )?;
    let messages = serde_json::Deserializer::from_slice(&messages).into_iter::<serde_json::Value>();
    // The crate itself is built last.
    let built = messages.flatten().filter_map(|it| Some(it["filenames"][0].as_str()?.into()));
    Ok(built.last().unwrap_or_default())
}

fn bind(module: &Path, folder: &Path) -> Result<(), String> {
    let mut bindgen = Bindgen::new();
    let bound = bindgen.input_path(module).no_modules(true).and_then(|it| it.generate(folder));
    bound.map_err(|error| format!("{error:#}"))
}

/// See `wasm/host.rs`.
fn asyncify(module: &Path) -> Result<(), SiteError> {
    let mut command = Command::new(WASM_OPT.name);
    command
        .arg(module)
        .args(["--asyncify", "-O2", "--strip-debug"])
        // Only the far end of the stack lies there. It lets a load take its offset along.
        .arg("--low-memory-unused")
        .arg("--pass-arg=asyncify-imports@*.__wbg_await*")
        .arg(format!("--pass-arg=asyncify-removelist@{}", NEVER_SUSPENDING.join(",")))
        .arg("--output")
        .arg(module);
    WASM_OPT.run(&mut command).map(drop)
}
