#include "client/window.h"

#include <SDL.h>

/* Without vertical sync, as on a software renderer, this keeps a fast machine from spinning. */
#define MOST_FRAMES_PER_SECOND 240

struct window {
    SDL_Window *handle;
    SDL_GLContext context;
    Uint64 presented_at;
    vec2s cursor;
    SDL_Cursor *cross;
    char *text;       /* of the event last polled */
    bool mutes_text;  /* the console key types nothing, whatever is printed on it */
    Uint16 modifiers; /* as of the event last polled; SDL's own state runs ahead of the queue */
};

static SDL_Window *create_handle(const window_desc *desc, int samples) {
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLEBUFFERS, samples > 0);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, samples);
    return SDL_CreateWindow(desc->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                            (int)desc->width, (int)desc->height,
                            SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
}

static bool create(window *screen, const window_desc *desc) {
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return false;
    }
    /* With no display SDL falls back on a window that nobody can see or close. */
    if (!SDL_getenv("SDL_VIDEODRIVER") && !strcmp(SDL_GetCurrentVideoDriver(), "offscreen")) {
        SDL_SetError("there is no display");
        return false;
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    screen->handle = desc->smooth ? create_handle(desc, 4) : NULL;
    screen->handle = screen->handle ? screen->handle : create_handle(desc, 0);
    screen->context = screen->handle ? SDL_GL_CreateContext(screen->handle) : NULL;
    return screen->context != NULL;
}

window *window_open(const window_desc *desc, thaw_error *error) {
    window *screen = calloc(1, sizeof *screen);
    if (!screen) {
        fail_memory(error);
        return NULL;
    }
    if (!create(screen, desc)) {
        error_set(error, THAW_ERROR_IO, NOWHERE,
                  "cannot open an OpenGL 3.3 window: %s (%s needs no display)", SDL_GetError(),
                  desc->instead);
        window_close(screen);
        return NULL;
    }
    SDL_GL_SetSwapInterval(1);
    screen->cross = SDL_CreateSystemCursor(SDL_SYSTEM_CURSOR_CROSSHAIR);
    return screen;
}

void window_close(window *screen) {
    if (!screen) {
        return;
    }
    if (screen->context) {
        SDL_GL_DeleteContext(screen->context);
    }
    if (screen->handle) {
        SDL_DestroyWindow(screen->handle);
    }
    SDL_FreeCursor(screen->cross);
    SDL_free(screen->text);
    SDL_Quit();
    free(screen);
}

vec2s window_size(const window *screen) {
    int width, height;
    SDL_GL_GetDrawableSize(screen->handle, &width, &height);
    return (vec2s){{(float)MAX_OF(width, 1), (float)MAX_OF(height, 1)}};
}

float window_density(const window *screen) {
    int width;
    SDL_GetWindowSize(screen->handle, &width, NULL);
    return window_size(screen).x / (float)MAX_OF(width, 1);
}

static void move_cursor(window *screen, int x, int y) {
    const float density = window_density(screen);
    screen->cursor = (vec2s){{(float)x * density, (float)y * density}};
}

static int key_of(SDL_Keysym key) {
    switch (key.sym) {
    case SDLK_LEFT:
        return KEY_LEFT;
    case SDLK_RIGHT:
        return KEY_RIGHT;
    case SDLK_UP:
        return KEY_UP;
    case SDLK_DOWN:
        return KEY_DOWN;
    case SDLK_LSHIFT:
    case SDLK_RSHIFT:
        return KEY_SHIFT;
    case SDLK_KP_ENTER:
        return KEY_ENTER;
    case SDLK_KP_PLUS:
        return '+';
    case SDLK_KP_MINUS:
        return '-';
    default:
        if (key.scancode == SDL_SCANCODE_GRAVE) {
            return KEY_CONSOLE;
        }
        return key.sym > KEY_DOWN && key.sym < KEY_COUNT ? key.sym : KEY_OTHER;
    }
}

static int button_of(Uint8 button) {
    return button <= SDL_BUTTON_RIGHT ? KEY_MOUSE_LEFT + button - SDL_BUTTON_LEFT : KEY_OTHER;
}

/* Takes over text that SDL allocated, until the next event. */
static const char *keep(window *screen, char *text) {
    SDL_free(screen->text);
    screen->text = text;
    return text ? text : "";
}

static void translate_key(window *screen, const SDL_KeyboardEvent *event, input_event *out) {
    const bool is_down = event->state == SDL_PRESSED;
    out->kind = is_down ? INPUT_PRESS : INPUT_RELEASE;
    out->kind = event->repeat ? INPUT_REPEAT : out->kind;
    out->key = key_of(event->keysym);
    screen->modifiers = event->keysym.mod;
    screen->mutes_text = is_down && out->key == KEY_CONSOLE;
    if (is_down && out->key == 'v' && screen->modifiers & KMOD_CTRL) {
        *out = (input_event){INPUT_TEXT, .text = keep(screen, SDL_GetClipboardText())};
    }
}

static bool translate(window *screen, const SDL_Event *event, input_event *out) {
    switch (event->type) {
    case SDL_QUIT:
        out->kind = INPUT_QUIT;
        return true;
    case SDL_WINDOWEVENT:
        out->kind = INPUT_LEAVE;
        return event->window.event == SDL_WINDOWEVENT_LEAVE;
    case SDL_MOUSEMOTION:
        out->kind = INPUT_MOVE;
        move_cursor(screen, event->motion.x, event->motion.y);
        return true;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        out->kind = event->button.state == SDL_PRESSED ? INPUT_PRESS : INPUT_RELEASE;
        out->key = button_of(event->button.button);
        move_cursor(screen, event->button.x, event->button.y);
        return true;
    case SDL_MOUSEWHEEL:
        out->kind = INPUT_WHEEL;
        out->wheel = event->wheel.preciseY;
        return true;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        translate_key(screen, &event->key, out);
        return true;
    case SDL_TEXTINPUT:
        *out = (input_event){INPUT_TEXT, .text = keep(screen, SDL_strdup(event->text.text))};
        return !screen->mutes_text;
    case SDL_DROPFILE:
        *out = (input_event){INPUT_DROP, .path = keep(screen, event->drop.file)};
        return true;
    default:
        return false;
    }
}

bool window_poll(window *screen, input_event *out) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        *out = (input_event){0};
        if (translate(screen, &event, out)) {
            out->cursor = screen->cursor;
            out->time_ms = event.common.timestamp;
            out->shift = screen->modifiers & KMOD_SHIFT;
            out->control = screen->modifiers & KMOD_CTRL;
            return true;
        }
    }
    return false;
}

void window_set_title(window *screen, const char *title) {
    if (strcmp(SDL_GetWindowTitle(screen->handle), title) != 0) {
        SDL_SetWindowTitle(screen->handle, title);
    }
}

void window_set_targeting(window *screen, bool is_targeting) {
    SDL_Cursor *wanted = is_targeting ? screen->cross : SDL_GetDefaultCursor();
    if (wanted != SDL_GetCursor()) {
        SDL_SetCursor(wanted);
    }
}

float window_present(window *screen) {
    SDL_GL_SwapWindow(screen->handle);
    const Uint64 per_second = SDL_GetPerformanceFrequency();
    const Uint64 before = screen->presented_at;
    while (SDL_GetPerformanceCounter() - before < per_second / MOST_FRAMES_PER_SECOND) {
        SDL_Delay(1);
    }
    screen->presented_at = SDL_GetPerformanceCounter();
    return before ? (float)(screen->presented_at - before) / (float)per_second : 0;
}
