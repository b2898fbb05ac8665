// Variables that are easily lost at -O0. `mod.rs` stops at the marked line.
struct large { long word[10]; };
static int unused_global = 3;
static const int folded = 4;

static void clobber(void) {}

static int inspect(int n, struct large large) {
  static int never = 9;
  int row[n], grid[2][n + 1], (*pointer)[n] = &row;
  for (int i = 0; i < n; i++) row[i] = i + 1, grid[1][i] = grid[1][n] = 10 * i;
  clobber();
  return folded; // STOP
}

int main(void) { return inspect(3, (struct large){{1, 2}}) - 4; }
