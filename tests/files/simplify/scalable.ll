; RUN: irstat %s --passes simplify --emit - --format csv --by counter --filter ^simplify
; No constant steps over a scalable type, or lists the lanes of one.

@table = constant [4 x i64] [i64 1, i64 2, i64 3, i64 4]

declare void @use(...)
declare void @use_lanes(<vscale x 2 x i64>)

define void @f() {
  %field = getelementptr [2 x <vscale x 2 x i64>], ptr @table, i64 0, i64 1
  %next = getelementptr inbounds <vscale x 1 x i64>, ptr @table, i64 1
  %loaded = load i64, ptr %next
  %start = getelementptr <vscale x 1 x i64>, ptr @table, i64 0
  call void (...) @use(ptr %field, i64 %loaded, ptr %start)
  %lanes = insertelement <vscale x 2 x i64> zeroinitializer, i64 7, i32 0
  call void @use_lanes(<vscale x 2 x i64> %lanes)
  ret void
}
