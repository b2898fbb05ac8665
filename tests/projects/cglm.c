// Runs the matrix, vector and quaternion functions that cglm has NEON code for.

#include <cglm/cglm.h>
#include <stdio.h>

#include "support.h"

// Without __aarch64__ cglm divides and sums in other ways, which changes the last bits.
static void show(const char *name, const float *values, int count) {
    printf("%s", name);
    for (int i = 0; i < count; i++)
        printf(" %.3f", values[i]);
    printf("\n");
}

#define SHOW(call, result) (call, show(#call, (float *)&result, sizeof result / sizeof(float)))

int main(void) {
    for (int round = 0; round < 4; round++) {
        mat4 a, b, m;
        CGLM_ALIGN(16) mat2 p, q, r;
        vec4 u, v, w;
        float x;
        fill_floats(a[0], 16), fill_floats(b[0], 16), fill_floats(p[0], 4), fill_floats(q[0], 4);
        fill_floats(u, 4), fill_floats(v, 4);
        for (int i = 0; i < 4; i++)
            a[i][i] += 3;

        SHOW(glm_mat4_mul(a, b, m), m);
        SHOW(glm_mat4_scale(m, 1.5f), m);
        SHOW(glm_mat4_transpose_to(a, m), m);
        SHOW(glm_mat4_inv(a, m), m);
        SHOW(glm_mul(a, b, m), m);
        SHOW(glm_mul_rot(a, b, m), m);
        SHOW(glm_inv_tr(m), m);
        SHOW(glm_rotate(m, 0.5f, u), m);
        SHOW(glm_mat4_mulv(a, u, w), w);
        SHOW(x = glm_mat4_det(a), x);
        SHOW(glm_mat2_mul(p, q, r), r);
        SHOW(x = glm_vec4_dot(u, v), x);
        SHOW(x = glm_vec4_distance(u, v), x);
        SHOW(glm_vec4_normalize_to(u, w), w);
        SHOW(glm_vec4_muladd(u, v, w), w);
        SHOW(glm_vec4_maxv(u, v, w), w);
        SHOW(glm_vec4_clamp(w, -0.25f, 0.25f), w);
        SHOW(glm_quat_mul(u, v, w), w);
    }
}
