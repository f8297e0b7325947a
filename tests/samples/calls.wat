(module
  (memory 1)
  (func $main (export "main") (result i32)
    (call $first (i32.const 8)))
  (func $first (param i32) (result i32)
    (i32x4.extract_lane 0 (call $load (local.get 0))))
  (func $load (param i32) (result v128)
    (v128.load (local.get 0)))
  (func $unused))
