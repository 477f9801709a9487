/* The mesh of thaw/m3.h, which is a scene's. */
#include "model/model.h"
#include "thaw/m3.h"

_Static_assert(SCENE_INFLUENCES == 4, "thaw/m3.h promises four bones for each vertex");

/* It lies in its scene's arena. */
typedef struct owned_mesh {
    thaw_m3_mesh shown;
    scene *owner;
} owned_mesh;

thaw_m3_mesh *thaw_m3_decode_mesh(const thaw_model *model, thaw_error *error) {
    scene *source = model_require_m3(model, error) ? model_make_scene(model, NULL, error) : NULL;
    if (!source) {
        return NULL;
    }
    owned_mesh *mesh = ARENA_NEW(&source->memory, owned_mesh, 1);
    if (!mesh) {
        scene_free(source);
        fail_memory(error);
        return NULL;
    }
    static const scene_vertex none;
    const scene_vertex *first = source->vertex_count ? source->vertices : &none;
    mesh->owner = source;
    mesh->shown = (thaw_m3_mesh){
        .vertex_count = source->vertex_count,
        .triangle_count = source->index_count / 3,
        .uv_set_count = source->uv_set_count,
        .triangles = source->indices,
        .stride = sizeof *first,
        .positions = first->position,
        .normals = first->normal,
        .uvs = first->uv[0],
        .colors = first->color,
        .bones = first->bones,
        .weights = first->weights,
    };
    return &mesh->shown;
}

void thaw_m3_mesh_free(thaw_m3_mesh *mesh) {
    if (mesh) {
        scene_free(((owned_mesh *)mesh)->owner);
    }
}
