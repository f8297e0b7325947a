//! As much of a module's types as counting needs. Bitcode has one code for `add` and `fadd`, so only
//! an operand's type tells them apart, and a call has a number only if it has a result.

use crate::error::Result;
use crate::stream::Reader;

/// An index into the module's table of types.
pub(crate) type TypeId = u64;

#[derive(PartialEq, Eq)]
pub(crate) enum Type {
    Void,
    /// Of any format, or a vector of them.
    Float,
    Array(TypeId),
    Struct(Box<[TypeId]>),
    Function {
        result: TypeId,
        parameters: Box<[TypeId]>,
    },
    Other,
}

#[derive(Default)]
pub(crate) struct Types(Vec<Type>);

impl Types {
    pub(crate) fn read(mut reader: Reader<'_, '_>) -> Result<Self> {
        const ENTRY_COUNT: u64 = 1;
        const VOID: u64 = 2;
        const ARRAY: u64 = 11;
        const VECTOR: u64 = 12;
        const LITERAL_STRUCT: u64 = 18;
        const NAME: u64 = 19;
        const NAMED_STRUCT: u64 = 20;
        const FUNCTION: u64 = 21;
        /// `float`, `double`, `half`, `x86_fp80`, `fp128`, `ppc_fp128` and `bfloat`
        const FLOATS: [u64; 7] = [3, 4, 10, 13, 14, 15, 23];

        let mut types = Self::default();
        while let Some(code) = reader.next_record()? {
            let next = match code {
                ENTRY_COUNT | NAME => continue,
                VOID => Type::Void,
                ARRAY => Type::Array(reader.operand(1)?),
                VECTOR if types.get(reader.operand(1)?) == Some(&Type::Float) => Type::Float,
                LITERAL_STRUCT | NAMED_STRUCT => Type::Struct(reader.operands_from(1).into()),
                FUNCTION => Type::Function {
                    result: reader.operand(1)?,
                    parameters: reader.operands_from(2).into(),
                },
                _ if FLOATS.contains(&code) => Type::Float,
                _ => Type::Other,
            };
            types.0.push(next);
        }
        Ok(types)
    }

    #[inline]
    pub(crate) fn get(&self, id: TypeId) -> Option<&Type> {
        self.0.get(usize::try_from(id).ok()?)
    }
}

impl Type {
    /// The type of a field or an element.
    pub(crate) fn member(&self, index: u64) -> Option<TypeId> {
        match self {
            Self::Array(element) => Some(*element),
            Self::Struct(fields) => fields.get(usize::try_from(index).ok()?).copied(),
            _ => None,
        }
    }
}
