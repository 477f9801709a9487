#include "sc2/sim/gaps.h"

#include "base/findings.h"

bool sim_name_gap(simulation *sim, const char *name, uint32_t *out, thaw_error *error) {
    *out = ARRAY_RESERVE(&sim->memory, &sim->gap_uses, (size_t)sim->gap_uses.count + 1)
               ? table_add(&sim->gaps, &sim->memory, span_of(name))
               : NO_ENTRY;
    if (*out == sim->gap_uses.count) {
        sim->gap_uses.items[sim->gap_uses.count++] = (gap_use){0};
    }
    return *out != NO_ENTRY || fail_memory(error);
}

void sim_report_gaps(simulation *sim) {
    for (uint32_t i = 0; sim->has_new_gaps && i < sim->gap_uses.count; i++) {
        gap_use *use = &sim->gap_uses.items[i];
        if (use->count && !use->reported) {
            use->reported = true;
            report(sim->findings, THAW_SEVERITY_WARNING, "not-implemented", NOWHERE,
                   "%s is not implemented", table_text(&sim->gaps, i));
        }
    }
    sim->has_new_gaps = false;
}

json_t *sim_gaps_json(const simulation *sim) {
    json_t *object = json_object();
    for (uint32_t i = 0; i < sim->gap_uses.count; i++) {
        const uint64_t count = sim->gap_uses.items[i].count;
        object = count
                     ? json_put(object, table_text(&sim->gaps, i), json_integer((json_int_t)count))
                     : object;
    }
    return object;
}
