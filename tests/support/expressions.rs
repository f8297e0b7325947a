//! Seeded functions that mix every operation at every width, with no poison. `expressions.c` runs them.

use std::fmt::Write;

use super::dice::Dice;

const WIDTHS: [u32; 20] =
    [1, 3, 8, 8, 13, 16, 24, 31, 32, 32, 32, 33, 48, 63, 64, 64, 64, 65, 100, 128];
const INPUTS: u64 = 8;
const STEPS: usize = 14;

struct Value {
    ty: String,
    name: String,
    is_used: bool,
}

struct Writer {
    dice: Dice,
    /// Division and conversions to floats go up to this width.
    two_words: u32,
    text: String,
    values: Vec<Value>,
    names: usize,
}

pub(crate) fn module(seed: u64, functions: usize, target: &str) -> String {
    let two_words = if target == "x86-32" { 64 } else { 128 };
    let mut writer =
        Writer { dice: Dice(seed), two_words, text: String::new(), values: Vec::new(), names: 0 };
    (0..functions).for_each(|number| writer.function(number));
    let list: String = (0..functions).map(|number| format!("ptr @f{number}, ")).collect();
    format!("{}@functions = constant [{} x ptr] [{list}ptr null]\n", writer.text, functions + 1)
}

impl Writer {
    fn width(&mut self) -> u32 {
        WIDTHS[self.dice.below(WIDTHS.len() as u64) as usize]
    }

    fn line(&mut self, instruction: String) -> String {
        self.names += 1;
        let _ = writeln!(self.text, "  %v{} = {instruction}", self.names);
        format!("%v{}", self.names)
    }

    /// Each value that nothing else uses is written out, so most have one use and can be folded.
    fn function(&mut self, number: usize) {
        let _ = writeln!(self.text, "define void @f{number}(ptr %in, ptr %out) {{\nentry:");
        let widths = [self.width(), self.width(), 32];
        for _ in 0..STEPS {
            let width = widths[self.dice.below(3) as usize];
            let (ty, name) = match self.dice.below(10) {
                0 | 1 => self.float_step(width),
                2 => self.truth_step(width),
                3 => self.memory_step(width),
                _ => (format!("i{width}"), self.integer_step(width)),
            };
            self.values.push(Value { ty, name, is_used: false });
        }
        for (index, value) in std::mem::take(&mut self.values).into_iter().enumerate() {
            let Value { mut ty, mut name, is_used: false } = value else { continue };
            if !ty.starts_with('i') {
                name = self.without_nan(&ty, &name);
            } else if ty != "i128" {
                let extend = self.dice.word("zext sext");
                (name, ty) =
                    (self.line(format!("{extend} {ty} {name} to i128")), "i128".to_owned());
            }
            let place = self.line(format!("getelementptr i128, ptr %out, i32 {index}"));
            let _ = writeln!(self.text, "  store {ty} {name}, ptr {place}");
        }
        self.text += "  ret void\n}\n";
    }

    fn without_nan(&mut self, ty: &str, value: &str) -> String {
        let is_nan = self.line(format!("fcmp uno {ty} {value}, 0.0"));
        self.line(format!("select i1 {is_nan}, {ty} 7.0, {ty} {value}"))
    }

    fn input(&mut self) -> String {
        let index = self.dice.below(INPUTS);
        self.line(format!("getelementptr i128, ptr %in, i32 {index}"))
    }

    fn earlier(&mut self, is_fit: impl Fn(&str) -> bool) -> Option<(String, String)> {
        let skipped = self.dice.below(4).saturating_sub(2) as usize;
        let value = self.values.iter_mut().rev().filter(|value| is_fit(&value.ty)).nth(skipped)?;
        value.is_used = true;
        Some((value.ty.clone(), value.name.clone()))
    }

    fn constant(&mut self, width: u32) -> String {
        let power = 1i128 << self.dice.below(width.into());
        let value = match self.dice.below(8) {
            0 => power,
            1 => power.wrapping_sub(1),
            2 => power.wrapping_neg(),
            3 => [0, -1, 255, 65535][self.dice.below(4) as usize],
            4 => i128::from(self.dice.below(1 << 31))
                .wrapping_mul(0x0123_4567_89AB_CDEF_0F1E_2D3C_4B5B),
            _ => i128::from(self.dice.below(24)) - 8,
        };
        (value << (128 - width) >> (128 - width)).to_string()
    }

