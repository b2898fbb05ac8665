// The same kernel with Eigen's fixed-size matrices. Its lazy product is often the faster when small.
#include <Eigen/Core>

#define WIDE_A A.cast<RESULT>()
#define WIDE_B B.cast<RESULT>()
#define TRANSPOSE(x) (x).transpose()
#ifdef LAZY
#define TIMES(x, y) (x).lazyProduct(y)
#else
#define TIMES(x, y) ((x) * (y))
#endif

extern "C" void KERNEL(const OPERAND *__restrict a, const OPERAND *__restrict b, RESULT *__restrict c) {
  Eigen::Map<const Eigen::Matrix<OPERAND, A_SHAPE>> A(a);
  Eigen::Map<const Eigen::Matrix<OPERAND, B_SHAPE>> B(b);
  Eigen::Map<Eigen::Matrix<RESULT, C_SHAPE>> C(c);
  C.noalias() = EXPRESSION;
}
