--- !Missed
Pass: inline
Name: N
DebugLoc: { File: a, Line: 1, Column: 2 }
Function: f
Args:
  - Callee: g
    DebugLoc: { File: a, Line: 1, Column: 2 }
  - String: ' not inlined into f'
...
