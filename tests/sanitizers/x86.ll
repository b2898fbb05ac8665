; For lanes.c. A gather steps down by two elements a lane, and a scatter up.
target triple = "x86_64-unknown-linux-gnu"

@sink = global [32 x i8] zeroinitializer, align 32

define internal <4 x i32> @first(i64 %count) #0 {
  %short = trunc i64 %count to i32
  %one = insertelement <4 x i32> poison, i32 %short, i64 0
  %all = shufflevector <4 x i32> %one, <4 x i32> poison, <4 x i32> zeroinitializer
  %signs = sub <4 x i32> <i32 0, i32 1, i32 2, i32 3>, %all
  ret <4 x i32> %signs
}

define void @load_masked(ptr %p, i64 %count) #0 {
  %signs = call <4 x i32> @first(i64 %count)
  %v = call <4 x float> @llvm.x86.avx.maskload.ps(ptr %p, <4 x i32> %signs)
  store <4 x float> %v, ptr @sink
  ret void
}

define void @store_masked(ptr %p, i64 %count) #0 {
  %signs = call <4 x i32> @first(i64 %count)
  call void @llvm.x86.avx2.maskstore.d(ptr %p, <4 x i32> %signs, <4 x i32> splat (i32 1))
  ret void
}

define void @load_pairs(ptr %p, i64 %count) #0 {
  %signs = call <4 x i32> @first(i64 %count)
  %wide = sext <4 x i32> %signs to <4 x i64>
  %v = call <4 x i64> @llvm.x86.avx2.maskload.q.256(ptr %p, <4 x i64> %wide)
  store <4 x i64> %v, ptr @sink
  ret void
}

define void @load_first(ptr %p, i64 %count) #0 {
  %start = getelementptr i32, ptr %p, i64 -3
  %v = call <16 x i8> @llvm.x86.sse3.ldu.dq(ptr %start)
  store <16 x i8> %v, ptr @sink
  ret void
}

define void @gather(ptr %p, i64 %count) #0 {
  %signs = call <4 x i32> @first(i64 %count)
  %v = call <4 x i32> @llvm.x86.avx2.gather.d.d(<4 x i32> zeroinitializer, ptr %p, <4 x i32> <i32 0, i32 -1, i32 -2, i32 -3>, <4 x i32> %signs, i8 8)
  store <4 x i32> %v, ptr @sink
  ret void
}

define void @scatter(ptr %p, i64 %count) #0 {
  %signs = call <4 x i32> @first(i64 %count)
  %lanes = icmp slt <4 x i32> %signs, zeroinitializer
  %at = getelementptr i64, ptr %p, <4 x i64> <i64 0, i64 1, i64 2, i64 3>
  call void @llvm.masked.scatter(<4 x i32> splat (i32 1), <4 x ptr> align 4 %at, <4 x i1> %lanes)
  ret void
}

attributes #0 = { sanitize_address uwtable "target-features"="+avx2" }
