// Each kernel's name, its element, the size of its square operands, and its result's rows and columns.
#define KERNELS(X)                       \
  X(inverse_3, float, 3, 3, 3)           \
  X(inverse_4, float, 4, 4, 4)           \
  X(inverse_9, double, 9, 9, 9)          \
  X(determinant_8, float, 8, 1, 1)       \
  X(solve_5, float, 5, 5, 2)             \
  X(solve_32, double, 32, 32, 8)         \
  X(cholesky_12, float, 12, 12, 12)      \
  X(solve_spd_20, float, 20, 20, 1)      \
  X(least_squares_32x6, double, 1, 6, 1) \
  X(eigenvalues_8, float, 8, 8, 1)       \
  X(attention_16x8, float, 1, 16, 8)     \
  X(riccati_step_8, double, 8, 8, 8)     \
  X(log_likelihood_10, double, 10, 1, 1) \
  X(classifier_24x48, float, 1, 10, 4)

// `square` needs pivoting, `spd` is symmetric positive definite, and `data` is random.
#define SIGNATURE(name, T) void name(T *__restrict result, const T *square, const T *spd, const T *data)
