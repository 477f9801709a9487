#include "render/stage.h"

#include <stdlib.h>
#include <string.h>

int stage_open(void **state) {
    stage *set = ARENA_NEW(test_memory(), stage, 1);
    set->context = hidden_context_open(STAGE_PIXELS, STAGE_PIXELS, &set->error);
    assert_ok(set->context, &set->error);
    set->drawer = renderer_new(&set->error);
    assert_ok(set->drawer, &set->error);
    set->findings = thaw_findings_new();
    *state = set;
    return 0;
}

int stage_close(void **state) {
    stage *set = *state;
    thaw_findings_free(set->findings);
    renderer_free(set->drawer);
    hidden_context_free(set->context);
    return 0;
}

render_view stage_view(stage *set, float side) {
    const float half = side / 2;
    set->side = side;
    return (render_view){
        .width = STAGE_PIXELS,
        .height = STAGE_PIXELS,
        .view = glms_translate_make((vec3s){{-half, -half, -100}}),
        .projection = glms_ortho(-half, half, -half, half, 1, 200),
        .light = {.toward_sun = {{0, 0, 1}}, .sky = {{1, 1, 1}}, .ground = {{1, 1, 1}}},
    };
}

void stage_begin(stage *set, float side) {
    const render_view view = stage_view(set, side);
    render_begin(set->drawer, &view);
}

render_counts stage_end(stage *set) {
    assert_ok(render_end(set->drawer, &set->error) &&
                  render_read_pixels(set->drawer, test_memory(), &set->picture, &set->error),
              &set->error);
    return render_get_counts(set->drawer);
}

rgba stage_pixel(const stage *set, float x, float y) {
    const float scale = STAGE_PIXELS / set->side;
    return *image_pixel(&set->picture, (uint32_t)(x * scale),
                        STAGE_PIXELS - 1 - (uint32_t)(y * scale));
}

void require_color(rgba got, rgba wanted, const char *file, int line) {
    if (abs(got.r - wanted.r) > 2 || abs(got.g - wanted.g) > 2 || abs(got.b - wanted.b) > 2 ||
        got.a != wanted.a) {
        fail_msg("%s:%d: the pixel is %d %d %d %d", file, line, got.r, got.g, got.b, got.a);
    }
}

size_t stage_findings(const stage *set, const char *code) {
    return count_findings(set->findings, code);
}
