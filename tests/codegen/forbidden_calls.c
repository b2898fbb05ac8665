// ERRORS: -O2 -c -o /dev/null
__attribute__((error("the ring is too small"))) void refuse(void);
__attribute__((warning("this is slow"))) void crawl(void);

static inline void need(unsigned have, unsigned want) {
  if (have < want) refuse();
}

void removed(void) { need(8, 4); }

void kept(int x) {
  if (x == 1) crawl();
  if (x == 2) refuse();
}
