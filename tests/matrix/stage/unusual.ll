; What C seldom or never gives: an unused phi, another address space, and a landing pad.
; FILECHECK: -S -emit-llvm -o - --target=x86_64-linux-gnu
; CHECK-NOT: call {{.*}}llvm.matrix
declare void @may_throw()
declare i32 @personality(...)

define void @unused_phi(<4 x float> %a, i1 %which) {
entry:
  %turned = call <4 x float> @llvm.matrix.transpose(<4 x float> %a, i32 2, i32 2)
  br i1 %which, label %other, label %end
other:
  br label %end
end:
  %unused = phi <4 x float> [ %turned, %entry ], [ %a, %other ]
  ret void
}

; CHECK-LABEL: @two_spaces
; CHECK-NOT: icmp ult ptr
; CHECK: load {{.*}} ptr addrspace(1)
; CHECK-NOT: call {{.*}}llvm.matrix
define void @two_spaces(ptr %to, ptr addrspace(1) %from) {
  %a = load <81 x float>, ptr addrspace(1) %from
  %square = call <81 x float> @llvm.matrix.multiply(<81 x float> %a, <81 x float> %a, i32 9, i32 9, i32 9)
  store <81 x float> %square, ptr %to
  ret void
}

; CHECK-LABEL: @unwinds
; CHECK: = phi <81 x float>
; CHECK-NEXT: landingpad
; CHECK-NOT: call {{.*}}llvm.matrix
define <81 x float> @unwinds(<81 x float> %a) personality ptr @personality {
entry:
  invoke void @may_throw() to label %fine unwind label %thrown
fine:
  ret <81 x float> %a
thrown:
  %kept = phi <81 x float> [ %a, %entry ]
  %exception = landingpad { ptr, i32 } cleanup
  %turned = call <81 x float> @llvm.matrix.transpose(<81 x float> %kept, i32 9, i32 9)
  ret <81 x float> %turned
}
