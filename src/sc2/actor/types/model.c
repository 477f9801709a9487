/* CActorModel: a body and nothing more. */
#include "sc2/actor/body.h"
#include "sc2/actor/types/types.h"

static void update(stage *actors, actor *self, float elapsed_ms) {
    (void)elapsed_ms;
    body_show(actors, self);
}

static bool is_idle(const actor *self) {
    return !body_scene(self);
}

const actor_class model_class = {"CActorModel", .has_body = true, .update = update,
                                 .is_idle = is_idle};
