; ERRORS: -emit-llvm
define void @two_shapes(ptr %from, ptr %to) {
  %wide = call <6 x float> @llvm.matrix.column.major.load.v6f32.i64(ptr %from, i64 2, i1 false, i32 2, i32 3)
  call void @llvm.matrix.column.major.store.v6f32.i64(<6 x float> %wide, ptr %to, i64 3, i1 false, i32 3, i32 2)
  ret void
}
