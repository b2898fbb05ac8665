// ERRORS: -fsyntax-only -ferror-limit=0
struct point { int x, y; unsigned flag : 1; };
int add(int, int);

void use(struct point p, struct point *q, const int fixed, float *real, int length) {
  lenght = 1;
  lenght = 2; // Reported once.
  p.z = q.x + p->y;
  fixed++;
  add(1);
  add(q, p);
  int *wrong = real;
  p = q;
  length = p + 1;
  wrong = &p.flag;
  length = (int)p;
  printf("%d", length % *real);
  __builtin_frobnicate();
  length = _Generic(real, int: 1);
}
