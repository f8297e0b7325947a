//! The type rules of instructions and constant expressions, for the parser and the verifier alike.

use crate::{Class, Constant, Context, Detail, Instruction, Opcode, Type, TypeKind, Value};

type Result<T> = std::result::Result<T, String>;

impl Context {
    /// The type that an instruction yields from the given operands, or what is wrong with them.
    /// Where the text names the result's type, as in a `load` or a cast, `instruction` has it.
    pub(crate) fn result_type(
        &mut self,
        instruction: &Instruction,
        operands: &[Value],
        types: &[Type],
    ) -> Result<Type> {
        use Opcode::*;
        let &Instruction { opcode, ty, .. } = instruction;
        let rules = Rules { context: self, opcode };
        match (opcode, types) {
            (FNeg, &[operand]) => rules.floats(operand).map(|()| operand),
            (FAdd | FSub | FMul | FDiv | FRem, &[left, right]) => {
                rules.floats(left).and(rules.same(left, right))
            }
            (_, &[left, right]) if opcode.class() == Class::Binary => {
                rules.integers(left).and(rules.same(left, right))
            }
            (_, &[from]) if opcode.class() == Class::Cast => rules.cast(from, ty),
            (ICmp | FCmp, &[left, right]) => {
                rules.comparable(left).and(rules.same(left, right))?;
                Ok(self.with_lanes_of(left, Type::I1))
            }
            (Select, &[condition, yes, no]) => {
                let fits = condition == Type::I1 || rules.lanes(condition) == rules.lanes(yes);
                rules.needs(
                    fits && rules.context.scalar(condition) == Type::I1,
                    "`i1`",
                    condition,
                )?;
                rules.same(yes, no)
            }
            (Freeze, &[operand]) => Ok(operand),
            (Alloca, [] | [_]) => {
                types.iter().try_for_each(|&count| rules.integer(count))?;
                rules.storable(instruction.element()).map(|()| ty)
            }
            (Load | VAArg, &[address]) => rules.access(address, ty).map(|()| ty),
            (Store, &[value, address]) => rules.access(address, value).map(|()| Type::VOID),
            (AtomicRMW, &[address, value]) => rules.access(address, value).map(|()| value),
            (AtomicCmpXchg, &[address, old, new]) => {
                rules.access(address, old).and(rules.same(old, new))?;
                Ok(self.ty(TypeKind::Struct { fields: [old, Type::I1].into(), is_packed: false }))
            }
            (GetElementPtr, &[base, ..]) => {
                let vector = rules.address(instruction.element(), operands, types)?;
                Ok(self.with_lanes_of(vector, self.scalar(base)))
            }
            (ExtractValue, &[whole, _, ..]) => rules.member(whole, &operands[1..]),
            (InsertValue, &[whole, part, _, ..]) => {
                rules.same(rules.member(whole, &operands[2..])?, part).map(|_| whole)
            }
            (ExtractElement, &[vector, index]) => rules.integer(index).and(rules.lane(vector)),
            (InsertElement, &[vector, lane, index]) => {
                rules.integer(index).and(rules.same(rules.lane(vector)?, lane)).map(|_| vector)
            }
            (ShuffleVector, &[left, right, mask]) => {
                let is_mask = rules.lane(mask)? == Type::I32 && operands[2].constant().is_some();
                rules.needs(is_mask, "a constant mask of `i32`", mask)?;
                let lane = rules.same(left, right).and(rules.lane(left))?;
                Ok(self.with_lanes_of(mask, lane))
            }
            (PHI, _) => types.iter().step_by(2).try_fold(ty, |_, &next| rules.same(ty, next)),
            (Call | Invoke | CallBr, _) => rules.call(instruction, types),
            (Br, [Type::LABEL]) | (Ret, [] | [_]) | (Resume, [_]) => Ok(ty),
            (Br, &[condition, Type::LABEL, Type::LABEL]) => {
                rules.needs(condition == Type::I1, "an `i1` condition", condition).map(|()| ty)
            }
            (Switch, &[subject, Type::LABEL, ..]) => rules.switch(subject, operands).map(|()| ty),
            (IndirectBr, &[address, ..]) => rules.access(address, Type::I8).map(|()| ty),
            (Unreachable | Fence | LandingPad, _) => Ok(ty),
            (CleanupRet | CatchRet | CatchSwitch | CatchPad | CleanupPad, [Type::TOKEN, ..]) => {
                Ok(ty)
            }
            _ => Err(format!("these are not the operands of `{}`", opcode.keyword())),
        }
    }

