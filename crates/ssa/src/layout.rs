//! The data layout: how large each type is, and where its fields lie.

use crate::{Context, Type, TypeKind, Value};

/// The two targets that irstat knows more about than their data layout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum X86 {
    Bits32,
    #[default]
    Bits64,
}

impl X86 {
    pub fn of(triple: &str) -> Option<Self> {
        match triple.split('-').next()? {
            "x86_64" | "x86_64h" | "amd64" => Some(Self::Bits64),
            "i386" | "i486" | "i586" | "i686" | "x86" => Some(Self::Bits32),
            _ => None,
        }
    }

    pub fn linux_triple(self) -> &'static str {
        match self {
            Self::Bits32 => "i686-unknown-linux-gnu",
            Self::Bits64 => "x86_64-unknown-linux-gnu",
        }
    }

    pub fn linux_layout(self) -> &'static str {
        match self {
            Self::Bits32 => {
                "e-m:e-p:32:32-p270:32:32-p271:32:32-p272:64:64-i128:128-f64:32:64-f80:32-n8:16:32-S128"
            }
            Self::Bits64 => {
                "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
            }
        }
    }
}

/// The rules of a `target datalayout` line, followed by LLVM's defaults.
#[derive(Clone, Debug, Default)]
pub struct DataLayout(Vec<Rule>);

/// One part such as `i64:32` or `p1:64:64`. All are in bits.
#[derive(Clone, Copy, Debug)]
struct Rule {
    letter: u8,
    /// The width of the type, or the address space of a pointer.
    subject: u32,
    size: u32,
    align: u32,
}

impl Rule {
    fn parse(part: &str) -> Option<Self> {
        let mut numbers = part.get(1..)?.split(':').map(|text| text.parse::<u16>().unwrap_or(0));
        let mut next = || numbers.next().map_or(0, u32::from);
        let letter = part.as_bytes()[0];
        let subject = next();
        let size = if letter == b'p' { next() } else { subject };
        Some(Self { letter, subject, size, align: next() })
    }
}

impl DataLayout {
    pub fn new(text: &str) -> Self {
        const DEFAULTS: &str = "p:64:64-i1:8-i8:8-i16:16-i32:32-i64:32";
        Self(text.rsplit('-').chain(DEFAULTS.split('-')).filter_map(Rule::parse).collect())
    }

    pub fn pointer_bits(&self, space: u32) -> u32 {
        self.pointer(space).size
    }

    fn pointer(&self, space: u32) -> Rule {
        let listed = self.rule(b'p', space).or_else(|| self.rule(b'p', 0));
        listed.unwrap_or(Rule { letter: b'p', subject: 0, size: 64, align: 64 })
    }

    fn rule(&self, letter: u8, subject: u32) -> Option<Rule> {
        self.0.iter().find(|rule| rule.letter == letter && rule.subject == subject).copied()
    }

    /// An integer is aligned as the narrowest listed one that holds it, or else as the widest.
    fn int_align(&self, width: u32) -> Option<u32> {
        let listed = || self.0.iter().filter(|rule| rule.letter == b'i').map(|rule| rule.size);
        let like = listed().filter(|&size| size >= width).min().or(listed().max())?;
        Some(self.rule(b'i', like)?.align)
    }
}

/// How a type lies in memory, in bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    /// With the padding that an array of it has.
    pub size: u64,
    pub align: u64,
    /// Of a struct's fields.
    pub offsets: Box<[u64]>,
}

/// What the indices of a `getelementptr` add to its pointer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Offset {
    pub constant: i64,
    /// Each index that is not a constant, with its stride.
    pub scaled: Vec<(Value, u64)>,
}

impl Context {
    pub fn layout(&self) -> &DataLayout {
        &self.layout
    }

    pub fn set_layout(&mut self, layout: DataLayout) {
        self.layout = layout;
        self.types.facts.values_mut().for_each(|facts| drop(facts.shape.take()));
    }

