/* Every limit on input. Each is well above what real files bring; docs/limits.md lists them. */
#ifndef BASE_LIMITS_H
#define BASE_LIMITS_H

enum {
    LIMIT_FILE_BYTES = 512 << 20, /* one file or unpacked member */
    LIMIT_PATH_BYTES = 1024,
    LIMIT_ARCHIVE_MEMBERS = 1 << 20,
    LIMIT_PACKED_NAME_BYTES = 259, /* what the game's own system allows a path */
    LIMIT_FOLDER_DEPTH = 32,
    LIMIT_FOLDER_LINKS = 1024, /* to other folders, in one listing */
    LIMIT_BLTE_DEPTH = 4,
    LIMIT_CASC_TRIES = 127,
    LIMIT_XML_DEPTH = 64,
    LIMIT_XML_ELEMENTS = 1 << 22,
    LIMIT_XML_ENTITIES = 256,
    /* Entities may expand a file to so much, or else to so many times its size. */
    LIMIT_XML_FREE_BYTES = 1 << 20,
    LIMIT_XML_GROWTH = 4,
    LIMIT_FINDINGS = 100000,
    LIMIT_SUGGESTIONS = 1000, /* in one check; each searches a whole catalog */

    LIMIT_DEPENDENCIES = 256,
    LIMIT_CATALOG_BYTES = 512 << 20, /* all of them, once read */
    LIMIT_INCLUDES = 4096,           /* in one layer */
    LIMIT_PARENT_DEPTH = 64,
    LIMIT_TOKEN_DEPTH = 16,
    LIMIT_VALUE_BYTES = 1 << 16, /* a catalog value once its tokens are expanded */
    LIMIT_CATALOG_ARRAY = 1 << 16,
    LIMIT_NAMED_ELEMENTS = 4096,  /* in one array */
    LIMIT_ARRAY_EVENTS = 1 << 17, /* in the history of one array */
    LIMIT_STRUCT_FIELDS = 4096,
    LIMIT_ACTOR_MACROS = 1024, /* in one actor, counting those of its macros */
    LIMIT_ACTOR_REMOVALS = 1024,
    LIMIT_VARIATIONS = 100, /* of a model; their numbers have two digits */

    LIMIT_MAP_SIDE = 512,        /* cells */
    LIMIT_MAP_BYTES = 256 << 20, /* the members that describe it, together; not its art */
    LIMIT_MAP_OBJECTS = 1 << 18,
    LIMIT_MAP_RAMPS = 4096,
    LIMIT_TEAM_ENTRIES = 256, /* points or teams; the editor allows 16 players */
    LIMIT_ROADS_DRAWN = 1024,
    LIMIT_ROAD_POINTS_DRAWN = 8192,
    LIMIT_ROAD_HALF_WIDTH = 16,
    LIMIT_CLIFF_PIECE_VERTICES = 4096,
    LIMIT_CLIFF_PIECE_TRIANGLES = 4096,
    LIMIT_WATER_AREAS = 1 << 14,
    LIMIT_WATER_OVERLAP = 32, /* times that a picture of the map is flooded */
    LIMIT_HEIGHT_QUANTIZATION = 1 << 16,
    LIMIT_FOOTPRINT_SIDE = 128,

    LIMIT_IMAGE_SIDE = 16384,
    LIMIT_DECODED_PIXELS = 1 << 25, /* of a picture that is read, or of a level of it */
    LIMIT_SOUND_BYTES = 128 << 20,  /* one sound once decoded */
    LIMIT_ALL_SOUND_BYTES = 384 << 20,
    LIMIT_MODEL_BYTES = 512 << 20, /* one model once decoded */
    LIMIT_MODEL_BONES = 4096,
    /* A model may decode to so much, plus so many times its file; and likewise its scene. */
    LIMIT_M3_FREE_BYTES = 16 << 20,
    LIMIT_M3_GROWTH = 32,
    LIMIT_M2_FREE_BYTES = 16 << 20, /* an M2's file is all of its files together */
    LIMIT_M2_GROWTH = 32,
    LIMIT_M2_SKINS =
        100, /* and as many LOD skins, and .bone files; their numbers have two digits */
    LIMIT_M2_SEQUENCES = 1 << 15,
    LIMIT_M2_ALIAS_DEPTH = 64,
    LIMIT_M2_DIFFERENCES = 1000,    /* that one comparison lists */
    LIMIT_M2_LIST_DIFFERENCES = 16, /* items, in a list of keys, vertices or the like */
    LIMIT_M2_CHUNKS = 1024,         /* in one file */
    LIMIT_SCENE_FREE_BYTES = 64 << 20,
    LIMIT_SCENE_GROWTH = 16,
    LIMIT_REGION_OVERLAP = 16, /* times that a check goes over a mesh whose regions overlap */
    LIMIT_SCENE_EMITTERS = 1024,
    LIMIT_EFFECT_LIFE_MS = 30000,
    LIMIT_EFFECT_QUADS = 8192, /* for one instance */
    LIMIT_FRAME_QUADS = 1 << 16,
    LIMIT_SHEET_FRAMES = 256,

