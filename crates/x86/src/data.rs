//! Writes all of a module that is not a function.

use std::fmt::Write;

use irstat_ssa::{
    Const, Constant, Context, Definition, Float, Global, Linkage, Opcode, Reserved, Type, TypeKind,
    Value, single_bits,
};

use crate::symbols;

type Result<T = ()> = std::result::Result<T, String>;

/// The assembly, and each global that it lacks, with the construct that is to blame.
pub fn data(context: &Context) -> (String, Vec<(Global, String)>) {
    let mut writer = Writer { context, text: String::new() };
    let mut problems = Vec::new();
    for line in context.module_assembly() {
        let _ = writeln!(writer.text, "\t.text\n{}", symbols::assembly_text(line));
    }
    for &global in &context.order {
        let start = writer.text.len();
        if let Err(construct) = writer.global(global) {
            writer.text.truncate(start);
            problems.push((global, construct));
        }
    }
    (writer.text + "\t.section\t\".note.GNU-stack\",\"\",@progbits\n", problems)
}

struct Writer<'a> {
    context: &'a Context,
    text: String,
}

impl Writer<'_> {
    fn line(&mut self, directive: &str, content: impl std::fmt::Display) {
        let _ = writeln!(self.text, "\t.{directive}\t{content}");
    }

    fn global(&mut self, global: Global) -> Result {
        let (context, value) = (self.context, &self.context[global]);
        let name = symbols::name(context, global);
        match value.definition {
            Definition::Opaque(_) => return Err("text that does not parse".to_owned()),
            _ if value.linkage == Linkage::ExternWeak => self.line("weak", name),
            _ if value.linkage == Linkage::AvailableExternally => {}
            Definition::Variable { initializer: Some(list), .. }
                if let Some(reserved) = context.reserved(global) =>
            {
                match reserved {
                    Reserved::Constructors => self.routines("init_array", list)?,
                    Reserved::Destructors => self.routines("fini_array", list)?,
                    Reserved::Other => {}
                }
            }
            Definition::Variable { ty, is_constant, initializer: Some(content) } => {
                let shape = context.shape(ty).ok_or("a type of no known size")?;
                let is_zero = context.is_zero(Value::Const(content))
                    || matches!(context[content], Constant::Undef | Constant::Poison);
                let section = match symbols::section(context, global) {
                    _ if context.is_thread_local(global) && is_zero => {
                        ".tbss,\"awT\",@nobits".into()
                    }
                    _ if context.is_thread_local(global) => ".tdata,\"awT\",@progbits".into(),
                    Some(name) if name.starts_with("\".rodata") => format!("{name},\"a\""),
                    Some(name) => format!("{name},\"aw\""),
                    None if is_constant && has_address(context, content) => {
                        ".data.rel.ro,\"aw\"".into()
                    }
                    None if is_constant => ".rodata".into(),
                    None if is_zero => ".bss".into(),
                    None => ".data".into(),
                };
                self.line("section", section);
                symbols::write_linkage(&mut self.text, context, global, &name);
                self.line("p2align", context.alignment(global).unwrap_or(shape.align).ilog2());
                self.line("type", format_args!("{name},@object"));
                self.line("size", format_args!("{name}, {}", shape.size));
                self.text.extend([&name, ":\n"]);
                self.constant(content, shape.size.max(1))?;
                self.text.push('\n');
            }
            Definition::Alias { target, is_ifunc, .. } => {
                symbols::write_linkage(&mut self.text, context, global, &name);
                if is_ifunc {
                    self.line("type", format_args!("{name},@gnu_indirect_function"));
                }
                self.line("set", format_args!("{name}, {}", self.expression(target)?));
            }
            _ => {}
        }
        Ok(())
    }

    /// The functions that run before or after `main`, each entry being a priority and a function.
    fn routines(&mut self, section: &str, list: Const) -> Result {
        let Constant::Aggregate(entries) = &self.context[list] else { return Ok(()) };
        let word = u64::from(self.context.layout().pointer_bits(0) / 8);
        for &entry in entries {
            let Constant::Aggregate(fields) = &self.context[entry] else { continue };
            let &[priority, function, ..] = &**fields else { continue };
            let priority =
                self.context.unsigned(Value::Const(priority)).filter(|&number| number < 65535);
            let suffix = priority.map(|number| format!(".{number:05}")).unwrap_or_default();
            self.line("section", format_args!(".{section}{suffix},\"aw\",@{section}"));
            self.line("p2align", word.ilog2());
            self.constant(function, word)?;
        }
        Ok(())
    }

    /// Fills exactly `room` bytes.
    fn constant(&mut self, constant: Const, room: u64) -> Result {
        let (context, ty) = (self.context, self.context.type_of_constant(constant));
        let bytes = context.bits(ty).map_or(0, |bits| bits.div_ceil(8));
        let written = match &context[constant] {
            Constant::Zero | Constant::Undef | Constant::Poison => 0,
            Constant::Bytes(bytes) => self.bytes(bytes),
            Constant::Aggregate(_) | Constant::Splat(_) if is_packed(context, ty) => {
                self.bytes(&packed_bytes(context, constant)?)
            }
            Constant::Aggregate(members) => self.members(ty, members.iter().copied())?,
            Constant::Splat(lane) => {
                self.line("rept", context.member_count(ty).unwrap_or(0));
                self.constant(*lane, member_offset(context, ty, 1)?)?;
                self.text.push_str("\t.endr\n");
                bytes
            }
            Constant::Int(_) | Constant::Float(_) | Constant::Text(_) => {
                let number = bytes_of(context, constant)?;
                match directive(bytes) {
                    Some(directive) => self.line(
                        directive,
                        number.iter().rev().fold(0, |sum, &byte| sum << 8 | u64::from(byte)),
                    ),
                    None => _ = self.bytes(&number),
                }
                bytes
            }
            _ => {
                let directive = directive(bytes).ok_or("an address of an odd size")?;
                self.line(directive, self.expression(constant)?);
                bytes
            }
        };
        if room > written {
            self.line("zero", room - written);
        }
        Ok(())
    }

    fn bytes(&mut self, bytes: &[u8]) -> u64 {
        self.text.push_str("\t.ascii\t\"");
        for &byte in bytes {
            match byte {
                b' '..=b'~' if !b"\"\\".contains(&byte) => self.text.push(byte.into()),
                _ => _ = write!(self.text, "\\{byte:03o}"),
            }
        }
        self.text.push_str("\"\n");
        bytes.len() as u64
    }

    fn members(&mut self, ty: Type, members: impl Iterator<Item = Const>) -> Result<u64> {
        let mut end = 0;
        for (index, member) in (0..).zip(members) {
            let start = std::mem::replace(&mut end, member_offset(self.context, ty, index + 1)?);
            self.constant(member, end - start)?;
        }
        Ok(end)
    }

    fn expression(&self, constant: Const) -> Result<String> {
        let context = self.context;
        Ok(match &context[constant] {
            Constant::Global(global) | Constant::Marked(_, global) => {
                symbols::name(context, *global)
            }
            Constant::BlockAddress(function, block) => symbols::block_address(*function, *block),
            Constant::Zero | Constant::Undef | Constant::Poison => "0".to_owned(),
            Constant::Int(_) => {
                (context.signed(Value::Const(constant)).unwrap_or(0) as i64).to_string()
            }
            Constant::Expression(instruction, operands) => {
                let first = self.expression(operands[0])?;
                let number = context.unsigned(Value::Const(operands[0]));
                match instruction.opcode {
                    Opcode::IntToPtr if let Some(number) = number => (number as u64).to_string(),
                    Opcode::BitCast
                    | Opcode::PtrToAddr
                    | Opcode::PtrToInt
                    | Opcode::IntToPtr
                    | Opcode::Trunc
                    | Opcode::AddrSpaceCast => first,
                    Opcode::Add => format!("({first}+{})", self.expression(operands[1])?),
                    Opcode::Sub => format!("({first}-{})", self.expression(operands[1])?),
                    Opcode::GetElementPtr => {
                        let offset = context.offset(
                            instruction.element(),
                            operands[1..].iter().copied().map(Value::Const),
                        );
                        let offset = offset
                            .filter(|offset| offset.scaled.is_empty())
                            .ok_or("an index that is an expression")?;
                        format!("({first}{:+})", offset.constant)
                    }
                    opcode => return Err(format!("a constant `{}`", opcode.keyword())),
                }
            }
            _ => return Err("this kind of constant".to_owned()),
        })
    }
}

