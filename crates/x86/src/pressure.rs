//! Register pressure: how many values are waiting to be used.

use regalloc2::{OperandKind, RegClass, VReg};

use crate::machine::Code;

/// For each instruction, the integers and the floats that are live as it starts.
pub(crate) fn measure(code: &Code) -> Vec<[u32; 2]> {
    let mut homes = vec![(0, 0); code.register_count];
    let mut uses: Vec<(VReg, usize, usize)> = Vec::new();
    for (number, block) in code.blocks.iter().enumerate() {
        block
            .parameters
            .iter()
            .for_each(|parameter| homes[parameter.vreg()] = (number, block.instructions.start));
        uses.extend(
            block.arguments.iter().map(|&argument| (argument, number, block.instructions.end)),
        );
        for at in block.instructions.clone() {
            for operand in &code.instructions[at].operands {
                match operand.kind() {
                    OperandKind::Def => homes[operand.vreg().vreg()] = (number, at + 1),
                    OperandKind::Use => uses.push((operand.vreg(), number, at + 1)),
                }
            }
        }
    }
    uses.sort_unstable();

    // Where a value starts to be live the count goes up, and where it stops, down.
    let mut steps = vec![[0i32; 2]; code.instructions.len() + 1];
    let mut ends: Vec<Option<(VReg, usize)>> = vec![None; code.blocks.len()];
    while let Some((value, number, end)) = uses.pop() {
        let ((home, defined), block) = (homes[value.vreg()], &code.blocks[number]);
        let known = ends[number].filter(|&(owner, _)| owner == value).map(|(_, end)| end);
        let start =
            known.unwrap_or(if number == home { defined } else { block.instructions.start });
        let class = usize::from(value.class() != RegClass::Int);
        steps[start][class] += 1;
        steps[end.max(start)][class] -= 1;
        ends[number] = Some((value, end.max(start)));
        if known.is_none() && number != home {
            uses.extend(
                block
                    .predecessors
                    .iter()
                    .map(|from| (value, from.index(), code.blocks[from.index()].instructions.end)),
            );
        }
    }
    let sums = steps.into_iter().scan([0; 2], |sum, step| {
        *sum = [sum[0] + step[0], sum[1] + step[1]];
        Some(sum.map(|count| count as u32))
    });
    sums.collect()
}
