// GOLDEN: -O0 -c -o /dev/null
int printf(const char *format, ...);
__attribute__((overloadable)) int printf(const char *const format __attribute__((pass_object_size(1))), ...);

struct [[nodiscard]] status { int code; } attempt(void);
static void hook(void) __attribute__((weakref, alias("optional_hook")));
__attribute__((error("never called"))) void refuse(void);

void run(void) {
  static int kept __attribute__((cleanup(printf)));
  printf("%s", kept);
  attempt();
  if (hook) hook();
  switch (sizeof(char)) case 2: refuse();
}
