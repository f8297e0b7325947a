//! Leaves of a build's command the flags that decide what code is made.

/// These wrap the compiler, whose name follows theirs.
const LAUNCHERS: [&str; 5] = ["ccache", "sccache", "distcc", "icecc", "buildcache"];

/// Each has a file or a name as its next argument, or joined to it.
const WITH_OUTPUT: [&str; 8] = [
    "-o",
    "--output",
    "-MF",
    "-MT",
    "-MQ",
    "-MJ",
    "--serialize-diagnostics",
    "-serialize-diagnostics",
];

/// These choose another kind of output, or write a list of headers.
const OTHER_ACTIONS: [&str; 11] =
    ["-c", "-S", "-E", "-fsyntax-only", "-emit-llvm", "-M", "-MM", "-MD", "-MMD", "-MP", "-MG"];

/// A flag that starts so writes a file, which may be in the build.
const SIDE_FILES: [&str; 15] = [
    "-Wp,-M",
    "-save-temps",
    "--save-temps",
    "-save-stats",
    "-ftime-trace",
    "-fsave-optimization-record",
    "-foptimization-record-",
    "-fproc-stat-report",
    "-fstack-usage",
    "-ftest-coverage",
    "-fmodule-output",
    "-fmodules-cache-path",
    "-fthin-link-bitcode",
    "-gsplit-dwarf",
    "-fdeps-",
];

/// The compiler that a command runs, and its arguments less those that say what to write and where.
pub(super) fn split(command: &[String]) -> (&str, Vec<String>) {
    let is_launcher = |word: &&String| LAUNCHERS.iter().any(|launcher| word.ends_with(launcher));
    let mut words = command.iter().skip_while(is_launcher).map(String::as_str);
    let compiler = words.next().unwrap_or_default();
    let mut kept = Vec::new();
    while let Some(word) = words.next() {
        match word {
            // What these pass on is no flag of the driver's.
            "-Xclang" | "-Xpreprocessor" | "-Xassembler" | "-Xlinker" | "-mllvm" => {
                kept.extend([word].into_iter().chain(words.next()));
            }
            // The flags that irstat adds must not be taken for files.
            "--" => {}
            "--coverage" | "-coverage" => kept.push("-fprofile-arcs"),
            _ if WITH_OUTPUT.contains(&word) => _ = words.next(),
            _ if OTHER_ACTIONS.contains(&word) || writes_file(word) => {}
            _ => kept.push(word),
        }
    }
    (compiler, kept.into_iter().map(str::to_owned).collect())
}

fn writes_file(flag: &str) -> bool {
    WITH_OUTPUT.iter().chain(&SIDE_FILES).any(|start| flag.starts_with(start))
        && !flag.starts_with("-obj")
}
