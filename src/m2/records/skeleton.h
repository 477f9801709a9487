/* The heads of a .skel file's chunks. Offsets in one count from the start of its payload. */
#ifndef M2_RECORDS_SKELETON_H
#define M2_RECORDS_SKELETON_H

#include "m2/records/root.h"

/* SKS1, SKB1 and SKA1. Each describes those members of an m2_root that its chunk holds. */
extern const record_type m2_skeleton_sequences_record, m2_skeleton_bones_record,
    m2_skeleton_attachments_record;

#endif
