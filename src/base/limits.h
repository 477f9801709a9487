/* Every limit on input. Each is well above what real files bring; docs/limits.md lists them. */
#ifndef BASE_LIMITS_H
#define BASE_LIMITS_H

enum {
    LIMIT_FILE_BYTES = 512 << 20, /* one file or unpacked member */
    LIMIT_PATH_BYTES = 1024,
    LIMIT_ARCHIVE_MEMBERS = 1 << 20,
    LIMIT_FOLDER_DEPTH = 32,
    LIMIT_XML_DEPTH = 64,
    LIMIT_FINDINGS = 100000,

    LIMIT_DEPENDENCIES = 256,
    LIMIT_PARENT_DEPTH = 64,
    LIMIT_TOKEN_DEPTH = 16,
    LIMIT_VALUE_BYTES = 1 << 16, /* a catalog value once its tokens are expanded */
    LIMIT_CATALOG_ARRAY = 1 << 16,
    LIMIT_VARIATIONS = 100, /* of a model; their numbers have two digits */

    LIMIT_MAP_SIDE = 512, /* cells */
    LIMIT_MAP_OBJECTS = 1 << 20,
    LIMIT_MAP_RAMPS = 4096,
    LIMIT_WATER_AREAS = 1 << 14,
    LIMIT_HEIGHT_QUANTIZATION = 1 << 16,
    LIMIT_FOOTPRINT_SIDE = 128,

    LIMIT_IMAGE_SIDE = 16384,
    LIMIT_MODEL_BYTES = 512 << 20, /* one model once decoded */
    LIMIT_MODEL_BONES = 4096,
    /* A model may decode to so much, plus so many times its file; and likewise its scene. */
    LIMIT_M3_FREE_BYTES = 16 << 20,
    LIMIT_M3_GROWTH = 32,
    LIMIT_SCENE_FREE_BYTES = 64 << 20,
    LIMIT_SCENE_GROWTH = 16,

    LIMIT_NAV_SIDE = 2048, /* cells; the longest route's cost then fits 31 bits */
    LIMIT_UNITS = 1 << 16,
    LIMIT_UNIT_RADIUS = 64,
    LIMIT_UNIT_SPEED = 256,
    LIMIT_QUEUED_ORDERS = 256,
    LIMIT_CONSOLE_LINE_BYTES = 1 << 20,
    LIMIT_TICKS = 1 << 28,
    LIMIT_WINDOW_SIDE = 8192,
    LIMIT_JOBS = 256,
};

#endif
