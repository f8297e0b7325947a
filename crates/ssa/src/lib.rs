//! An LLVM module in SSA form, for passes to work on.
//!
//! Everything is named by a small typed index. What functions share (types, constants, names,
//! attributes and globals) is interned in a [`Context`], and each function's code is a [`Body`].
//! Metadata stays text. Typed pointers are read as `ptr`, as LLVM itself now reads them.
//!
//! This crate is a part of `irstat-core` and makes no promise of stability on its own.

pub mod analysis;
mod attribute;
mod body;
mod constant;
mod instruction;
mod intern;
mod layout;
mod metadata;
mod module;
mod parse;
mod print;
mod transfer;
mod types;
mod typing;
mod verify;

pub use attribute::{Argument, Attribute, Attributes};
pub use body::{Block, Body, Inst, Name, Parameter, Value};
pub use constant::{Const, Constant, sign_extend, truncate};
pub use instruction::{
    Atomic, Call, CallId, Detail, Flags, Instruction, Ordering, Predicate, Relation,
};
pub use intern::{Symbol, quoted, spell};
pub use irstat_ir::lexer::unescape;
pub use irstat_ir::{Class, Opcode};
pub use layout::{DataLayout, Offset, Shape, X86};
pub use metadata::{Metadata, Node};
pub use module::{Context, Definition, Global, GlobalValue, Linkage, Module};
pub use parse::{Extent, Fault, Parsed, Refusal, Skipped};
pub use print::{Numbering, Printer};
pub use transfer::Transfer;
pub use types::{Float, Signature, Type, TypeKind};