    fn resize(&mut self, value: String, from: u32, to: u32) -> String {
        let cast = if from > to { "trunc" } else { self.dice.word("zext sext") };
        if from == to { value } else { self.line(format!("{cast} i{from} {value} to i{to}")) }
    }

    fn integer(&mut self, width: u32) -> String {
        let choice = self.dice.below(8);
        if choice < 2 {
            return self.constant(width);
        }
        let (value, from) =
            match (choice < 6).then(|| self.earlier(|ty| ty.starts_with('i'))).flatten() {
                Some((ty, name)) => (name, ty[1..].parse().unwrap()),
                None => {
                    let (place, whole) = (self.input(), width.next_multiple_of(8));
                    (self.line(format!("load i{whole}, ptr {place}")), whole)
                }
            };
        self.resize(value, from, width)
    }

    fn float(&mut self, ty: &str) -> String {
        match (self.dice.below(6), self.earlier(|ty| !ty.starts_with('i'))) {
            (0, _) => self.dice.word("0.0 -0.0 1.0 -2.5 1024.0 0x7FF0000000000000").to_owned(),
            (..4, Some((from, name))) if from == ty => name,
            (..4, Some((from, name))) => {
                let cast = if ty == "float" { "fptrunc" } else { "fpext" };
                self.line(format!("{cast} {from} {name} to {ty}"))
            }
            _ => {
                let place = self.input();
                self.line(format!("load {ty}, ptr {place}"))
            }
        }
    }

    fn integer_step(&mut self, width: u32) -> String {
        let (ty, left, right) = (format!("i{width}"), self.integer(width), self.integer(width));
        let call =
            |name: &str, arguments: String| format!("call {ty} @llvm.{name}.{ty}({arguments})");
        let (pair, is_constant) = (format!("{ty} {left}, {ty} {right}"), !right.starts_with('%'));
        let instruction = match self.dice.below(14) {
            0 | 1 if is_constant => {
                format!(
                    "{} {ty} {left}, {}",
                    self.dice.word("shl lshr ashr"),
                    self.dice.below(width.into())
                )
            }
            0 | 1 => {
                let count = self.line(format!("and {ty} {right}, {}", (1 << width.ilog2()) - 1));
                if self.dice.below(4) == 0 && width > 1 {
                    let name = self.dice.word("sshl.sat ushl.sat");
                    return self.line(call(name, format!("{ty} {left}, {ty} {count}")));
                }
                format!("{} {ty} {left}, {count}", self.dice.word("shl lshr ashr"))
            }
            2 | 3 if (2..=self.two_words).contains(&width) => {
                let mut divisor = right;
                if !is_constant || divisor == "0" || divisor == "-1" {
                    let even = self.line(format!("and {ty} {divisor}, -2"));
                    let is_zero = self.line(format!("icmp eq {ty} {even}, 0"));
                    divisor = self.line(format!("select i1 {is_zero}, {ty} 1, {ty} {even}"));
                }
                format!("{} {ty} {left}, {divisor}", self.dice.word("udiv sdiv urem srem"))
            }
            4 => call(
                self.dice.word("smin smax umin umax sadd.sat uadd.sat ssub.sat usub.sat"),
                pair,
            ),
            5 if self.dice.below(2) == 0 => {
                call(self.dice.word("abs ctlz cttz"), format!("{ty} {left}, i1 false"))
            }
            5 => {
                let names = if width.is_multiple_of(16) {
                    "bswap bswap ctpop bitreverse"
                } else {
                    "ctpop bitreverse"
                };
                call(self.dice.word(names), format!("{ty} {left}"))
            }
            6 if width <= self.two_words || width.is_power_of_two() => {
                let low = if self.dice.below(2) == 0 { left.clone() } else { self.integer(width) };
                call(self.dice.word("fshl fshr"), format!("{ty} {left}, {ty} {low}, {ty} {right}"))
            }
            7 => {
                let name = self.dice.word("sadd uadd ssub usub smul umul");
                let both =
                    self.line(format!("call {{{ty}, i1}} @llvm.{name}.with.overflow.{ty}({pair})"));
                let name = self.line(format!("extractvalue {{{ty}, i1}} {both}, 1"));
                self.values.push(Value { ty: "i1".to_owned(), name, is_used: false });
                format!("extractvalue {{{ty}, i1}} {both}, 0")
            }
            8 => format!("select i1 {}, {pair}", self.truth_step(width).1),
            9 => {
                let (truth, at) = (self.truth_step(width).1, self.names);
                let _ = writeln!(
                    self.text,
                    "  br i1 {truth}, label %yes{at}, label %no{at}\n\
                     yes{at}:\n  br label %join{at}\nno{at}:\n  br label %join{at}\njoin{at}:"
                );
                format!("phi {ty} [{left}, %yes{at}], [{right}, %no{at}]")
            }
            _ => format!("{} {ty} {left}, {right}", self.dice.word("add sub mul and or xor")),
        };
        self.line(instruction)
    }

