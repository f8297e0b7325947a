//! Measures irstat beside its peers. `docs/benchmarks.md` has the method and the figures.

mod inputs;
mod passes;
mod timing;
mod x86;

use anyhow::Result;
use clap::ValueEnum;
use xshell::{Shell, cmd};

use crate::tools;
use timing::{Bench, Target};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Part {
    Count,
    Compare,
    Wasm,
    Mem2reg,
    Inline,
    X86,
    Page,
}

const COUNTED: [&str; 3] = ["sqlite-O0g.ll", "sqlite-O2.ll", "regex-syntax.ll"];

pub(crate) fn run(shell: &Shell, parts: &[Part]) -> Result<()> {
    let bench = Bench::prepare(shell)?;
    for part in if parts.is_empty() { Part::value_variants() } else { parts } {
        match part {
            Part::Count => count(&bench)?,
            Part::Compare => compare(&bench)?,
            Part::Wasm => wasm(shell, &bench)?,
            Part::Mem2reg => passes::mem2reg(&bench)?,
            Part::Inline => passes::inline(&bench)?,
            Part::X86 => x86::run(&bench)?,
            Part::Page => page(shell, &bench)?,
        }
    }
    Ok(())
}

fn count(bench: &Bench<'_>) -> Result<()> {
    bench.install_llvm_lines()?;
    for file in COUNTED {
        let [irstat, opt, llvm_lines] = bench.race([
            &format!("irstat {file}"),
            &format!("opt-22 -passes=instcount -disable-verify -disable-output {file}"),
            &format!("cargo-llvm-lines llvm-lines --files {file}"),
        ])?;
        Target::AtLeast(20.0).report(&format!("{file}: opt / irstat"), opt, irstat, "ms");
        Target::AtLeast(1.0).report(
            &format!("{file}: llvm-lines / irstat"),
            llvm_lines,
            irstat,
            "ms",
        );
        let (peak, allowed) =
            (bench.peak_megabytes(&format!("irstat {file}"))?, 1.5 * bench.megabytes(file)? + 20.0);
        Target::AtMost(1.0).report(&format!("{file}: peak memory / allowed"), peak, allowed, "MB");
    }
    Ok(())
}

fn compare(bench: &Bench<'_>) -> Result<()> {
    bench.install_llvm_lines()?;
    for [before, after] in
        [["sqlite-O0g.ll", "sqlite-O2.ll"], ["regex-syntax.ll", "regex-syntax-renamed.ll"]]
    {
        let [diff, first, second] = bench.race([
            &format!("irstat diff {before} {after}"),
            &format!("irstat {before}"),
            &format!("irstat {after}"),
        ])?;
        Target::AtMost(1.3).report(
            &format!("diff with {after} / counting both"),
            diff,
            first + second,
            "ms",
        );
    }
    let [irstat, llvm_lines] = bench.race([
        "irstat --by generic regex-syntax.ll",
        "cargo-llvm-lines llvm-lines --files regex-syntax.ll",
    ])?;
    Target::AtLeast(1.0).report("grouping: llvm-lines / irstat", llvm_lines, irstat, "ms");

    let [log, module] = bench.race(["irstat lua.log", "irstat sqlite-O2.ll"])?;
    let as_much = module * bench.megabytes("lua.log")? / bench.megabytes("sqlite-O2.ll")?;
    Target::AtMost(3.0).report("100 MB pass log / as much IR", log, as_much, "ms");
    Ok(())
}

fn wasm(shell: &Shell, bench: &Bench<'_>) -> Result<()> {
    inputs::worker(shell, &bench.folder)?;
    let counter = if which::which("wasm-stats").is_ok() { "wasm-stats" } else { "wasm-opcodecnt" };
    let [irstat, wabt] =
        bench.race(["irstat worker.wasm", &format!("{counter} --enable-all worker.wasm")])?;
    Target::AtLeast(2.0).report("worker.wasm: wabt / irstat", wabt, irstat, "ms");
    let (peak, allowed) =
        (bench.peak_megabytes("irstat worker.wasm")?, 3.0 * bench.megabytes("worker.wasm")? + 20.0);
    Target::AtMost(1.0).report("worker.wasm: peak memory / allowed", peak, allowed, "MB");
    Ok(())
}

/// `web/bench/page.ts` drives the browser, and prints its figures as JSON.
fn page(shell: &Shell, bench: &Bench<'_>) -> Result<()> {
    #[derive(serde::Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Figures {
        first_counts: [f64; COUNTED.len()],
        keystrokes: [f64; 2],
        first_load: f64,
        longest_frame: f64,
    }
    crate::site::build(shell)?;
    tools::find_chromium(shell)?;
    let (script, folder) = ("node_modules/.cache/bench.mjs", &bench.folder);
    let bundle =
        ["web/bench/page.ts", "--bundle", "--packages=external", "--platform=node", "--format=esm"];
    tools::run_node_tool(
        shell,
        "esbuild",
        &[&bundle[..], &[&format!("--outfile={script}")]].concat(),
    )?;
    let figures: Figures =
        serde_json::from_str(&cmd!(shell, "node {script} {folder} {COUNTED...}").read()?)?;

    let _one_thread = shell.push_env("RAYON_NUM_THREADS", "1");
    for (file, browser) in COUNTED.into_iter().zip(figures.first_counts) {
        let [native] = bench.race([&format!("irstat {file}")])?;
        Target::AtMost(3.0).report(
            &format!("{file}: first count / one native thread"),
            browser,
            native,
            "ms",
        );
    }
    let [small, large] = figures.keystrokes;
    Target::AtMost(2.0).report("keystroke to paint: sqlite-O2.ll / 100 lines", large, small, "ms");
    Target::AtMost(1.0).report("first load, gzipped / allowed", figures.first_load, 500.0, "KB");
    println!("| longest frame while the log loads | {:.0} ms | | |", figures.longest_frame);
    Ok(())
}
