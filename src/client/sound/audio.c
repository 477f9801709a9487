#include "client/sound/audio.h"

#include <SDL.h>
#include <fcntl.h>
#include <unistd.h>

enum {
    BUFFER_FRAMES = 1024
};

static void fill(void *mixer, Uint8 *buffer, int size) {
    mixer_render(mixer, (void *)buffer, (uint32_t)size / (2 * sizeof(float)));
}

static SDL_AudioDeviceID open_device(sound_mixer *mixer) {
    const SDL_AudioSpec wanted = {.freq = MIXER_RATE,
                                  .format = AUDIO_F32SYS,
                                  .channels = 2,
                                  .samples = BUFFER_FRAMES,
                                  .callback = fill,
                                  .userdata = mixer};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        return 0;
    }
    const SDL_AudioDeviceID device = SDL_OpenAudioDevice(NULL, false, &wanted, NULL, 0);
    if (!device) {
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
    return device;
}

void audio_open(audio_output *speakers, const vfs *files, thaw_findings *findings) {
    speakers->bank = (sound_bank){.files = files, .findings = findings, .paths.loose = true};
    /* On a machine with no sound card, ALSA writes a screenful to stderr. */
    const int console = dup(STDERR_FILENO), nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (console >= 0 && nowhere >= 0) {
        dup2(nowhere, STDERR_FILENO);
        speakers->device = open_device(&speakers->mixer);
        dup2(console, STDERR_FILENO);
    }
    close(nowhere);
    close(console);
    if (speakers->device) {
        SDL_PauseAudioDevice(speakers->device, false);
    }
}

void audio_close(audio_output *speakers) {
    if (speakers->device) {
        SDL_CloseAudioDevice(speakers->device);
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
    mixer_free(&speakers->mixer);
    sound_bank_free(&speakers->bank);
}

bool audio_play(audio_output *speakers, const show *staged, const game_camera *camera,
                thaw_error *error) {
    if (!speakers->device) {
        return true;
    }
    const listener ears = {{{camera->target.x, camera->target.y}},
                           MAX_OF(camera->distance, CAMERA_USUAL_DISTANCE)};
    if (!mixer_prepare(&speakers->mixer, &speakers->bank, staged->voices.items,
                       staged->voices.count, ears, error)) {
        return false;
    }
    SDL_LockAudioDevice(speakers->device);
    mixer_commit(&speakers->mixer);
    SDL_UnlockAudioDevice(speakers->device);
    return true;
}
