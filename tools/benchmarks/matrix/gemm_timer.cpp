// Checks each tiling of gemm.c against Eigen. For each size it prints Eigen's time over theirs.
#include <Eigen/Core>
#include <chrono>
#include <cstdio>
#include <malloc.h>

typedef void Gemm(long size, const float *a, const float *b, float *c);
extern "C" Gemm KERNELS;

static void by_eigen(long size, const float *a, const float *b, float *c) {
  Eigen::Map<const Eigen::MatrixXf> left(a, size, size), right(b, size, size);
  Eigen::Map<Eigen::MatrixXf>(c, size, size).noalias() = left * right;
}

int main() {
  // Eigen allocates in each product, and should not pay for fresh pages every time.
  mallopt(M_MMAP_THRESHOLD, 1 << 24), mallopt(M_TRIM_THRESHOLD, 1 << 26);
  Gemm *contenders[] = {by_eigen, KERNELS};
  enum { COUNT = sizeof contenders / sizeof *contenders, OPERATIONS = 1 << 28, FEWEST_ROUNDS = 15 };
  for (long size : {SIZES}) {
    // Small integers make every sum exact, in whatever order it is added.
    auto random = [&]() -> Eigen::MatrixXf { return (4 * Eigen::MatrixXf::Random(size, size)).array().round(); };
    Eigen::MatrixXf a = random(), b = random(), c = random(), expected = a * b;
    double fastest[COUNT];
    for (long round = 0; round < FEWEST_ROUNDS + OPERATIONS / (size * size * size); round++)
      for (int who = 0; who < COUNT; who++) {
        c.setZero();
        auto start = std::chrono::steady_clock::now();
        contenders[who](size, a.data(), b.data(), c.data());
        double time = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        if (round == 0 || time < fastest[who]) fastest[who] = time;
        if (round == 0 && c != expected) return std::fputs("the results differ\n", stderr), 1;
      }
    std::printf("| %ld |", size);
    for (int who = 1; who < COUNT; who++) std::printf(" %.2f |", fastest[0] / fastest[who]);
    std::puts("");
  }
}
