/* What the build decided. */
#ifndef BASE_BUILD_INFO_H
#define BASE_BUILD_INFO_H

/* The folder that holds the built-in mod and the demo mission. */
const char *builtin_folder(void);

#endif
