//! What takes a full parse of a document's IR.

use super::Document;
use crate::{Diagnostic, Function, Pipeline, Run, RunError, pipeline};

impl Document<'_> {
    /// The first undefined value, wrong type or broken rule of SSA in each function. This takes a full
    /// parse, which counting does not, and has no bearing on the counts.
    ///
    /// ```
    /// let faults = irstat_core::Document::new("define i8 @f() {\n  ret i8 %x\n}").check();
    /// assert_eq!(faults[0].message, "`%x` is not defined in this function");
    /// assert_eq!((faults[0].line, faults[0].column), (2, 10));
    /// ```
    pub fn check(&self) -> Vec<Diagnostic> {
        pipeline::check(self)
    }

    /// For several documents, or to watch the phases, there is [`run_together`](crate::run_together).
    pub fn run(&self, pipeline: &Pipeline) -> Result<Run, RunError> {
        pipeline::run_together(&[self], pipeline, &mut |_| {}).map(|mut runs| runs.remove(0))
    }

    /// A call of one of its functions with small arguments, as [`Invocation::of_call`](crate::Invocation::of_call) takes it.
    pub fn sample_call(&self, function: &Function) -> Option<String> {
        pipeline::sample_call(self, &function.name)
    }
}
