//! Settles one call, and keeps the record of it.

use std::rc::Rc;

use cranelift_entity::SecondaryMap;
use irstat_ssa::{Body, Context, Global, Inst, Linkage, Module, Opcode};
use rustc_hash::FxHashMap;

use super::cost::{self, LAST_CALL_BONUS, Part, Price, Question};
use super::decision::{Decision, Ground, Sharing};
use super::frequency::{self, Frequencies};
use super::threshold::{Base, Conditions};
use super::traits::{TraitCache, Traits};
use super::{ANALYZED, CALLER_CALLERS, Inliner, Site, rules};
use crate::effects::is_pure;

pub(super) const MULTIPLIER: &str = "\"function-inline-cost-multiplier\"";
/// A call that runs less often than this for each run of its caller is cold.
const COLD_FREQUENCY: f64 = 0.02;
const MOST_RECURSIVE_STACK: u64 = 1024;

/// What need not be worked out twice.
pub(super) struct Memory {
    pub traits: TraitCache,
    frequencies: SecondaryMap<Global, Option<Rc<Frequencies>>>,
    /// How often each function has changed.
    versions: SecondaryMap<Global, u32>,
    records: FxHashMap<(Global, Inst), Record>,
    /// How many more instructions may be walked to learn by how much a call is too costly. Without a
    /// limit, many calls to one large function would take quadratic time.
    budget: usize,
}

/// A decision by its index, and what it depended on.
#[derive(Clone, Copy)]
struct Record(usize, [u32; 2], bool);

impl Memory {
    pub(super) fn new(instructions: usize) -> Self {
        let (traits, frequencies, versions, records) = Default::default();
        Self { traits, frequencies, versions, records, budget: 10_000_000 + 100 * instructions }
    }

    pub(super) fn frequencies(&mut self, module: &Module, function: Global) -> Rc<Frequencies> {
        let body = module.body(function);
        let mut estimate =
            || body.map(|it| frequency::estimate(&module.context, &mut self.traits, it));
        self.frequencies[function]
            .get_or_insert_with(|| estimate().unwrap_or_default().into())
            .clone()
    }

    pub(super) fn forget(&mut self, function: Global) {
        self.frequencies[function] = None;
        self.versions[function] += 1;
    }
}

impl Conditions {
    /// Those that the attributes and the call's own block tell.
    pub(super) fn of(
        context: &Context,
        cache: &mut TraitCache,
        caller: Global,
        body: &Body,
        call: Inst,
        callee: Global,
    ) -> Self {
        let [above, below] = [caller, callee].map(|it| cache.of_function(context, it));
        let normal = body.operands(call).iter().find_map(|operand| operand.block());
        let last = body.terminator(normal.unwrap_or(body.block_of(call)));
        Self {
            ends_in_unreachable: body[last].opcode == Opcode::Unreachable,
            is_caller_minsize: above.contains(Traits::MINSIZE),
            is_caller_optsize: above.contains(Traits::OPTSIZE),
            has_hint: below.contains(Traits::INLINEHINT),
            is_callee_cold: below.contains(Traits::COLD),
            ..Self::default()
        }
    }
}