    /// `lane`, in a vector like `model` if that is one.
    pub(crate) fn with_lanes_of(&mut self, model: Type, lane: Type) -> Type {
        match self[model] {
            TypeKind::Vector { length, is_scalable, .. } => {
                self.ty(TypeKind::Vector { length, element: lane, is_scalable })
            }
            _ => lane,
        }
    }

    /// Whether a value can have this type.
    pub(crate) fn is_storable(&self, ty: Type) -> bool {
        use TypeKind::{Function, Label, Metadata, Void};
        !matches!(self[ty], Void | Label | Metadata | Function(_))
    }

    /// A type in backticks for a message, cut short if it is long.
    pub(crate) fn quoted(&self, ty: Type) -> String {
        let spelling = self.spelling(ty);
        let shown = &spelling[..spelling.floor_char_boundary(80)];
        format!("`{shown}{}`", if shown.len() < spelling.len() { "…" } else { "" })
    }
}

struct Rules<'a> {
    context: &'a Context,
    opcode: Opcode,
}

impl Rules<'_> {
    fn needs(&self, is_met: bool, what: &str, found: Type) -> Result<()> {
        if is_met {
            return Ok(());
        }
        Err(format!("`{}` needs {what}, not {}", self.opcode.keyword(), self.context.quoted(found)))
    }

    fn same(&self, wanted: Type, found: Type) -> Result<Type> {
        if wanted != found {
            self.needs(false, &self.context.quoted(wanted), found)?;
        }
        Ok(wanted)
    }

    fn scalar(&self, ty: Type) -> &TypeKind {
        &self.context[self.context.scalar(ty)]
    }

    fn lanes(&self, ty: Type) -> Option<(u32, bool)> {
        match self.context[ty] {
            TypeKind::Vector { length, is_scalable, .. } => Some((length, is_scalable)),
            _ => None,
        }
    }

    fn integer(&self, ty: Type) -> Result<()> {
        self.needs(self.context.int_width(ty).is_some(), "an integer", ty)
    }

    fn integers(&self, ty: Type) -> Result<()> {
        self.needs(matches!(self.scalar(ty), TypeKind::Int(_)), "integers", ty)
    }

    fn floats(&self, ty: Type) -> Result<()> {
        self.needs(matches!(self.scalar(ty), TypeKind::Float(_)), "floating-point numbers", ty)
    }

    fn comparable(&self, ty: Type) -> Result<()> {
        match self.scalar(ty) {
            _ if self.opcode == Opcode::FCmp => self.floats(ty),
            TypeKind::Pointer(_) => Ok(()),
            _ => self.integers(ty),
        }
    }

    fn storable(&self, ty: Type) -> Result<()> {
        self.needs(self.context.is_storable(ty), "a type that has a size", ty)
    }

    fn access(&self, address: Type, value: Type) -> Result<()> {
        self.needs(self.context.is_pointer(address), "a pointer", address).and(self.storable(value))
    }

    fn lane(&self, vector: Type) -> Result<Type> {
        self.needs(self.context.is_vector(vector), "a vector", vector)?;
        Ok(self.context.scalar(vector))
    }

    fn cast(&self, from: Type, to: Type) -> Result<Type> {
        use Opcode::*;
        use TypeKind::{Byte, Float, Int, Other, Pointer};
        let has_same_lanes = self.lanes(from) == self.lanes(to);
        let is_valid = match (self.opcode, self.scalar(from), self.scalar(to)) {
            (BitCast, Pointer(from), Pointer(to)) => from == to && has_same_lanes,
            (BitCast, Int(_) | Byte(_) | Float(_), Int(_) | Byte(_) | Float(_)) => {
                self.context.bits(from) == self.context.bits(to)
            }
            // The size of a pointer depends on the data layout, which may not have been read yet.
            (BitCast, Byte(_), Pointer(_)) | (BitCast, Pointer(_), Byte(_)) => true,
            (BitCast, Other(_), _) | (BitCast, _, Other(_)) => true,
            _ if !has_same_lanes => false,
            (Trunc, Int(from), Int(to)) => from > to,
            (ZExt | SExt, Int(from), Int(to)) => from < to,
            (FPTrunc, Float(from), Float(to)) => from.bits() > to.bits(),
            (FPExt, Float(from), Float(to)) => from.bits() < to.bits(),
            (AddrSpaceCast, Pointer(from), Pointer(to)) => from != to,
            (FPToUI | FPToSI, Float(_), Int(_))
            | (UIToFP | SIToFP, Int(_), Float(_))
            | (PtrToInt | PtrToAddr, Pointer(_), Int(_))
            | (IntToPtr, Int(_), Pointer(_)) => true,
            _ => false,
        };
        is_valid.then_some(to).ok_or_else(|| {
            let [from, to] = [from, to].map(|ty| self.context.quoted(ty));
            format!("`{}` cannot turn {from} into {to}", self.opcode.keyword())
        })
    }

    /// Checks a `getelementptr`, and gives the type of its first vector operand or else of its base.
    fn address(&self, source: Type, operands: &[Value], types: &[Type]) -> Result<Type> {
        let context = self.context;
        self.access(context.scalar(types[0]), source)?;
        let vector = types.iter().copied().find(|&ty| context.is_vector(ty)).unwrap_or(types[0]);
        for &ty in &types[1..] {
            let fits = !context.is_vector(ty) || self.lanes(ty) == self.lanes(vector);
            self.integers(ty).and(self.needs(fits, "vectors of one length", ty))?;
        }
        let mut ty = source;
        for &index in operands.iter().skip(2) {
            let field = match context.as_constant(index) {
                Some(&Constant::Splat(lane)) => context.unsigned(Value::Const(lane)),
                Some(Constant::Aggregate(lanes)) => context.unsigned(Value::Const(lanes[0])),
                Some(Constant::Zero) => Some(0),
                _ => context.unsigned(index),
            };
            ty = match context[context.structure(ty)] {
                // A fragment may lack the definition.
                TypeKind::Named(_) => break,
                _ => self.step(ty, field)?,
            };
        }
        Ok(vector)
    }

    fn member(&self, whole: Type, indices: &[Value]) -> Result<Type> {
        indices.iter().try_fold(whole, |ty, &index| {
            self.needs(!self.context.is_vector(ty), "a struct or an array", ty)?;
            let count = self.context.member_count(ty).map(u128::from);
            match self.context.unsigned(index) {
                Some(index) if count.is_some_and(|count| index >= count) => {
                    Err(format!("{} has no member {index}", self.context.quoted(ty)))
                }
                index => self.step(ty, index),
            }
        })
    }

    fn step(&self, ty: Type, index: Option<u128>) -> Result<Type> {
        let member =
            self.context.member(ty, index.and_then(|index| index.try_into().ok()).unwrap_or(!0));
        member.ok_or_else(|| match (self.context.member_count(ty), index) {
            (None, _) => format!("{} has no members to index", self.context.quoted(ty)),
            (_, None) => format!("the index into {} must be a constant", self.context.quoted(ty)),
            (_, Some(index)) => format!("{} has no field {index}", self.context.quoted(ty)),
        })
    }

    fn call(&self, instruction: &Instruction, types: &[Type]) -> Result<Type> {
        let Detail::Call(call) = instruction.detail else { return Ok(Type::VOID) };
        let call = &self.context[call];
        let signature = self.context.signature(call.signature);
        let (wanted, found) = (signature.parameters.len(), call.arguments.len());
        if found < wanted || found > wanted && !signature.is_variadic {
            let signature = self.context.quoted(call.signature);
            return Err(format!("this passes {found} arguments to {signature}"));
        }
        self.needs(self.context.is_pointer(types[0]), "a pointer to call", types[0])?;
        let pairs = signature.parameters.iter().zip(&types[1..]);
        // Any value can be wrapped as metadata.
        let mut pairs = pairs.filter(|pair| *pair.0 != Type::METADATA);
        pairs.try_for_each(|(&wanted, &found)| self.same(wanted, found).map(drop))?;
        Ok(signature.result)
    }

    fn switch(&self, subject: Type, operands: &[Value]) -> Result<()> {
        self.integer(subject)?;
        let mut cases = Vec::with_capacity(operands.len() / 2);
        for case in operands[2..].iter().step_by(2) {
            let case = case.constant().ok_or("each case of a `switch` must be a constant")?;
            self.same(subject, self.context.type_of_constant(case))?;
            cases.push(case);
        }
        cases.sort_unstable();
        match cases.windows(2).any(|pair| pair[0] == pair[1]) {
            true => Err("this `switch` lists a case twice".to_owned()),
            false => Ok(()),
        }
    }
}
