;; RUN: irstat %s --by function
;; RUN: irstat %s
    i32.const 1
    drop)
  (import "env" "f" (func $imported (param i32)))
  (func (;7;) (type 3) (param $p i32)
    (block $out (try_table (catch $tag $out) (call $missing (get_local $p))))
    (set_global $top (i32.trunc_s:sat/f32 (f32.load offset=4 (i32.const 0)))))
