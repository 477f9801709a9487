/* The syntax table: all that tells Galaxy from JASS. */
#include "script/parser.h"

static const basic_type galaxy_types[] = {
    {"void", KIND_VOID},
    {"bool", KIND_BOOL},
    {"int", KIND_INT},
    {"byte", KIND_BYTE},
    {"char", KIND_BYTE},
    {"fixed", KIND_FIXED},
    {"string", KIND_STRING},
    {"text", KIND_STRING},
    {"abilcmd", KIND_HANDLE},
    {"actor", KIND_HANDLE},
    {"actorscope", KIND_HANDLE},
    {"aifilter", KIND_HANDLE},
    {"bank", KIND_HANDLE},
    {"bitmask", KIND_HANDLE},
    {"camerainfo", KIND_HANDLE},
    {"color", KIND_HANDLE},
    {"datetime", KIND_HANDLE},
    {"doodad", KIND_HANDLE},
    {"effecthistory", KIND_HANDLE},
    {"generichandle", KIND_HANDLE},
    {"handle", KIND_HANDLE},
    {"marker", KIND_HANDLE},
    {"order", KIND_HANDLE},
    {"playergroup", KIND_HANDLE},
    {"point", KIND_HANDLE},
    {"region", KIND_HANDLE},
    {"revealer", KIND_HANDLE},
    {"sound", KIND_HANDLE},
    {"soundlink", KIND_HANDLE},
    {"timer", KIND_HANDLE},
    {"transmissionsource", KIND_HANDLE},
    {"trigger", KIND_HANDLE},
    {"unit", KIND_HANDLE},
    {"unitfilter", KIND_HANDLE},
    {"unitgroup", KIND_HANDLE},
    {"unitref", KIND_HANDLE},
    {"wave", KIND_HANDLE},
    {"waveinfo", KIND_HANDLE},
    {"wavetarget", KIND_HANDLE},
    {NULL},
};

const script_language galaxy_language = {
    .name = "Galaxy",
    .extensions = (const char *const[]){".galaxy", NULL},
    .parse = galaxy_parse,
    .types = galaxy_types,
    .entries = (const char *const[]){"InitMap", NULL},
    .any_handle = "handle",
    .values_are_conditions = true,
    .strings_are_ordered = true,
    .names_are_reserved = true,
};

static const basic_type jass_types[] = {
    {"nothing", KIND_VOID},  {"boolean", KIND_BOOL},  {"integer", KIND_INT},   {"real", KIND_FLOAT},
    {"string", KIND_STRING}, {"handle", KIND_HANDLE}, {"code", KIND_FUNCTION}, {NULL},
};

const script_language jass_language = {
    .name = "JASS",
    .extensions = (const char *const[]){".j", ".ai", ".jass", NULL},
    .parse = jass_parse,
    .types = jass_types,
    .entries = (const char *const[]){"config", "main", NULL},
    .numbers_take_null = true,
};

const script_language *script_language_of(const char *path) {
    static const script_language *const languages[] = {&galaxy_language, &jass_language};
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        for (const char *const *extension = languages[i]->extensions; *extension; extension++) {
            if (text_ends_nocase(path, *extension)) {
                return languages[i];
            }
        }
    }
    return NULL;
}
