/* A list of site operations, and what it holds still. */
#include "sc2/actor/sites/operations.h"

typedef struct holding {
    bool position, rotation;
} holding;

static const catalog_field holding_fields[] = {
    CATALOG_FIELD(holding, "HoldPosition", position, CATALOG_BOOL),
    CATALOG_FIELD(holding, "HoldRotation", rotation, CATALOG_BOOL),
};

static void hold_here(site_chain *chain, holding held) {
    chain->position_held_at = held.position ? chain->ops.count : chain->position_held_at;
    chain->rotation_held_at = held.rotation ? chain->ops.count : chain->rotation_held_at;
}

static void append(stage *actors, site_chain *chain, word id) {
    const blueprint *plan = blueprint_of(actors, id);
    if (plan && !is_operation(plan)) {
        stage_meet_gap(actors, plan->record->class_name);
    } else if (plan && stage_check(actors, ARRAY_PUSH(&actors->memory, &chain->ops, plan))) {
        const site_op *op = plan->settings;
        chain->moves |= plan->kind == &operation_classes[OPERATION_Rotator];
        hold_here(chain, (holding){op->holds_position, op->holds_rotation});
    }
}

static const site_chain *keep(stage *actors, const site_chain *chain) {
    if (!chain->ops.count && chain->position_held_at == NEVER_HELD &&
        chain->rotation_held_at == NEVER_HELD) {
        return NULL;
    }
    const site_chain *kept = arena_copy(&actors->memory, chain, sizeof *chain);
    stage_check(actors, kept != NULL);
    return kept;
}

const site_chain *chain_read(stage *actors, const catalog_node *node, const char *name) {
    node = catalog_member(node, name);
    site_chain chain = {.position_held_at = NEVER_HELD, .rotation_held_at = NEVER_HELD};
    const char *ops = catalog_member_text(node, "Ops");
    for (span rest = span_of(ops ? ops : ""), id; span_next_word(&rest, &id);) {
        append(actors, &chain, word_of(actors, id));
    }
    holding held = {0};
    stage_check(actors, stage_decode(actors, node, CATALOG_TABLE(holding_fields), &held));
    hold_here(&chain, held);
    return keep(actors, &chain);
}

/* HostSiteOpsSet ::Host {OPS} HOLD-POSITION HOLD-ROTATION. Its chain is built once, and is found
 * again by its arguments, which last as long as the stage. */
void chain_set(stage *actors, actor *target, arguments given, const message *cause) {
    (void)cause;
    struct site_shop *shop = actors->sites;
    uint32_t known = 0;
    while (known < shop->sent.count && shop->sent.items[known].given != given.items) {
        known++;
    }
    if (known == shop->sent.count) {
        site_chain chain = {.position_held_at = NEVER_HELD, .rotation_held_at = NEVER_HELD};
        span rest = span_of(given.count > 1 ? word_text(actors, given.items[1].text) : "");
        for (span id; span_next_word(&rest, &id);) {
            append(actors, &chain, word_of(actors, id));
        }
        hold_here(&chain, (holding){given.count > 2 && given.items[2].numbers[0] != 0,
                                    given.count > 3 && given.items[3].numbers[0] != 0});
        const sent_chain made = {given.items, keep(actors, &chain)};
        if (!stage_check(actors, ARRAY_PUSH(&actors->memory, &shop->sent, made))) {
            return;
        }
    }
    target->site.chain = shop->sent.items[known].chain;
    target->site.is_placed = target->site.is_fixed = target->site.rides = false;
}

static void hold(site_walk *walk, const site_chain *chain, uint32_t done, site_state *memory) {
    mat4s *to = memory->is_placed ? &walk->at : &memory->anchor;
    const mat4s *from = memory->is_placed ? &memory->anchor : &walk->at;
    if (done == chain->position_held_at) {
        to->col[3] = from->col[3];
    }
    for (int axis = 0; axis < 3 && done == chain->rotation_held_at; axis++) {
        to->col[axis] = from->col[axis];
    }
}

void chain_apply(site_walk *walk, const site_chain *chain, site_state *memory) {
    if (!chain) {
        return;
    }
    /* What comes before both are held no longer matters, and may be a costly attachment. */
    const bool skips = memory && memory->is_placed && chain->position_held_at != NEVER_HELD &&
                       chain->position_held_at == chain->rotation_held_at;
    for (uint32_t done = skips ? chain->position_held_at : 0;; done++) {
        if (memory) {
            hold(walk, chain, done, memory);
        }
        if (done == chain->ops.count) {
            return;
        }
        const site_op *op = chain->ops.items[done]->settings;
        walk->chance = (random_source){(uint64_t)walk->self->id << 32 | done};
        op->apply(walk, op);
    }
}
