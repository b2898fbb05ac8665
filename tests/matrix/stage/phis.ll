; A shape reaches a phi, a select and a cast, and a user that knows none gets the flat vector.
; GOLDEN: -emit-llvm
declare void @use(<8 x float>)

define void @loop(ptr %from, ptr %to, i1 %again) {
entry:
  %first = call <8 x double> @llvm.matrix.column.major.load.v8f64.i64(ptr %from, i64 5, i1 false, i32 2, i32 4)
  br label %body
body:
  %carried = phi <8 x double> [ %first, %entry ], [ %next, %body ]
  %doubled = fadd <8 x double> %carried, %carried
  %next = select i1 %again, <8 x double> %doubled, <8 x double> %first
  br i1 %again, label %body, label %done
done:
  %narrow = fptrunc <8 x double> %next to <8 x float>
  call void @use(<8 x float> %narrow)
  ret void
}
