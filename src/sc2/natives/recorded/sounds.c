/* Sounds, music and speech. Nothing is heard, but what waits for a sound waits as long as it lasts,
 * since missions are paced by their transmissions. */
#include "sc2/catalog/catalog.h"
#include "sc2/natives/recorded/recorded.h"
#include "sc2/natives/results.h"
#include "sc2/natives/values.h"

enum {
    REAL_TIME = 1, /* c_timeReal, by which sounds play */
    MILLISECONDS = 1000
};

/* c_transmissionDuration… */
enum {
    DURATION_DEFAULT,
    DURATION_ADD,
    DURATION_SUBTRACT,
    DURATION_SET
};

typedef struct sound_link {
    script_value id;
    int32_t asset; /* below 0 for any */
} sound_link;

/* Only the latest of each is timed: an earlier one counts as over. */
typedef struct sound_state {
    script_value sound; /* its link */
    fixed transmission_length;
} sound_state;

static sound_state *state_of(const script_vm *vm) {
    return family_state(vm, FAMILY_SOUNDS);
}

static script_value make_link(script_vm *vm, const script_value *args) {
    const script_value made = script_new_object(vm, OBJECT_PRESENTATION, sizeof(sound_link));
    sound_link *link = script_object(vm, made, OBJECT_PRESENTATION);
    if (link) {
        *link = (sound_link){args[0], args[1]};
    }
    return made;
}

static sound_link link_of(const script_vm *vm, script_value handle) {
    const sound_link *link = script_object(vm, handle, OBJECT_PRESENTATION);
    return link ? *link : (sound_link){0};
}

static script_value link_id(script_vm *vm, const script_value *args) {
    return link_of(vm, args[0]).id;
}

static script_value link_asset(script_vm *vm, const script_value *args) {
    return link_of(vm, args[0]).asset;
}

/* Zero where the catalog gives none. */
static fixed length_of(script_vm *vm, sound_link link) {
    if (!link.id) {
        return 0;
    }
    thaw_error error = {0};
    const catalog *sounds = catalog_load(sim_of(vm)->data, "Sound", &error);
    if (!sounds) {
        return fail_as(vm, &error);
    }
    catalog_reader in = {.error = &error};
    const catalog_list assets =
        catalog_array(catalog_read(&in, catalog_find(sounds, text_of(vm, link.id))), "AssetArray");
    const uint32_t index = link.asset < 0 ? 0 : (uint32_t)link.asset;
    const char *text =
        index < assets.count ? catalog_member_text(&assets.items[index], "SyncDuration") : NULL;
    int64_t length = 0;
    const bool known = text && span_to_int(span_of(text), &length) && length > 0 &&
                       length <= INT32_MAX / FIXED_ONE * (int64_t)MILLISECONDS;
    if (!catalog_reader_close(&in)) {
        return fail_as(vm, &error);
    }
    return known ? (fixed)(length * FIXED_ONE / MILLISECONDS) : 0;
}

static script_value sound_length(script_vm *vm, const script_value *args) {
    return length_of(vm, link_of(vm, args[0]));
}

static script_value play_sound(script_vm *vm, const script_value *args) {
    state_of(vm)->sound = args[0];
    return new_shown(vm, SHOWN_SOUND);
}

static fixed saturated(int64_t seconds) {
    return seconds < 0 ? 0 : seconds > INT32_MAX ? INT32_MAX : (fixed)seconds;
}

/* A wait counts from its own call, which in real maps follows the sound's start at once. */
static script_value wait_for_sound(script_vm *vm, const script_value *args) {
    const bool from_start = args[2] == 0; /* c_soundOffsetStart */
    const bool latest = args[0] == last_shown(vm, SHOWN_SOUND);
    const int64_t length = latest ? length_of(vm, link_of(vm, state_of(vm)->sound)) : 0;
    wait_seconds(vm, saturated(from_start ? args[1] : length - args[1]), REAL_TIME);
    return 0;
}

