// Fills a database on disk and queries it with joins, windows, JSON, dates and a trigger.

#include <stdio.h>

#include "sqlite3.h"

#define TEXT(...) #__VA_ARGS__

static const char script[] = TEXT(
    CREATE TABLE item(id INTEGER PRIMARY KEY, name TEXT, kind INT, price REAL);
    CREATE TABLE log(entry TEXT);
    CREATE TRIGGER note AFTER DELETE ON item BEGIN INSERT INTO log VALUES (old.name); END;
    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3000)
        INSERT INTO item SELECT i, printf("item %05d", i * 7919 % 10007), i % 7, i * 37 % 1001 / 8.0 FROM n;
    CREATE INDEX by_name ON item(name);
    SELECT kind, count(*), sum(price), avg(price), min(name) FROM item GROUP BY kind;
    SELECT a.id, b.id FROM item a JOIN item b ON b.id = a.id * 3 WHERE a.name LIKE "%0_77" ORDER BY 1;
    SELECT id, rank() OVER w, sum(price) OVER w FROM item WINDOW w AS (ORDER BY price, id) LIMIT 5;
    SELECT json_group_array(json_object(name, price)) FROM item WHERE id < 4;
    SELECT datetime(1700000000, "unixepoch", "+40 days"), hex(-1.5e300), 9223372036854775807 + 1;
    BEGIN; UPDATE item SET price = 0; ROLLBACK;
    DELETE FROM item WHERE kind = 3;
    VACUUM;
    SELECT count(*), max(entry), (SELECT total(price) FROM item) FROM log;
    PRAGMA integrity_check;
);

static int print_row(void *context, int count, char **values, char **names) {
    for (int i = 0; i < count; i++)
        printf("%s%c", values[i] ? values[i] : "NULL", i + 1 < count ? '|' : '\n');
    return 0;
}

int main(void) {
    sqlite3 *database;
    if (sqlite3_open("items.db", &database) || sqlite3_exec(database, script, print_row, 0, 0)) {
        fprintf(stderr, "%s\n", sqlite3_errmsg(database));
        return 1;
    }
    return sqlite3_close(database);
}