impl Inliner<'_> {
    pub(super) fn decide(
        &mut self,
        site: Site,
        callee: Global,
        through: Option<Global>,
        is_cycle: bool,
    ) -> Ground {
        let Site { caller, call, .. } = site;
        let (versions, is_last) =
            ([caller, callee].map(|it| self.memory.versions[it]), self.is_last_call(callee));
        let earlier = self.memory.records.get(&(caller, call)).copied();
        let index = earlier.map_or(self.outcome.decisions.len(), |record| record.0);
        if let Some(Record(_, then, was_last)) = earlier.filter(|_| !self.options.defers) {
            let ground = self.outcome.decisions[index].ground.clone();
            if ground == Ground::Cycle || (then, was_last) == (versions, is_last) {
                self.stats.add(ANALYZED, usize::from(ground == Ground::Costly));
                return ground;
            }
        }
        self.memory.records.insert((caller, call), Record(index, versions, is_last));

        let body = self.module.body(caller).expect("the caller has a body");
        let (origin, is_unused) = (body[call].origin, !body.is_used(call));
        let (mut ground, price) = match () {
            () if self.options.deletes_dead_calls
                && is_unused
                && is_pure(&self.module.context, body, call) =>
            {
                (Ground::Unused, None)
            }
            () if is_cycle => (Ground::Cycle, None),
            () => self.judge(site, callee, Some(index)),
        };
        if let Some(cost) =
            price.as_ref().filter(|it| it.passes() && self.options.defers).map(Price::cost)
        {
            ground = self.deferral(caller, cost).map_or(ground, Ground::Deferred);
        }
        if matches!(ground, Ground::Always | Ground::Cheap) {
            ground = rules::obstacle(self.module, site, callee).map_or(ground, Ground::Never);
        }
        let sharing =
            (self.module.context[callee].linkage.is_local() && !is_last).then(|| Sharing {
                uses: self.uses.count(callee),
                other: self.uses.other_caller(self.module, callee, (caller, call)),
            });
        let decisions = &mut self.outcome.decisions;
        let through = through.or(decisions.get(index).and_then(|it| it.through));
        let decision =
            Decision { caller, callee, through, origin, price, ground: ground.clone(), sharing };
        match decisions.get_mut(index) {
            Some(old) => *old = decision,
            None => decisions.push(decision),
        }
        ground
    }

    pub(super) fn multiplier(&self, Site { caller, call, .. }: Site) -> i64 {
        let context = &self.module.context;
        let own = self.module.body(caller).and_then(|body| context.call(&body[call]));
        own.and_then(|it| context.text_argument(it.trailing, MULTIPLIER)?.parse::<i32>().ok())
            .unwrap_or(1)
            .into()
    }

    fn is_last_call(&self, callee: Global) -> bool {
        self.module.context[callee].linkage.is_local() && self.uses.count(callee) == 1
    }

    /// `index` is that of the decision, if the answer is to be shown.
    fn judge(
        &mut self,
        site: Site,
        callee: Global,
        index: Option<usize>,
    ) -> (Ground, Option<Price>) {
        let Site { caller, call, frequency, .. } = site;
        if let Some(ground) = rules::settle(self.module, &mut self.memory.traits, site, callee) {
            return (ground, None);
        }
        let body = self.module.body(caller).expect("the caller has a body");
        let conditions = Conditions::of(
            &self.module.context,
            &mut self.memory.traits,
            caller,
            body,
            call,
            callee,
        );
        let question = Question {
            caller,
            call,
            callee,
            base: Base::new(self.options.threshold),
            conditions: Conditions { is_site_cold: frequency < COLD_FREQUENCY, ..conditions },
            is_last_call: self.is_last_call(callee),
            stops_early: index.is_none() || self.memory.budget == 0,
            wants_listing: index.is_some() && index == self.options.listed,
            is_nested: false,
        };
        let answer = cost::price(self.module, &mut self.memory.traits, question);
        self.stats.add(ANALYZED, answer.analyses);
        self.memory.budget = self.memory.budget.saturating_sub(answer.steps);
        if question.wants_listing {
            self.outcome.listing = answer.listing;
        }
        let mut price = match answer.price {
            Ok(price) => price,
            Err(reason) => return (Ground::Never(reason), None),
        };
        let mut calls_itself =
            || self.uses.calls_of(self.module, caller).iter().any(|it| it.0 == caller);
        if price.stack_bytes > MOST_RECURSIVE_STACK && calls_itself() {
            let reason = "recursive and allocates too much stack space: the caller calls itself, and would take over 1024 bytes more each time";
            return (Ground::Never(reason), None);
        }
        price.add(Part::Multiplier, price.cost() * (self.multiplier(site) - 1));
        (if price.passes() { Ground::Cheap } else { Ground::Costly }, Some(price))
    }

    /// How many calls to `function` growing by `cost` would keep from being inlined, if they matter more.
    fn deferral(&mut self, function: Global, cost: i64) -> Option<i64> {
        let linkage = self.module.context[function].linkage;
        if cost <= 0 || !linkage.is_local() && linkage != Linkage::LinkOnceOdr {
            return None;
        }
        let (calls, uses) =
            (self.uses.calls_of(self.module, function).to_vec(), self.uses.count(function));
        let mut would_go = linkage.is_local() && uses > 1 && uses == calls.len();
        let (mut at_risk, mut their_cost) = (0, 0);
        for (caller, call) in calls {
            let frequency = self.memory.frequencies(self.module, caller)
                [self.module.body(caller)?.block_of(call)];
            self.stats.bump(CALLER_CALLERS);
            match self.judge(Site { caller, call, frequency, parent: None }, function, None) {
                (Ground::Cheap, Some(price)) if price.threshold() - price.cost() < cost => {
                    (at_risk, their_cost) = (at_risk + 1, their_cost + price.cost());
                }
                (Ground::Cheap | Ground::Always, _) => {}
                _ => would_go = false,
            }
        }
        their_cost -= LAST_CALL_BONUS * i64::from(would_go);
        (at_risk > 0 && their_cost + at_risk * cost < 2 * cost).then_some(at_risk)
    }
}