static script_value transmit(script_vm *vm, sound_link line, fixed duration, int32_t how,
                             bool wait) {
    const int64_t length = how == DURATION_SET ? 0 : length_of(vm, line);
    const int64_t change = how == DURATION_DEFAULT    ? 0
                           : how == DURATION_SUBTRACT ? -(int64_t)duration
                                                      : duration;
    const fixed total = saturated(length + change);
    state_of(vm)->transmission_length = total;
    if (wait) {
        wait_seconds(vm, total, REAL_TIME);
    }
    return new_shown(vm, SHOWN_TRANSMISSION);
}

/* `detail` is the link's place. The speaker, the subtitle and the timing follow it. */
static script_value send_transmission(script_vm *vm, const script_value *args) {
    const script_value *from = args + native_detail(vm);
    return transmit(vm, link_of(vm, from[0]), from[3], from[4], from[5]);
}

static script_value send_simple(script_vm *vm, const script_value *args) {
    return transmit(vm, link_of(vm, args[2]), args[3], args[4], args[5]);
}

static script_value send_in_campaign(script_vm *vm, const script_value *args) {
    return transmit(vm, link_of(vm, args[1]), args[3], args[2], args[4]);
}

/* Conversations are not read, so a line has no length of its own. */
static script_value send_conversation_line(script_vm *vm, const script_value *args) {
    return transmit(vm, (sound_link){0}, args[3], args[2], args[4]);
}

static script_value wait_for_transmission(script_vm *vm, const script_value *args) {
    const bool latest = args[0] == last_shown(vm, SHOWN_TRANSMISSION);
    const int64_t length = latest ? state_of(vm)->transmission_length : 0;
    wait_seconds(vm, saturated(length - args[1]), REAL_TIME);
    return 0;
}

