//! Alive2's print of a source and a target, which has its own names and its own words for intrinsics.

use irstat_ir::Opcode;

use super::Plain;

const ARROW: &str = "=>";
/// Each is the start of Alive2's word for one or more intrinsics.
const INTRINSICS: &str = "abs assume bcmp bitreverse bswap canonicalize ceil copysign ctlz ctpop cttz \
    end_lifetime fabs ffs floor fma fmin fmuladd fptosi_sat fptoui_sat frexp fsh is. lrint lround mem \
    nearbyint objectsize ptrmask reduce_ rint round sadd_ scmp smax smin smul_ sqrt sshl_ ssub_ \
    start_lifetime strlen uadd_ ucmp umax umin umul_ ushl_ usub_";

pub(super) fn as_ir(text: &str) -> Option<Plain> {
    let has_line = |is_wanted: fn(&str) -> bool| text.lines().map(str::trim).any(is_wanted);
    let has_arrow = text.contains(ARROW) && has_line(|line| line == ARROW);
    let has_own_names = text.contains("%#")
        && has_line(|line| {
            line.starts_with("%#") || line.starts_with("define ") && line.contains(" %#")
        });
    if !(has_own_names
        || has_arrow && has_line(|line| line.starts_with('%') || line.starts_with("define ")))
    {
        return None;
    }
    // Alive's own language has no functions, so there the arrow has to end the source.
    let arrow = if text.contains("define ") { "; =>" } else { "} ; =>" };
    let mut code = String::new();
    // This block sets up global variables, and is no part of the function.
    let mut is_in_init = false;
    for line in text.lines() {
        let statement = line.trim();
        let label = statement.strip_suffix(':').filter(|label| !label.contains(' '));
        is_in_init = label.map_or(is_in_init && statement != "}", |label| label == "init");
        code += &line[..line.len() - line.trim_start().len()];
        match label {
            _ if is_in_init => {}
            _ if statement == ARROW => code += arrow,
            Some(label) => code += &(label.trim_start_matches('%').replace('#', ".") + ":"),
            None => code += &instruction(&statement.replace("%#", "%.")),
        }
        code.push('\n');
    }
    Some(Plain { code, caveats: Vec::new() })
}

/// What LLVM has in the place of `statement`, as far as counting can tell.
fn instruction(statement: &str) -> String {
    let result_length = if statement.starts_with('%') { statement.find(" = ") } else { None };
    let (result, operation) =
        statement.split_at(result_length.map_or(0, |length| length + " = ".len()));
    let (word, operands) = operation.split_once(' ').unwrap_or((operation, ""));
    let is_rounding = word == "trunc" && !operands.contains(" to ");
    let is_intrinsic = is_rounding
        || Opcode::from_keyword(word.as_bytes()).is_none()
            && INTRINSICS.split(' ').any(|start| word.starts_with(start));
    match word {
        "assume" if operands == "i1 0" => "unreachable".to_owned(),
        "gep" => format!("{result}getelementptr {operands}"),
        "int2ptr" => format!("{result}inttoptr {operands}"),
        // These stand for metadata and attributes.
        _ if word.starts_with("assume_") || word.starts_with('!') && !result.is_empty() => {
            String::new()
        }
        _ if is_intrinsic => {
            format!("{result}call void @llvm.{}({operands})", word.replace('_', "."))
        }
        _ => statement.to_owned(),
    }
}
