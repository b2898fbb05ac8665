/* Type-generic math (C17 7.25). */

#ifndef __MCC_TGMATH_H
#define __MCC_TGMATH_H

#include <complex.h>
#include <math.h>

/* A value of the type that an argument counts as: an integer counts as a double. */
#define __TG_TYPE(x) \
    _Generic((x), float: 0.0f, long double: 0.0L, float _Complex: (float _Complex)0, \
             double _Complex: (double _Complex)0, long double _Complex: (long double _Complex)0, \
             default: 0.0)

/* The function for a type, among those for real numbers, for complex numbers, or for both. */
#define __TG_REAL(name, x) _Generic(x, float: name##f, double: name, long double: name##l)
#define __TG_BOTH(name, cname, x) \
    _Generic(x, float: name##f, double: name, long double: name##l, float _Complex: cname##f, \
             double _Complex: cname, long double _Complex: cname##l)
#define __TG_COMPLEX(name, x) __TG_BOTH(name, name, x)

#define acos(x) __TG_BOTH(acos, cacos, __TG_TYPE(x))(x)
#define asin(x) __TG_BOTH(asin, casin, __TG_TYPE(x))(x)
#define atan(x) __TG_BOTH(atan, catan, __TG_TYPE(x))(x)
#define acosh(x) __TG_BOTH(acosh, cacosh, __TG_TYPE(x))(x)
#define asinh(x) __TG_BOTH(asinh, casinh, __TG_TYPE(x))(x)
#define atanh(x) __TG_BOTH(atanh, catanh, __TG_TYPE(x))(x)
#define cos(x) __TG_BOTH(cos, ccos, __TG_TYPE(x))(x)
#define sin(x) __TG_BOTH(sin, csin, __TG_TYPE(x))(x)
#define tan(x) __TG_BOTH(tan, ctan, __TG_TYPE(x))(x)
#define cosh(x) __TG_BOTH(cosh, ccosh, __TG_TYPE(x))(x)
#define sinh(x) __TG_BOTH(sinh, csinh, __TG_TYPE(x))(x)
#define tanh(x) __TG_BOTH(tanh, ctanh, __TG_TYPE(x))(x)
#define exp(x) __TG_BOTH(exp, cexp, __TG_TYPE(x))(x)
#define log(x) __TG_BOTH(log, clog, __TG_TYPE(x))(x)
#define sqrt(x) __TG_BOTH(sqrt, csqrt, __TG_TYPE(x))(x)
#define fabs(x) __TG_BOTH(fabs, cabs, __TG_TYPE(x))(x)
#define pow(x, y) __TG_BOTH(pow, cpow, __TG_TYPE(x) + __TG_TYPE(y))(x, y)

#define cbrt(x) __TG_REAL(cbrt, __TG_TYPE(x))(x)
#define ceil(x) __TG_REAL(ceil, __TG_TYPE(x))(x)
#define erf(x) __TG_REAL(erf, __TG_TYPE(x))(x)
#define erfc(x) __TG_REAL(erfc, __TG_TYPE(x))(x)
#define exp2(x) __TG_REAL(exp2, __TG_TYPE(x))(x)
#define expm1(x) __TG_REAL(expm1, __TG_TYPE(x))(x)
#define floor(x) __TG_REAL(floor, __TG_TYPE(x))(x)
#define ilogb(x) __TG_REAL(ilogb, __TG_TYPE(x))(x)
#define lgamma(x) __TG_REAL(lgamma, __TG_TYPE(x))(x)
#define llrint(x) __TG_REAL(llrint, __TG_TYPE(x))(x)
#define llround(x) __TG_REAL(llround, __TG_TYPE(x))(x)
#define log10(x) __TG_REAL(log10, __TG_TYPE(x))(x)
#define log1p(x) __TG_REAL(log1p, __TG_TYPE(x))(x)
#define log2(x) __TG_REAL(log2, __TG_TYPE(x))(x)
#define logb(x) __TG_REAL(logb, __TG_TYPE(x))(x)
#define lrint(x) __TG_REAL(lrint, __TG_TYPE(x))(x)
#define lround(x) __TG_REAL(lround, __TG_TYPE(x))(x)
#define nearbyint(x) __TG_REAL(nearbyint, __TG_TYPE(x))(x)
#define rint(x) __TG_REAL(rint, __TG_TYPE(x))(x)
#define round(x) __TG_REAL(round, __TG_TYPE(x))(x)
#define tgamma(x) __TG_REAL(tgamma, __TG_TYPE(x))(x)
#define trunc(x) __TG_REAL(trunc, __TG_TYPE(x))(x)

#define atan2(x, y) __TG_REAL(atan2, __TG_TYPE(x) + __TG_TYPE(y))(x, y)
#define copysign(x, y) __TG_REAL(copysign, __TG_TYPE(x) + __TG_TYPE(y))(x, y)
#define fdim(x, y) __TG_REAL(fdim, __TG_TYPE(x) + __TG_TYPE(y))(x, y)
#define fmax(x, y) __TG_REAL(fmax, __TG_TYPE(x) + __TG_TYPE(y))(x, y)
#define fmin(x, y) __TG_REAL(fmin, __TG_TYPE(x) + __TG_TYPE(y))(x, y)
#define fmod(x, y) __TG_REAL(fmod, __TG_TYPE(x) + __TG_TYPE(y))(x, y)
#define hypot(x, y) __TG_REAL(hypot, __TG_TYPE(x) + __TG_TYPE(y))(x, y)
#define nextafter(x, y) __TG_REAL(nextafter, __TG_TYPE(x) + __TG_TYPE(y))(x, y)
#define remainder(x, y) __TG_REAL(remainder, __TG_TYPE(x) + __TG_TYPE(y))(x, y)
#define frexp(x, y) __TG_REAL(frexp, __TG_TYPE(x))(x, y)
#define ldexp(x, y) __TG_REAL(ldexp, __TG_TYPE(x))(x, y)
#define nexttoward(x, y) __TG_REAL(nexttoward, __TG_TYPE(x))(x, y)
#define scalbln(x, y) __TG_REAL(scalbln, __TG_TYPE(x))(x, y)
#define scalbn(x, y) __TG_REAL(scalbn, __TG_TYPE(x))(x, y)
#define remquo(x, y, z) __TG_REAL(remquo, __TG_TYPE(x) + __TG_TYPE(y))(x, y, z)
#define fma(x, y, z) __TG_REAL(fma, __TG_TYPE(x) + __TG_TYPE(y) + __TG_TYPE(z))(x, y, z)

#define carg(x) __TG_COMPLEX(carg, __TG_TYPE(x))(x)
#define cimag(x) __TG_COMPLEX(cimag, __TG_TYPE(x))(x)
#define conj(x) __TG_COMPLEX(conj, __TG_TYPE(x))(x)
#define cproj(x) __TG_COMPLEX(cproj, __TG_TYPE(x))(x)
#define creal(x) __TG_COMPLEX(creal, __TG_TYPE(x))(x)

#endif
