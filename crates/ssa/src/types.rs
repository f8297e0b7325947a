//! Types. Two of them are the same if their indices are.

use std::ops::Index;
use std::sync::OnceLock;

use cranelift_entity::{PrimaryMap, entity_impl};

use crate::intern::Interner;
use crate::{Context, Shape, Symbol};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Type(u32);
entity_impl!(Type, "type");

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TypeKind {
    Void,
    Label,
    Metadata,
    Token,
    Int(u32),
    /// So many bits of raw memory, which may hold a pointer or a part of one. It is new in LLVM 23.
    Byte(u32),
    Float(Float),
    /// In the given address space.
    Pointer(u32),
    Array(u64, Type),
    Vector {
        length: u32,
        element: Type,
        is_scalable: bool,
    },
    Struct {
        fields: Box<[Type]>,
        is_packed: bool,
    },
    /// A struct that is known by its name. [`Context::structure`] looks inside.
    Named(Symbol),
    Function(Signature),
    /// One that no pass looks into, such as `x86_amx` or `target("spirv.Image")`.
    Other(Symbol),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    pub result: Type,
    pub parameters: Box<[Type]>,
    pub is_variadic: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Float {
    Half,
    Brain,
    Single,
    Double,
    X87,
    Quad,
    DoubleDouble,
}

impl Float {
    const ALL: [(Self, &str, u32); 7] = [
        (Self::Half, "half", 16),
        (Self::Brain, "bfloat", 16),
        (Self::Single, "float", 32),
        (Self::Double, "double", 64),
        (Self::X87, "x86_fp80", 80),
        (Self::Quad, "fp128", 128),
        (Self::DoubleDouble, "ppc_fp128", 128),
    ];

    pub(crate) fn named(word: &str) -> Option<Self> {
        Self::ALL.iter().find(|entry| entry.1 == word).map(|entry| entry.0)
    }

    pub fn bits(self) -> u32 {
        Self::ALL[self as usize].2
    }
}

/// Defines the types that every context starts with.
macro_rules! common_types {
    ($($name:ident $index:literal $kind:expr,)*) => {
        impl Type { $(pub const $name: Self = Self($index);)* }
        pub(crate) const COMMON_TYPES: &[TypeKind] = &[$($kind),*];
    };
}

common_types! {
    VOID 0 TypeKind::Void,
    LABEL 1 TypeKind::Label,
    METADATA 2 TypeKind::Metadata,
    TOKEN 3 TypeKind::Token,
    PTR 4 TypeKind::Pointer(0),
    I1 5 TypeKind::Int(1),
    I8 6 TypeKind::Int(8),
    I16 7 TypeKind::Int(16),
    I32 8 TypeKind::Int(32),
    I64 9 TypeKind::Int(64),
    FLOAT 10 TypeKind::Float(Float::Single),
    DOUBLE 11 TypeKind::Float(Float::Double),
}

#[derive(Clone, Default)]
pub(crate) struct Types {
    kinds: Interner<Type, TypeKind>,
    pub facts: PrimaryMap<Type, Facts>,
    /// The named structs that have a `type` line, in its order.
    pub defined: Vec<Type>,
}

#[derive(Clone)]
pub(crate) struct Facts {
    spelling: String,
    /// Of a named struct that is not opaque, the literal struct inside.
    pub inside: Option<Type>,
    pub shape: OnceLock<Option<Shape>>,
}

impl Context {
    pub fn ty(&mut self, kind: TypeKind) -> Type {
        let ty = self.types.kinds.intern(kind);
        if !self.types.facts.is_valid(ty) {
            let spelling = self.spell_type(&self[ty]);
            self.types.facts.push(Facts { spelling, inside: None, shape: OnceLock::new() });
        }
        ty
    }

    /// The type of the struct called `name`, if anything mentions it.
    pub fn named_type(&self, name: &str) -> Option<Type> {
        self.types.kinds.find(&TypeKind::Named(self.symbols.find(name)?))
    }

    /// Gives a named struct its `type` line. With nothing `inside` it is opaque.
    pub fn define_struct(&mut self, named: Type, inside: Option<Type>) {
        self.types.facts[named].inside = inside;
        self.types.defined.push(named);
    }

    /// Whether a struct is mentioned that has no `type` line.
    pub fn has_undefined_struct(&self) -> bool {
        let named = self.types.facts.keys().filter(|&ty| matches!(self[ty], TypeKind::Named(_)));
        named.count() > self.types.defined.len()
    }

    pub fn spelling(&self, ty: Type) -> &str {
        &self.types.facts[ty].spelling
    }

    /// The literal struct inside a named one. Any other type is its own structure.
    pub fn structure(&self, ty: Type) -> Type {
        self.types.facts[ty].inside.unwrap_or(ty)
    }

    /// The type of a vector's lanes, or else `ty` itself.
    pub fn scalar(&self, ty: Type) -> Type {
        match self[ty] {
            TypeKind::Vector { element, .. } => element,
            _ => ty,
        }
    }

    pub fn int_width(&self, ty: Type) -> Option<u32> {
        match self[ty] {
            TypeKind::Int(width) => Some(width),
            _ => None,
        }
    }

    /// Of an integer or a byte, whose constants are written alike. Only an integer has arithmetic.
    pub fn whole_number_width(&self, ty: Type) -> Option<u32> {
        match self[ty] {
            TypeKind::Int(width) | TypeKind::Byte(width) => Some(width),
            _ => None,
        }
    }

    pub fn is_pointer(&self, ty: Type) -> bool {
        matches!(self[ty], TypeKind::Pointer(_))
    }

    pub fn is_vector(&self, ty: Type) -> bool {
        matches!(self[ty], TypeKind::Vector { .. })
    }

    /// How many fields, elements or lanes `ty` has, if it is a type that has them.
    pub fn member_count(&self, ty: Type) -> Option<u64> {
        match &self[self.structure(ty)] {
            TypeKind::Array(length, _) => Some(*length),
            TypeKind::Vector { length, .. } => Some(u64::from(*length)),
            TypeKind::Struct { fields, .. } => Some(fields.len() as u64),
            _ => None,
        }
    }

    /// The type of a field, an element or a lane. Only a struct's bounds are checked.
    pub fn member(&self, ty: Type, index: u64) -> Option<Type> {
        match &self[self.structure(ty)] {
            TypeKind::Array(_, element) | TypeKind::Vector { element, .. } => Some(*element),
            TypeKind::Struct { fields, .. } => fields.get(usize::try_from(index).ok()?).copied(),
            _ => None,
        }
    }

    /// # Panics
    ///
    /// If `ty` is not a function type.
    pub fn signature(&self, ty: Type) -> &Signature {
        match &self[ty] {
            TypeKind::Function(signature) => signature,
            _ => panic!("`{}` is not a function type", self.spelling(ty)),
        }
    }

    fn spell_type(&self, kind: &TypeKind) -> String {
        let list = |types: &[Type], last: Option<&str>| {
            let spellings = types.iter().map(|&ty| self.spelling(ty));
            spellings.chain(last).collect::<Vec<_>>().join(", ")
        };
        match *kind {
            TypeKind::Void => "void".to_owned(),
            TypeKind::Label => "label".to_owned(),
            TypeKind::Metadata => "metadata".to_owned(),
            TypeKind::Token => "token".to_owned(),
            TypeKind::Int(width) => format!("i{width}"),
            TypeKind::Byte(width) => format!("b{width}"),
            TypeKind::Float(float) => Float::ALL[float as usize].1.to_owned(),
            TypeKind::Pointer(0) => "ptr".to_owned(),
            TypeKind::Pointer(space) => format!("ptr addrspace({space})"),
            TypeKind::Array(length, element) => format!("[{length} x {}]", self.spelling(element)),
            TypeKind::Vector { length, element, is_scalable } => {
                let scale = if is_scalable { "vscale x " } else { "" };
                format!("<{scale}{length} x {}>", self.spelling(element))
            }
            TypeKind::Struct { ref fields, is_packed } => {
                let (open, close) = if is_packed { ("<{", "}>") } else { ("{", "}") };
                let gap = if fields.is_empty() { "" } else { " " };
                format!("{open}{gap}{}{gap}{close}", list(fields, None))
            }
            TypeKind::Named(name) => format!("%{}", &self[name]),
            TypeKind::Function(Signature { result, ref parameters, is_variadic }) => {
                let parameters = list(parameters, is_variadic.then_some("..."));
                format!("{} ({parameters})", self.spelling(result))
            }
            TypeKind::Other(text) => self[text].to_owned(),
        }
    }
}

impl Index<Type> for Context {
    type Output = TypeKind;

    fn index(&self, ty: Type) -> &TypeKind {
        &self.types.kinds[ty]
    }
}