    /// `None` for a type whose size is not known, or is past 2⁶³ bytes.
    pub fn shape(&self, ty: Type) -> Option<&Shape> {
        let measure = || self.measure(ty).filter(|shape| i64::try_from(shape.size).is_ok());
        self.types.facts[ty].shape.get_or_init(measure).as_ref()
    }

    pub fn size(&self, ty: Type) -> Option<u64> {
        self.shape(ty).map(|shape| shape.size)
    }

    /// The bits of a number, a pointer or a fixed vector.
    pub fn bits(&self, ty: Type) -> Option<u64> {
        match self[ty] {
            TypeKind::Int(width) | TypeKind::Byte(width) => Some(width.into()),
            TypeKind::Float(float) => Some(float.bits().into()),
            TypeKind::Pointer(space) => Some(self.layout.pointer_bits(space).into()),
            TypeKind::Vector { length, element, is_scalable: false } => {
                Some(self.bits(element)? * u64::from(length))
            }
            _ => None,
        }
    }

    /// The offset of `indices` into an array of `source`. `None` if a size is not known.
    pub fn offset(&self, source: Type, indices: impl IntoIterator<Item = Value>) -> Option<Offset> {
        let mut offset = Offset::default();
        let mut outer = None;
        for index in indices {
            let known = self.signed(index).map(|count| count as i64);
            let is_field = |&ty: &Type| matches!(self[self.structure(ty)], TypeKind::Struct { .. });
            let ty = outer
                .map_or(Some(source), |outer| self.member(outer, known.unwrap_or(0) as u64))?;
            let step = match (outer.filter(is_field), known) {
                (Some(outer), field) => self.shape(outer)?.offsets[field? as usize] as i64,
                (None, Some(0)) => 0,
                (None, Some(count)) => count.wrapping_mul(self.size(ty)? as i64),
                (None, None) => {
                    offset.scaled.push((index, self.size(ty)?));
                    0
                }
            };
            (offset.constant, outer) = (offset.constant.wrapping_add(step), Some(ty));
        }
        Some(offset)
    }

    fn measure(&self, ty: Type) -> Option<Shape> {
        let scalar = |align_bits: Option<u32>| {
            let bytes = self.bits(ty)?.div_ceil(8);
            let align =
                align_bits.map_or(bytes.next_power_of_two(), |bits| u64::from(bits / 8).max(1));
            Some(Shape { size: bytes.next_multiple_of(align), align, offsets: Box::default() })
        };
        let listed =
            |letter| Some(self.layout.rule(letter, self.bits(ty)?.try_into().ok()?)?.align);
        match &self[self.structure(ty)] {
            TypeKind::Int(width) | TypeKind::Byte(width) => scalar(self.layout.int_align(*width)),
            TypeKind::Float(_) => scalar(listed(b'f')),
            TypeKind::Vector { .. } => scalar(listed(b'v')),
            TypeKind::Pointer(space) => scalar(Some(self.layout.pointer(*space).align)),
            TypeKind::Array(length, element) => {
                let &Shape { size, align, .. } = self.shape(*element)?;
                Some(Shape { size: size.checked_mul(*length)?, align, offsets: Box::default() })
            }
            TypeKind::Struct { fields, is_packed } => self.measure_struct(fields, *is_packed),
            _ => None,
        }
    }

    fn measure_struct(&self, fields: &[Type], is_packed: bool) -> Option<Shape> {
        let mut size = 0u64;
        let mut align = 1;
        let mut offsets = Vec::new();
        for &field in fields {
            let shape = self.shape(field)?;
            let field_align = if is_packed { 1 } else { shape.align };
            let offset = size.checked_next_multiple_of(field_align)?;
            offsets.push(offset);
            (size, align) = (offset.checked_add(shape.size)?, field_align.max(align));
        }
        Some(Shape { size: size.checked_next_multiple_of(align)?, align, offsets: offsets.into() })
    }
}
