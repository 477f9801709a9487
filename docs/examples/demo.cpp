// demo MODEL: plays ten seconds of the demo mission, then describes a model.
#include <cinttypes>
#include <cstdio>
#include <memory>

#include <thaw/thaw.h>

template <class T> using owned = std::unique_ptr<T, void (*)(T *)>;

static int fail(const thaw_error &error) {
    char text[THAW_ERROR_TEXT_SIZE];
    std::fprintf(stderr, "%s\n", thaw_error_text(&error, text, sizeof text));
    return 1;
}

int main(int count, char **arguments) {
    if (count != 2) {
        return 2;
    }
    thaw_error error;
    thaw_world_desc demo{};
    demo.size = sizeof demo;
    owned<thaw_world> world(thaw_world_open(&demo, &error), thaw_world_free);
    if (!world || !thaw_world_step(world.get(), 160, &error)) {
        return fail(error);
    }
    std::printf("tick %u, hash %016" PRIx64 "\n", thaw_world_tick(world.get()),
                thaw_world_hash(world.get()));

    thaw_model_desc file{};
    file.size = sizeof file;
    file.path = arguments[1];
    owned<thaw_model> model(thaw_model_open(&file, &error), thaw_model_free);
    owned<char> info(model ? thaw_model_info_json(model.get(), &error) : nullptr, thaw_text_free);
    if (!info) {
        return fail(error);
    }
    std::puts(info.get());
}
