#include "render/terrain.h"

#include <stdio.h>

#include "render/frame.h"
#include "render/terrain_mesh.h"
#include "render/terrain_page.h"

enum {
    PAGE_BUDGET_BYTES = 96 << 20, /* past it, pages that are out of view are dropped */
    LOOK_AHEAD_CELLS = 6,
    WATER_PERIOD_MS = 3200,
    VEIL_UNIT = 1,
};

static const float least_unfiltered = 0.5F; /* texels to a pixel */

typedef struct chunk {
    int left, bottom;
    vec3s box[2];
    bool visible;
    GLuint array, buffer, page; /* 0 until it is first seen */
    GLint starts[TERRAIN_PARTS + 1];
    uint32_t detail;
} chunk;

struct render_terrain {
    arena memory, scratch;
    renderer *drawer;
    render_terrain_desc land;
    page_palette *palettes;
    chunk *chunks;
    uint32_t chunk_count, finest_detail;
    size_t page_bytes;
    GLuint veil;
    uint32_t veil_revision;
    vec2s veil_size; /* in cells; 0 without one */
};

static void measure_chunk(const render_terrain_desc *land, chunk *piece) {
    float lowest = FLT_MAX, highest = -FLT_MAX;
    for (int y = piece->bottom - 1; y <= piece->bottom + PAGE_CELLS; y++) {
        for (int x = piece->left - 1; x <= piece->left + PAGE_CELLS; x++) {
            lowest = fminf(lowest, corner_height(land, x, y));
            highest = fmaxf(highest, corner_height(land, x, y));
        }
    }
    for (uint32_t i = 0; i < land->water_count; i++) {
        highest = fmaxf(highest, land->waters[i].height);
    }
    piece->box[0] = (vec3s){{(float)piece->left - 0.5F, (float)piece->bottom - 0.5F, lowest}};
    piece->box[1] = (vec3s){{piece->box[0].x + PAGE_CELLS, piece->box[0].y + PAGE_CELLS, highest}};
}

static bool prepare(render_terrain *terrain, thaw_error *error) {
    const render_terrain_desc *land = &terrain->land;
    const uint32_t across = (land->width + CHUNK_CELLS - 1) / CHUNK_CELLS;
    const uint32_t count = across * ((land->height + CHUNK_CELLS - 1) / CHUNK_CELLS);
    terrain->chunks = ARENA_NEW(&terrain->memory, chunk, count);
    terrain->palettes = ARENA_NEW(&terrain->memory, page_palette, land->palette_count);
    if (!terrain->chunks || !terrain->palettes) {
        return fail_memory(error);
    }
    terrain->chunk_count = count;
    for (uint32_t i = 0; i < count; i++) {
        terrain->chunks[i].left = (int)(i % across) * CHUNK_CELLS;
        terrain->chunks[i].bottom = (int)(i / across) * CHUNK_CELLS;
        measure_chunk(land, &terrain->chunks[i]);
    }
    terrain->finest_detail = page_finest_detail(land);
    for (uint32_t i = 0; i < land->palette_count; i++) {
        const bool made =
            page_palette_init(&terrain->palettes[i], &land->palettes[i], terrain->finest_detail,
                              &terrain->memory, &terrain->scratch, error);
        arena_reset(&terrain->scratch);
        if (!made) {
            return false;
        }
    }
    return true;
}

render_terrain *render_terrain_new(renderer *drawer, const render_terrain_desc *desc,
                                   thaw_error *error) {
    arena memory = {0};
    render_terrain *terrain = ARENA_NEW(&memory, render_terrain, 1);
    if (!terrain) {
        fail_memory(error);
        return NULL;
    }
    *terrain = (render_terrain){.memory = memory, .drawer = drawer, .land = *desc};
    if (!prepare(terrain, error)) {
        render_terrain_free(terrain);
        return NULL;
    }
    return terrain;
}

static void drop_page(render_terrain *terrain, chunk *piece) {
    if (piece->page) {
        const size_t side = (size_t)PAGE_CELLS * page_density(piece->detail);
        terrain->page_bytes -= side * side * sizeof(rgba);
        glDeleteTextures(1, &piece->page);
        piece->page = 0;
    }
}

void render_terrain_free(render_terrain *terrain) {
    if (!terrain) {
        return;
    }
    for (uint32_t i = 0; i < terrain->chunk_count; i++) {
        drop_page(terrain, &terrain->chunks[i]);
        glDeleteVertexArrays(1, &terrain->chunks[i].array);
        glDeleteBuffers(1, &terrain->chunks[i].buffer);
    }
    glDeleteTextures(1, &terrain->veil);
    arena_free(&terrain->scratch);
    arena_free(&terrain->memory);
}

