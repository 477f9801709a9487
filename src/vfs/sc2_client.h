/* The mods of a StarCraft II client from before CASC: folders of MPQs, and a patch over them. */
#ifndef VFS_SC2_CLIENT_H
#define VFS_SC2_CLIENT_H

#include "vfs/archive.h"

/* As archive_open_member, but parts such as Base.SC2Data that are MPQs appear as folders. */
archive *sc2_client_open_mod(const archive *client, const char *name, thaw_error *error);
/* Whether it has Updates/s2-update-*.MPQ, whose binary differences are not applied. */
bool sc2_client_has_updates(const archive *client);

#endif
