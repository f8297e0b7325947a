//! The features of x86 processors, as LLVM 22's back end has them.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::reachable;

/// Each feature before a colon implies those after it.
const IMPLICATIONS: &str = "
    aes gfni kl pclmul sha sse3: sse2;
    amx-avx512 amx-bf16 amx-complex amx-fp16 amx-fp8 amx-int8 amx-movrs amx-tf32: amx-tile;
    avx: sse4.2;
    avx10.1: avx512bf16 avx512bitalg avx512cd avx512dq avx512fp16 avx512ifma avx512vbmi avx512vbmi2
        avx512vl avx512vnni avx512vpopcntdq;
    avx10.1-512 avx10.2: avx10.1;
    avx10.2-512: avx10.2;
    avx2 f16c fma sm3: avx;
    avx512bf16 avx512bitalg avx512fp16 avx512vbmi avx512vbmi2: avx512bw;
    avx512bw avx512cd avx512dq avx512ifma avx512vl avx512vnni avx512vp2intersect avx512vpopcntdq:
        avx512f;
    avx512f: avx2 f16c fma;
    avxifma avxneconvert avxvnni avxvnniint16 avxvnniint8 sha512 sm4: avx2;
    cx16: cx8;
    fma4: avx sse4a;
    retpoline: retpoline-indirect-branches retpoline-indirect-calls;
    retpoline-external-thunk: retpoline-indirect-calls;
    seses: lvi-cfi;
    sse2: sse;
    sse4.1: ssse3;
    sse4.2: sse4.1;
    sse4a ssse3: sse3;
    vaes: aes avx2;
    vpclmulqdq: avx pclmul;
    widekl: kl;
    xop: fma4;
    xsavec xsaveopt xsaves: xsave;
";

