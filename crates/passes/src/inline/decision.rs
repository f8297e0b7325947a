//! What became of one call, and the sentence that says why.

use irstat_ssa::Global;

use super::cost::{INSTRUCTION, LAST_CALL_BONUS, Part, Price};
use super::threshold::Conditions;

#[derive(Clone, Debug)]
pub struct Decision {
    pub caller: Global,
    pub callee: Global,
    /// The function whose inlining brought the call into the caller.
    pub through: Option<Global>,
    /// The byte of the input at which the call starts.
    pub origin: Option<u32>,
    /// `None` if a rule settled it.
    pub price: Option<Price>,
    pub(super) ground: Ground,
    pub(super) sharing: Option<Sharing>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Ground {
    Always,
    Cheap,
    Costly,
    Never(&'static str),
    Conflict(String),
    /// With how many calls to the caller were at risk.
    Deferred(i64),
    Cycle,
    Unused,
}

/// Why a call to a local function is not the last.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sharing {
    pub uses: usize,
    pub other: Option<Global>,
}

impl Decision {
    pub fn is_inlined(&self) -> bool {
        matches!(self.ground, Ground::Always | Ground::Cheap)
    }

    pub fn reason(&self, name_of: &dyn Fn(Global) -> String) -> String {
        match (&self.ground, &self.price) {
            (Ground::Cheap, Some(price)) => why_it_passes(price),
            (Ground::Costly, Some(price)) => {
                format!("too costly: {}", self.why_it_fails(price, name_of))
            }
            (Ground::Never(reason), _) => (*reason).to_owned(),
            (Ground::Conflict(what), _) => format!("conflicting attributes: {what}"),
            (Ground::Deferred(calls), _) => {
                format!(
                    "deferred: it would make the caller too costly to inline at {calls} of its own calls"
                )
            }
            (Ground::Cycle, _) => {
                "recursive: the call was copied out of this very callee".to_owned()
            }
            (Ground::Unused, _) => {
                "deleted: the call has no effect, and its result is not used".to_owned()
            }
            _ => "always inline attribute: `alwaysinline` holds at any cost".to_owned(),
        }
    }

    /// Names the first thing that, were it otherwise, would turn the verdict.
    fn why_it_fails(&self, price: &Price, name_of: &dyn Fn(Global) -> String) -> String {
        let (now, cost, threshold) = (price.conditions, price.cost(), price.threshold());
        let passes_if = |conditions: Conditions| {
            let has_bonus = price.is_last_call && price.part(Part::LastCall) == 0;
            cost - LAST_CALL_BONUS * i64::from(has_bonus && conditions.allows_bonuses())
                < conditions.threshold(price.base)
        };
        // A block that ends in `unreachable` is cold for that very reason.
        let is_cold_anyway = now.is_site_cold && !now.ends_in_unreachable;
        let lowered = [
            (
                Conditions { ends_in_unreachable: false, is_site_cold: is_cold_anyway, ..now },
                "the call's block ends in `unreachable`",
            ),
            (
                Conditions { is_site_cold: false, ..now },
                "the call is cold, as it runs in under 2% of the caller's runs",
            ),
            (
                Conditions { is_site_cold: false, is_callee_cold: false, ..now },
                "the callee is `cold`",
            ),
            (Conditions { is_caller_optsize: false, ..now }, "the caller is `optsize`"),
            (
                Conditions { is_caller_minsize: false, is_caller_optsize: false, ..now },
                "the caller is `minsize`",
            ),
        ];
        if let Some((_, cause)) = lowered.into_iter().find(|&(otherwise, _)| passes_if(otherwise)) {
            return format!("{cause}, which lowers the threshold to {threshold}");
        }
        if cost - price.part(Part::Multiplier) < threshold {
            return "the call was copied out of a cycle of calls, which multiplies its cost"
                .to_owned();
        }
        if cost - price.part(Part::ColdConvention) < threshold {
            return "the callee is `coldcc`, which costs 2000".to_owned();
        }
        match self.sharing.filter(|_| now.allows_bonuses() && cost - LAST_CALL_BONUS < threshold) {
            Some(Sharing { uses, other }) => {
                let cause = match other {
                    None => "the callee's address is taken".to_owned(),
                    Some(other) if other == self.caller => {
                        "the caller has a second call to it".to_owned()
                    }
                    Some(other) => format!("the callee has a second caller, `{}`", name_of(other)),
                };
                let all = if uses > 2 { format!(" ({uses} uses in all)") } else { String::new() };
                format!("{cause}{all}, so there is no bonus for the last call")
            }
            None => {
                let (name, most) = price
                    .cost_parts()
                    .into_iter()
                    .max_by_key(|&(_, amount)| amount)
                    .unwrap_or(("instructions", 0));
                format!("the callee's {name} cost {most}, and the threshold is {threshold}")
            }
        }
    }
}

/// Names the first thing without which it would not.
fn why_it_passes(price: &Price) -> String {
    let (now, cost, threshold) = (price.conditions, price.cost(), price.threshold());
    let needs = |saving: i64| saving > 0 && cost + saving >= threshold;
    let fails_if = |conditions: Conditions| cost >= conditions.threshold(price.base);
    let Price { folded, dead_blocks, dead_instructions, sroa_savings, .. } = *price;
    if needs(-price.part(Part::LastCall)) {
        format!(
            "last call: the callee is local and can then be deleted, which earns a bonus of {LAST_CALL_BONUS}"
        )
    } else if fails_if(Conditions { has_hint: false, ..now }) {
        format!("hint: the callee is `inlinehint`, which raises the threshold to {threshold}")
    } else if fails_if(Conditions { is_single_block: false, ..now }) {
        format!(
            "single block: no branch is left in the callee, which raises the threshold to {threshold}"
        )
    } else if fails_if(Conditions { vector_halves: 0, ..now }) {
        format!("vectors: the callee is dense in them, which raises the threshold to {threshold}")
    } else if needs(-price.part(Part::MadeDirect)) {
        "direct call: an argument makes an indirect call direct, and cheap to inline".to_owned()
    } else if needs(INSTRUCTION * (dead_instructions + folded)) {
        format!(
            "constant arguments: they fold {folded} of the callee's instructions and leave {dead_blocks} of its blocks dead"
        )
    } else if needs(sroa_savings) {
        format!("SROA: accesses to the caller's `alloca` would go, which saves {sroa_savings}")
    } else {
        "cheap: the cost is under the threshold".to_owned()
    }
}
