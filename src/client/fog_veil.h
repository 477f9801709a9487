/* The fog of war as a picture: black, as opaque as the ground is dark, a pixel to a tile. */
#ifndef CLIENT_FOG_VEIL_H
#define CLIENT_FOG_VEIL_H

#include "image/image.h"
#include "sc2/protocol/snapshot.h"

enum {
    FOG_DARKEST = 140
};

/* A zeroed one has no fog. */
typedef struct fog_veil {
    arena memory;
    image picture;     /* from the top down; its width is 0 where the player sees all */
    uint32_t revision; /* rises whenever the picture changes */
    uint8_t *goals;    /* the alpha that each pixel is on its way to */
    uint8_t *bits;     /* from which they were worked out */
    bool settled;
} fog_veil;

/* Moves toward the snapshot's fog, with its edge softened. The first fog shows at once. */
bool fog_veil_follow(fog_veil *veil, const snapshot_fog *fog, float elapsed_ms, thaw_error *error);
/* The share of its light that a place keeps. */
float fog_veil_light(const fog_veil *veil, float x, float y);
void fog_veil_free(fog_veil *veil);

#endif
