//! Generates the bindings of the page's WebAssembly module, and compresses the module.

use std::env;
use std::fs::File;
use std::num::NonZero;
use std::path::PathBuf;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;
use zopfli::{Format, Options};

fn main() -> Result<()> {
    let [_, input, output_directory] = &env::args_os().map(PathBuf::from).collect::<Vec<_>>()[..]
    else {
        bail!("usage: bindgen INPUT.wasm OUTPUT_DIRECTORY");
    };
    Bindgen::new()
        .input_path(input)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate(output_directory)?;
    // One iteration of Zopfli is about 5% smaller than gzip -9.
    let options = Options { iteration_count: NonZero::<u64>::MIN, ..Options::default() };
    let module = File::open(output_directory.join("ajedrecista_bg.wasm"))?;
    let compressed = File::create(output_directory.join("ajedrecista_bg.wasm.gz"))?;
    Ok(zopfli::compress(options, Format::Gzip, module, compressed)?)
}
