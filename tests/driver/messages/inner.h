struct point { int x; };
int first(struct point *points) { return FIRST(points); }
