/* port_m2 FOLDER MODEL OUT: doubles the size of a model's mesh and saves it for Wrath. */
#include <stdio.h>

#include <thaw/m2.h>

static bool double_size(thaw_m2 *model, thaw_error *error) {
    thaw_m2_view vertices;
    thaw_m2_view first;
    if (!thaw_m2_get(model, "vertices", &vertices, error) ||
        !thaw_m2_get(model, "vertices[0].position", &first, error)) {
        return false;
    }
    for (size_t at = 0; at < vertices.count; at++) {
        void *position = (char *)first.data + at * vertices.stride;
        for (int axis = 0; axis < 3; axis++) {
            ((float *)position)[axis] *= 2;
        }
    }
    return true;
}

int main(int count, char **arguments) {
    if (count != 4) {
        return 2;
    }
    thaw_error error;
    thaw_m2 *model = NULL;
    thaw_m2 *ported = NULL;
    thaw_files *files = thaw_files_new(&error);
    if (files && thaw_files_mount(files, arguments[1], &error)) {
        const thaw_m2_read_desc read = {sizeof read, .files = files, .path = arguments[2]};
        model = thaw_m2_read(&read, &error);
    }
    if (model && double_size(model, &error)) {
        const thaw_m2_convert_desc convert = {sizeof convert, .era = THAW_M2_WOTLK};
        ported = thaw_m2_convert(model, &convert, &error);
    }
    const bool written = ported && thaw_m2_write(ported, arguments[3], &error);
    if (!written) {
        char text[THAW_ERROR_TEXT_SIZE];
        (void)fprintf(stderr, "%s\n", thaw_error_text(&error, text, sizeof text));
    }
    thaw_m2_free(ported);
    thaw_m2_free(model);
    thaw_files_free(files);
    return written ? 0 : 1;
}