    fn truth_step(&mut self, width: u32) -> (String, String) {
        let instruction = match self.dice.below(6) {
            0 => {
                let predicate =
                    self.dice.word("oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une");
                let ty = self.dice.word("float double");
                format!("fcmp {predicate} {ty} {}, {}", self.float(ty), self.float(ty))
            }
            1 => {
                let (operation, first) = (self.dice.word("and or xor"), self.truth_step(width).1);
                format!("{operation} i1 {first}, {}", self.integer(1))
            }
            _ => {
                let predicate = self.dice.word("eq ne ugt uge ult ule sgt sge slt sle");
                format!(
                    "icmp {predicate} i{width} {}, {}",
                    self.integer(width),
                    self.integer(width)
                )
            }
        };
        ("i1".to_owned(), self.line(instruction))
    }

    /// Changes an input in place, between the loads of other steps and their uses.
    fn memory_step(&mut self, width: u32) -> (String, String) {
        let (width, index) = (width.next_multiple_of(8), self.integer(3));
        let index = self.line(format!("zext i3 {index} to i8"));
        let place = self.line(format!("getelementptr i128, ptr %in, i8 {index}"));
        let (early, other) = (self.input(), self.integer(width));
        let early = self.line(format!("load i{width}, ptr {early}"));
        let (old, operation) = (
            self.line(format!("load i{width}, ptr {place}")),
            self.dice.word("add sub and or xor"),
        );
        let new = self.line(format!("{operation} i{width} {old}, {other}"));
        let _ = writeln!(self.text, "  store i{width} {new}, ptr {place}");
        (format!("i{width}"), early)
    }

    fn float_step(&mut self, width: u32) -> (String, String) {
        let (ty, suffix, bits) =
            if self.dice.below(2) == 0 { ("float", "f32", 32) } else { ("double", "f64", 64) };
        let (left, width) = (self.float(ty), width.min(self.two_words));
        let instruction = match self.dice.below(9) {
            0 => format!(
                "{} i{width} {} to {ty}",
                self.dice.word("sitofp uitofp"),
                self.integer(width)
            ),
            1 => {
                let name = self.dice.word("fptosi fptoui");
                let call = format!("call i{width} @llvm.{name}.sat.i{width}.{suffix}({ty} {left})");
                return (format!("i{width}"), self.line(call));
            }
            2 => {
                let number = self.without_nan(ty, &left);
                return (
                    format!("i{bits}"),
                    self.line(format!("bitcast {ty} {number} to i{bits}")),
                );
            }
            3 => format!(
                "call {ty} @llvm.{}.{suffix}({ty} {left})",
                self.dice.word("fabs sqrt floor trunc")
            ),
            4 => format!(
                "select i1 {}, {ty} {left}, {ty} {}",
                self.truth_step(width).1,
                self.float(ty)
            ),
            5 => format!("fneg {ty} {left}"),
            _ => {
                format!("{} {ty} {left}, {}", self.dice.word("fadd fsub fmul fdiv"), self.float(ty))
            }
        };
        (ty.to_owned(), self.line(instruction))
    }
}
