; A loop with three headers. By the weights `first` runs 334,506 times, `second` 333,333 times and
; `third` 3,678 times. LLVM alone is out by half.
target triple = "x86_64-pc-linux-gnu"

define void @trained(ptr %p, ptr %way) nounwind !prof !{!"function_entry_count", i64 1000} {
entry:
  indirectbr ptr %way, [label %first, label %second, label %third], !prof !{!"branch_weights", i32 1, i32 1, i32 1}
first:
  %x = load volatile i1, ptr %p
  br i1 %x, label %second, label %third, !prof !{!"branch_weights", i32 99, i32 1}
third:
  %z = load volatile i1, ptr %p
  br i1 %z, label %first, label %second, !prof !{!"branch_weights", i32 1, i32 1}
second:
  %y = load volatile i1, ptr %p
  br i1 %y, label %first, label %done, !prof !{!"branch_weights", i32 997, i32 3}
done:
  ret void
}