    LIMIT_SCRIPT_INCLUDE_DEPTH = 64,
    LIMIT_SCRIPT_DIMENSIONS = 32,
    LIMIT_SCRIPT_VALUES = 1 << 23, /* in a type, in a function's locals, and in all globals */
    LIMIT_SCRIPT_STEPS = 1 << 28,  /* between two waits; a step is about a nanosecond */
    LIMIT_SCRIPT_TICK_FACTOR = 2,  /* all threads at one time may take so many times that */
    LIMIT_SCRIPT_CALL_DEPTH = 1 << 14,
    LIMIT_SCRIPT_LIST_ITEMS = 1 << 20,

    LIMIT_SCRIPT_MISTAKES = 100,   /* in one compilation */
    LIMIT_SCRIPT_NESTING = 256,    /* of blocks and brackets */
    LIMIT_SCRIPT_OPERATORS = 1024, /* in one statement */
    LIMIT_SCRIPT_BRANCHES = 1024,  /* of a chain of ifs, and of those around it */

    LIMIT_NAV_SIDE = 2048, /* cells; the longest route's cost then fits 31 bits */
    LIMIT_UNITS = 1 << 16,
    LIMIT_UNITS_MADE = 1024, /* by effects in one tick, at least */
    LIMIT_UNIT_RADIUS = 64,
    LIMIT_UNIT_SPEED = 256,
    LIMIT_UNIT_WEAPONS = 8,
    LIMIT_UNIT_SPELLS = 8,
    LIMIT_DISABLED_ABILITIES = 16,
    LIMIT_UNIT_CUSTOM_VALUES = 1024,
    LIMIT_REQUIREMENT_NODES = 256, /* which also ends a tree that contains itself */
    LIMIT_QUEUED_ORDERS = 256,
    LIMIT_PRODUCTION_QUEUE = 8,
    LIMIT_UNIT_BEHAVIORS = 12,
    LIMIT_BEHAVIOR_STACKS = 255,
    LIMIT_EFFECT_DEPTH = 32,
    LIMIT_EFFECT_STEPS = 1 << 18, /* effects, validators and units searched, in one tick */
    LIMIT_CHAIN_STEPS = 1 << 14,  /* the same, in one chain */
    LIMIT_ONGOING_EFFECTS = 1 << 15,
    LIMIT_AREA_TARGETS = 512,
    LIMIT_WEIGHED_TARGETS = 1024, /* by one unit at a time; only a heap of units has so many */
    LIMIT_SCRIPT_THREADS = 1 << 14,
    LIMIT_SCRIPT_THREAD_NESTING = 256,
    LIMIT_SCRIPT_HEAP_BYTES = 256 << 20, /* with the threads' stacks */
    LIMIT_SCRIPT_STRING_BYTES = 16 << 20,
    LIMIT_SCRIPT_EVENTS = 1 << 18, /* that triggers hear in one tick */
    LIMIT_BANK_BYTES = 16 << 20,   /* as it is saved */
    LIMIT_UNREAD_BYTES = 16 << 20, /* of the script's messages to one player */
    LIMIT_ACTORS = 1 << 18,
    LIMIT_SCOPE_ACTORS = 256,
    LIMIT_ACTOR_DEPTH = 64,      /* messages that are sent in answer to one another */
    LIMIT_ACTOR_SENDS = 1 << 14, /* that follow from one message of the game's */
    LIMIT_ACTOR_TIMERS = 256,
    LIMIT_ORPHAN_MS = 30000,
    LIMIT_ANIMATION_TRACKS = 6,   /* of one actor */
    LIMIT_ANIMATION_NOTICES = 48, /* that one actor gets from its model in one frame */
    LIMIT_LOOK_LABELS = 3,        /* tints, scales or opacities of one actor */
    LIMIT_CLIENT_MESSAGE_BYTES = 1 << 20,
    LIMIT_SERVER_MESSAGE_BYTES = 16 << 20,
    LIMIT_CLIENT_MESSAGES = 256,        /* in a second */
    LIMIT_CLIENT_COMMANDS = 96,         /* on their way, and in a second */
    LIMIT_COMMAND_BYTE_RATE = 16 << 10, /* in a second, in the long run; a server takes twice it */
    LIMIT_CONNECTIONS = 32,
    LIMIT_SNAPSHOT_NAMES = 1 << 18,
    LIMIT_SNAPSHOT_BYTES = 32 << 20, /* decoded; likewise its news, and the names */
    LIMIT_SNAPSHOT_ITEMS = 1 << 20,  /* of a list that the game sets no lower limit on */
    LIMIT_RESENT_SNAPSHOTS = 63,
    LIMIT_RESENT_BYTES = 1 << 20, /* of the news of earlier messages */
    LIMIT_WAYPOINTS = 256,        /* shown for a selection */
    LIMIT_UNIT_WAYPOINTS = 32,    /* and its rally point */
    LIMIT_CONSOLE_LINE_BYTES = 1 << 20,
    LIMIT_TICKS = 1 << 28,
    LIMIT_WINDOW_SIDE = 8192,
    LIMIT_JOBS = 256,
};

#endif
