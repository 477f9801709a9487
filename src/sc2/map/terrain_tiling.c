#include "sc2/map/terrain_tiling.h"

#include "base/xml.h"

typedef struct tiling_search {
    float numbers[4]; /* repeats over the whole map, then the offset */
    bool found;
} tiling_search;

/* Stops the parse at the element that it wants, which comes before the long lists. */
static bool read_element(void *context, const xml_element *element) {
    tiling_search *search = context;
    search->found = text_equal_nocase(element->name, "heightMap");
    const char *text = search->found ? xml_attribute(element->attributes, "uvtiling") : NULL;
    span rest = span_of(text ? text : ""), word;
    for (size_t i = 0; i < COUNT_OF(search->numbers) && span_next_word(&rest, &word); i++) {
        if (!span_to_float(word, &search->numbers[i])) {
            search->numbers[i] = 0;
        }
    }
    return !search->found;
}

bool terrain_tiling_read(const archive *source, const map_terrain *terrain, terrain_tiling *out,
                         thaw_error *error) {
    arena scratch = {0};
    loaded_file file;
    tiling_search search = {0};
    const bool read =
        !archive_has(source, TERRAIN_XML_MEMBER) ||
        (archive_read(source, TERRAIN_XML_MEMBER, &scratch, &file, error) &&
         (xml_parse(file.name, file.contents, &(xml_handlers){read_element}, &search, error) ||
          search.found));
    arena_free(&scratch);
    const float *numbers = search.numbers;
    *out = (terrain_tiling){0};
    if (numbers[0] > 0 && numbers[1] > 0) {
        *out = (terrain_tiling){
            {(float)terrain->width / numbers[0], (float)terrain->height / numbers[1]},
            {numbers[2], numbers[3]}};
    }
    return read;
}
