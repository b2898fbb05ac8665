; FILECHECK: -fsanitize=address -mcpu=cortex-m55 -S -emit-llvm -o -
; No library can run these here, so this looks at the sizes and scales that the checks use.
target triple = "thumbv8.1m.main-unknown-none-eabihf"

; CHECK-LABEL: @interleaved(
; CHECK: @__asan_region_is_poisoned(i32 %{{.*}}, i32 64)
define <4 x i32> @interleaved(ptr %p) sanitize_address {
  %four = call { <4 x i32>, <4 x i32>, <4 x i32>, <4 x i32> } @llvm.arm.mve.vld4q(ptr %p)
  %v = extractvalue { <4 x i32>, <4 x i32>, <4 x i32>, <4 x i32> } %four, 0
  ret <4 x i32> %v
}

; CHECK-LABEL: @halves(
; CHECK: extractelement <4 x i32> %at
; CHECK: mul i32 %{{.*}}, 2
; CHECK: extractelement <4 x i1> %lanes
; CHECK: select i1 %{{.*}}, i32 2, i32 0
; CHECK: @__asan_storeN
define void @halves(ptr %p, <4 x i32> %at, <4 x i32> %v, <4 x i1> %lanes) sanitize_address {
  call void @llvm.arm.mve.vstr.scatter.offset.predicated(ptr %p, <4 x i32> %at, <4 x i32> %v, i32 16, i32 1, <4 x i1> %lanes)
  ret void
}

; CHECK-LABEL: @bases(
; CHECK: add i32 -8,
; CHECK: @__asan_region_is_poisoned(i32 %{{.*}}, i32 4)
define <4 x i32> @bases(<4 x i32> %at) sanitize_address {
  %v = call <4 x i32> @llvm.arm.mve.vldr.gather.base(<4 x i32> %at, i32 -8)
  ret <4 x i32> %v
}
