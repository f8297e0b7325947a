//! Runs `simplify` on an operation, and holds each result to the truth.
//!
//! There are millions of results. Parsing and printing them would take ten times as long as the pass,
//! so a function is parsed once, and constants are put in the place of its parameters.

use irstat_passes::simplify;
use irstat_ssa::{Body, Context, Global, Module, Opcode, Value};
use irstat_stats::Stats;

use super::operation::{Flag, Operand, Operation};
use super::truth::{Meaning, Truth};

/// Every pair of constants folds to its value. Poison and undefined behaviour may become anything.
pub(super) fn constants(truth: &Truth<'_>, flags: &[Flag]) {
    let operation = truth.operation;
    let row = operation.values(1).map(|y| [Operand::Variable(0), Operand::Constant(y)]).collect();
    let (mut context, functions) = parse(operation, flags, &[row]);
    for x in operation.values(0) {
        let results = functions[0].results(&mut context, [x, 0]);
        assert_eq!(results.len(), operation.values(1).count());
        for (y, result) in operation.values(1).zip(results) {
            assert_refines(result, truth, flags, [x, y].map(Operand::Constant), [x, y]);
        }
    }
}

/// What is folded though an operand is unknown is right for each value that it can have.
/// Gives the number of such folds.
pub(super) fn variables(truth: &Truth<'_>, flags: &[Flag]) -> usize {
    let operation = truth.operation;
    let pairs = pairs_with_a_variable(operation);
    let lists: Vec<_> = pairs.iter().map(|&pair| vec![pair]).collect();
    let (mut context, functions) = parse(operation, flags, &lists);
    let mut folds = 0;
    for (pair, original) in pairs.into_iter().zip(functions) {
        let simplified = original.clone().simplified(&mut context);
        if simplified.size() == original.size() {
            continue;
        }
        folds += 1;
        for arguments in arguments_for(operation, pair) {
            let [result] = simplified.results(&mut context, arguments)[..] else {
                panic!("`@sink` has lost its argument")
            };
            let operands = pair.map(|operand| match operand {
                Operand::Constant(bits) => bits,
                Operand::Variable(number) => arguments[number],
            });
            assert_refines(result, truth, flags, pair, operands);
        }
    }
    folds
}

fn pairs_with_a_variable(operation: &Operation) -> Vec<[Operand; 2]> {
    let [first, second] = [0, 1].map(Operand::Variable);
    let mut pairs = vec![[first, second]];
    pairs.extend((operation.widths[0] == operation.widths[1]).then_some([first, first]));
    pairs.extend(operation.values(1).map(|y| [first, Operand::Constant(y)]));
    if operation.widths[1] > 0 {
        pairs.extend(operation.values(0).map(|x| [Operand::Constant(x), second]));
    }
    pairs
}

/// Every value of the parameters that the pair uses.
fn arguments_for(operation: &Operation, pair: [Operand; 2]) -> Vec<[u8; 2]> {
    let [firsts, seconds] = [0, 1].map(|number| match pair.contains(&Operand::Variable(number)) {
        true => operation.values(number).collect(),
        false => vec![0],
    });
    firsts.iter().flat_map(|&x| seconds.iter().map(move |&y| [x, y])).collect()
}

/// `result` is `None` where it is not a number, and `operands` are the values that `pair` has.
fn assert_refines(
    result: Option<u128>,
    truth: &Truth<'_>,
    flags: &[Flag],
    pair: [Operand; 2],
    operands: [u8; 2],
) {
    if let Meaning::Value(value) = truth.at(flags, operands) {
        let [x, y] = pair;
        assert!(
            result == Some(value),
            "`{}` of {x} and {y} is {value} for {operands:?}, but simplify gives {result:?}",
            truth.operation.text(flags)
        );
    }
}

fn parse(
    operation: &Operation,
    flags: &[Flag],
    lists: &[Vec<[Operand; 2]>],
) -> (Context, Vec<Function>) {
    let Ok(parsed) = Module::parse(&operation.module(flags, lists)) else { panic!("refused") };
    let functions = parsed.module.functions();
    let functions: Vec<_> =
        functions.map(|(global, body)| Function { global, body: body.clone() }).collect();
    assert_eq!(functions.len(), lists.len(), "`{}` does not parse", operation.text(flags));
    (parsed.module.context, functions)
}

#[derive(Clone)]
struct Function {
    global: Global,
    body: Body,
}

impl Function {
    fn size(&self) -> usize {
        self.body.all_instructions().count()
    }

    fn simplified(mut self, context: &mut Context) -> Self {
        simplify::run(context, self.global, &mut self.body, &mut Stats::default());
        self
    }

    /// What `@sink` is given. The call has to stay, as nothing may make a trap of mere poison.
    fn sunk(&self) -> &[Value] {
        let end = self.body.terminator(self.body.entry());
        assert_eq!(self.body[end].opcode, Opcode::Ret);
        &self.body.operands(self.body.previous_statement(end).unwrap())[1..]
    }

    /// The numbers that `@sink` is given for these arguments.
    fn results(&self, context: &mut Context, arguments: [u8; 2]) -> Vec<Option<u128>> {
        if self.sunk().iter().any(|result| result.inst().is_some()) {
            let mut applied = self.clone();
            for (number, argument) in (0..).zip(arguments) {
                let parameter = Value::Parameter(number);
                let constant = context.int(context.type_of(&self.body, parameter), argument.into());
                applied.body.replace_uses(parameter, constant);
            }
            return applied.simplified(context).numbers(context, arguments);
        }
        self.numbers(context, arguments)
    }

    fn numbers(&self, context: &Context, arguments: [u8; 2]) -> Vec<Option<u128>> {
        let number = |&result: &Value| match result {
            Value::Parameter(number) => Some(arguments[number as usize].into()),
            _ => context.unsigned(result),
        };
        self.sunk().iter().map(number).collect()
    }
}
