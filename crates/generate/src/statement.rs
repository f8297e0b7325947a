//! Assignments, calls, loops, `if` and `switch`.

use crate::function::{Function, Helper};
use crate::writer::{INT, Place};

/// A function makes no call that would take it past running this many statements.
const MOST_WORK: u64 = 20_000;
/// How deep `if` and `switch` nest, which also bounds the generator's recursion.
const MOST_BRANCHES: u32 = 3;
/// The most statements inside one that is compound.
const LARGEST_PART: u32 = 24;

impl Function<'_> {
    /// `branches` is the number of `if`s and `switch`es around them.
    pub(crate) fn statements(&mut self, mut count: u32, branches: u32) {
        while count > 0 {
            count -= 1;
            self.cost += self.repeats;
            let inner = self.random.between(count.min(1), count.min(LARGEST_PART));
            let may_loop = (self.counters.len() as u32) < self.options.loop_depth;
            let (is_call, kind) = (self.random.chance(self.options.calls), self.random.below(100));
            match kind {
                _ if is_call && self.call_statement() => continue,
                0..35 if inner > 0 && may_loop => {
                    let trips = self.random.between(2, if self.repeats > 100 { 2 } else { 6 });
                    self.for_loop(trips, |function, _| function.statements(inner, branches));
                }
                35..55 if inner > 0 && branches < MOST_BRANCHES => {
                    self.if_else(inner, branches + 1)
                }
                55..65 if inner > 1 && branches < MOST_BRANCHES => self.switch(inner, branches + 1),
                _ => {
                    self.assignment();
                    continue;
                }
            }
            count -= inner;
        }
    }

    fn assignment(&mut self) {
        let target = self.target();
        let depth = 1 + (100 - self.options.memory) / 34;
        let mut value = self.expression(target.ty, depth);
        // Mixing in the old value keeps earlier work from being lost to the checksum.
        if matches!(target.ty, crate::writer::Scalar::Int(_)) && self.random.chance(70) {
            let (old, opcode) = (self.out.load(&target), self.random.pick(&["add", "xor", "sub"]));
            value = self.out.operation(opcode, target.ty, &old, &value);
        }
        self.out.store(&value, &target);
    }

    /// Tells whether there was a function that is quick enough to call here.
    fn call_statement(&mut self) -> bool {
        let helpers = self.helpers;
        let mut tries =
            (0..4).filter_map(|_| helpers.get(self.random.below(helpers.len() as u32) as usize));
        let Some(helper) = tries.find(|helper| self.cost + self.repeats * helper.cost < MOST_WORK)
        else {
            return false;
        };
        let (result, target) = (self.call(helper), self.target());
        let value = self.convert(result, helper.result, target.ty);
        self.out.store(&value, &target);
        true
    }

    pub(crate) fn call(&mut self, helper: &Helper) -> String {
        self.cost += self.repeats * helper.cost;
        let mut arguments = Vec::new();
        for &ty in &helper.parameters {
            let value =
                if self.random.chance(30) { self.literal(ty) } else { self.expression(ty, 0) };
            arguments.push(format!("{ty} {value}"));
        }
        if helper.takes_item {
            arguments.push(format!("ptr {}", self.item()));
        }
        let Helper { name, result, .. } = helper;
        self.out.value("call", format_args!("call {result} @{name}({})", arguments.join(", ")))
    }

    pub(crate) fn for_loop(&mut self, trips: u32, body: impl FnOnce(&mut Self, &Place)) {
        let counter = self.out.variable(["i", "j", "k"][self.counters.len() % 3], INT, "0");
        let [test, work, step, end] =
            ["for.cond", "for.body", "for.inc", "for.end"].map(|stem| self.out.name(stem));
        self.out.jump(&test);
        self.out.begin(&test);
        let count = self.out.load(&counter);
        let goes_on = self.out.value("cmp", format_args!("icmp slt i32 {count}, {trips}"));
        self.out.branch(&goes_on, &work, &end);

        self.out.begin(&work);
        self.counters.push(counter.clone());
        self.repeats *= u64::from(trips);
        body(self, &counter);
        self.repeats /= u64::from(trips);
        self.counters.pop();
        self.out.jump(&step);

        self.out.begin(&step);
        let count = self.out.load(&counter);
        let next = self.out.value("inc", format_args!("add nsw i32 {count}, 1"));
        self.out.store(&next, &counter);
        self.out.jump(&test);
        self.out.begin(&end);
    }

    fn if_else(&mut self, statements: u32, branches: u32) {
        let (condition, others) = (self.condition(), self.random.below(statements));
        let [then, end] = ["if.then", "if.end"].map(|stem| self.out.name(stem));
        let otherwise = (others > 0).then(|| self.out.name("if.else"));
        self.out.branch(&condition, &then, otherwise.as_ref().unwrap_or(&end));
        for (label, count) in [(Some(then), statements - others), (otherwise, others)] {
            if let Some(label) = label {
                self.arm(&label, count, branches, &end);
            }
        }
        self.out.begin(&end);
    }

    fn switch(&mut self, statements: u32, branches: u32) {
        let (arms, gap) = (self.random.between(2, statements.min(6)), self.random.pick(&[1, 1, 3]));
        let subject = self.expression(INT, 0);
        let subject = self.out.operation("urem", INT, &subject, &(arms * gap + 1).to_string());
        let labels: Vec<_> = (0..arms).map(|_| self.out.name("sw.bb")).collect();
        let end = self.out.name("sw.epilog");
        self.out.line(format_args!("switch i32 {subject}, label {end} ["));
        for (case, label) in (0..).zip(&labels) {
            self.out.line(format_args!("  i32 {}, label {label}", case * gap));
        }
        self.out.line("]");
        for (index, label) in (0..).zip(&labels) {
            let next = labels.get(index as usize + 1).filter(|_| self.random.chance(20));
            self.arm(label, (statements + index) / arms, branches, next.unwrap_or(&end));
        }
        self.out.begin(&end);
    }

    fn arm(&mut self, label: &str, statements: u32, branches: u32, next: &str) {
        self.out.begin(label);
        self.statements(statements, branches);
        self.out.jump(next);
    }
}
