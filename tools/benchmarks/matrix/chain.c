// One step of a filter, which the next step waits for.
typedef ELEMENT Matrix __attribute__((matrix_type(SIDE, SIDE)));

void KERNEL(Matrix *restrict state, const Matrix *restrict factor) {
  Matrix x = *state, a = *factor;
  *state = EXPRESSION;
}
