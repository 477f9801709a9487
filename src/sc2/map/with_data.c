#include "sc2/map/with_data.h"

bool map_open_with_data(thaw_data_desc desc, thaw_map **map, thaw_data **data, thaw_error *error) {
    const thaw_map_desc wanted = {sizeof wanted, desc.map, desc.locale, desc.findings};
    *data = NULL;
    *map = thaw_map_open(&wanted, error);
    if (*map) {
        desc.map = thaw_map_path(*map);
        *data = thaw_data_open(&desc, error);
    }
    return *data != NULL;
}
