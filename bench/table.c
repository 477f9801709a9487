#include "table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* For ten times the input. Time has room for work that outgrows the cache, and memory for arrays
 * that grow by doubling. */
static const double most_time_growth = 13, most_memory_growth = 12;

static void print_cell(int width, double value, int decimals, const char *unit) {
    char text[32] = "-";
    if (value > 0) {
        snprintf(text, sizeof text, "%.*f%s", decimals, value, unit);
    }
    printf(" %*s", width, text);
}

static bool print_usual(const table_row *row) {
    const double ratio = row->peer > 0 ? row->value / row->peer : 0;
    char target[32] = "-";
    if (row->has_target) {
        snprintf(target, sizeof target, "%g %s", row->target, row->peer > 0 ? "x" : row->unit);
    }
    printf("%-46s %8.2f %-2s", row->name, row->value, row->unit);
    print_cell(10, row->peak_mib, 1, " MiB");
    printf("  %-22s", row->peer > 0 ? row->peer_name : "-");
    print_cell(11, row->peer, 2, " ms");
    print_cell(6, ratio, 3, "");
    printf(" %8s", target);
    return (!row->has_target || (row->peer > 0 ? ratio : row->value) <= row->target) &&
           (row->target_mib == 0 || row->peak_mib <= row->target_mib);
}

static int compare_doubles(const void *a, const void *b) {
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

/* Within a round the machine has had the least time to change its speed. A ratio of least times
 * would favour the shorter work, which more often has a quiet moment to itself. */
static double median_ratio(const table_row *large, const table_row *small) {
    double ratios[TABLE_MOST_ROUNDS];
    const int count = small->rounds;
    for (int i = 0; i < count; i++) {
        ratios[i] = large->times[i] / small->times[i];
    }
    qsort(ratios, (size_t)count, sizeof *ratios, compare_doubles);
    return (ratios[(count - 1) / 2] + ratios[count / 2]) / 2;
}

static bool print_growth(const table_row *usual, const table_row *scaled) {
    const table_row *small = scaled->is_tenth ? scaled : usual;
    const table_row *large = scaled->is_tenth ? usual : scaled;
    const double time = median_ratio(large, small), memory = large->peak_mib / small->peak_mib;
    print_cell(11, scaled->value, 2, " ms");
    print_cell(6, time, 1, "");
    print_cell(11, scaled->peak_mib, 1, " MiB");
    print_cell(6, memory, 1, "");
    printf("%s", scaled->is_tenth ? "  (at a tenth)" : "");
    return time <= most_time_growth && memory <= most_memory_growth;
}

static const table_row *find_row(const row_table *all, const char *name) {
    for (uint32_t i = 0; i < all->count; i++) {
        if (strcmp(all->rows[i].name, name) == 0) {
            return &all->rows[i];
        }
    }
    return NULL;
}

bool table_print(const row_table *usual, const row_table *scaled) {
    bool all_good = true;
    if (usual->count > 0) {
        printf("%-46s %11s %10s  %-34s %6s %8s %11s %6s %11s %6s\n", "figure", "thaw", "peak",
               "peer", "ratio", "target", "ten times", "growth", "peak", "growth");
    }
    for (uint32_t i = 0; i < usual->count; i++) {
        const table_row *row = &usual->rows[i], *other = find_row(scaled, row->name);
        const bool met = print_usual(row), in_proportion = !other || print_growth(row, other);
        printf("%s%s\n", met ? "" : "  MISSED", in_proportion ? "" : "  GROWS TOO FAST");
        all_good &= met && in_proportion;
    }
    return all_good;
}
