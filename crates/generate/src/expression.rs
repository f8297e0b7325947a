//! Values, and the places that hold them.
//!
//! Integers wrap, divisors are positive, shifts are short and indices are in range. A floating-point
//! operation averages or shrinks its operands, so none grows past 2¹⁵ and each fits an `i32`.

use crate::function::{ARRAY_LENGTH, FIELDS, Function};
use crate::writer::{INT, Place, Scalar};
use irstat_ssa::X86;

impl Function<'_> {
    pub(crate) fn expression(&mut self, ty: Scalar, depth: u32) -> String {
        let Some(depth) = depth.checked_sub(1) else {
            let place = self.source();
            let value = self.out.load(&place);
            return self.convert(value, place.ty, ty);
        };
        let left = self.expression(ty, depth);
        let Scalar::Int(bits) = ty else { return self.float_operation(ty, &left, depth) };
        match self.random.below(20) {
            0..2 => {
                let (opcode, divisor) =
                    (self.random.pick(&["sdiv", "udiv", "srem", "urem"]), self.small(ty, 15, 1));
                self.out.operation(opcode, ty, &left, &divisor)
            }
            2..5 => {
                let (opcode, amount) =
                    (self.random.pick(&["shl", "lshr", "ashr"]), self.small(ty, bits - 1, 0));
                self.out.operation(opcode, ty, &left, &amount)
            }
            5 => {
                let (condition, other) = (self.comparison(), self.literal(ty));
                self.out
                    .value("cond", format_args!("select i1 {condition}, {ty} {left}, {ty} {other}"))
            }
            _ => {
                let opcode = self
                    .random
                    .pick(&["add", "add", "add", "sub", "mul", "xor", "xor", "and", "or"]);
                let right = self.operand(ty, depth);
                self.out.operation(opcode, ty, &left, &right)
            }
        }
    }

    fn operand(&mut self, ty: Scalar, depth: u32) -> String {
        let is_literal = self.random.chance(80 - self.options.memory * 3 / 4);
        if is_literal { self.literal(ty) } else { self.expression(ty, depth.saturating_sub(1)) }
    }

    fn float_operation(&mut self, ty: Scalar, left: &str, depth: u32) -> String {
        let (opcode, right) = (self.random.pick(&["fadd", "fsub"]), self.operand(ty, depth));
        let sum = self.out.operation(opcode, ty, left, &right);
        let (opcode, factor) =
            self.random.pick(&[("fmul", "5.000000e-01"), ("fdiv", "3.000000e+00")]);
        self.out.operation(opcode, ty, &sum, factor)
    }

    /// A number from `least` to `least + mask`.
    fn small(&mut self, ty: Scalar, mask: u32, least: u32) -> String {
        if self.random.chance(70) {
            return self.random.between(1, mask).to_string();
        }
        let value = self.expression(ty, 0);
        let masked = self.out.operation("and", ty, &value, &mask.to_string());
        if least == 0 { masked } else { self.out.operation("add", ty, &masked, &least.to_string()) }
    }

    pub(crate) fn literal(&mut self, ty: Scalar) -> String {
        match ty {
            Scalar::Int(64) if self.random.chance(20) => {
                format!("{}000000007", self.random.between(5, 99))
            }
            Scalar::Int(_) if self.random.chance(60) => self.random.below(10).to_string(),
            Scalar::Int(_) => (i64::from(self.random.below(150)) - 30).to_string(),
            _ => format!("{}.{:02}0000e+00", self.random.between(1, 9), self.random.below(4) * 25),
        }
    }

    pub(crate) fn convert(&mut self, value: String, from: Scalar, to: Scalar) -> String {
        use Scalar::{Float, Int};
        let opcode = match (from, to) {
            _ if from == to => return value,
            (Int(from), Int(to)) if from > to => "trunc",
            (Int(_), Int(_)) => self.random.pick(&["sext", "zext"]),
            (Int(8 | 16), _) => "sitofp",
            (_, Int(32 | 64)) => "fptosi",
            (Int(_), _) | (_, Int(_)) => {
                let between = if matches!(from, Int(_)) { Int(16) } else { INT };
                let value = self.convert(value, from, between);
                return self.convert(value, between, to);
            }
            (Float, _) => "fpext",
            _ => "fptrunc",
        };
        self.out.value("conv", format_args!("{opcode} {from} {value} to {to}"))
    }

    /// A comparison, or two that are joined as C's `&&` or `||` joins them.
    pub(crate) fn condition(&mut self) -> String {
        let first = self.comparison();
        if self.random.chance(75) {
            return first;
        }
        let is_and = self.random.chance(50);
        let stems = if is_and { ["land.rhs", "land.end"] } else { ["lor.rhs", "lor.end"] };
        let ([right, end], start) = (stems.map(|stem| self.out.name(stem)), self.out.block.clone());
        if is_and {
            self.out.branch(&first, &right, &end)
        } else {
            self.out.branch(&first, &end, &right)
        }
        self.out.begin(&right);
        let second = self.comparison();
        self.out.jump(&end);
        self.out.begin(&end);
        self.out
            .value("tobool", format_args!("phi i1 [ {}, {start} ], [ {second}, {right} ]", !is_and))
    }

    fn comparison(&mut self) -> String {
        let place = self.source();
        let (left, right) = (self.out.load(&place), self.operand(place.ty, 0));
        let test = match place.ty {
            Scalar::Int(_) => format!(
                "icmp {}",
                self.random.pick(&["slt", "sgt", "sle", "sge", "ult", "ugt", "eq", "ne"])
            ),
            _ => format!("fcmp {}", self.random.pick(&["olt", "ogt", "ole", "oge", "oeq", "une"])),
        };
        self.out.value("cmp", format_args!("{test} {} {left}, {right}", place.ty))
    }

    fn source(&mut self) -> Place {
        if !self.counters.is_empty() && self.random.chance(25) {
            self.random.pick(&self.counters)
        } else {
            self.target()
        }
    }

    /// A place that may be written.
    pub(crate) fn target(&mut self) -> Place {
        if !self.random.chance(self.options.memory * 3 / 4) {
            return self.random.pick(&self.variables);
        }
        match self.random.below(10) {
            0 => Place { ty: INT, address: "@counter".to_owned() },
            1..5 => {
                let (item, index) = (self.item(), self.random.below(FIELDS.len() as u32));
                self.field(&item, index as usize)
            }
            _ => {
                let (array, index) = (self.random.pick(&self.arrays), self.index());
                self.element(&array, index)
            }
        }
    }

    fn index(&mut self) -> String {
        if let Some(counter) = self.counters.last().filter(|_| self.random.chance(60)) {
            return self.out.load(counter);
        }
        let variable = self.random.pick(&self.variables);
        let value = self.out.load(&variable);
        let value = self.convert(value, variable.ty, INT);
        self.out.operation("and", INT, &value, &(ARRAY_LENGTH - 1).to_string())
    }

    /// A pointer to a struct.
    pub(crate) fn item(&mut self) -> String {
        match &self.item {
            Some(slot) => self.out.load_as("ptr", slot, 4),
            None => "@shared".to_owned(),
        }
    }

    pub(crate) fn field(&mut self, item: &str, index: usize) -> Place {
        let (name, ty) = FIELDS[index];
        let address =
            format_args!("getelementptr inbounds %struct.item, ptr {item}, i32 0, i32 {index}");
        Place { ty, address: self.out.value(name, address) }
    }

    pub(crate) fn element(&mut self, array: &str, mut index: String) -> Place {
        let ty = if self.options.target == X86::Bits64 { Scalar::Int(64) } else { INT };
        if ty != INT {
            index = self.out.value("idxprom", format_args!("sext i32 {index} to i64"));
        }
        let address = format_args!(
            "getelementptr inbounds [{ARRAY_LENGTH} x i32], ptr {array}, {ty} 0, {ty} {index}"
        );
        Place { ty: INT, address: self.out.value("arrayidx", address) }
    }
}
