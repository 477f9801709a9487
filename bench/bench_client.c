/* Whole frames of the client, HUD included, at 1280 by 720 in a hidden context.
 *
 * The demo is drawn in full. The armies' frames are not rasterised: OpenGL's draw calls are counted
 * and dropped, and every other call, uploads included, still goes to the driver. */
#include <cglm/struct.h>
#include <epoxy/gl.h>

#include "client/client.h"
#include "client/link/local.h"
#include "film.h"
#include "render/hidden.h"

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    ROUNDS = 3,

    DEMO_RATE = 20,
    DEMO_FRAMES = 40,
    TARGET_DEMO_FRAME_MS = 90, /* of CPU: nine tenths of two cores, at that rate */
    DEMO_LEAST_FIGHTERS = 10,

    MANY = 2000,
    FEW = 200,
    TARGET_FRAME_MS = 8,
};

static game_client *open_client(game_link *link) {
    thaw_error error;
    game_client *client = ARENA_NEW(bench_memory(), game_client, 1);
    client->console = stderr;
    client->camera.screen = (vec2s){{WIDTH, HEIGHT}};
    bench_require(client_open(client, link, NULL, &error), &error);
    return client;
}

static void show_frame(game_client *client, float phase, float elapsed_ms) {
    thaw_error error;
    bench_require(client_advance(client, phase, elapsed_ms, &error), &error);
    const game_sight sight = client_sight(client);
    bench_require(
        game_view_draw(client->view, &sight, stage_show(client->actors), &client->hands, &error),
        &error);
    glFinish();
}

static uint32_t count_fighters(const game_client *client) {
    const snapshot *latest = &client->history.later;
    uint32_t count = 0;
    for (uint32_t i = 0; i < latest->unit_count; i++) {
        count += (latest->units[i].flags & SNAPSHOT_ATTACKING) != 0;
    }
    return count;
}

static float advance_demo(game_client *client, float seconds) {
    thaw_error error;
    float passed = 0;
    bench_require(client->link->kind->advance(client->link, seconds, client_listener(client),
                                              &passed, &error),
                  &error);
    return passed * 1000;
}

static void play_demo(void *context) {
    game_client *client = context;
    uint32_t fighters = 0;
    for (int frame = 0; frame < DEMO_FRAMES; frame++) {
        const float elapsed_ms = advance_demo(client, 1.0F / DEMO_RATE);
        show_frame(client, client->link->phase, elapsed_ms);
        fighters = MAX_OF(fighters, count_fighters(client));
    }
    require_that(fighters >= DEMO_LEAST_FIGHTERS, "the demo's battle is over");
}

/* A reinforced army storms the hive. The server's time counts too. */
static void time_demo(const char *name, thaw_quality quality) {
    thaw_error error;
    game_link *link = link_local_open(&(thaw_data_desc){sizeof(thaw_data_desc), .quality = quality},
                                      &(server_desc){0}, &error);
    bench_require(link, &error);
    game_client *client = open_client(link);
    game_server *server = link_local_server(link);
    command(server, 1, "spawn Marine 1 54 40 32");
    command(server, 1, "spawn Badger 1 52 38 4");
    command(server, 1, "select all");
    command(server, 1, "order attack 65 50");
    camera_look_at(&client->camera, (vec2s){{58, 43}}, CAMERA_USUAL_DISTANCE);
    play_demo(client);
    bench_time(&(bench_figure){name, play_demo, .context = client, .rounds = 1,
                               .target_ms = DEMO_FRAMES * TARGET_DEMO_FRAME_MS});
    client_close(client);
    link->kind->close(link);
}

static uint32_t draw_calls;

static void GLAPIENTRY count_arrays(GLenum mode, GLint first, GLsizei count) {
    (void)mode, (void)first, (void)count;
    draw_calls++;
}

static void GLAPIENTRY count_instances(GLenum mode, GLsizei count, GLenum type, const void *indices,
                                       GLsizei instances) {
    (void)mode, (void)count, (void)type, (void)indices, (void)instances;
    draw_calls++;
}

