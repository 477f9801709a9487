/* Each player's upgrades, and catalog numbers as they change them. */
#ifndef SC2_SIM_UPGRADES_H
#define SC2_SIM_UPGRADES_H

#include "sc2/sim/simulation.h"

/* Between ticks. An unknown upgrade, or a level above its MaxLevel, is an error. */
bool upgrade_set_level(simulation *sim, uint32_t player, const char *id, uint32_t level,
                       thaw_error *error);
/* Between ticks: reads it and gives its MaxLevel. A level up to that can then be set in a tick. */
bool upgrade_load(simulation *sim, const char *id, uint32_t *most_levels, thaw_error *error);
/* It looks the id up in a table of the world's, and may run inside a tick. */
uint32_t upgrade_level(const simulation *sim, uint32_t player, const char *id);
/* Changes whenever a level does. */
uint32_t upgrade_revision(const simulation *sim);

typedef struct upgrade_report {
    const char *id;
    const uint8_t *levels; /* of each player */
    text_list affected;    /* the unit types that it shows on */
} upgrade_report;

/* Of those that the game has met, from 0. False past the last. */
bool upgrade_report_at(const simulation *sim, uint32_t nth, upgrade_report *out);

/* A catalog number that upgrades may change. With no reference, nothing changes it. */
typedef struct upgradable {
    fixed base;
    uint32_t reference; /* from 1 */
} upgradable;

/* Between ticks: ties `value`, whose base the caller sets, to a field such as "Weapon",
 * "GuassRifle", "Range". An upgrade of a field that nothing watches is a gap. */
bool upgrade_watch(simulation *sim, const char *catalog_name, const char *id, const char *field,
                   upgradable *value, thaw_error *error);
/* Decodes and watches a table whose members are all `upgradable`, each given as CATALOG_FIXED. */
bool upgradables_decode(simulation *sim, const char *catalog_name, const char *id,
                        catalog_table table, void *out, thaw_error *error);
/* Between ticks: gives a field, as in "Unit,Marine,LifeMax", a value for one player. */
bool upgrade_set_field(simulation *sim, uint32_t player, const char *path, const char *value,
                       thaw_error *error);
/* What the player's upgrades make of the number that the catalogs have in that field. */
fixed upgraded_field(const simulation *sim, uint32_t player, const char *path, fixed base);
fixed upgraded(const simulation *sim, upgradable value, uint32_t player);

#endif
