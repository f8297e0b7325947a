//! Seeded modules whose functions call one another in cycles, which inlining splits and merges.

use super::dice::Dice;

pub(crate) fn module(seed: u64, functions: u64) -> String {
    let mut dice = Dice(seed);
    let mut text = "declare void @work()\n".to_owned();
    for function in 0..functions {
        let linkage = if function == 0 || dice.below(4) == 0 { "" } else { "internal " };
        text += &format!("define {linkage}void @f{function}() {{\n");
        text += &"  call void @work()\n".repeat(dice.below(6) as usize);
        for _ in 0..=dice.below(3) {
            text += &format!("  call void @f{}()\n", dice.below(functions));
        }
        text += "  ret void\n}\n";
    }
    text
}
