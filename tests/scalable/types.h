// SVE's types by the compiler's own names, so that these tests need no intrinsic.

typedef __SVInt8_t svint8_t;
typedef __SVUint16_t svuint16_t;
typedef __SVInt32_t svint32_t;
typedef __SVUint32_t svuint32_t;
typedef __SVInt64_t svint64_t;
typedef __SVFloat16_t svfloat16_t;
typedef __SVFloat32_t svfloat32_t;
typedef __SVFloat64_t svfloat64_t;
typedef __SVBool_t svbool_t;
typedef __SVCount_t svcount_t;
typedef __clang_svint32x2_t svint32x2_t;
typedef __clang_svfloat64x3_t svfloat64x3_t;
typedef __clang_svuint8x4_t svuint8x4_t;
typedef __clang_svboolx2_t svboolx2_t;

#ifdef __MCC__
#define LANES(vector) ((int)__builtin_vectorelements(vector))
#else
// clang crashes on that builtin in a comparison.
#define LANES(vector) ((int)(__builtin_sve_svcntb_pat(31) / sizeof(vector[0])))
#endif
