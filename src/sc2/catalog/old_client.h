/* The mods of a StarCraft II client from before CASC: folders of MPQs, and a patch over them. */
#ifndef SC2_CATALOG_OLD_CLIENT_H
#define SC2_CATALOG_OLD_CLIENT_H

#include "vfs/archive.h"

/* As archive_open_member, but parts such as Base.SC2Data that are MPQs appear as folders. */
archive *old_client_open_mod(const archive *client, const char *name, thaw_error *error);
/* Whether it has Updates/s2-update-*.MPQ, whose binary differences are not applied. */
bool old_client_has_updates(const archive *client);

#endif
