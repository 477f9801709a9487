#include "sc2/sim/abilities/requirements.h"

#include "sc2/sim/abilities/rules.h"
#include "sc2/sim/behaviors.h"
#include "sc2/sim/tech.h"

typedef enum node_kind {
    NODE_CONSTANT,
    NODE_UPGRADES,
    NODE_UNITS,
    NODE_BEHAVIORS,
    NODE_AND,
    NODE_OR,
    NODE_XOR,
    NODE_NOT,
    NODE_EQUAL,
    NODE_UNEQUAL,
    NODE_LESS,
    NODE_AT_MOST,
    NODE_MORE,
    NODE_AT_LEAST,
    NODE_SUM,
    NODE_KIND_COUNT
} node_kind;

static const char *const node_classes[NODE_KIND_COUNT] = {
    [NODE_CONSTANT] = "CRequirementConst",  [NODE_UPGRADES] = "CRequirementCountUpgrade",
    [NODE_UNITS] = "CRequirementCountUnit", [NODE_BEHAVIORS] = "CRequirementCountBehavior",
    [NODE_AND] = "CRequirementAnd",         [NODE_OR] = "CRequirementOr",
    [NODE_XOR] = "CRequirementXor",         [NODE_NOT] = "CRequirementNot",
    [NODE_EQUAL] = "CRequirementEq",        [NODE_UNEQUAL] = "CRequirementNE",
    [NODE_LESS] = "CRequirementLT",         [NODE_AT_MOST] = "CRequirementLTE",
    [NODE_MORE] = "CRequirementGT",         [NODE_AT_LEAST] = "CRequirementGTE",
    [NODE_SUM] = "CRequirementSum",
};

typedef struct requirement_node {
    node_kind kind;
    uint32_t operands;
    int32_t constant;
    const char *counted; /* an upgrade, a unit type or an alias */
    uint32_t stages;     /* tech_stage */
    behavior_id behavior;
    bool shows; /* it is the root of a Show tree */
} requirement_node;

typedef struct node_record {
    int32_t value;
    const char *link, *state;
    text_list operands;
} node_record;

static const catalog_field node_fields[] = {
    CATALOG_FIELD(node_record, "Value", value, CATALOG_INT),
    CATALOG_FIELD(node_record, "Count.Link", link, CATALOG_TEXT),
    CATALOG_FIELD(node_record, "Count.State", state, CATALOG_TEXT),
    CATALOG_FIELD(node_record, "OperandArray", operands, CATALOG_LIST),
};

typedef struct requirement_record {
    const char *use, *show;
} requirement_record;

static const catalog_field requirement_fields[] = {
    CATALOG_FIELD(requirement_record, "NodeArray[Use].Link", use, CATALOG_LINK,
                  .catalog = "RequirementNode"),
    CATALOG_FIELD(requirement_record, "NodeArray[Show].Link", show, CATALOG_LINK,
                  .catalog = "RequirementNode"),
};

static uint32_t stages_of(const char *state) {
    const uint32_t first = text_starts_nocase(state, "Queued")       ? STAGE_QUEUED
                           : text_starts_nocase(state, "InProgress") ? STAGE_IN_PROGRESS
                                                                     : STAGE_COMPLETE;
    const bool or_better = text_starts_nocase(state, "QueuedOrBetter") ||
                           text_starts_nocase(state, "InProgressOrBetter");
    return or_better ? 2 * STAGE_COMPLETE - first : first;
}

static bool load_count(simulation *sim, const node_record *record, requirement_node *node,
                       requirement *out, thaw_error *error) {
    const bool at_unit = text_ends_nocase(record->state, "AtUnit");
    node->counted = record->link;
    node->stages = stages_of(record->state);
    /* No behaviour or add-on takes time to come. */
    if ((at_unit || node->kind == NODE_BEHAVIORS) && !(node->stages & STAGE_COMPLETE)) {
        *node = (requirement_node){NODE_CONSTANT};
    } else if (node->kind == NODE_BEHAVIORS) {
        out->unsupported = at_unit ? out->unsupported : "CRequirementCountBehavior of a player";
        out->reads_unit = true;
        return behavior_load(sim, record->link, &node->behavior, error);
    } else if (node->kind == NODE_UNITS && at_unit) {
        out->unsupported = "CRequirementCountUnit at a unit";
    }
    return true;
}