static const script_native natives[] = {
    /* Sounds and music */
    RECORDED("void SoundChannelDSPInsert(playergroup, int, string)"),
    RECORDED("void SoundChannelDSPRemove(playergroup, int, string)"),
    RECORDED("void SoundChannelMute(playergroup, int, bool)"),
    RECORDED("void SoundChannelPause(playergroup, int, bool)"),
    RECORDED("void SoundChannelSetVolume(playergroup, int, fixed, fixed)"),
    RECORDED("void SoundChannelStop(playergroup, int)"),
    LAST_MADE(SOUND, "sound SoundLastPlayed()"),
    RECORDED("void SoundLengthQuery(soundlink)"),
    WAITS("void SoundLengthQueryWait()"),
    RECORDED_BY("fixed SoundLengthSync(soundlink)", sound_length, 0),
    RECORDED_BY("soundlink SoundLink(string, int)", make_link, 0),
    RECORDED_BY("int SoundLinkAsset(soundlink)", link_asset, 0),
    RECORDED_BY("string SoundLinkId(soundlink)", link_id, 0),
    RECORDED("void SoundPause(sound, bool)"),
    RECORDED_BY("void SoundPlay(soundlink, playergroup, fixed, fixed)", play_sound, 0),
    RECORDED_BY("void SoundPlayAtPoint(soundlink, playergroup, point, fixed, fixed, fixed)",
                play_sound, 0),
    RECORDED_BY(
        "void SoundPlayAtPointForPlayer(soundlink, int, playergroup, point, fixed, fixed, fixed)",
        play_sound, 0),
    RECORDED_BY("void SoundPlayForPlayer(soundlink, int, playergroup, fixed, fixed)", play_sound,
                0),
    RECORDED_BY("void SoundPlayOnUnit(soundlink, playergroup, unit, fixed, fixed, fixed)",
                play_sound, 0),
    RECORDED_BY(
        "void SoundPlayOnUnitForPlayer(soundlink, int, playergroup, unit, fixed, fixed, fixed)",
        play_sound, 0),
    RECORDED("void SoundPlaySceneFile(soundlink, playergroup, string, string)"),
    RECORDED("void SoundSetReverb(string, fixed, bool, bool)"),
    RECORDED("void SoundSetReverbForPlayers(playergroup, string, fixed, bool, bool)"),
    RECORDED("void SoundSetVolume(sound, fixed)"),
    RECORDED("void SoundStop(sound, bool)"),
    RECORDED("void SoundStopAllModelSounds()"),
    RECORDED("void SoundStopAllTriggerSounds(bool)"),
    RECORDED_BY("void SoundWait(sound, fixed, int)", wait_for_sound, 0),
    RECORDED("void SoundtrackDefault(playergroup, int, string, int, int)"),
    RECORDED("void SoundtrackPause(playergroup, int, bool, bool)"),
    RECORDED("void SoundtrackPlay(playergroup, int, string, int, int, bool)"),
    RECORDED("void SoundtrackSetContinuous(playergroup, int, bool)"),
    RECORDED("void SoundtrackStop(playergroup, int, bool)"),
    RECORDED("void SoundtrackStopCurrent(playergroup, int, bool)"),
    WAITS("void SoundtrackWait(string)"),

    /* Transmissions */
    RECORDED("void TransmissionClear(int)"),
    RECORDED("void TransmissionClearAll()"),
    RECORDED("void TransmissionClearGroup(playergroup)"),
    LAST_MADE(TRANSMISSION, "int TransmissionLastSent()"),
    RECORDED("bool TransmissionPlayerHasActiveTransmission(int)"),
    RECORDED_BY("int TransmissionSend(playergroup, transmissionsource, int, string, soundlink, "
                "text, text, fixed, int, bool)",
                send_transmission, 4),
    RECORDED_BY("int TransmissionSendAdvanced(playergroup, transmissionsource, int, string, "
                "string, soundlink, text, text, fixed, int, bool)",
                send_transmission, 5),
    RECORDED_BY("int TransmissionSendForPlayer(playergroup, transmissionsource, int, string, "
                "string, soundlink, text, text, fixed, int, bool, int)",
                send_transmission, 5),
    RECORDED_BY("int TransmissionSendForPlayerSelect(playergroup, transmissionsource, int, string, "
                "string, soundlink, text, text, fixed, int, bool, int, bool)",
                send_transmission, 5),
    RECORDED("void TransmissionSetOption(int, bool)"),
    MAKES(SPEAKER, "transmissionsource TransmissionSource()"),
    MAKES(SPEAKER, "transmissionsource TransmissionSourceFromModel(string)"),
    MAKES(SPEAKER, "transmissionsource TransmissionSourceFromMovie(string, bool)"),
    MAKES(SPEAKER, "transmissionsource TransmissionSourceFromUnit(unit, bool, bool, string)"),
    MAKES(SPEAKER, "transmissionsource TransmissionSourceFromUnitType(string, bool)"),
    RECORDED("void TransmissionSourceSetPauseAllowed(transmissionsource, bool)"),
    RECORDED("void TransmissionSourceSetStreamingAllowed(transmissionsource, bool)"),
    RECORDED_BY("void TransmissionWait(int, fixed)", wait_for_transmission, 0),
    RECORDED_BY("void libCamp_gf_SendTransmissionCampaign(unit, soundlink, int, fixed, bool)",
                send_in_campaign, 0),
    RECORDED_BY("void libNtve_gf_SendTransmissionSimple(transmissionsource, int, soundlink, fixed, "
                "int, bool)",
                send_simple, 0),
    RECORDED_BY(
        "void libSwaC_gf_SendTransmissionCampaign(unit, string, int, fixed, bool, int, int)",
        send_conversation_line, 0),
    RECORDED_BY(
        "void libVCMI_gf_SendTransmissionCampaign(unit, string, int, fixed, bool, int, int)",
        send_conversation_line, 0),

    /* Conversations */
    ECHOES("string ConversationDataGetSound(string, bool)"),
    RECORDED("void ConversationDataPreloadLines(string)"),
    RECORDED("void ConversationDataRegisterCamera(string, string, camerainfo, trigger, bool)"),
    RECORDED("void ConversationDataRegisterPortrait(string, int)"),
    RECORDED("void ConversationDataRegisterUnit(string, unit)"),
    RECORDED("void ConversationDataStop()"),
};

const native_family sound_natives = {.natives = NATIVES(natives),
                                     .state_size = sizeof(sound_state)};
