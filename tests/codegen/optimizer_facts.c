// What the optimizer is told, and the flags that take it back.
// FILECHECK: -O2 --dump-ir=before-matrix
// FILECHECK(LAX): -O2 --dump-ir=before-matrix -fwrapv -fno-strict-aliasing
struct pair { int first, second; };
void use(int *);

// CHECK-LABEL: @facts(ptr noalias noundef %pairs, i32 noundef %count)
// CHECK: call void @llvm.lifetime.start.p0(ptr %i)
// CHECK: getelementptr inbounds %struct.pair
// CHECK: store i32 {{.*}}, ptr %second, align 4, !tbaa [[SECOND:![0-9]+]]
// CHECK: add nsw i32
// CHECK: br label %loop, !llvm.loop [[LOOP:![0-9]+]]
// CHECK: call void @llvm.lifetime.end.p0(ptr %i)
// CHECK-LAX-NOT: {{nsw|!tbaa}}
void facts(struct pair *restrict pairs, int count) {
#pragma unroll 4
    for (int i = 0; i < count; i++) pairs[i].second = i;
}

// CHECK: declare i32 @square(i32 noundef) [[CONST:#[0-9]+]]
// CHECK: declare i32 @length(ptr noundef) [[PURE:#[0-9]+]]
__attribute__((const)) int square(int);
__attribute__((pure)) int length(const char *);
int calls(void) { return square(2) + length(""); }

// CHECK-DAG: attributes [[CONST]] = { nounwind willreturn memory(none) }
// CHECK-DAG: attributes [[PURE]] = { nounwind willreturn memory(read) }
// CHECK-DAG: [[SECOND]] = !{[[PAIR:![0-9]+]], [[INT:![0-9]+]], i64 4}
// CHECK-DAG: [[PAIR]] = !{!"pair", [[INT]], i64 0, [[INT]], i64 4}
// CHECK-DAG: [[LOOP]] = distinct !{[[LOOP]], [[PROGRESS:![0-9]+]], [[UNROLL:![0-9]+]]}
// CHECK-DAG: [[PROGRESS]] = !{!"llvm.loop.mustprogress"}
// CHECK-DAG: [[UNROLL]] = !{!"llvm.loop.unroll.count", i32 4}