static bool add_node(simulation *sim, const char *id, requirement *out, thaw_error *error) {
    if (out->nodes.count == LIMIT_REQUIREMENT_NODES) {
        out->unsupported = "A requirement of more than 256 nodes";
        return true;
    }
    int64_t spelt = 0; /* a constant with no Value is the number that its id spells */
    span_to_int(span_of(id), &spelt);
    node_record record = {(int32_t)CLAMP(spelt, INT32_MIN, INT32_MAX), .link = "", .state = ""};
    const catalog_decoder decoder = sim_decoder(sim, error);
    const catalog_record *found;
    if (!catalog_decode(&decoder, "RequirementNode", id, CATALOG_TABLE(node_fields), &record,
                        &found)) {
        return false;
    }
    requirement_node node = {NODE_CONSTANT, .constant = record.value};
    while (found && node.kind < NODE_KIND_COUNT &&
           !catalog_record_is(found, node_classes[node.kind])) {
        node.kind++;
    }
    if (found && node.kind == NODE_KIND_COUNT) {
        out->unsupported = found->class_name;
        return true;
    }
    if (node.kind >= NODE_AND) {
        node.operands = record.operands.count;
    } else if (node.kind != NODE_CONSTANT && !load_count(sim, &record, &node, out, error)) {
        return false;
    }
    if (!ARRAY_PUSH(&sim->memory, &out->nodes, node)) {
        return fail_memory(error);
    }
    for (uint32_t i = 0; i < node.operands && !out->unsupported; i++) {
        if (!add_node(sim, record.operands.items[i], out, error)) {
            return false;
        }
    }
    return true;
}

static bool add_show_tree(simulation *sim, const char *id, requirement *out, thaw_error *error) {
    const uint32_t root = out->nodes.count;
    const bool is_added = add_node(sim, id, out, error);
    if (root < out->nodes.count) {
        out->nodes.items[root].shows = true;
    }
    return is_added;
}

bool requirement_add(simulation *sim, const char *id, requirement *out, thaw_error *error) {
    const catalog_decoder decoder = sim_decoder(sim, error);
    requirement_record record = {0};
    return catalog_decode(&decoder, "Requirement", id, CATALOG_TABLE(requirement_fields), &record,
                          NULL) &&
           (!record.use || add_node(sim, record.use, out, error)) &&
           (!record.show || add_show_tree(sim, record.show, out, error));
}

static int64_t combine(node_kind kind, int64_t left, int64_t right) {
    switch (kind) {
    case NODE_AND:
        return left && right;
    case NODE_OR:
        return left || right;
    case NODE_XOR:
        return !left != !right;
    case NODE_EQUAL:
        return left == right;
    case NODE_UNEQUAL:
        return left != right;
    case NODE_LESS:
        return left < right;
    case NODE_AT_MOST:
        return left <= right;
    case NODE_MORE:
        return left > right;
    case NODE_AT_LEAST:
        return left >= right;
    default:
        return left + right;
    }
}

/* Moves `at` past the node and all under it. */
static int64_t evaluate(const simulation *sim, const requirement_node **at, uint32_t player,
                        const sim_unit *unit) {
    const requirement_node *node = (*at)++;
    switch (node->kind) {
    case NODE_CONSTANT:
        return node->constant;
    case NODE_UPGRADES:
        return tech_count_upgrade(sim, player, node->counted, node->stages);
    case NODE_UNITS:
        return tech_count_units(sim, player, node->counted, true, node->stages);
    case NODE_BEHAVIORS:
        return unit && node->behavior ? behavior_count(sim, unit, node->behavior) : 0;
    default:
        break;
    }
    int64_t value = node->operands ? evaluate(sim, at, player, unit) : 0;
    for (uint32_t i = 1; i < node->operands; i++) {
        value = combine(node->kind, value, evaluate(sim, at, player, unit));
    }
    return node->kind == NODE_NOT ? !value : value;
}

bool requirement_is_met(const simulation *sim, const requirement *needs, uint32_t player,
                        const sim_unit *unit) {
    bool met = !needs->unsupported;
    const requirement_node *at = needs->nodes.items;
    while (met && at && at < needs->nodes.items + needs->nodes.count) {
        met = evaluate(sim, &at, player, unit) != 0;
    }
    return met;
}

/* Of a tree that fails. Moves `at` as evaluate does. */
static const char *first_lack(const simulation *sim, const requirement_node **at, uint32_t player,
                              const sim_unit *unit) {
    const requirement_node *node = *at;
    if (node->kind != NODE_AND && node->kind != NODE_OR) {
        const bool is_count = node->kind == NODE_UPGRADES || node->kind == NODE_UNITS;
        return evaluate(sim, at, player, unit) == 0 && is_count ? node->counted : NULL;
    }
    (*at)++;
    const char *first = NULL;
    for (uint32_t i = 0; i < node->operands; i++) {
        const requirement_node *operand = *at;
        if (!evaluate(sim, at, player, unit) && !first) {
            first = first_lack(sim, &operand, player, unit);
        }
    }
    return first;
}

requirement_verdict requirement_judge(const simulation *sim, const requirement *needs,
                                      uint32_t player, const sim_unit *unit) {
    requirement_verdict verdict = {.is_met = !needs->unsupported};
    const requirement_node *at = needs->unsupported ? NULL : needs->nodes.items;
    while (at && at < needs->nodes.items + needs->nodes.count) {
        const requirement_node *root = at;
        if (!evaluate(sim, &at, player, unit)) {
            verdict.is_met = false;
            verdict.is_hidden |= root->shows;
            verdict.lacks = verdict.lacks ? verdict.lacks : first_lack(sim, &root, player, unit);
        }
    }
    return verdict;
}
