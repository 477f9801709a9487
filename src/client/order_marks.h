/* What the world shows of the player's own doing: rings, way-points and confirmed orders. */
#ifndef CLIENT_ORDER_MARKS_H
#define CLIENT_ORDER_MARKS_H

#include "client/controls.h"
#include "render/render.h"

enum {
    ORDER_FLASHES = 8
};

/* A zeroed one shows no order. */
typedef struct order_marks {
    struct order_flash {
        order_target target;
        bool attacks;
        float left_ms;
    } flashes[ORDER_FLASHES];
    uint32_t next;
    float turn; /* of the dashes, in radians */
} order_marks;

void order_marks_flash(order_marks *marks, order_target target, bool attacks);
void order_marks_advance(order_marks *marks, float elapsed_ms);
/* Adds them to the frame that has begun. */
void order_marks_draw(order_marks *marks, renderer *drawer, const game_sight *sight,
                      unit_id hovered);

#endif
