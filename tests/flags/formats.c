/* Formats that a program's input may decide, and those that it cannot. */
#include <libintl.h>
#include <stdio.h>
#include <syslog.h>

static const char array[] = "array";
static const char *const pointer = "pointer";
static const char *changing = "changing";
extern const char unknown[];
const char *text(void);

void print(const char *given, int choice, char *buffer) {
  const char *const fixed = "fixed", *const copied = given;
  const char local[] = "local";
  printf("literal");
  printf(array);
  printf(pointer);
  printf(fixed);
  printf(local);
  printf(__func__);
  printf(choice ? "one" : "other");
  printf(&"offset"[1]);
  printf(gettext("translated"));
  printf(given, choice);
  printf(given);
  printf(copied);
  printf(changing);
  printf(unknown);
  printf(text());
  printf(choice ? "one" : given);
  printf(gettext(given));
  fprintf(stderr, given);
  snprintf(buffer, 4, given);
  syslog(LOG_ERR, given);
  scanf(given);
}
