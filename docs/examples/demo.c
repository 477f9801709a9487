/* demo MODEL: plays ten seconds of the demo mission, then describes a model. */
#include <stdio.h>

#include <thaw/thaw.h>

static bool play_demo(thaw_error *error) {
    thaw_world *world = thaw_world_open(&(thaw_world_desc){sizeof(thaw_world_desc)}, error);
    const bool played = world && thaw_world_step(world, 160, error);
    if (played) {
        printf("tick %u, hash %016llx\n", thaw_world_tick(world),
               (unsigned long long)thaw_world_hash(world));
    }
    thaw_world_free(world);
    return played;
}

static bool describe(const char *path, thaw_error *error) {
    const thaw_model_desc desc = {sizeof desc, .path = path};
    thaw_model *model = thaw_model_open(&desc, error);
    char *info = model ? thaw_model_info_json(model, error) : NULL;
    const bool described = info != NULL;
    if (described) {
        puts(info);
    }
    thaw_text_free(info);
    thaw_model_free(model);
    return described;
}

int main(int count, char **arguments) {
    if (count != 2) {
        return 2;
    }
    thaw_error error;
    if (play_demo(&error) && describe(arguments[1], &error)) {
        return 0;
    }
    char text[THAW_ERROR_TEXT_SIZE];
    (void)fprintf(stderr, "%s\n", thaw_error_text(&error, text, sizeof text));
    return 1;
}
