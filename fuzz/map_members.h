/* The members of a map that have a parser of their own. */
#ifndef FUZZ_MAP_MEMBERS_H
#define FUZZ_MAP_MEMBERS_H

static const char *const map_members[] = {
    "MapInfo",
    "DocumentHeader",
    "DocumentInfo",
    "Objects",
    "Regions",
    "t3Terrain.xml",
    "t3HeightMap",
    "t3SyncHeightMap",
    "t3SyncCliffLevel",
    "t3CellFlags",
    "t3SyncPathingInfo",
    "t3Water",
    "t3HardTile",
    "t3FluffDoodad",
    "t3TextureMasks",
    "CellAttribute_Pnp",
    "CellAttribute_Pnb",
    "PaintedPathingLayer",
    "enUS.SC2Data/LocalizedData/GameStrings.txt",
};

#endif