/// The loader has to write those, wherever the program is put.
fn has_address(context: &Context, constant: Const) -> bool {
    let mut has_one = false;
    context.globals_in(constant, &mut |_| has_one = true);
    has_one
}

fn directive(bytes: u64) -> Option<&'static str> {
    match bytes {
        1 => Some("byte"),
        2 => Some("short"),
        4 => Some("long"),
        8 => Some("quad"),
        _ => None,
    }
}

/// Where a field, an element or a lane starts. One past the last is where they end.
pub(crate) fn member_offset(context: &Context, ty: Type, index: u64) -> Result<u64> {
    let shape = context.shape(ty).ok_or("a type of no known size")?;
    match context[context.structure(ty)] {
        TypeKind::Array(_, element) => Ok(index * context.size(element).unwrap_or(0)),
        TypeKind::Vector { element, .. } => Ok(index * context.bits(element).unwrap_or(0) / 8),
        _ => Ok(shape.offsets.get(index as usize).copied().unwrap_or(shape.size)),
    }
}

/// Whether it is a vector whose lanes are not whole bytes.
pub(crate) fn is_packed(context: &Context, ty: Type) -> bool {
    context.is_vector(ty) && context.bits(context.scalar(ty)).is_some_and(|bits| bits % 8 != 0)
}