/// A processor has the features of the one before its `+`, and those after it.
const PROCESSORS: &str = "
    i386 i486: x87;
    lakemont: cx8;
    winchip-c6: i386 + mmx;
    winchip2 c3: winchip-c6 + prfchw;
    i586 pentium generic: i386 + cx8;
    pentium-mmx k6: winchip-c6 + cx8;
    pentiumpro i686: i586 + cmov;
    pentium2: pentium-mmx + cmov fxsr;
    pentium3 pentium3m c3-2: pentium2 + sse;
    x86-64 pentium-m pentium4 pentium4m: pentium3 + sse2;
    yonah prescott nocona: x86-64 + sse3;
    core2: yonah + ssse3;
    penryn: core2 + sse4.1;
    x86-64-v2 nehalem corei7: penryn + crc32 popcnt sse4.2;
    x86-64-v3: x86-64-v2 + avx2 bmi bmi2 f16c fma lzcnt movbe xsave;
    x86-64-v4: x86-64-v3 + avx512bw avx512cd avx512dq avx512vl;
    westmere: nehalem + pclmul;
    sandybridge corei7-avx: westmere + avx xsaveopt;
    ivybridge core-avx-i: sandybridge + f16c fsgsbase rdrnd;
    haswell core-avx2: x86-64-v3 + ermsb fsgsbase invpcid pclmul rdrnd xsaveopt;
    broadwell: haswell + adx prfchw rdseed;
    skylake: broadwell + aes clflushopt xsavec xsaves;
    skylake-avx512 skx: skylake + avx512bw avx512cd avx512dq avx512vl clwb pku;
    cascadelake: skylake-avx512 + avx512vnni;
    cooperlake: cascadelake + avx512bf16;
    cannonlake: skylake + avx512cd avx512dq avx512ifma avx512vbmi avx512vl pku sha;
    icelake-client rocketlake: cannonlake + avx512bitalg avx512vbmi2 avx512vnni avx512vpopcntdq fsrm
        gfni rdpid vaes vpclmulqdq;
    icelake-server: icelake-client + clwb pconfig wbnoinvd;
    tigerlake: icelake-client + avx512vp2intersect clwb movdir64b movdiri shstk;
    sapphirerapids emeraldrapids: icelake-server + amx-bf16 amx-int8 avx512bf16 avx512fp16 avxvnni
        cldemote enqcmd movdir64b movdiri ptwrite serialize shstk tsxldtrk uintr waitpkg;
    graniterapids: sapphirerapids + amx-fp16 branch-hint prefetchi;
    graniterapids-d: graniterapids + amx-complex;
    diamondrapids: graniterapids-d + amx-avx512 amx-fp8 amx-movrs amx-tf32 avx10.2 avxifma
        avxneconvert avxvnniint16 avxvnniint8 ccmp cmpccxadd egpr movrs ndd nf ppx push2pop2 sha512
        sm3 sm4 zu;
    knl: x86-64-v3 + adx aes avx512cd fsgsbase pclmul prfchw rdrnd rdseed xsaveopt;
    knm: knl + avx512vpopcntdq;
    bonnell atom: core2 + movbe;
    silvermont slm: westmere + movbe prfchw rdrnd;
    goldmont: silvermont + aes clflushopt fsgsbase rdseed sha xsavec xsaveopt xsaves;
    goldmont-plus: goldmont + ptwrite rdpid;
    tremont: goldmont-plus + clwb gfni;
    gracemont alderlake raptorlake meteorlake: tremont + adx avxvnni bmi bmi2 f16c fma hreset
        invpcid lzcnt movdir64b movdiri pconfig pku serialize shstk vaes vpclmulqdq waitpkg widekl;
    arrowlake: gracemont + avxifma avxneconvert avxvnniint8 cmpccxadd enqcmd uintr;
    sierraforest grandridge: arrowlake + cldemote;
    pantherlake wildcatlake: tremont + adx avxifma avxneconvert avxvnni avxvnniint16 avxvnniint8 bmi
        bmi2 cmpccxadd enqcmd f16c fma hreset invpcid lzcnt movdir64b movdiri pconfig pku serialize
        sha512 shstk sm3 sm4 uintr vaes vpclmulqdq waitpkg;
    arrowlake-s lunarlake: pantherlake + widekl;
    clearwaterforest: pantherlake + cldemote prefetchi usermsr;
    novalake: pantherlake + avx10.2 ccmp egpr movrs ndd nf ppx prefetchi push2pop2 zu;
    k6-2 k6-3 geode: winchip2 + cx8;
    athlon athlon-tbird: k6-2 + cmov;
    athlon-xp athlon-mp athlon-4: pentium3 + prfchw;
    k8 athlon64 athlon-fx opteron: x86-64 + prfchw sbb-dep-breaking;
    k8-sse3 athlon64-sse3 opteron-sse3: k8 + sse3;
    amdfam10 barcelona: i686 + fxsr lzcnt popcnt prfchw sbb-dep-breaking sse4a;
    btver1: amdfam10 + mmx ssse3;
    btver2: sandybridge + aes bmi f16c lzcnt movbe prfchw sbb-dep-breaking sse4a;
    bdver1: westmere + aes lwp lzcnt prfchw sbb-dep-breaking xop xsave;
    bdver2: bdver1 + bmi f16c fma tbm;
    bdver3: bdver2 + fsgsbase xsaveopt;
    bdver4: bdver3 + avx2 bmi2 movbe mwaitx rdrnd;
    znver1: goldmont + adx avx2 bmi bmi2 clzero f16c fma lzcnt mwaitx sbb-dep-breaking sse4a;
    znver2: znver1 + clwb rdpid rdpru wbnoinvd;
    znver3: znver2 + fsrm invpcid pku vaes vpclmulqdq;
    znver4: znver3 + avx512bf16 avx512bitalg avx512cd avx512dq avx512ifma avx512vbmi avx512vbmi2
        avx512vl avx512vnni avx512vpopcntdq gfni shstk;
    znver5: znver4 + avx512vp2intersect avxvnni movdir64b movdiri prefetchi;
";

/// The feature itself, and all that it implies.
pub(super) fn with_implied(feature: &str) -> impl Iterator<Item = &str> {
    static ROWS: LazyLock<Table> = LazyLock::new(|| read(IMPLICATIONS));
    let implied = |name| ROWS.get(name).copied().unwrap_or_default().split_whitespace();
    reachable::<_, FxHashSet<_>, _>([feature], implied).into_iter()
}

/// Without those that they imply. `None` for a processor that is not known.
pub(super) fn of_processor(name: &str) -> Option<Vec<&'static str>> {
    static ROWS: LazyLock<Table> = LazyLock::new(|| read(PROCESSORS));
    let row = ROWS.get(name)?;
    let (base, own) = row.split_once('+').unwrap_or(("", row));
    let mut features = of_processor(base.trim()).unwrap_or_default();
    features.extend(own.split_whitespace());
    Some(features)
}

/// Whether code runs alike with and without it. Most of these only tune.
pub(super) fn is_ignored(feature: &str) -> bool {
    matches!(feature, "64bit" | "cx16" | "nopl" | "sahf" | "sse-unaligned-mem" | "vzeroupper")
        || ["false-deps-", "fast-", "prefer-", "slow-"].iter().any(|kind| feature.starts_with(kind))
}

/// For each name before a colon, the text after it.
type Table = FxHashMap<&'static str, &'static str>;

fn read(text: &'static str) -> Table {
    let rows = text.split(';').filter_map(|row| row.split_once(':'));
    rows.flat_map(|(names, rest)| names.split_whitespace().map(move |name| (name, rest))).collect()
}
