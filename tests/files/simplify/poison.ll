; RUN: irstat %s --passes simplify --emit - --format csv --by counter --filter ^simplify
; Poison spreads through arithmetic, but not out of an arm that is not chosen or through `freeze`.

define i8 @spreads() {
  %shifted = shl i8 1, 8
  %sum = add i8 %shifted, 1
  ret i8 %sum
}

define i8 @not_chosen() {
  %chosen = select i1 true, i8 1, i8 poison
  ret i8 %chosen
}

define i8 @frozen(i8 %perhaps_poison) {
  %number = freeze i8 5
  %constant = freeze i8 poison
  %variable = freeze i8 %perhaps_poison
  %partial = add i8 %number, %constant
  %sum = add i8 %partial, %variable
  ret i8 %sum
}
