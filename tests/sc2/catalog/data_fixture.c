#include "sc2/catalog/data_fixture.h"

#include <stdlib.h>
#include <string.h>

static ARRAY(thaw_data *) handles;
static ARRAY(thaw_findings *) finding_lists;

static void release_all(void) {
    while (handles.count > 0) {
        thaw_data_free(handles.items[--handles.count]);
    }
    while (finding_lists.count > 0) {
        thaw_findings_free(finding_lists.items[--finding_lists.count]);
    }
}

const char *put_catalog(const char *folder, const char *document_path, const char *name,
                        const char *records) {
    return put_text(folder, test_format("%s/Base.SC2Data/GameData/%s", document_path, name),
                    test_format("<Catalog>\n%s</Catalog>\n", records));
}

void put_dependencies(const char *folder, const char *document_path, const char *dependencies) {
    const char *values = "";
    for (span rest = span_of(dependencies), name; span_split(&rest, ';', &name);) {
        values =
            test_format("%s<Value>bnet:A, B/0.0/999,file:%.*s</Value>", values, SPAN_ARGS(name));
    }
    put_text(folder, test_format("%s/DocumentInfo", document_path),
             test_format("<DocInfo><Dependencies>%s</Dependencies></DocInfo>", values));
}

const thaw_data *open_data(thaw_data_desc desc) {
    desc.size = sizeof desc;
    thaw_error error;
    thaw_data *data = thaw_data_open(&desc, &error);
    assert_ok(data, &error);
    assert_true(ARRAY_PUSH(test_memory(), &handles, data));
    if (handles.count == 1) {
        atexit(release_all);
    }
    return data;
}

const thaw_data *two_layers(const char *name, const char *base_records, const char *map_records) {
    const char *folder = scratch_folder();
    put_catalog(folder, "Mods/Core.SC2Mod", name, base_records);
    put_catalog(folder, "Test.SC2Map", name, map_records ? map_records : "");
    return open_data((thaw_data_desc){
        .folders = &folder, .folder_count = 1, .map = test_format("%s/Test.SC2Map", folder)});
}

catalog_decoder test_decoder(const thaw_data *data) {
    thaw_findings *findings = thaw_findings_new();
    assert_true(ARRAY_PUSH(test_memory(), &finding_lists, findings));
    return (catalog_decoder){data, test_memory(), findings,
                             ARENA_NEW(test_memory(), thaw_error, 1)};
}

const char *get_value(const thaw_data *data, const char *catalog_name, const char *id,
                      const char *path) {
    thaw_error error;
    char *line = thaw_data_get_json(data, catalog_name, id, path, &error);
    assert_ok(line, &error);
    json_t *value = json_object_get(json_line(test_format("%s\n", line), 0), "value");
    thaw_text_free(line);
    if (json_is_string(value) || json_is_null(value)) {
        return json_is_null(value) ? "(unset)" : json_string_value(value);
    }
    line = json_take_text(json_incref(value), &error);
    for (char *quote = line; (quote = strchr(quote, '"'));) {
        *quote = '\'';
    }
    const char *text = test_format("%s", line);
    thaw_text_free(line);
    return text;
}

const char *finding_codes(const thaw_findings *findings) {
    const char *codes = "";
    for (size_t i = 0; i < thaw_findings_count(findings); i++) {
        codes = test_format("%s%s ", codes, thaw_findings_get(findings, i)->code);
    }
    return codes;
}
