/* An order as a script holds it. It names no unit to carry it out. */
#ifndef SC2_NATIVES_UNITS_ORDERS_H
#define SC2_NATIVES_UNITS_ORDERS_H

#include "sc2/natives/units/common.h"

typedef enum order_form {
    ORDER_PLAIN,
    ORDER_RELATIVE, /* its point is an offset from the unit */
    ORDER_AUTOCAST_ON,
    ORDER_AUTOCAST_OFF,
} order_form;

typedef struct script_order {
    script_command command; /* with no ability, it is a right click */
    order_target target;
    script_value group; /* each unit's target is the nearest of these; or null */
    order_form form;
} script_order;

script_value new_order(script_vm *vm, script_order order);

#endif