fn packed_bytes(context: &Context, vector: Const) -> Result<Vec<u8>> {
    let (mut bytes, ty) = (bytes_of(context, vector)?, context.type_of_constant(vector));
    let width = context.bits(context.scalar(ty)).unwrap_or(0) as usize;
    for index in 0..context.member_count(ty).unwrap_or(0) as usize {
        let lane = match &context[vector] {
            Constant::Aggregate(lanes) => bytes_of(context, lanes[index])?,
            Constant::Splat(lane) => bytes_of(context, *lane)?,
            _ => continue,
        };
        for (bit, place) in (0..width).zip(index * width..) {
            bytes[place / 8] |= (lane[bit / 8] >> (bit % 8) & 1) << (place % 8);
        }
    }
    Ok(bytes)
}

/// A number of any type, from its lowest byte.
pub(crate) fn bytes_of(context: &Context, constant: Const) -> Result<Vec<u8>> {
    let ty = context.type_of_constant(constant);
    let unknown = || format!("this constant of type `{}`", context.spelling(ty));
    let bits = context.bits(ty).filter(|&bits| bits <= 1 << 14).ok_or_else(unknown)?;
    let mut bytes = match context[constant] {
        Constant::Int(value) => value.to_le_bytes().to_vec(),
        Constant::Float(bits) if ty == Type::FLOAT => single_bits(bits).to_le_bytes().to_vec(),
        Constant::Float(bits) => bits.to_le_bytes().to_vec(),
        Constant::Text(text) => {
            let (text, is_int) = (&context[text], context.whole_number_width(ty).is_some());
            let hexadecimal = ["0xK", "0xH", "0xR", "0xL", "u0x"]
                .into_iter()
                .find_map(|prefix| text.strip_prefix(prefix));
            let (digits, radix) = hexadecimal
                .map(|digits| (digits, 16))
                .or(is_int.then(|| (text.trim_start_matches('-'), 10)))
                .ok_or_else(unknown)?;
            let mut bytes = vec![0u8; bits.div_ceil(8) as usize];
            let sign = if text.starts_with('-') { -1 } else { 1 };
            for digit in digits.chars() {
                let mut carry = sign * digit.to_digit(radix).ok_or_else(unknown)? as i32;
                for byte in &mut bytes {
                    carry += i32::from(*byte) * radix as i32;
                    (*byte, carry) = (carry as u8, carry >> 8);
                }
            }
            // An `fp128` is written with its low half first.
            bytes.rotate_left(if context[ty] == TypeKind::Float(Float::Quad) { 8 } else { 0 });
            bytes
        }
        Constant::Expression(..) => return Err(unknown()),
        _ => Vec::new(),
    };
    bytes.resize(bits.div_ceil(8) as usize, 0);
    bytes.last_mut().into_iter().for_each(|top| *top &= 0xFF >> (bits.wrapping_neg() % 8));
    Ok(bytes)
}
