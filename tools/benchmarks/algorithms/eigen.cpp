// The twins of kernels.c, with Eigen's fixed-size matrices. Its lazy product is often the faster when small.
#include <Eigen/Dense>

#include "list.h"

#define KERNEL(name, T) extern "C" SIGNATURE(eigen_##name, T)
#define AT(pointer, rows, columns) at<rows, columns>(pointer)
using Eigen::Map, Eigen::Matrix;

template <int R, int C, typename T> static auto at(T *p) { return Map<Matrix<T, R, C>, Eigen::Aligned64>(p); }
template <int R, int C, typename T> static auto at(const T *p) { return Map<const Matrix<T, R, C>, Eigen::Aligned64>(p); }

template <int R, int C> static Matrix<float, R, C> softmax(const Matrix<float, R, C> &scores) {
  Eigen::Array<float, 1, C> top = scores.colwise().maxCoeff();
  Eigen::Array<float, R, C> e = scores.array().rowwise() - top;
  e = e.exp();
  Eigen::Array<float, 1, C> sums = e.colwise().sum();
  return e.rowwise() / sums;
}

KERNEL(inverse_3, float) { AT(result, 3, 3) = AT(square, 3, 3).inverse(); }
KERNEL(inverse_4, float) { AT(result, 4, 4) = AT(square, 4, 4).inverse(); }
KERNEL(inverse_9, double) { AT(result, 9, 9) = AT(square, 9, 9).inverse(); }
KERNEL(determinant_8, float) { *result = AT(square, 8, 8).determinant(); }
KERNEL(solve_5, float) { AT(result, 5, 2) = AT(square, 5, 5).partialPivLu().solve(AT(data, 5, 2)); }
KERNEL(solve_32, double) { AT(result, 32, 8) = AT(square, 32, 32).partialPivLu().solve(AT(data, 32, 8)); }
KERNEL(cholesky_12, float) { AT(result, 12, 12) = AT(spd, 12, 12).llt().matrixL(); }
KERNEL(solve_spd_20, float) { AT(result, 20, 1) = AT(spd, 20, 20).llt().solve(AT(data, 20, 1)); }
KERNEL(least_squares_32x6, double) { AT(result, 6, 1) = AT(data, 32, 6).householderQr().solve(AT(data + 512, 32, 1)); }

KERNEL(eigenvalues_8, float) {
  AT(result, 8, 1) = Eigen::SelfAdjointEigenSolver<Matrix<float, 8, 8>>(AT(spd, 8, 8), Eigen::EigenvaluesOnly).eigenvalues();
}

KERNEL(attention_16x8, float) {
  auto queries = AT(data, 16, 8), keys = AT(data + 128, 16, 8), values = AT(data + 256, 16, 8);
  Matrix<float, 16, 16> weights = softmax<16, 16>(keys.lazyProduct(queries.transpose()) * 0.35f).transpose();
  AT(result, 16, 8) = weights.lazyProduct(values);
}

KERNEL(riccati_step_8, double) {
  auto a = AT(square, 8, 8), p = AT(spd, 8, 8);
  auto b = AT(data, 8, 3);
  Matrix<double, 3, 8> bp = b.transpose().lazyProduct(p), bpa = bp.lazyProduct(a);
  Matrix<double, 3, 8> gain = (bp.lazyProduct(b) + Matrix<double, 3, 3>::Identity()).llt().solve(bpa);
  Matrix<double, 8, 8> ap = a.transpose().lazyProduct(p);
  AT(result, 8, 8) = ap.lazyProduct(a) - bpa.transpose().lazyProduct(gain);
}

KERNEL(log_likelihood_10, double) {
  auto factor = AT(spd, 10, 10).llt();
  *result = factor.matrixL().solve(AT(data, 10, 1)).squaredNorm() + 2 * factor.matrixLLT().diagonal().eval().array().log().sum();
}

KERNEL(classifier_24x48, float) {
  Matrix<float, 48, 4> hidden = AT(data, 48, 24).lazyProduct(AT(data + 1152, 24, 4));
  hidden = (hidden.colwise() + AT(data + 1248, 48, 1)).array().tanh();
  AT(result, 10, 4) = softmax<10, 4>(AT(data + 1296, 10, 48) * hidden);
}
