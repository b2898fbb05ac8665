// What `-emit-llvm` shows without `-O`: named values, and no unused inline function.
// GOLDEN: -emit-llvm
struct point { int x, y; };

static inline int unused(void) { return 1; }

float blend(float a, float b, float weight) { return a + (b - a) * weight; }

int sum_heights(const struct point *points, int count) {
    int sum = 0;
    for (int i = 0; i < count; i++)
        if (sizeof(int) == 4) sum += points[i].y;
        else sum += unused();
    return sum;
}
