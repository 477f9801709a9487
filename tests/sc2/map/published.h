/* A map as publishing and protecting leave it. */
#ifndef SC2_MAP_PUBLISHED_H
#define SC2_MAP_PUBLISHED_H

/* Packs the map at `path` as a .s2ma with no list file, no editor-only members and no English
 * strings, and fails the test unless its dump has all that the map's has of the other members. */
void expect_published_map_to_load(const char *path);

#endif
