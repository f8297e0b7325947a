//! A build of 1,000 objects: Lua's files, compiled for ThinLTO, in as many folders as it takes.

use anyhow::Result;

use super::timing::{Bench, print_figure, print_ratio};

const MAKE: &str = "[ -d build ] || { rm -rf objects && mkdir objects && cd objects && \
    clang-22 -w -O2 -flto=thin -c ../vendor/lua-src/lua-5.4*/*.c && cd .. && mkdir build && \
    for copy in $(seq 100); do for object in objects/*.o; do echo $copy $object; done; done | head -1000 | \
    while read copy object; do mkdir -p build/$copy && cp $object build/$copy; done; }";

/// What a script does today, less the adding up.
const WITH_OPT: &str = "find build -name '*.o' | xargs -n1 -P$(nproc) opt-22 -passes=instcount -disable-verify -disable-output";

pub(super) fn run(bench: &Bench<'_>) -> Result<()> {
    bench.output(MAKE)?;
    bench.write("build.sh", WITH_OPT)?;
    let [irstat, diff, opt] = bench.race([
        "irstat build --by file",
        "irstat diff build build --by generic",
        "sh build.sh",
    ])?;
    print_ratio("1,000 objects: opt on all cores / irstat", opt, irstat, "ms");
    print_ratio("1,000 objects: diff by generic / counting both", diff, 2.0 * irstat, "ms");
    print_figure(
        "1,000 objects: peak memory",
        bench.peak_megabytes("irstat build --by file")?,
        "MB",
    );
    Ok(())
}
