//! Values, as lowering has them.

use irstat_ssa::{Const, Constant, Float, Opcode, Predicate, Type, TypeKind, Value, sign_extend};
use regalloc2::{RegClass, VReg};
use smallvec::{SmallVec, smallvec};

use super::sse::is_whole;
use super::{Lowering, Result};
use crate::machine::{Address, Base, Size, Symbol};
use crate::{data, symbols};

/// A value with more than this many is not kept in registers.
const MOST_SCALARS: usize = 1024;
const WIDEST: u32 = 1024;

/// One word. All but a register are made anew at each use, and so never need a spill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Register(VReg),
    Immediate(i64),
    Float(u64),
    AddressOf(Symbol, i32),
    /// An address in one of the frame's areas.
    Frame(Base, i32),
}

pub(super) const ZERO: Part = Part::Immediate(0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Or a pointer.
    Int(u32),
    Float(Size),
    /// `half` and `x86_fp80`, whose bits are kept as an integer's are.
    Half,
    Extended,
    /// One SSE register of a vector.
    Vector,
}

/// A number, from its lowest word. The bits above an integer's width can be anything.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Scalar {
    pub kind: Kind,
    pub words: SmallVec<[Part; 2]>,
}

/// The fields and lanes of a value, in order.
pub(super) type Scalars = SmallVec<[Scalar; 1]>;

/// What is known about a virtual register, so that its user can do without it.
#[derive(Clone, Default)]
pub(super) struct Known {
    pub origin: Origin,
    /// The block of the IR that it was made in.
    pub source: Option<irstat_ssa::Block>,
    /// How many of its low bits can be set.
    pub bits: Option<u32>,
    /// Whether a value of the IR has it, and whether that is used once, in its own block.
    pub is_named: bool,
    pub has_one_use: bool,
}

#[derive(Clone, Default)]
pub(super) enum Origin {
    #[default]
    Unknown,
    Load {
        address: Address,
        size: Size,
        epoch: u32,
    },
    Address(Address),
    Operation(Opcode, [Part; 2], Size),
    Comparison(Box<(Predicate, Scalar, Scalar)>),
}

impl Kind {
    pub(super) fn class(self) -> RegClass {
        if matches!(self, Self::Float(_) | Self::Vector) { RegClass::Float } else { RegClass::Int }
    }

    pub(super) fn is_float(self) -> bool {
        matches!(self, Self::Float(_) | Self::Half | Self::Extended)
    }

    pub(super) fn bits(self) -> u32 {
        match self {
            Self::Int(width) => width,
            Self::Float(size) => size.bits(),
            Self::Half => 16,
            Self::Extended => 80,
            Self::Vector => 128,
        }
    }
}

impl Scalar {
    pub(super) fn of(kind: Kind, word: Part) -> Self {
        Self { kind, words: smallvec![word] }
    }

    /// For a kind that is kept in integer registers.
    pub(super) fn as_int(&self) -> Self {
        Self { kind: Kind::Int(self.width()), ..self.clone() }
    }

    pub(super) fn int(width: u32, word: Part) -> Self {
        Self { kind: Kind::Int(width), words: smallvec![word] }
    }

    pub(super) fn float(size: Size, word: Part) -> Self {
        Self { kind: Kind::Float(size), words: smallvec![word] }
    }

    pub(super) fn low(&self) -> Part {
        self.words[0]
    }

    pub(super) fn width(&self) -> u32 {
        self.kind.bits()
    }

    /// The value of a constant of one word, or of more that are zero above it.
    pub(super) fn unsigned(&self, word: Size) -> Option<u64> {
        let Part::Immediate(value) = self.low() else { return None };
        let is_small = self.words[1..].iter().all(|&word| word == ZERO);
        is_small.then(|| value as u64 & u64::MAX >> (64 - self.width().min(word.bits())))
    }

    pub(super) fn with(&self, words: impl IntoIterator<Item = Part>) -> Self {
        Self { kind: self.kind, words: words.into_iter().collect() }
    }
}

