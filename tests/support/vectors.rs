//! Seeded functions on vectors, in the form that `expressions.c` runs. Each passes its result through a call.

use std::fmt::Write;

use super::dice::Dice;

/// Each lane's type, its name in an intrinsic's, and its bits.
const LANES: [(&str, &str, u64); 6] = [
    ("i8", "i8", 8),
    ("i16", "i16", 16),
    ("i32", "i32", 32),
    ("i64", "i64", 64),
    ("float", "f32", 32),
    ("double", "f64", 64),
];

struct Writer {
    dice: Dice,
    text: String,
    names: usize,
}

#[derive(Clone, Copy)]
struct Shape {
    count: u64,
    lane: usize,
}

impl Shape {
    fn ty(self) -> String {
        format!("<{} x {}>", self.count, LANES[self.lane].0)
    }

    fn suffix(self) -> String {
        format!("v{}{}", self.count, LANES[self.lane].1)
    }

    fn bits(self) -> u64 {
        LANES[self.lane].2
    }

    fn is_float(self) -> bool {
        self.lane >= 4
    }
}

pub(crate) fn module(seed: u64, functions: usize) -> String {
    let mut writer = Writer { dice: Dice(seed), text: String::new(), names: 0 };
    (0..functions).for_each(|number| writer.function(number));
    let list: String = (0..functions).map(|number| format!("ptr @f{number}, ")).collect();
    format!("{}@functions = constant [{} x ptr] [{list}ptr null]\n", writer.text, functions + 1)
}

impl Writer {
    fn line(&mut self, instruction: String) -> String {
        self.names += 1;
        let _ = writeln!(self.text, "  %v{} = {instruction}", self.names);
        format!("%v{}", self.names)
    }

    fn function(&mut self, number: usize) {
        let lane = self.dice.below(6) as usize;
        let shape = Shape {
            lane,
            count: ([128, 128, 128, 256, 64][self.dice.below(5) as usize] / LANES[lane].2).max(2),
        };
        let ty = shape.ty();
        let _ = writeln!(
            self.text,
            "define internal {ty} @last{number}({0}{ty} %last) {{\n  ret {ty} %last\n}}\n\
             define void @f{number}(ptr %in, ptr %out) {{",
            format!("{ty}, ").repeat(number % 10)
        );
        let value = self.value(shape, 3);
        let passed = self.line(format!(
            "call {ty} @last{number}({}{ty} {value})",
            format!("{ty} zeroinitializer, ").repeat(number % 10)
        ));
        let _ = writeln!(self.text, "  store {ty} {passed}, ptr %out, align 1\n  ret void\n}}");
    }

    /// Floats are made from integers and never divided by zero, so there is no NaN.
    fn value(&mut self, shape: Shape, depth: u32) -> String {
        let (ty, count, lane) = (shape.ty(), shape.count, LANES[shape.lane].0);
        if depth == 0 && shape.is_float() {
            let ints = Shape { lane: 2, count };
            let whole = self.value(ints, 0);
            return self.line(format!("sitofp {} {whole} to {ty}", ints.ty()));
        }
        if depth == 0 {
            let offset = self.dice.below(16) * 4;
            let place = self.line(format!("getelementptr i8, ptr %in, i32 {offset}"));
            return self.line(format!("load {ty}, ptr {place}, align 1"));
        }
        let (left, right) = (self.value(shape, depth - 1), self.value(shape, depth - 1));
        let pair = format!("{ty} {left}, {ty} {right}");
        let call = |name: &str, arguments: &str| {
            format!("call {ty} @llvm.{name}.{}({arguments})", shape.suffix())
        };
        let instruction = match (self.dice.below(12), shape.is_float()) {
            (0, _) => {
                let mask: Vec<_> =
                    (0..count).map(|_| format!("i32 {}", self.dice.below(2 * count))).collect();
                format!("shufflevector {pair}, <{count} x i32> <{}>", mask.join(", "))
            }
            (1, is_float) => {
                let (from, to) = (self.dice.below(count), self.dice.below(count));
                let name = self.dice.word(if is_float { "fmax fminimum" } else { "add xor smax" });
                let element = match self.dice.below(2) {
                    0 => self.line(format!("extractelement {ty} {right}, i32 {from}")),
                    _ if name == "fmax" => self.line(format!("extractelement {ty} {left}, i32 0")),
                    _ => self.line(format!(
                        "call {lane} @llvm.vector.reduce.{name}.{}({ty} {right})",
                        shape.suffix()
                    )),
                };
                format!("insertelement {ty} {left}, {lane} {element}, i32 {to}")
            }
            (2 | 3, _) => {
                format!("select <{count} x i1> {}, {pair}", self.mask(shape, &left, &right))
            }
            (4, _) => {
                let mask = self.mask(shape, &left, &right);
                let bits = self.line(format!("bitcast <{count} x i1> {mask} to i{count}"));
                let (is_few, at) = (self.line(format!("icmp slt i{count} {bits}, 1")), self.names);
                let _ = writeln!(
                    self.text,
                    "  br i1 {is_few}, label %yes{at}, label %no{at}\nyes{at}:\n  br label %join{at}\nno{at}:\n  br label %join{at}\njoin{at}:"
                );
                format!("phi {ty} [{left}, %yes{at}], [{right}, %no{at}]")
            }
            (5, _) => call("vector.reverse", &format!("{ty} {left}")),
            (6, true) => format!("fneg {ty} {left}"),
            (7, true) => call("fabs", &format!("{ty} {left}")),
            (8, true) => format!("fdiv {ty} {left}, splat ({lane} 3.0)"),
            (_, true) => format!("{} {ty} {left}, {right}", self.dice.word("fadd fsub")),
            (6, _) => format!(
                "{} {ty} {left}, splat ({lane} {})",
                self.dice.word("shl lshr ashr"),
                self.dice.below(shape.bits())
            ),
            (7, _) => call(
                self.dice.word("smin smax umin umax sadd.sat uadd.sat ssub.sat usub.sat"),
                &pair,
            ),
            (8, _) => {
                let other = Shape {
                    lane: (shape.lane + 1 + self.dice.below(3) as usize) % 4,
                    count: count.min(8),
                };
                let cast =
                    if other.bits() > shape.bits() { "trunc" } else { self.dice.word("zext sext") };
                match other.count == count {
                    true => {
                        format!("{cast} {} {} to {ty}", other.ty(), self.value(other, depth - 1))
                    }
                    false => format!(
                        "{} <{count} x i1> {} to {ty}",
                        self.dice.word("zext sext"),
                        self.mask(shape, &left, &right)
                    ),
                }
            }
            _ => format!("{} {ty} {left}, {right}", self.dice.word("add sub mul and or xor")),
        };
        self.line(instruction)
    }

    fn mask(&mut self, shape: Shape, left: &str, right: &str) -> String {
        let comparison = match shape.is_float() {
            true => format!(
                "fcmp {}",
                self.dice.word("oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une")
            ),
            false => format!("icmp {}", self.dice.word("eq ne ugt uge ult ule sgt sge slt sle")),
        };
        self.line(format!("{comparison} {} {left}, {right}", shape.ty()))
    }
}
