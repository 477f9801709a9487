/* The messenger's words, and what it reads of units and abilities in the catalogs. */
#include "sc2/actor/messenger/state.h"
#include "sc2/catalog/unit_type.h"

messenger *messenger_of(stage *actors) {
    if (actors->messenger) {
        return actors->messenger;
    }
    messenger *post = ARENA_NEW(&actors->memory, messenger, 1);
    if (stage_check(actors, post)) {
#define INTERN(name) post->says.name = word_of(actors, span_of(#name));
        MESSENGER_WORDS(INTERN)
#undef INTERN
    }
    return actors->messenger = post;
}

id_facts *facts_of(stage *actors, word id) {
    messenger *post = messenger_of(actors);
    if (!post ||
        !stage_check(actors, ARRAY_RESERVE(&actors->memory, &post->facts, (size_t)id + 1))) {
        return NULL;
    }
    while (post->facts.count <= id) {
        post->facts.items[post->facts.count++] = NULL;
    }
    if (!post->facts.items[id]) {
        post->facts.items[id] = ARENA_NEW(&actors->memory, id_facts, 1);
        stage_check(actors, post->facts.items[id]);
    }
    return post->facts.items[id];
}

typedef struct authored_ability {
    const char *key;
} authored_ability;

const id_facts *ability_facts(stage *actors, word id) {
    static const catalog_field fields[] = {
        CATALOG_FIELD(authored_ability, "ActorKey", key, CATALOG_TEXT)};
    id_facts *facts = facts_of(actors, id);
    if (facts && !facts->knows_ability) {
        const catalog_decoder decoder = stage_decoder(actors);
        authored_ability ability = {""};
        const catalog_record *record = NULL;
        stage_check(actors, catalog_decode(&decoder, "Abil", word_text(actors, id),
                                           CATALOG_TABLE(fields), &ability, &record));
        facts->knows_ability = true;
        facts->actor_key = word_of(actors, span_of(ability.key));
        facts->is_spell = record && catalog_record_is(record, "CAbilEffect");
        facts->is_transport = record && catalog_record_is(record, "CAbilTransport");
    }
    return facts;
}

const unit_type *type_facts(stage *actors, word id) {
    id_facts *facts = facts_of(actors, id);
    if (facts && !facts->type) {
        catalog_decoder decoder = stage_decoder(actors);
        decoder.findings = NULL; /* the server has made them */
        unit_type *type = ARENA_NEW(&actors->memory, unit_type, 1);
        if (stage_check(actors, type && unit_type_load(&decoder, word_text(actors, id), type))) {
            facts->type = type;
        }
    }
    return facts ? facts->type : NULL;
}
