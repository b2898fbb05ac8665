// Part of <mcc/matrix.h>: exp, log and tanh, without branches or tables, so that they become vector code.
//
// The polynomials are minimax fits. The error stays below 2 ULP whether or not the target fuses a
// multiplication with an addition.

#define __mat_muladd __builtin_elementwise_muladd
#define __mat_if_less __builtin_elementwise_if_less
// One step of Horner's rule, on the local variables `sum` and `x`.
#define __mat_term(coefficient) sum = __mat_muladd(sum, x, (M)(coefficient))

// Declares the matrix `M`, its element `T`, the matrix `Bits` of their bits, and an exponent's lowest bit.
#define __mat_declare_types(m)                                 \
  typedef __typeof__(m) M;                                     \
  typedef __mat_element(m) T;                                  \
  typedef mat(__mat_bits(T), mat_rows(M), mat_columns(M)) Bits; \
  const auto unit = (__mat_bits(T))1 << __mat_fraction_bits(T); \
  __mat_require_real(T)

// log(2) in two parts. The first is short, so its multiples are exact.
#define __mat_log2_high(T) (sizeof(T) == 4 ? 0x1.62e4p-1 : 0x1.62e42fefa2p-1)
#define __mat_log2_low(T) (sizeof(T) == 4 ? 1.4286068203094173e-06 : 7.371002565167799e-13)

// exp(m) is 2^n times this result. Leaves `n + offset` in the low bits of `*exponent`.
__mat_inline auto __mat_exp_reduced(auto m, int offset, auto *exponent) {
  __mat_declare_types(m);
  // Adding so large a number rounds to an integer.
  const T rounder = (T)(unit + unit / 2 + offset);
  const M shifted = __mat_muladd(m, (M)1.4426950408889634, (M)rounder), n = shifted - rounder;
  const M x = __mat_muladd(n, (M)-__mat_log2_low(T), __mat_muladd(n, (M)-__mat_log2_high(T), m));
  *exponent = __builtin_bit_cast(Bits, shifted);
  M sum = (M)(sizeof(T) == 4 ? 0.00139412186 : 2.5110154340462048e-08);
  if (sizeof(T) == 4) {
    __mat_term(0.00836323531), __mat_term(0.0416663741), __mat_term(0.166665766), __mat_term(0.5);
  } else {
    __mat_term(2.7620203638894305e-07), __mat_term(2.7557242059340425e-06), __mat_term(2.4801521052948772e-05);
    __mat_term(0.00019841269886836392), __mat_term(0.0013888888917370768), __mat_term(0.008333333333322127);
    __mat_term(0.04166666666662381), __mat_term(0.16666666666666674), __mat_term(0.5000000000000001);
  }
  __mat_term(1), __mat_term(1);
  return sum;
}

__mat_inline auto __mat_exp(auto m) {
  __mat_declare_types(m);
  const T limit = sizeof(T) == 4 ? 105 : 750;
  Bits both;
  const M reduced = __mat_exp_reduced(mat_min(mat_max(m, -limit), limit), 2 * __mat_bias(T), &both);
  // 2^n may be out of range where the result is not, so it takes two factors.
  const Bits first = both / 2, second = both - first;
  return mat_times(mat_times(reduced, __builtin_bit_cast(M, first * unit)), __builtin_bit_cast(M, second * unit));
}

__mat_inline auto __mat_tanh(auto m) {
  __mat_declare_types(m);
  const M size = mat_abs(m), x = mat_times(m, m);
  Bits exponent;
  const M reduced = __mat_exp_reduced(mat_min(size, 20) * 2, __mat_bias(T), &exponent);
  const M far = 1 - mat_over(2, __mat_muladd(reduced, __builtin_bit_cast(M, exponent * unit), (M)1));
  // Near 0 that subtraction would cancel.
  M sum = (M)(sizeof(T) == 4 ? -0.00580768834 : -1.6485492860818244e-05);
  if (sizeof(T) == 4) {
    __mat_term(0.0207409414), __mat_term(-0.0537750424), __mat_term(0.133319369), __mat_term(-0.333333045);
  } else {
    __mat_term(7.804381634385193e-05), __mat_term(-0.00022941140592031353), __mat_term(0.0005867681546284509);
    __mat_term(-0.00145510859585354), __mat_term(0.0035920211046510052), __mat_term(-0.008863225380314015);
    __mat_term(0.02186948795002215), __mat_term(-0.05396825394979879), __mat_term(0.13333333333308164);
    __mat_term(-0.3333333333333326);
  }
  const M near = __mat_muladd(mat_times(sum, x), size, size);
  return __builtin_elementwise_copysign(__mat_if_less(size, (M)0.625, near, far), m);
}

__mat_inline auto __mat_log(auto m) {
  __mat_declare_types(m);
  // Writes m as 2^n * (1 + f), with 1 + f between the square roots of 1/2 and 2.
  const M tiny = (M)(sizeof(T) == 4 ? __FLT_MIN__ : __DBL_MIN__);
  const M normal = mat_times(m, __mat_if_less(m, tiny, (M)unit, (M)1));
  const auto lowest = __builtin_bit_cast(__mat_bits(T), (T)0.7071067811865476);
  const Bits bits = __builtin_bit_cast(Bits, normal) + (__mat_bias(T) * unit - lowest);
  const M f = __builtin_bit_cast(M, __builtin_elementwise_and(bits, (Bits)(unit - 1)) + lowest) - 1;
  // Few targets convert vectors of 64-bit integers, but all can read one as a large number's fraction.
  const M zero = (M)(unit + __mat_bias(T));
  const M n = __builtin_bit_cast(M, bits / unit + __builtin_bit_cast(__mat_bits(T), (T)unit)) -
              __mat_if_less(m, tiny, zero + __mat_fraction_bits(T), zero);

  // log(1 + f) is 2 atanh(s), whose first term 2s is f - s * f.
  const M s = mat_over(f, f + 2), x = mat_times(s, s);
  M sum = (M)(sizeof(T) == 4 ? 0.298358971 : 0.14745210950838897);
  if (sizeof(T) == 4) {
    __mat_term(0.399791222), __mat_term(0.666667602);
  } else {
    __mat_term(0.15319424905890663), __mat_term(0.1818333995513861), __mat_term(0.22222203232527926);
    __mat_term(0.28571428692671097), __mat_term(0.39999999999664804), __mat_term(0.6666666666666691);
  }
  const M small = __mat_muladd(s, __mat_muladd(sum, x, -f), n * __mat_log2_low(T));
  const M result = __mat_muladd(n, (M)__mat_log2_high(T), f + small), infinity = (M)__builtin_inff();
  const M undefined = __builtin_elementwise_if_equal(m, (M)0, -infinity, (M)__builtin_nanf(""));
  return __mat_if_less((M)0, m, __mat_if_less(m, infinity, result, m), undefined);
}

// 16-bit floats are computed as floats.
__mat_inline auto __mat_widened(auto m) {
  if (__mat_is_floating(m) && sizeof m[0][0] == 2)
    return (mat(float, mat_rows(m), mat_columns(m)))m;
  else
    return m;
}

__mat_inline auto mat_exp(auto m) { return (__typeof__(m))__mat_exp(__mat_widened(m)); }
__mat_inline auto mat_log(auto m) { return (__typeof__(m))__mat_log(__mat_widened(m)); }
__mat_inline auto mat_tanh(auto m) { return (__typeof__(m))__mat_tanh(__mat_widened(m)); }
