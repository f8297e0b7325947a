//! Counts the operators of one function.

use std::collections::BTreeSet;

use wasmparser::{BinaryReader, FunctionBody, VisitOperator, VisitSimdOperator};

use crate::operator::{self, Code, LISTED};
use crate::{Binary, Error, Function};

#[derive(Debug, Default)]
pub struct Body {
    /// By name, in no order. A name may repeat.
    pub operators: Vec<(&'static str, u64)>,
    pub proposals: BTreeSet<&'static str>,
    /// What stopped the count before the function's end.
    pub error: Option<Error>,
}

impl Binary<'_> {
    pub fn count(&self, function: &Function<'_>) -> Body {
        let mut counter = Counter {
            counts: [0; LISTED.len()],
            is_64_bit: &self.modules[function.module].memories,
            uses_memory64: false,
            uses_later_memory: false,
        };
        let reader =
            BinaryReader::new(&self.bytes[function.body.clone()], function.body.start as u64);
        let mut body =
            Body { error: counter.read(&FunctionBody::new(reader)).err(), ..Body::default() };
        for (operator, count) in operator::all().iter().zip(counter.counts) {
            if count > 0 && operator::is_counted(&operator.name) {
                body.operators.push((&operator.name, count.into()));
                body.proposals.extend(operator.proposal.as_deref());
            }
        }
        body.proposals.extend(counter.uses_memory64.then_some("memory64"));
        body.proposals.extend(counter.uses_later_memory.then_some("multi-memory"));
        body
    }
}

struct Counter<'a> {
    counts: [u32; LISTED.len()],
    /// For each of the module's memories.
    is_64_bit: &'a [bool],
    uses_memory64: bool,
    uses_later_memory: bool,
}

impl Counter<'_> {
    fn read(&mut self, body: &FunctionBody<'_>) -> Result<(), Error> {
        let mut operators = body.get_operators_reader()?;
        while !operators.eof() {
            operators.visit_operator(self)?;
        }
        Ok(operators.finish()?)
    }

    fn use_memory(&mut self, index: u32) {
        self.uses_later_memory |= index > 0;
        self.uses_memory64 |= self.is_64_bit.get(index as usize) == Some(&true);
    }
}

/// Finds the immediates that name a memory, by what wasmparser calls them.
macro_rules! note_immediate {
    ($counter:ident memarg $value:ident) => {
        if let wasmparser::MemArgTarget::Memory(index) = $value.target {
            $counter.use_memory(index)
        }
    };
    ($counter:ident mem $value:ident) => {
        $counter.use_memory($value)
    };
    ($counter:ident dst_mem $value:ident) => {
        $counter.use_memory($value)
    };
    ($counter:ident src_mem $value:ident) => {
        $counter.use_memory($value)
    };
    ($counter:ident $other:ident $value:ident) => {
        let _ = $value;
    };
}

macro_rules! count_operators {
    ($(@$proposal:ident $name:ident $({ $($argument:ident: $type:ty),* })? => $visit:ident ($($arity:tt)*))*) => {
        $(fn $visit(&mut self $($(, $argument: $type)*)?) {
            self.counts[Code::$name as usize] += 1;
            $($(note_immediate!(self $argument $argument);)*)?
        })*
    };
}

impl<'a> VisitOperator<'a> for Counter<'_> {
    type Output = ();

    fn simd_visitor(&mut self) -> Option<&mut dyn VisitSimdOperator<'a, Output = ()>> {
        Some(self)
    }

    wasmparser::for_each_visit_operator!(count_operators);
}

impl VisitSimdOperator<'_> for Counter<'_> {
    wasmparser::for_each_visit_simd_operator!(count_operators);
}
