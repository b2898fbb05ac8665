; For lanes.c. A gather steps down by two elements a lane, and a scatter up.
target triple = "aarch64-unknown-linux-gnu"

@sink = global [256 x i8] zeroinitializer, align 16

define internal <vscale x 4 x i1> @first(i64 %count) #0 {
  %lanes = call <vscale x 4 x i1> @llvm.aarch64.sve.whilelt(i64 0, i64 %count)
  ret <vscale x 4 x i1> %lanes
}

define void @load_masked(ptr %p, i64 %count) #0 {
  %lanes = call <vscale x 4 x i1> @first(i64 %count)
  %v = call <vscale x 4 x i32> @llvm.masked.load(ptr align 4 %p, <vscale x 4 x i1> %lanes, <vscale x 4 x i32> zeroinitializer)
  store <vscale x 4 x i32> %v, ptr @sink
  ret void
}

define void @store_masked(ptr %p, i64 %count) #0 {
  %lanes = call <vscale x 4 x i1> @first(i64 %count)
  call void @llvm.aarch64.sve.stnt1(<vscale x 4 x i32> splat (i32 1), <vscale x 4 x i1> %lanes, ptr %p)
  ret void
}

define void @load_pairs(ptr %p, i64 %count) #0 {
  %lanes = call <vscale x 4 x i1> @first(i64 %count)
  %pair = call { <vscale x 4 x i32>, <vscale x 4 x i32> } @llvm.aarch64.sve.ld2.sret(<vscale x 4 x i1> %lanes, ptr %p)
  %v = extractvalue { <vscale x 4 x i32>, <vscale x 4 x i32> } %pair, 0
  store <vscale x 4 x i32> %v, ptr @sink
  ret void
}

define void @load_first(ptr %p, i64 %count) #0 {
  %lanes = call <vscale x 4 x i1> @first(i64 %count)
  %v = call <vscale x 4 x i32> @llvm.aarch64.sve.ldff1(<vscale x 4 x i1> %lanes, ptr %p)
  store <vscale x 4 x i32> %v, ptr @sink
  ret void
}

define void @gather(ptr %p, i64 %count) #0 {
  %lanes = call <vscale x 4 x i1> @first(i64 %count)
  %at = call <vscale x 4 x i32> @llvm.aarch64.sve.index(i32 0, i32 -2)
  %v = call <vscale x 4 x i32> @llvm.aarch64.sve.ld1.gather.sxtw.index(<vscale x 4 x i1> %lanes, ptr %p, <vscale x 4 x i32> %at)
  store <vscale x 4 x i32> %v, ptr @sink
  ret void
}

define void @scatter(ptr %p, i64 %count) #0 {
  %lanes = call <vscale x 4 x i1> @first(i64 %count)
  %at = call <vscale x 4 x i32> @llvm.aarch64.sve.index(i32 0, i32 8)
  call void @llvm.aarch64.sve.st1.scatter.uxtw(<vscale x 4 x i32> splat (i32 1), <vscale x 4 x i1> %lanes, ptr %p, <vscale x 4 x i32> %at)
  ret void
}

attributes #0 = { sanitize_address uwtable "target-features"="+sve" }
