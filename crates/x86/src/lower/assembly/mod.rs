//! Inline assembly. It becomes one machine instruction, whose operands the allocator places as any other's.

mod constraints;
mod template;

use irstat_ssa::{Assembly, Type, Value};
use regalloc2::{Operand, OperandConstraint, OperandKind, OperandPos, RegClass, VReg};

use self::constraints::{Constraint, Constraints};
use super::value::{Kind, Part, Scalar, Scalars};
use super::{Lowering, Result};
use crate::machine::{Address, Argument, Base, InlineAssembly, Instruction, Role, Size};
use crate::registers::Registers;
use crate::symbols;

/// An operand can name another only among the first 32.
const MOST_INPUTS: usize = 30;
const MOST_OUTPUTS: usize = 200;

/// The operands so far.
struct Statement {
    instruction: Instruction,
    /// By their numbers in the text. One in the flags has none.
    arguments: Vec<Option<Argument>>,
    /// By the number of an output, the operand that it updates.
    tied: Vec<Option<usize>>,
}

impl Lowering<'_> {
    pub(super) fn inline_assembly(
        &mut self,
        assembly: Assembly<'_>,
        ty: Type,
        arguments: &[Value],
    ) -> Result<Scalars> {
        let Constraints { operands, clobbers } =
            Constraints::read(assembly.constraints, self.code.target);
        let is_result =
            |constraint: &Constraint<'_>| constraint.is_output && !constraint.is_indirect;
        let (outputs, inputs): (Vec<_>, Vec<_>) =
            (0..operands.len()).partition(|&number| is_result(&operands[number]));
        let kinds = self.held_kinds(ty)?;
        if (kinds.len(), inputs.len()) != (outputs.len(), arguments.len())
            || outputs.len() > MOST_OUTPUTS
        {
            return Err("inline assembly with operands of these types".to_owned());
        }
        let mut statement = Statement {
            instruction: Instruction::new("", "", Role::Effect, self.inst),
            arguments: vec![None; operands.len()],
            tied: vec![None; operands.len()],
        };
        for (number, &argument) in inputs.into_iter().zip(arguments) {
            let value = match &self.held_form(argument)?[..] {
                [only] => only.clone(),
                _ => return Err(operands[number].refusal()),
            };
            statement.arguments[number] =
                Some(self.input(&mut statement, &operands, number, value)?);
            if statement.instruction.operands.len() > MOST_INPUTS {
                return Err(format!("inline assembly with more than {MOST_INPUTS} inputs"));
            }
        }
        let results: Vec<_> = (outputs.iter().zip(&kinds))
            .map(|(&number, &kind)| self.output(&mut statement, &operands[number], number, kind))
            .collect::<Result<_>>()?;
        check_registers(&statement.instruction)?;

        let (text, is_intel) = (symbols::assembly_text(assembly.template), assembly.is_intel);
        let pieces = template::pieces(&text, &statement.arguments, is_intel)?;
        statement.instruction.role = Role::Assembly(self.code.assemblies.len() as u32);
        self.code.assemblies.push(InlineAssembly { pieces, clobbers, is_intel });
        self.code.instructions.push(statement.instruction);
        self.code.has_calls |= assembly.aligns_stack;
        self.epoch += 1;

        // The flags are read before anything can change them.
        let conditions = outputs.iter().map(|&number| operands[number].condition());
        let truths: Vec<_> = conditions.map(|condition| Some(self.truth(condition?))).collect();
        let values =
            results.into_iter().zip(truths).zip(kinds).map(|((words, truth), kind)| match truth {
                Some(truth) => self.resize(&Scalar::int(8, truth), kind.bits(), false),
                None => Scalar {
                    kind,
                    words: words
                        .into_iter()
                        .map(|word| self.in_class(word, kind.class(), kind.bits()))
                        .collect(),
                },
            });
        Ok(values.collect())
    }

    fn input(
        &mut self,
        statement: &mut Statement,
        all: &[Constraint<'_>],
        number: usize,
        value: Scalar,
    ) -> Result<Argument> {
        let constraint = &all[number];
        let width = value.width();
        match value.low() {
            pointer if constraint.is_indirect && constraint.allows_memory() => {
                let address = self.address(pointer);
                return Ok(statement.memory(address));
            }
            _ if constraint.is_indirect => return Err(constraint.refusal()),
            Part::Immediate(constant) if constraint.allows_constant() && width <= 64 => {
                let constant = if width == 1 { constant & 1 } else { constant };
                if i32::try_from(constant).is_ok() || !constraint.allows_register() {
                    return Ok(Argument::Immediate(constant));
                }
            }
            Part::AddressOf(symbol, offset)
                if constraint.allows_constant() && !constraint.allows_register() =>
            {
                return Ok(Argument::AddressOf(symbol, offset));
            }
            _ if constraint.allows_memory() && !constraint.allows_register() => {
                let address = self.local(None, width.div_ceil(8).into(), 16)?;
                self.store(&value, address);
                return Ok(statement.memory(address));
            }
            _ => {}
        }
        let output = constraint
            .tied_output()
            .filter(|&output| all.get(output).is_some_and(|own| own.is_output && !own.is_indirect));
        let places = self.places(output.map_or(constraint, |output| &all[output]), value.kind)?;
        let first = statement.instruction.operands.len();
        for (&word, (class, place)) in value.words.iter().zip(places) {
            let word = self.in_class(word, class, width);
            let register = self.in_register(word, self.size_for(width));
            statement.instruction.operands.push(Operand::new(
                register,
                place,
                OperandKind::Use,
                OperandPos::Early,
            ));
        }
        if output.is_some_and(|output| statement.tied[output].replace(first).is_some()) {
            return Err(constraint.refusal());
        }
        Ok(Argument::Operand(first as u8, self.written_size(width)))
    }

    fn output(
        &mut self,
        statement: &mut Statement,
        constraint: &Constraint<'_>,
        number: usize,
        kind: Kind,
    ) -> Result<Vec<Part>> {
        if constraint.condition().is_some() && matches!(kind, Kind::Int(_)) {
            return Ok(Vec::new());
        }
        let operands = &mut statement.instruction.operands;
        statement.arguments[number] =
            Some(Argument::Operand(operands.len() as u8, self.written_size(kind.bits())));
        let mut words = Vec::new();
        for (class, place) in self.places(constraint, kind)? {
            let place = match (place, statement.tied[number]) {
                (OperandConstraint::FixedReg(_), _) | (_, None) => place,
                (_, Some(input)) if operands[input].class() == class => {
                    OperandConstraint::Reuse(input)
                }
                _ => return Err(constraint.refusal()),
            };
            let is_early = constraint.is_early
                && !(statement.tied[number].is_some()
                    && matches!(place, OperandConstraint::FixedReg(_)));
            let (register, moment) = (
                self.new_register(class),
                if is_early { OperandPos::Early } else { OperandPos::Late },
            );
            operands.push(Operand::new(register, place, OperandKind::Def, moment));
            words.push(Part::Register(register));
        }
        Ok(words)
    }

    fn places(
        &self,
        constraint: &Constraint<'_>,
        kind: Kind,
    ) -> Result<Vec<(RegClass, OperandConstraint)>> {
        let places = constraint.registers(kind.class(), kind.bits(), self.code.target)?;
        let fits = places.len() == self.word_count(kind)
            && places
                .iter()
                .all(|&(class, _)| class == kind.class() || kind.bits() <= self.word.bits());
        if fits { Ok(places) } else { Err(constraint.refusal()) }
    }

    fn written_size(&self, width: u32) -> Size {
        Size::of_bits(width.next_power_of_two().max(8))
            .map_or(self.word, |size| size.min(self.word))
    }
}

impl Statement {
    fn memory(&mut self, address: Address) -> Argument {
        let base: Option<VReg> =
            if let Base::Register(base) = address.base { Some(base) } else { None };
        let registers = base.into_iter().chain(address.index.map(|(index, _)| index));
        self.instruction.operands.extend(registers.map(Operand::reg_use));
        Argument::Memory(address)
    }
}

/// No register can be two inputs, two outputs, or an input and an output that is written early.
fn check_registers(instruction: &Instruction) -> Result {
    let (mut read, mut written) = (Registers::NONE, Registers::NONE);
    for operand in &instruction.operands {
        let OperandConstraint::FixedReg(register) = operand.constraint() else { continue };
        let (is_early, is_result) =
            (operand.pos() == OperandPos::Early, operand.kind() == OperandKind::Def);
        if is_early && read.contains(register) || is_result && written.contains(register) {
            return Err("inline assembly with two operands in one register".to_owned());
        }
        if is_result { written.add(register) } else { read.add(register) }
    }
    Ok(())
}
