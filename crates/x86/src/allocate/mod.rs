//! Chooses registers, in three steps.
//!
//! `lives` finds where each value is needed. `homes` gives as many values as it can a register for life,
//! and the rest a stack slot. `serve` then walks the code, and moves values to where each instruction wants
//! them. That always succeeds, whatever the homes are, so level `m1` is the same walk with no homes at all.

mod bundles;
mod check;
mod homes;
mod lives;
mod moves;
mod occupancy;
mod serve;
mod slots;

pub(crate) use lives::pressure;
use regalloc2::Output;

use self::homes::Homes;
use self::lives::Lives;
use crate::Options;
use crate::machine::Code;

/// `None` if an instruction needs more registers than there are, as inline assembly can.
pub(crate) fn run(code: &Code, options: Options) -> Option<Output> {
    let pool = code.target.pool(options.registers, code.has_frame_pointer);
    let (lives, homes);
    if options.optimises && !code.returns_twice {
        lives = Lives::within_reason(code);
        homes = Homes::choose(code, &lives, pool);
    } else {
        lives = Lives::within_blocks(code);
        homes = Homes::on_stack(code, &lives);
    }
    let output = serve::run(code, &lives, &homes, pool)?;
    if cfg!(debug_assertions) {
        check::run(code, &output);
    }
    Some(output)
}
