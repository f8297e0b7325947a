//! The x86 back end on Lua, against llc: how fast it is, and how good its code is.

use anyhow::{Result, ensure};

use super::timing::{Bench, print_ratio};

/// Each of irstat's levels, with the nearest of llc's.
const LEVELS: [(&str, &str); 2] = [("2", "-O2"), ("m1", "-O0")];

pub(super) fn run(bench: &Bench<'_>) -> Result<()> {
    bench.write("main.c", include_str!("lua/main.c"))?;
    bench.write("script.lua", include_str!("lua/script.lua"))?;
    for bits in [32, 64] {
        let file = format!("lua-x86-{bits}.ll");
        let clang = if bits == 32 { "clang-22 -m32 -fno-pic -no-pie" } else { "clang-22 -no-pie" };
        bench.output(&format!("{clang} -I vendor/lua-src/lua-5.4* -c main.c"))?;
        for (level, llc_level) in LEVELS {
            let what = |measure: &str| format!("x86-{bits}, level {level}: {measure}");
            let [irstat, llc] = bench.race([
                &format!("irstat {file} --passes x86-{bits} --x86-opt {level} --emit irstat.s"),
                &format!("llc-22 {file} {llc_level} -o llc.s"),
            ])?;
            print_ratio(&what(&format!("llc {llc_level} / irstat")), llc, irstat, "ms");

            let [own, peers] = ["irstat.s", "llc.s"]
                .map(|file| bench.statistics(file, ["x86.InstCount", "x86.Spills", "x86.Fills"]));
            let mut own = own?;
            // llc does not mark the loads of arguments that came on the stack.
            own[2] -=
                bench.output("grep -c 'Reload of an argument' irstat.s")?.trim().parse::<f64>()?;
            let figures = own.into_iter().zip(peers?);
            for (name, (own, peer)) in ["instructions", "spills", "fills"].into_iter().zip(figures)
            {
                print_ratio(&what(&format!("{name} / llc's")), own, peer, "");
            }

            let [own, peers] = ["irstat", "llc"].map(|name| {
                bench.output(&format!(
                    "{clang} {name}.s main.o -lm -o lua-{name} && ./lua-{name} script.lua"
                ))
            });
            ensure!(own? == peers?, what("Lua prints something else than llc's build does"));
            let [irstat, llc] =
                bench.race(["env ./lua-irstat script.lua", "env ./lua-llc script.lua"])?;
            print_ratio(&what("Lua's run time / llc's"), irstat, llc, "ms");
        }
    }
    Ok(())
}
