//! Writes allocated code as text, and counts each line as it is written.
//!
//! Stack accesses and loops get the comments that LLVM gives them, so `read` counts both alike.

use std::fmt::Write;

use irstat_ssa::{Body, Context, Global, Inst, Module, Numbering, Printer};
use regalloc2::{
    Allocation, Block, Edit, InstOrEdit, OperandConstraint, OperandKind, Output, PReg, RegClass,
    VReg,
};

use crate::frame::Frame;
use crate::machine::{Address, Argument, Base, Code, Instruction, Role, Size, Symbol};
use crate::target::{BP, SP, write_register};
use crate::{Compiled, Options, pressure, symbols};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mark {
    /// A label or a directive.
    #[default]
    None,
    Plain,
    Spill,
    Fill,
    /// A push or a pop of a register that belongs to the caller.
    Save,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Line {
    pub mark: Mark,
    pub origin: Option<Inst>,
    /// The live integers and floats.
    pub pressure: [u32; 2],
}

struct Emitter<'a> {
    context: &'a Context,
    code: &'a Code,
    output: &'a Output,
    frame: Frame,
    number: usize,
    /// For each block, where a jump to it goes: past those that only jump on.
    destinations: Vec<Block>,
    compiled: Compiled,
    /// `None` unless lines are to be explained.
    pressure: Option<Vec<[u32; 2]>>,
    /// The instruction that is being written or prepared for, and its block's depth.
    at: usize,
    loop_depth: u32,
}

pub(crate) fn function(
    module: &Module,
    function: Global,
    number: usize,
    code: &Code,
    output: &Output,
    options: Options,
) -> Compiled {
    let (context, body) = (&module.context, module.body(function).expect("it was lowered"));
    let environment = code.target.environment(options.registers, code.has_frame_pointer);
    let compiled = Compiled {
        text: String::with_capacity(32 * code.instructions.len() + 40 * output.edits.len()),
        registers: (environment.preferred_regs_by_class[0]
            | environment.non_preferred_regs_by_class[0])
            .len() as usize,
        splits_vectors: code.splits_vectors,
        has_landing_pads: code.has_landing_pads,
        ..Compiled::default()
    };
    let (frame, destinations) = (Frame::new(code, output), destinations(code, output));
    let pressure = options.explains.then(|| pressure::measure(code));
    let mut emitter = Emitter {
        context,
        code,
        output,
        frame,
        number,
        destinations,
        compiled,
        pressure,
        at: 0,
        loop_depth: 0,
    };
    emitter.function(function, body);
    if options.explains {
        let mut printer = Printer::new(module, Numbering::Kept);
        printer.enter(body);
        emitter.compiled.frame =
            emitter.frame.regions(code, output, &mut |value| printer.name(value.into()));
    }
    emitter.compiled
}

fn destinations(code: &Code, output: &Output) -> Vec<Block> {
    let only_jumps = |index: usize| {
        let block = &code.blocks[index];
        let is_jump = block.instructions.len() == 1
            && code.instructions[block.instructions.start].role == Role::Jump;
        let is_plain = index > 0 && block.address_of.is_none() && block.successors.len() == 1;
        is_jump && is_plain && output.block_insts_and_edits(code, Block::new(index)).count() == 1
    };
    let (mut destinations, mut path) = (vec![Block::invalid(); code.blocks.len()], Vec::new());
    for first in 0..code.blocks.len() {
        let mut last = first;
        // A block stands for itself while it is on the path, which ends a cycle.
        while destinations[last].is_invalid() {
            destinations[last] = Block::new(last);
            path.push(last);
            last = if only_jumps(last) { code.blocks[last].successors[0].index() } else { last };
        }
        path.drain(..).for_each(|index| destinations[index] = destinations[last]);
    }
    destinations
}