void render_add_terrain(render_terrain *terrain) {
    terrain->drawer->terrain = terrain;
}

vec3s render_terrain_dimming(const render_terrain *terrain, vec3s spot) {
    /* A tint cannot add the haze's colour, so this is right for a middling grey. */
    const vec3s haze = glms_vec3_scale(color_to_vec3(terrain->land.haze), 2);
    return glms_vec3_lerp(GLMS_VEC3_ONE, haze, shade_of_place(&terrain->land, spot).haze);
}

float frame_ground_height(const renderer *drawer, float x, float y) {
    return drawer->terrain ? surface_height(&drawer->terrain->land, x, y) : 0;
}

static bool build_chunk(render_terrain *terrain, chunk *piece, thaw_error *error) {
    const size_t size = sizeof(terrain_vertex);
    terrain_mesh mesh;
    if (!terrain_mesh_build(&terrain->land, piece->left, piece->bottom, &terrain->scratch, &mesh)) {
        return fail_memory(error);
    }
    for (int part = 0; part < TERRAIN_PARTS; part++) {
        piece->starts[part + 1] = piece->starts[part] + (GLint)mesh.parts[part].count;
    }
    glGenVertexArrays(1, &piece->array);
    glGenBuffers(1, &piece->buffer);
    glBindVertexArray(piece->array);
    glBindBuffer(GL_ARRAY_BUFFER, piece->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(piece->starts[TERRAIN_PARTS] * size), NULL,
                 GL_STATIC_DRAW);
    for (int part = 0; part < TERRAIN_PARTS; part++) {
        glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)(piece->starts[part] * size),
                        (GLsizeiptr)(mesh.parts[part].count * size), mesh.parts[part].items);
    }
    set_attribute(0, 3, GL_FLOAT, size, offsetof(terrain_vertex, position));
    set_attribute(1, 4, GL_UNSIGNED_BYTE, size, offsetof(terrain_vertex, color));
    return true;
}

