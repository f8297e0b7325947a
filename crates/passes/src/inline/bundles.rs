//! Hands a call's operand bundles on to the calls in the copy.

use irstat_ssa::{Body, Bundle, BundleKind, Call, Context, Detail, Inst, Key, Value};

use super::copy::CopiedCall;

/// Whether LLVM knows what such a bundle means for the callee's code.
pub(super) fn allows_inlining(bundle: &Bundle) -> bool {
    !matches!(bundle.kind, BundleKind::PointerAuthentication | BundleKind::Other)
}

/// The caller's state goes before the callee's in a `deopt` bundle, and a call in a funclet has to name it.
pub(super) fn hand_on(
    context: &mut Context,
    body: &mut Body,
    inlined: Inst,
    copies: &[CopiedCall],
) {
    let Some(outer) = context.call(&body[inlined]).cloned() else { return };
    for (bundle, start) in placed(&outer) {
        let given = body.operands(inlined)[start..][..bundle.operand_count].to_vec();
        for &CopiedCall { call, .. } in copies {
            let is_inert = context.intrinsic(body, call).is_some()
                && context.call_traits(body, call).has(Key::NoUnwind);
            let own = context
                .call(&body[call])
                .and_then(|inner| placed(inner).position(|(own, _)| own.kind == bundle.kind));
            match (bundle.kind, own) {
                (BundleKind::Deoptimisation, Some(index)) => {
                    extend(context, body, call, index, bundle, &given)
                }
                (BundleKind::Funclet, None) if !is_inert => {
                    extend(context, body, call, usize::MAX, bundle, &given)
                }
                _ => {}
            }
        }
    }
}

/// Each with the index of its first operand.
fn placed(call: &Call) -> impl Iterator<Item = (Bundle, usize)> {
    call.bundles.iter().scan(1 + call.arguments.len(), |next, &bundle| {
        Some((bundle, std::mem::replace(next, *next + bundle.operand_count)))
    })
}

/// Puts `values` first in the bundle that has that index, or else in a new one like `model`.
fn extend(
    context: &mut Context,
    body: &mut Body,
    inst: Inst,
    index: usize,
    model: Bundle,
    values: &[Value],
) {
    let Some(mut call) = context.call(&body[inst]).cloned() else { return };
    if index >= call.bundles.len() {
        call.bundles =
            call.bundles.iter().copied().chain([Bundle { operand_count: 0, ..model }]).collect();
    }
    let index = index.min(call.bundles.len() - 1);
    let Some((_, start)) = placed(&call).nth(index) else { return };
    let (before, after) = body.operands(inst).split_at(start);
    body.set_operands(inst, &[before, values, after].concat());
    call.bundles[index].operand_count += values.len();
    body[inst].detail = Detail::Call(context.intern_call(call));
}
