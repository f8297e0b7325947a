; RUN: irstat %s --passes x86-64 --emit - --format szstats
; Cases that lie close together become a table, behind one check of the range.

define i32 @classify(i32 %key) {
entry:
  switch i32 %key, label %other [ i32 1, label %odd
                                  i32 2, label %even
                                  i32 3, label %odd
                                  i32 4, label %even
                                  i32 5, label %odd ]
odd:
  ret i32 1
even:
  ret i32 2
other:
  ret i32 0
}
