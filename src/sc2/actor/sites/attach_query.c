/* A query's methods, boiled down to the names that are asked of a model. */
#include "sc2/actor/sites/site.h"

static uint32_t index_in(span text) {
    int64_t number;
    return span_to_int(text, &number) && number > 0 && number <= UINT16_MAX ? (uint32_t)number : 0;
}

static void read_filter(stage *actors, catalog_reader *in, const catalog_node *root,
                        attach_query *query) {
    const catalog_list keys = catalog_array(root, "Keys");
    if (!keys.count || query->keyword) {
        return;
    }
    const char *index = catalog_member_text(keys.items, "Index");
    query->keyword = member_word(actors, keys.items, "Keyword");
    query->index = index ? index_in(span_of(index)) : 0;
    const char *side = keys.count > 1 ? catalog_member_text(&keys.items[1], "Keyword") : NULL;
    const char *both =
        side ? arena_format(&in->memory, "%s %s", word_text(actors, query->keyword), side) : NULL;
    query->exact = both ? word_of(actors, span_of(both)) : 0;
}

static void read_method(stage *actors, const catalog_record *method, attach_query *query) {
    catalog_reader in = {.error = actors->error};
    const catalog_node *root = catalog_read(&in, method);
    if (catalog_record_is(method, "CAttachMethodFilter")) {
        read_filter(actors, &in, root, query);
    } else if (catalog_record_is(method, "CAttachMethodPattern")) {
        query->keyword = member_word(actors, root, "Keyword");
        query->varies = true;
    } else if (text_contains_nocase(method->class_name, "Volumes")) {
        query->keyword = query->keyword ? query->keyword : word_of(actors, span_of("Target"));
        query->varies = true;
    } else if (catalog_record_is(method, "CAttachMethodRandom")) {
        query->varies = true;
    }
    stage_check(actors, catalog_reader_close(&in));
}

attach_query query_read(stage *actors, const catalog_node *node, const char *name) {
    node = catalog_member(node, name);
    attach_query query = {.fallback = member_word(actors, node, "Fallback")};
    const word methods = member_word(actors, node, "Methods");
    const catalog *known =
        methods ? catalog_load(actors->desc.data, "AttachMethod", actors->error) : NULL;
    if (!methods || !stage_check(actors, known != NULL)) {
        return query;
    }
    span rest = span_of(catalog_member_text(node, "Methods"));
    for (span piece; span_next_word(&rest, &piece);) {
        const char *id = arena_text_n(&actors->memory, piece.data, piece.size);
        const catalog_record *method =
            stage_check(actors, id != NULL) ? catalog_find(known, id) : NULL;
        if (method) {
            read_method(actors, method, &query);
        } else if (!query.keyword) {
            query.keyword = word_of(actors, piece);
        } else {
            query.index = index_in(piece);
        }
    }
    return query;
}

static bool find_point(stage *actors, const actor *carrier, const attach_query *query,
                       uint32_t turn, mat4s *out) {
    if (query->exact && body_attachment(actors, carrier, query->exact, 0, out)) {
        return true;
    }
    /* Models mostly have one, two or four of a kind, and each of those gets its turn. */
    for (uint32_t among = 4; query->varies && query->keyword && among > 1; among /= 2) {
        if (body_attachment(actors, carrier, query->keyword, turn % among, out)) {
            return true;
        }
    }
    return (query->keyword &&
            body_attachment(actors, carrier, query->keyword, query->index, out)) ||
           (query->fallback && body_attachment(actors, carrier, query->fallback, 0, out));
}

void query_locate(stage *actors, const actor *carrier, const attach_query *query, uint32_t turn,
                  mat4s *out) {
    mat4s point;
    if (carrier && carrier->body && find_point(actors, carrier, query, turn, &point)) {
        bearings_aim(out, bearings_forward(&point), bearings_up(&point)); /* without its scale */
        out->col[3] = point.col[3];
    }
}