static void GLAPIENTRY skip_clear(GLbitfield buffers) {
    (void)buffers;
}

/* Epoxy reaches each function of OpenGL through a pointer. */
static void stop_rasterising(void) {
    epoxy_glDrawArrays = count_arrays;
    epoxy_glDrawElementsInstanced = count_instances;
    epoxy_glClear = skip_clear;
}

typedef struct screening {
    game_client *client;
    battle_film film;
    uint32_t units, next;
    uint32_t most_draw_calls;
} screening;

static void require_all_in_view(const screening *run) {
    const game_camera *camera = &run->client->camera;
    const figure_list *figures = &stage_show(run->client->actors)->figures;
    uint32_t seen = 0;
    for (uint32_t i = 0; i < figures->count; i++) {
        const vec2s pixel = camera_to_screen(camera, glms_vec3(figures->items[i].world.col[3]));
        seen += figures->items[i].unit != NO_UNIT && pixel.x > 0 && pixel.x < WIDTH &&
                pixel.y > 0 && pixel.y < HEIGHT;
    }
    require_that(seen == run->units, "some units are out of view");
}

/* At the Faster game speed, and 60 frames a second. */
static void play_round(void *context) {
    screening *run = context;
    const link_listener to = client_listener(run->client);
    thaw_error error;
    const uint32_t first = run->next;
    for (uint32_t frame = 0; frame < FILM_ROUND_FRAMES; frame++) {
        const uint32_t progress = frame * FILM_ROUND_TICKS;
        if (run->next <= first + progress / FILM_ROUND_FRAMES) {
            bench_require(
                to.take(to.context, &run->film.ticks[run->next++].later, (game_events){0}, &error),
                &error);
        }
        draw_calls = 0;
        show_frame(run->client, (float)(progress % FILM_ROUND_FRAMES) / FILM_ROUND_FRAMES,
                   1000.0F / 60);
        run->most_draw_calls = MAX_OF(run->most_draw_calls, draw_calls);
    }
    require_all_in_view(run);
    require_that(count_fighters(run->client) >= run->units / 2, "the armies are not fighting");
}

/* Returns the most draw calls that a frame took. */
static uint32_t show_armies(const battleground *ground, uint32_t units, bool timed) {
    game_link link = {.map = ground->map, .data = ground->data, .player = 1};
    screening run = {NULL, film_battle(ground, (int)units, ROUNDS + 1), units};
    bench_discount_memory();
    run.client = open_client(&link);
    camera_look_at(&run.client->camera, (vec2s){{80, 62}}, 270);
    play_round(&run);
    if (timed) {
        bench_time(&(bench_figure){
            "client: 300 frames of 2,000 units", play_round, .context = &run, .rounds = ROUNDS,
            .target_ms = FILM_ROUND_FRAMES * TARGET_FRAME_MS, .is_tenth = true});
    }
    client_close(run.client);
    film_free(&run.film);
    return run.most_draw_calls;
}

/* The second size is a tenth: the stage and the battle are measured at 20,000 units by themselves.
 */
static void measure(int scale) {
    thaw_error error;
    hidden_context *context = hidden_context_open(WIDTH, HEIGHT, &error);
    bench_require(context, &error);
    if (scale == 1) {
        time_demo("client: 40 frames of the demo", THAW_QUALITY_HIGH);
        time_demo("client: the same at low quality", THAW_QUALITY_LOW);
    }
    stop_rasterising();
    const battleground ground = open_ground(BLOCK_ACROSS * FIELD_SIDE, lasting_units, NULL);
    const uint32_t for_few = show_armies(&ground, FEW, scale != 1);
    if (scale == 1) {
        const uint32_t for_many = show_armies(&ground, MANY, true);
        bench_amount("client: draw calls, against those of 200", for_many, "", for_few);
    }
    close_ground(&ground);
    hidden_context_free(context);
}

int main(void) {
    return bench_main(measure);
}
