/* The files of CMSIS-DSP that cmsis.c needs, as they are. */
#include <CommonTables/arm_common_tables.c>
#include <CommonTables/arm_const_structs.c>
#include <CommonTables/arm_mve_tables.c>
#include <SupportFunctions/arm_copy_f32.c>
#include <SupportFunctions/arm_copy_q15.c>
#include <SupportFunctions/arm_copy_q31.c>
#include <FilteringFunctions/arm_biquad_cascade_df1_f32.c>
#include <FilteringFunctions/arm_biquad_cascade_df1_q31.c>
#include <FilteringFunctions/arm_biquad_cascade_df1_init_f32.c>
#include <FilteringFunctions/arm_biquad_cascade_df1_init_q31.c>
#include <FilteringFunctions/arm_fir_f32.c>
#include <FilteringFunctions/arm_fir_q15.c>
#include <FilteringFunctions/arm_fir_q31.c>
#include <FilteringFunctions/arm_fir_init_f32.c>
#include <FilteringFunctions/arm_fir_init_q15.c>
#include <FilteringFunctions/arm_fir_init_q31.c>
#include <MatrixFunctions/arm_mat_mult_f32.c>
#include <MatrixFunctions/arm_mat_mult_q15.c>
#include <MatrixFunctions/arm_mat_mult_q31.c>
#include <MatrixFunctions/arm_mat_trans_q15.c>
#include <TransformFunctions/arm_cfft_init_f32.c>
#include <TransformFunctions/arm_cfft_init_q15.c>
#include <TransformFunctions/arm_cfft_init_q31.c>

/* These write the size of a pointer where they mean 4, and take no other size. */
#define sizeof(pointer) 4
#include <TransformFunctions/arm_cfft_f32.c>
#include <TransformFunctions/arm_cfft_q15.c>
#include <TransformFunctions/arm_cfft_q31.c>