static void upload(GLuint texture, const image *picture) {
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, (GLsizei)picture->width, (GLsizei)picture->height, 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, picture->pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void render_terrain_set_veil(render_terrain *terrain, const image *veil, float cells,
                             uint32_t revision) {
    terrain->veil_size = (vec2s){{(float)veil->width * cells, (float)veil->height * cells}};
    if (veil->width == 0 || (terrain->veil && revision == terrain->veil_revision)) {
        return;
    }
    if (!terrain->veil) {
        glGenTextures(1, &terrain->veil);
    }
    upload(terrain->veil, veil);
    terrain->veil_revision = revision;
}

static bool paint_chunk(render_terrain *terrain, chunk *piece, uint32_t detail, thaw_error *error) {
    image page;
    if (!page_paint(&terrain->land, terrain->palettes, piece->left, piece->bottom, detail,
                    &terrain->scratch, &page, error)) {
        return false;
    }
    drop_page(terrain, piece);
    piece->detail = detail;
    glGenTextures(1, &piece->page);
    upload(piece->page, &page);
    terrain->page_bytes += (size_t)page.width * page.height * sizeof(rgba);
    terrain->drawer->counts.chunks_painted++;
    return true;
}

static float cell_pixels(const render_terrain *terrain, const chunk *piece) {
    const renderer *drawer = terrain->drawer;
    const vec3s middle = glms_vec3_center(piece->box[0], piece->box[1]);
    const vec4s top = {{middle.x, middle.y, piece->box[1].z, 1}};
    const float distance = fmaxf(glms_mat4_mulv(drawer->to_clip, top).w, 1);
    return drawer->view.projection.m11 * (float)drawer->view.height / 2 / distance;
}

/* About a texel to a pixel, which is why pages need no mip levels. */
static uint32_t wanted_detail(const render_terrain *terrain, const chunk *piece) {
    const float least_density = 0.75F * cell_pixels(terrain, piece);
    uint32_t detail = 0;
    while (detail < terrain->finest_detail && (float)page_density(detail) < least_density) {
        detail++;
    }
    return detail;
}

static bool make_ready(render_terrain *terrain, chunk *piece, thaw_error *error) {
    /* One step too fine will do, so a camera that wavers does not repaint. */
    const uint32_t detail = wanted_detail(terrain, piece);
    if (piece->page && (piece->detail == detail || piece->detail == detail + 1)) {
        return true;
    }
    const bool ready = (piece->array || build_chunk(terrain, piece, error)) &&
                       paint_chunk(terrain, piece, detail, error);
    arena_reset(&terrain->scratch);
    return ready;
}

/* What is in view is always complete. A frame with nothing else to paint takes one chunk from just
 * outside, so that a scrolling camera does not meet a whole row of new ones at once. */
static bool update_chunks(render_terrain *terrain, thaw_error *error) {
    renderer *drawer = terrain->drawer;
    const vec3s margin = {{LOOK_AHEAD_CELLS, LOOK_AHEAD_CELLS, 0}};
    chunk *ahead = NULL;
    for (uint32_t i = 0; i < terrain->chunk_count; i++) {
        chunk *piece = &terrain->chunks[i];
        vec3s around[2] = {glms_vec3_sub(piece->box[0], margin),
                           glms_vec3_add(piece->box[1], margin)};
        piece->visible = frame_sees(drawer, piece->box);
        if (piece->visible) {
            drawer->counts.chunks_drawn++;
            if (!make_ready(terrain, piece, error)) {
                return false;
            }
        } else if (frame_sees(drawer, around)) {
            ahead = piece->page ? ahead : piece;
        } else if (terrain->page_bytes > PAGE_BUDGET_BYTES) {
            drop_page(terrain, piece);
        }
    }
    return !ahead || drawer->counts.chunks_painted > 0 || make_ready(terrain, ahead, error);
}

static void bind_veil(const render_terrain *terrain, GLuint program) {
    glActiveTexture(GL_TEXTURE0 + VEIL_UNIT);
    glBindTexture(GL_TEXTURE_2D, terrain->veil);
    glBindSampler(VEIL_UNIT, 0); /* a material may have left one that wants mip levels */
    glActiveTexture(GL_TEXTURE0);
    glUniform1i(glGetUniformLocation(program, "veil"), VEIL_UNIT);
    glUniform2fv(glGetUniformLocation(program, "veil_size"), 1, terrain->veil_size.raw);
}

/* The software renderer takes the nearest texel, unless texels are large enough to show. */
static void bind_page(const render_terrain *terrain, const chunk *piece) {
    const bool is_fine =
        (float)page_density(piece->detail) >= least_unfiltered * cell_pixels(terrain, piece);
    glBindTexture(GL_TEXTURE_2D, piece->page);
    set_filter(terrain->drawer->textures.software && is_fine ? GL_NEAREST : GL_LINEAR);
}

static bool draw_part(render_terrain *terrain, terrain_part part, thaw_error *error) {
    static const char *const names[] = {"GROUND", "WALL", "WATER"};
    renderer *drawer = terrain->drawer;
    char definitions[64];
    snprintf(definitions, sizeof definitions, "%s#define %s", shadows_definition(drawer),
             names[part]);
    const GLuint program = program_get(&drawer->programs, SHADER_TERRAIN, definitions, error);
    if (!program) {
        return false;
    }
    glUseProgram(program);
    glEnable(GL_CULL_FACE);
    set_matrix(program, "to_clip", drawer->to_clip.raw[0]);
    shadows_set_uniforms(drawer, program, SHADOWS_ON_GROUND);
    bind_veil(terrain, program);
    set_float(program, "phase",
              (float)(fmod(drawer->view.time, WATER_PERIOD_MS) * 2 * GLM_PI / WATER_PERIOD_MS));
    for (uint32_t i = 0; i < terrain->chunk_count; i++) {
        const chunk *piece = &terrain->chunks[i];
        const GLsizei count = piece->starts[part + 1] - piece->starts[part];
        if (!piece->visible || count == 0) {
            continue;
        }
        if (part == PART_GROUND) {
            set_vec3(program, "page",
                     (float[]){piece->box[0].x, piece->box[0].y, 1.0F / PAGE_CELLS});
            bind_page(terrain, piece);
        }
        glBindVertexArray(piece->array);
        glDrawArrays(GL_TRIANGLES, piece->starts[part], count);
        frame_count_draw(drawer, count);
    }
    return true;
}

bool terrain_draw_land(render_terrain *terrain, thaw_error *error) {
    if (!update_chunks(terrain, error)) {
        return false;
    }
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
    return draw_part(terrain, PART_WALL, error) && draw_part(terrain, PART_GROUND, error);
}

bool terrain_draw_water(render_terrain *terrain, thaw_error *error) {
    set_blend(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
    return terrain->land.water_count == 0 || draw_part(terrain, PART_WATER, error);
}
