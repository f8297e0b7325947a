//! Reads the decisions of LLVM's inliner from the words of its remarks, which all formats have.

use crate::{Call, Remark};

/// The refusals come first, as they end in the words of the last.
const VERDICTS: [&str; 4] =
    [" will not be inlined into ", " is not inlined into ", " not inlined into ", INLINED];
const INLINED: &str = " inlined into ";

/// A message of the inliner, taken apart.
pub struct Decision<'a> {
    pub callee: &'a str,
    pub caller: &'a str,
    pub is_inlined: bool,
    /// All that follows the caller.
    grounds: &'a str,
}

impl<'a> Decision<'a> {
    pub fn in_message(message: &'a str) -> Option<Self> {
        let (callee, rest) = name_at_start(message)?;
        let verdict = VERDICTS.into_iter().find(|verdict| rest.starts_with(verdict))?;
        let (caller, grounds) = name_at_start(&rest[verdict.len()..])?;
        Some(Self { callee, caller, is_inlined: verdict == INLINED, grounds })
    }

    fn number(&self, label: &str) -> Option<i64> {
        self.grounds.split_once(label)?.1.split([',', ')']).next()?.parse().ok()
    }

    /// The chain after `at callsite` goes from the function that has the call out to the caller.
    fn through(&self) -> Option<&'a str> {
        let (innermost, _) = self.grounds.split_once(" at callsite ")?.1.split_once(" @ ")?;
        innermost.rsplitn(3, ':').last()
    }

    fn reason(&self) -> String {
        let grounds = self.grounds.split(" at callsite ").next().unwrap_or_default();
        let prices = self.number("(cost=").zip(self.number("threshold="));
        match (grounds.split_once(": "), grounds.split_once(" because "), prices) {
            (Some((_, rule)), ..) => format!("by rule: {rule}"),
            (.., Some((cost, threshold))) if self.is_inlined => {
                format!("cheap enough: it costs {cost} against a threshold of {threshold}")
            }
            (.., Some((cost, threshold))) => {
                format!("too costly: it costs {cost} against a threshold of {threshold}")
            }
            (_, Some((_, cause)), _) => format!("by rule: {cause}"),
            _ => "by rule: LLVM gives no reason".to_owned(),
        }
    }
}

/// Most names are in quotes, and none were before LLVM 14.
fn name_at_start(text: &str) -> Option<(&str, &str)> {
    match text.strip_prefix('\'') {
        Some(quoted) => quoted.split_once('\''),
        None => Some(text.split_at(text.find(' ').unwrap_or(text.len()))),
    }
}

pub(super) fn told_by(remark: &Remark) -> Option<Call> {
    let decision = if remark.pass.contains("inline") {
        Decision::in_message(&remark.message)?
    } else {
        return None;
    };
    Some(Call {
        caller: decision.caller.to_owned(),
        callee: decision.callee.to_owned(),
        cost: decision.number("(cost="),
        threshold: decision.number("threshold="),
        inlined: decision.is_inlined,
        reason: decision.reason(),
        line: remark.line as usize,
        through: decision.through().map(str::to_owned),
        ..Call::default()
    })
}
