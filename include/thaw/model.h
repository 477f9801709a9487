/* A model file. Its first bytes tell the format: M3 or M2. An M2 that lacks companions opens as
 * a partial model, with a finding for each.
 *
 * Several threads may use one model. */
#ifndef THAW_MODEL_H
#define THAW_MODEL_H

#include "thaw/base.h"

/* An open model of either format. */
typedef struct thaw_model thaw_model;
struct thaw_data;
struct thaw_files;

/* For a texture that an M2 leaves to the game, such as a creature's skin. */
typedef struct thaw_model_texture {
    uint32_t type;    /* 1 to THAW_TEXTURE_TYPES - 1; a creature's skins are 11, 12 and 13 */
    const char *path; /* on disk, or where the model's other textures are found */
} thaw_model_texture;

enum {
    THAW_TEXTURE_TYPES = 32
};

/* Which model to open, and where the files that it names are found. */
typedef struct thaw_model_desc {
    size_t size;             /* sizeof(thaw_model_desc) */
    const char *path;        /* may lead into an archive: "One.SC2Map/Assets/Tree.m3" */
    thaw_findings *findings; /* used during the call only */
    /* .m3a files to layer onto the model, in order. */
    const char *const *anims;
    size_t anim_count;
    /* Textures are looked for in the model's folder and those above it, then by their bare names
     * beside the model, and then here. It may be NULL, and must outlive the model. */
    const struct thaw_data *data;
    /* Likewise for an M2's companions and textures. A `path` that is not on disk is a game path or
     * a FileDataID in these. Where they have no listfile, the nearest listfile.csv is used. */
    const struct thaw_files *files;
    /* What an M2 shows. With no geosets, it shows a fitting one of each group. */
    const thaw_model_texture *textures;
    size_t texture_count;
    const uint16_t *geosets;
    size_t geoset_count;
} thaw_model_desc;

/* Keeps no pointer into `desc`. */
THAW_API thaw_model *thaw_model_open(const thaw_model_desc *desc, thaw_error *error);
THAW_API void thaw_model_free(thaw_model *model);

/* What `thaw model info --json` prints, for thaw_text_free. */
THAW_API char *thaw_model_info_json(const thaw_model *model, thaw_error *error);
/* The same for `thaw model dump --json`. */
THAW_API char *thaw_model_dump_json(const thaw_model *model, thaw_error *error);

/* A moment of a sequence. */
typedef struct thaw_pose_desc {
    size_t size;             /* sizeof(thaw_pose_desc) */
    const char *sequence;    /* its name, or words of it; NULL for the rest pose */
    const char *companion;   /* plays as well, and wins where its priority is higher; or NULL */
    float time;              /* in ms from their start */
    thaw_findings *findings; /* says so when a name is only the nearest */
} thaw_pose_desc;

/* The same for `thaw model pose --json`. THAW_ERROR_NOT_FOUND if no sequence fits a name. */
THAW_API char *thaw_model_pose_json(const thaw_model *model, const thaw_pose_desc *desc,
                                    thaw_error *error);

/* Adds a model's faults to the findings of `desc`. It reads on past broken references, which
 * thaw_model_open refuses, and fails only if the file cannot be read at all. */
THAW_API bool thaw_model_check(const thaw_model_desc *desc, thaw_error *error);

/* Compares values, not offsets. Each place that differs is a finding, "differs". */
THAW_API bool thaw_model_equal(const thaw_model *a, const thaw_model *b, thaw_findings *findings);

enum {
    THAW_USUAL_TEAM = 2 /* blue */
};

/* Red, green and blue of a player in StarCraft II's lobby, 0 to 15. False for another number. */
THAW_API bool thaw_team_color(uint32_t number, uint8_t out[3]);

#endif