impl Emitter<'_> {
    fn function(&mut self, function: Global, body: &Body) {
        let name = symbols::name(self.context, function);
        let section = symbols::section(self.context, function)
            .map_or("text".to_owned(), |name| format!("section\t{name},\"ax\",@progbits"));
        let align = self.context.alignment(function).unwrap_or(1).max(16).ilog2();
        let mut heading = format!("\t.{section}\n");
        symbols::write_linkage(&mut heading, self.context, function, &name);
        self.directives(format_args!(
            "{heading}\t.p2align\t{align}\n\t.type\t{name},@function\n{name}:\t# @{}\n",
            &self.context[self.context[function].name]
        ));
        self.prologue();

        let order = self.layout();
        let mut addressed: Vec<_> =
            body.blocks().filter(|&block| body.is_address_taken(block)).collect();
        let taken: rustc_hash::FxHashSet<_> =
            self.code.blocks.iter().filter_map(|block| block.address_of).collect();
        addressed.retain(|block| !taken.contains(block));
        let address =
            |block: irstat_ssa::Block| symbols::block_address(function, body.name(block.into()));
        for (position, &block) in order.iter().enumerate() {
            let machine = &self.code.blocks[block.index()];
            self.loop_depth = machine.loop_depth;
            machine
                .address_of
                .into_iter()
                .for_each(|block| self.directives(format_args!("{}:\n", address(block))));
            if position > 0 {
                self.label(block, body);
            }
            self.block(block, order.get(position + 1).copied());
        }
        // Nothing jumps to these, but their addresses must exist.
        addressed
            .into_iter()
            .for_each(|block| self.directives(format_args!("{}:\n", address(block))));
        self.directives(format_args!("\t.size\t{name}, .-{name}\n"));
        self.pools();
        self.directives(format_args!("\n"));
    }

    /// The order of the IR, but that a block follows the only one that leads to it.
    fn layout(&self) -> Vec<Block> {
        let blocks = &self.code.blocks;
        let is_kept = |index: usize| self.destinations[index].index() == index;
        let successors = |index: usize| {
            blocks[index].successors.iter().map(|next| self.destinations[next.index()].index())
        };
        let mut entries = vec![0; blocks.len()];
        (0..blocks.len())
            .filter(|&index| is_kept(index))
            .flat_map(successors)
            .for_each(|target| entries[target] += 1);
        let (mut order, mut is_placed) = (Vec::new(), vec![false; blocks.len()]);
        for first in (0..blocks.len()).filter(|&index| is_kept(index)) {
            let mut next = Some(first).filter(|&index| !is_placed[index]);
            while let Some(index) = next {
                order.push(Block::new(index));
                is_placed[index] = true;
                let falls = match self.code.instructions[blocks[index].instructions.end - 1].role {
                    Role::Jump => 1,
                    Role::Branch(_) => 2,
                    _ => 0,
                };
                let following = (index + 1..blocks.len())
                    .take(8)
                    .find(|&later| is_kept(later) && !is_placed[later]);
                next = successors(index)
                    .take(falls)
                    .filter(|&target| {
                        !is_placed[target] && (entries[target] == 1 || Some(target) == following)
                    })
                    .min();
            }
        }
        order
    }

    fn label(&mut self, block: Block, body: &Body) {
        self.block_name(block);
        self.put([":"]);
        let (machine, text) = (&self.code.blocks[block.index()], &mut self.compiled.text);
        let _ = match body.name(machine.source.into()) {
            _ if !machine.is_start_of_source => Ok(()),
            irstat_ssa::Name::Text(name) => write!(text, "\t# %{}", &self.context[name]),
            irstat_ssa::Name::Number(name) => write!(text, "\t# %{name}"),
            _ => Ok(()),
        };
        if machine.loop_depth > 0 {
            let _ = write!(text, "\t# in Loop: Depth={}", machine.loop_depth);
        }
        self.at = machine.instructions.start;
        self.end_line(Mark::None);
    }

    fn block(&mut self, block: Block, next: Option<Block>) {
        let successors = &self.code.blocks[block.index()].successors;
        let mut upcoming = self.code.blocks[block.index()].instructions.start;
        for item in self.output.block_insts_and_edits(self.code, block) {
            let inst = match item {
                InstOrEdit::Inst(inst) => inst,
                InstOrEdit::Edit(&Edit::Move { from, to }) => {
                    // A spill belongs to what made the value, and a fill to what needs it.
                    self.at = if to.is_stack() { self.at } else { upcoming };
                    self.copy(from, to);
                    continue;
                }
            };
            (self.at, upcoming) = (inst.index(), inst.index() + 1);
            let instruction = &self.code.instructions[self.at];
            let destination = |index: usize| self.destinations[successors[index].index()];
            match instruction.role {
                Role::Marker | Role::Unreachable => {}
                Role::Jump => self.jump("mp", destination(0), next),
                Role::Branch(condition) => {
                    let (yes, no) = (destination(0), destination(1));
                    let (condition, yes, no) = if Some(yes) == next {
                        (!condition, no, yes)
                    } else {
                        (condition, yes, no)
                    };
                    self.jump(condition.suffix(), yes, next);
                    self.jump("mp", no, next);
                }
                Role::Return(popped) => self.epilogue(popped),
                _ => self.instruction(instruction, self.output.inst_allocs(inst)),
            }
        }
    }

    fn jump(&mut self, suffix: &str, to: Block, next: Option<Block>) {
        if Some(to) != next {
            self.put(["\tj", suffix, "\t"]);
            self.block_name(to);
            self.end_line(Mark::Plain);
        }
    }

    fn block_name(&mut self, block: Block) {
        self.put([".LBB"]);
        self.number(self.number as i64);
        self.put(["_"]);
        self.number(block.index() as i64);
    }

    fn prologue(&mut self) {
        if self.code.has_frame_pointer {
            self.on_words("push", &[self.register(BP)], Mark::Plain);
            self.on_words("mov", &[self.register(SP), self.register(BP)], Mark::Plain);
        }
        self.frame
            .saved
            .clone()
            .into_iter()
            .for_each(|saved| self.on_words("push", &[self.register(saved)], Mark::Save));
        self.move_stack_pointer("sub", self.frame.bytes);
        self.compiled.counts.regs_saved = self.frame.saved.len() as u64;
        self.compiled.counts.frame_bytes = self.frame.bytes.into();
    }

    fn epilogue(&mut self, popped: u8) {
        let word = self.code.target.word;
        if self.code.has_frame_pointer {
            self.put(["\tlea", word.suffix(), "\t"]);
            self.on_stack((BP, -(self.frame.saved.len() as i64) * i64::from(word.bytes())));
            self.put([", "]);
            write_register(&mut self.compiled.text, SP, word);
            self.end_line(Mark::Plain);
        } else {
            self.move_stack_pointer("add", self.frame.bytes);
        }
        self.frame
            .saved
            .clone()
            .into_iter()
            .rev()
            .for_each(|saved| self.on_words("pop", &[self.register(saved)], Mark::Save));
        if self.code.has_frame_pointer {
            self.on_words("pop", &[self.register(BP)], Mark::Plain);
        }
        self.on_words(
            "ret",
            &[Argument::Immediate(popped.into())][..usize::from(popped > 0)],
            Mark::Plain,
        );
    }

    fn register(&self, register: PReg) -> Argument {
        Argument::Register(register, self.code.target.word)
    }

    fn move_stack_pointer(&mut self, name: &'static str, bytes: u32) {
        if bytes > 0 {
            self.on_words(
                name,
                &[Argument::Immediate(bytes.into()), self.register(SP)],
                Mark::Plain,
            );
        }
    }

    fn on_words(&mut self, name: &'static str, arguments: &[Argument], mark: Mark) {
        let instruction =
            Instruction::new(name, self.code.target.word.suffix(), Role::Effect, None);
        self.words_of(&Instruction { arguments: arguments.into(), ..instruction }, &[]);
        self.end_line(mark);
    }

    fn copy(&mut self, from: Allocation, to: Allocation) {
        let is_float =
            from.as_reg().or(to.as_reg()).is_some_and(|register| register.class() != RegClass::Int);
        let size = if is_float { Size::Quad } else { self.code.target.word };
        let suffix = match is_float {
            true if from.is_reg() && to.is_reg() => "aps",
            true => "sd",
            false => size.suffix(),
        };
        self.put(["\tmov", suffix, "\t"]);
        self.place(from, size);
        self.put([", "]);
        self.place(to, size);
        match (from.is_stack(), to.is_stack()) {
            (_, true) => self.end_access(size, "Spill", Mark::Spill),
            (true, _) => self.end_access(size, "Reload", Mark::Fill),
            _ => self.end_line(Mark::Plain),
        }
    }

    fn instruction(&mut self, instruction: &Instruction, places: &[Allocation]) {
        self.words_of(instruction, places);
        let slot = instruction.arguments.iter().find_map(|argument| match *argument {
            Argument::Operand(index, size) => places[usize::from(index)].is_stack().then_some(size),
            _ => None,
        });
        match (slot, instruction.role, instruction.arguments.last()) {
            (Some(size), ..) => self.end_access(size, "Folded Reload", Mark::Fill),
            (_, Role::ReadsArgument, Some(&Argument::Operand(_, size))) => {
                self.end_access(size, "Reload of an argument", Mark::Fill)
            }
            _ => self.end_line(Mark::Plain),
        }
        if let Role::Call(popped) = instruction.role {
            self.move_stack_pointer("sub", popped.into());
        }
    }

    fn words_of(&mut self, instruction: &Instruction, places: &[Allocation]) {
        self.put(["\t", instruction.name, instruction.suffix]);
        for (position, &argument) in instruction.arguments.iter().enumerate() {
            self.put([if position == 0 { "\t" } else { ", " }]);
            match argument {
                Argument::Operand(index, size) => self.place(places[usize::from(index)], size),
                Argument::Register(register, size) => {
                    write_register(&mut self.compiled.text, register, size)
                }
                Argument::Immediate(value) => {
                    self.put(["$"]);
                    self.number(value);
                }
                Argument::AddressOf(symbol, offset) => {
                    self.put(["$"]);
                    self.symbol(symbol, offset);
                }
                Argument::Callee(symbol) => self.symbol(symbol, 0),
                Argument::Indirect(index) => {
                    self.put(["*"]);
                    self.place(places[usize::from(index)], self.code.target.word);
                }
                Argument::Memory(address) => {
                    self.put([if instruction.role == Role::IndirectJump { "*" } else { "" }]);
                    let wanted = (OperandKind::Use, OperandConstraint::Reg);
                    let operands =
                        || {
                            instruction.operands.iter().zip(places).filter(|(operand, _)| {
                                (operand.kind(), operand.constraint()) == wanted
                            })
                        };
                    self.address(address, |value| {
                        operands()
                            .find(|(operand, _)| operand.vreg() == value)
                            .and_then(|(_, place)| place.as_reg())
                    });
                }
            }
        }
    }

    fn address(
        &mut self,
        Address { base, index, symbol, offset }: Address,
        register_of: impl Fn(VReg) -> Option<PReg>,
    ) {
        let word = self.code.target.word;
        let (base, start) = match base {
            Base::ThreadPointer => {
                return self.put([if word == Size::Quad { "%fs:0" } else { "%gs:0" }]);
            }
            Base::None => (None, 0),
            Base::Register(value) => (register_of(value), 0),
            area => (Some(self.frame.start(area).0), self.frame.start(area).1),
        };
        match (symbol, start + i64::from(offset)) {
            (Some(symbol), _) => self.symbol(symbol, offset),
            (None, 0) if base.is_some() => {}
            (None, displacement) => self.number(displacement),
        }
        if base.is_none() && index.is_none() {
            return self.put([if symbol.is_some() && word == Size::Quad { "(%rip)" } else { "" }]);
        }
        self.put(["("]);
        base.into_iter().for_each(|base| write_register(&mut self.compiled.text, base, word));
        if let Some((index, scale)) =
            index.and_then(|(value, scale)| Some((register_of(value)?, scale)))
        {
            self.put([","]);
            write_register(&mut self.compiled.text, index, word);
            self.put([["", ",2", ",4", ",8"][scale.ilog2() as usize]]);
        }
        self.put([")"]);
    }

    fn symbol(&mut self, symbol: Symbol, offset: i32) {
        let (text, number) = (&mut self.compiled.text, self.number);
        match symbol {
            Symbol::Global(global) => symbols::write_name(text, self.context, global),
            Symbol::ThreadOffset(global) => {
                symbols::write_name(text, self.context, global);
                text.push_str(if self.code.target.word == Size::Quad {
                    "@gottpoff"
                } else {
                    "@indntpoff"
                });
            }
            Symbol::Named(index) => text.push_str(&self.code.names[index as usize]),
            Symbol::Constant(index) => _ = write!(text, ".LCPI{number}_{index}"),
            Symbol::Table(index) => _ = write!(text, ".LJTI{number}_{index}"),
        }
        if offset != 0 {
            let _ = write!(text, "{offset:+}");
        }
    }

    fn place(&mut self, place: Allocation, size: Size) {
        match (place.as_reg(), place.as_stack()) {
            (Some(register), _) => write_register(&mut self.compiled.text, register, size),
            (_, slot) => self.on_stack(self.frame.slot(slot.expect("each operand has a place"))),
        }
    }

    fn on_stack(&mut self, (register, offset): (PReg, i64)) {
        if offset != 0 {
            self.number(offset);
        }
        self.put(["("]);
        write_register(&mut self.compiled.text, register, self.code.target.word);
        self.put([")"]);
    }

    fn pools(&mut self) {
        let (code, number) = (self.code, self.number);
        if !code.constants.is_empty() || !code.tables.is_empty() {
            self.directives(format_args!("\t.section\t.rodata\n\t.p2align\t3\n"));
        }
        for (index, bits) in code.constants.iter().enumerate() {
            self.directives(format_args!(".LCPI{number}_{index}:\n\t.quad\t{bits:#x}\n"));
        }
        let directive = if code.target.word == Size::Quad { "quad" } else { "long" };
        for (index, (block, entries)) in code.tables.iter().enumerate() {
            self.directives(format_args!(".LJTI{number}_{index}:\n"));
            for &entry in entries {
                let to =
                    self.destinations[code.blocks[block.index()].successors[entry].index()].index();
                self.directives(format_args!("\t.{directive}\t.LBB{number}_{to}\n"));
            }
        }
    }

    #[inline(always)]
    fn put<const N: usize>(&mut self, texts: [&str; N]) {
        for text in texts {
            self.compiled.text.push_str(text);
        }
    }

    fn number(&mut self, number: i64) {
        self.compiled.text.push_str(itoa::Buffer::new().format(number));
    }

    /// Whole lines.
    fn directives(&mut self, lines: std::fmt::Arguments<'_>) {
        let start = self.compiled.text.len();
        let _ = self.compiled.text.write_fmt(lines);
        if self.pressure.is_some() {
            self.compiled
                .lines
                .extend(self.compiled.text[start..].matches('\n').map(|_| Line::default()));
        }
    }

    fn end_access(&mut self, size: Size, what: &str, mark: Mark) {
        self.put([
            ["\t# 1-byte ", "\t# 2-byte ", "\t# 4-byte ", "\t# 8-byte "][size as usize],
            what,
        ]);
        self.compiled.counts.add_access(mark, self.loop_depth);
        self.end_line(mark);
    }

    fn end_line(&mut self, mark: Mark) {
        self.compiled.text.push('\n');
        self.compiled.counts.instructions += u64::from(mark != Mark::None);
        if let Some(pressure) = &self.pressure {
            let origin =
                self.code.instructions.get(self.at).and_then(|instruction| instruction.origin);
            self.compiled.lines.push(Line { mark, origin, pressure: pressure[self.at] });
        }
    }
}
