/* Shorthand for the field tables of this folder. The record m3_NAME has the table NAME_fields and
 * the type m3_NAME_type. */
#ifndef M3_RECORDS_TABLE_H
#define M3_RECORDS_TABLE_H

#include "m3/records/values.h"

#define INLINE(name) FIELD_RECORD, .record = &m3_##name##_type.record
#define ANIMATED(name) INLINE(animated_##name)
#define REFERS_TO(name) FIELD_REFERENCE, .record = &m3_##name##_type.record

#define CHUNK_TYPE(name, tag, oldest, newest)                                                      \
    const m3_type m3_##name##_type = {{RECORD(m3_##name, name##_fields)}, tag, oldest, newest}
#define PART_TYPE(name) CHUNK_TYPE(name, "", 0, 0)

#endif
