/* The little that catalog XML leaves unsaid: which catalogs there are, which one a class belongs
 * to, and what each class derives from. */
#ifndef SC2_CATALOG_CLASSES_H
#define SC2_CATALOG_CLASSES_H

#include "base/text.h"

enum {
    CATALOG_KIND_COUNT = 109,
    NO_KIND = -1,
};

/* "Unit": its classes start with CUnit, and its standard file is UnitData.xml. */
const char *catalog_kind_name(int kind);
int catalog_kind_named(const char *name);
int catalog_kind_of_class(span class_name);

/* What the class derives from; empty for the root class of a catalog. */
span catalog_base_class(span class_name);

/* A field that holds a struct whose defaults the data gives apart, as in <SCost>. */
typedef struct struct_field {
    const char *catalog_name, *field_name, *type_name;
} struct_field;

/* Ends in a zeroed one. */
extern const struct_field catalog_struct_fields[];

#endif
