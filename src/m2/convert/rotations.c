/* Bones' rotation keys: four floats in Vanilla, and four 16-bit numbers after it. */
#include <math.h>

#include "m2/convert/conversion.h"
#include "m2/keys.h"

/* Packing clamps each part by itself, which would turn a key that is too long. */
static m2_quat shortened(m2_quat key) {
    if (fmaxf(fmaxf(fabsf(key.x), fabsf(key.y)), fmaxf(fabsf(key.z), fabsf(key.w))) <= 1) {
        return key;
    }
    const float length = hypotf(hypotf(key.x, key.y), hypotf(key.z, key.w));
    return (m2_quat){key.x / length, key.y / length, key.z / length, key.w / length};
}

static void convert_keys(m2_conversion *job, record_list *keys) {
    const record_list old = *keys;
    const bool packing = job->to >= M2_TBC;
    m2_new_list(job, keys, old.count, packing ? sizeof(m2_packed_quat) : sizeof(m2_quat));
    m2_packed_quat *packed = packing ? keys->items : old.items;
    m2_quat *floats = packing ? old.items : keys->items;
    for (uint32_t i = 0; i < keys->count; i++) {
        if (packing) {
            packed[i] = m2_pack_quat(shortened(floats[i]));
        } else {
            floats[i] = m2_unpack_quat(packed[i]);
        }
    }
}

void m2_convert_rotations(m2_conversion *job) {
    if (!m2_rises_to(job, M2_TBC) && !m2_falls_below(job, M2_TBC)) {
        return;
    }
    for (uint32_t i = 0; i < job->model->root.bones.count; i++) {
        m2_bone *bone = &job->model->root.bones.items[i];
        bone->name_hash = 0;
        convert_keys(job, &bone->rotation.values);
        for (uint32_t timeline = 0; timeline < bone->rotation.value_lists.count; timeline++) {
            convert_keys(job, &bone->rotation.value_lists.items[timeline]);
        }
    }
}
