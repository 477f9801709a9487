/* What the server tells a player of their selection: its command card, its details and its orders.
 */
#ifndef SC2_PROTOCOL_SELECTION_VIEW_H
#define SC2_PROTOCOL_SELECTION_VIEW_H

#include "base/geometry.h"
#include "sc2/protocol/ids.h"

/* An index into a snapshot's names; 0 is the empty one. */
typedef uint32_t snapshot_name;

enum {
    CARD_ROWS = 3,
    CARD_COLUMNS = 5,
};

typedef enum button_flag {
    BUTTON_ENABLED = 1 << 0,
    BUTTON_TAKES_POINT = 1 << 1, /* with either of these it waits for a click */
    BUTTON_TAKES_UNIT = 1 << 2,
    BUTTON_ACTIVE = 1 << 3, /* the unit is doing this now */
    BUTTON_CAN_AUTOCAST = 1 << 4,
    BUTTON_AUTOCASTS = 1 << 5,
    BUTTON_PASSIVE = 1 << 6, /* it is only there to be read */
} button_flag;

/* As the unit's CardLayouts have it. No two of one card share a place. */
typedef struct snapshot_button {
    snapshot_name face;    /* an id of the Button catalog */
    snapshot_name command; /* as `order` takes it; empty for one that gives no order */
    snapshot_name refusal; /* why it is not enabled */
    snapshot_name builds;  /* the unit type to show under the cursor */
    snapshot_name card;    /* that it is on; empty for the main one */
    snapshot_name opens;   /* the card that it leads to; with no command either, it leads back */
    uint8_t row, column;
    uint8_t flags;    /* button_flag */
    uint8_t cooldown; /* what is left of it, with 255 for all */
    uint16_t minerals, vespene, energy;
} snapshot_button;

typedef enum waypoint_kind {
    WAYPOINT_MOVE,
    WAYPOINT_ATTACK,
    WAYPOINT_PATROL,
    WAYPOINT_RALLY,
    WAYPOINT_BUILD,
    WAYPOINT_OTHER,
} waypoint_kind;

/* Those of one unit follow each other, in the order in which it will go to them. */
typedef struct snapshot_waypoint {
    unit_id unit, target; /* the second is NO_UNIT for a point */
    fixed2 point;
    snapshot_name builds;
    uint8_t kind; /* waypoint_kind */
} snapshot_waypoint;

typedef struct selection_view {
    unit_id focus; /* the selected unit whose card and portrait are shown */
    fixed life_armor, shield_armor;
    int32_t kills, resources;
    const snapshot_button *buttons; /* none for another player's unit */
    const snapshot_waypoint *waypoints;
    const snapshot_name
        *contents; /* the unit types that it carries, or else the types and upgrades to come */
    uint32_t button_count, waypoint_count, content_count;
    uint16_t group_sizes[CONTROL_GROUP_COUNT];
} selection_view;

#endif
