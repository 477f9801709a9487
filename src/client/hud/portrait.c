/* The focused unit's portrait. */
#include "client/hud/parts.h"

/* A unit with no portrait of its own sits for one as it stands. */
static const figure *sitter_for(const canvas *on, unit_id unit) {
    const figure *own = &on->scene->shown->portrait;
    return own->model.source ? own : figure_of(on, unit);
}

bool portrait_panel_draw(const canvas *on, portrait_studio *studio, thaw_error *error) {
    const snapshot_unit *unit = focused_unit(on);
    const figure *sitter = unit ? sitter_for(on, unit->id) : NULL;
    if (!sitter) {
        paint_emblem(on, layout_within(&on->layout, on->layout.portrait, (area){16, 23, 72, 72}));
        return true;
    }
    const render_model *model = model_shelf_take(&studio->models, on->drawer, sitter->model, error);
    if (!model) {
        return false;
    }
    team_colors_follow(&studio->teams, &on->latest->shown);
    const rgba team = studio->teams.of[sitter->owner % PLAYER_COLORS];
    const area box = layout_inset(&on->layout, on->layout.portrait, 2);
    paint_sheen(on, box, faded(INK_ICE, 0.4F));
    const render_instance instance = {
        .model = model, .pose = sitter->pose, .still = sitter->still, .team = team};
    render_add_portrait(on->drawer,
                        &(render_portrait){instance, box.x, box.y, box.width, box.height});
    paint_edge(on, on->layout.portrait, 6, 2, EDGE);
    return true;
}