/// `SmallVec` clones one item at a time, which is several times as slow as this.
impl Clone for Scalar {
    fn clone(&self) -> Self {
        let words = match self.words[..] {
            [word] => SmallVec::from_buf_and_len([word; 2], 1),
            _ => SmallVec::from_slice(&self.words),
        };
        Self { kind: self.kind, words }
    }
}

impl From<Scalar> for Scalars {
    fn from(scalar: Scalar) -> Self {
        Self::from_buf([scalar])
    }
}

impl Lowering<'_> {
    pub(super) fn type_of(&self, value: Value) -> Type {
        self.context.type_of(self.body, value)
    }

    pub(super) fn kind(&self, ty: Type) -> Result<Kind> {
        match self.context[ty] {
            TypeKind::Int(width @ ..=WIDEST) | TypeKind::Byte(width @ ..=WIDEST) => {
                Ok(Kind::Int(width))
            }
            TypeKind::Pointer(0) => Ok(Kind::Int(self.word.bits())),
            TypeKind::Float(Float::Single) => Ok(Kind::Float(Size::Long)),
            TypeKind::Float(Float::Double) => Ok(Kind::Float(Size::Quad)),
            TypeKind::Float(Float::Half) => Ok(Kind::Half),
            TypeKind::Float(Float::X87) => Ok(Kind::Extended),
            _ => Err(format!("the type `{}`", self.context.spelling(ty))),
        }
    }

    pub(super) fn kinds(&self, ty: Type) -> Result<SmallVec<[Kind; 2]>> {
        let mut kinds = SmallVec::new();
        self.add_kinds(ty, &mut kinds, &mut 0).map(|()| kinds)
    }

    fn add_kinds(&self, ty: Type, kinds: &mut SmallVec<[Kind; 2]>, visited: &mut usize) -> Result {
        *visited += 1;
        match (self.context.member_count(ty), &self.context[ty]) {
            _ if *visited > 2 * MOST_SCALARS => {
                return Err(format!("a value of more than {MOST_SCALARS} parts"));
            }
            (_, TypeKind::Void) => {}
            (None, _) | (_, TypeKind::Vector { is_scalable: true, .. }) => {
                kinds.push(self.kind(ty)?)
            }
            (Some(count), _) => {
                let mut members = (0..count).filter_map(|index| self.context.member(ty, index));
                members.try_for_each(|member| self.add_kinds(member, kinds, visited))?;
            }
        }
        Ok(())
    }

    pub(super) fn word_count(&self, kind: Kind) -> usize {
        if kind.class() == RegClass::Int {
            kind.bits().div_ceil(self.word.bits()) as usize
        } else {
            1
        }
    }

    pub(super) fn new_register(&mut self, class: RegClass) -> VReg {
        self.known.push(Known { source: Some(self.source), ..Known::default() });
        VReg::new(self.known.len() - 1, class)
    }

    /// One whose registers are yet to be defined.
    pub(super) fn fresh(&mut self, kind: Kind) -> Scalar {
        let words =
            (0..self.word_count(kind)).map(|_| Part::Register(self.new_register(kind.class())));
        Scalar { kind, words: words.collect() }
    }

    pub(super) fn known(&self, part: Part) -> Option<&Known> {
        if let Part::Register(register) = part { Some(&self.known[register.vreg()]) } else { None }
    }

    /// Where a part came from, if that was in this block and may be folded.
    pub(super) fn origin(&self, part: Part) -> &Origin {
        let known = self.known(part).filter(|known| known.source == Some(self.source));
        known.map_or(&Origin::Unknown, |known| &known.origin)
    }

    pub(super) fn note_origin(&mut self, part: Part, origin: Origin) -> Part {
        if let (Part::Register(register), true) = (part, self.optimises) {
            self.known[register.vreg()].origin = origin;
        }
        part
    }

    pub(super) fn note_bits(&mut self, part: Part, bits: u32) -> Part {
        if let Part::Register(register) = part {
            self.known[register.vreg()].bits = Some(bits);
        }
        part
    }

    /// With a vector as its lanes.
    pub(super) fn scalars(&mut self, value: Value) -> Result<Scalars> {
        let held = self.as_held(value)?;
        let packing = is_whole(&held).then(|| self.packing(self.type_of(value))).flatten();
        Ok(if let Some(packing) = packing { self.split(&held, packing) } else { held })
    }

    pub(super) fn as_held(&mut self, value: Value) -> Result<Scalars> {
        let scalars = match value {
            Value::Inst(inst) => &self.values[inst],
            Value::Parameter(index) => &self.parameters[index as usize],
            Value::Const(constant) => return self.constant(constant),
            Value::Block(_) => return Err("a label as a value".to_owned()),
        };
        Ok(if let [only] = &scalars[..] { only.clone().into() } else { scalars.clone() })
    }

    pub(super) fn scalar(&mut self, value: Value) -> Result<Scalar> {
        self.kind(self.type_of(value))?;
        Ok(self.scalars(value)?.swap_remove(0))
    }

    pub(super) fn pointer(&self, word: Part) -> Scalar {
        Scalar::int(self.word.bits(), word)
    }

    /// With its sign in all the words above 128 bits.
    pub(super) fn number(&self, width: u32, value: i128) -> Scalar {
        let (kind, bits) = (Kind::Int(width), self.word.bits());
        let words = (0..self.word_count(kind) as u32)
            .map(|index| (value >> (index * bits).min(127)) as i64);
        Scalar {
            kind,
            words: words.map(|word| Part::Immediate(word << (64 - bits) >> (64 - bits))).collect(),
        }
    }

    pub(super) fn zero(&self, kind: Kind) -> Scalar {
        match kind.class() {
            RegClass::Int => Scalar { kind, ..self.number(kind.bits(), 0) },
            _ => Scalar::of(kind, Part::Float(0)),
        }
    }

    fn constant(&mut self, constant: Const) -> Result<Scalars> {
        let (context, ty) = (self.context, self.context.type_of_constant(constant));
        if let Constant::Int(value) = context[constant] {
            let width = self.kind(ty)?.bits();
            return Ok(self.number(width, sign_extend(value, width)).into());
        }
        let kinds = self.kinds(ty)?;
        Ok(match context[constant] {
            Constant::Zero | Constant::Undef | Constant::Poison => {
                kinds.into_iter().map(|kind| self.zero(kind)).collect()
            }
            Constant::Float(bits) if ty == Type::FLOAT => {
                Scalar::float(Size::Long, Part::Float(irstat_ssa::single_bits(bits).into())).into()
            }
            Constant::Float(bits) => Scalar::float(Size::Quad, Part::Float(bits)).into(),
            Constant::Global(global) | Constant::Marked(_, global) => {
                let address = self.address_of_global(global);
                self.pointer(address).into()
            }
            Constant::BlockAddress(function, block) => {
                let address = self.address_of_name(&symbols::block_address(function, block));
                self.pointer(address).into()
            }
            Constant::Bytes(ref bytes) => {
                bytes.iter().map(|&byte| self.number(8, byte.into())).collect()
            }
            Constant::Splat(lane) => {
                self.constant(lane)?.into_iter().cycle().take(kinds.len()).collect()
            }
            Constant::Aggregate(ref members) => {
                let members: Vec<_> =
                    members.iter().map(|&member| self.constant(member)).collect::<Result<_>>()?;
                members.into_iter().flatten().collect()
            }
            Constant::Expression(ref instruction, ref operands) => self.compute(
                instruction,
                &operands.iter().copied().map(Value::Const).collect::<SmallVec<[_; 4]>>(),
            )?,
            Constant::Text(_) if self.kind(ty).is_ok_and(|kind| kind.class() == RegClass::Int) => {
                let bytes = data::bytes_of(context, constant)?;
                let words = bytes
                    .chunks(self.word.bytes() as usize)
                    .map(|word| word.iter().rev().fold(0, |sum, &byte| sum << 8 | i64::from(byte)));
                Scalar { kind: kinds[0], words: words.map(Part::Immediate).collect() }.into()
            }
            _ => return Err(format!("this constant of type `{}`", context.spelling(ty))),
        })
    }
}
