/* The time of day, which scripts set and read. It lights nothing. */
#include "sc2/natives/results.h"

enum {
    DAY = 24 * 60 * 60,
    NOON = DAY / 2,
    USUAL_LENGTH = 480 * FIXED_ONE,
};

typedef struct day_state {
    int32_t seconds; /* of the day, at the tick `since` */
    uint32_t since;
    fixed length; /* of a day, in game seconds */
    int32_t paused;
} day_state;

static day_state *state_of(const script_vm *vm) {
    return family_state(vm, FAMILY_TIME_OF_DAY);
}

static int32_t seconds_now(const script_vm *vm) {
    const day_state *day = state_of(vm);
    const int64_t elapsed = (int64_t)(sim_of(vm)->tick - day->since) * FIXED_ONE / TICKS_PER_SECOND;
    const bool runs = !day->paused && day->length > 0;
    return (int32_t)((day->seconds + (runs ? elapsed * DAY / day->length : 0)) % DAY);
}

/* Before a change to how it runs. */
static day_state *brought_up_to_date(const script_vm *vm) {
    day_state *day = state_of(vm);
    day->seconds = seconds_now(vm);
    day->since = sim_of(vm)->tick;
    return day;
}

static void start(script_vm *vm) {
    *state_of(vm) = (day_state){NOON, .length = USUAL_LENGTH};
}

static script_value get_time(script_vm *vm, const script_value *args) {
    (void)args;
    const int32_t seconds = seconds_now(vm);
    writer text = {0};
    write_format(&text, "%02d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
    return take_string(vm, &text);
}

static script_value set_time(script_vm *vm, const script_value *args) {
    span rest = script_string(vm, args[0]), part;
    int64_t seconds = 0, number;
    for (int unit = 3600; unit > 0 && span_split(&rest, ':', &part); unit /= 60) {
        if (!span_to_int(part, &number) || number < 0) {
            mission_warn(vm, "bad-time", "\"%s\" is not a time such as 18:30:00",
                         text_of(vm, args[0]));
            return 0;
        }
        seconds += number % DAY * unit;
    }
    brought_up_to_date(vm)->seconds = (int32_t)(seconds % DAY);
    return 0;
}

static script_value set_length(script_vm *vm, const script_value *args) {
    return brought_up_to_date(vm)->length = args[0];
}

static script_value set_paused(script_vm *vm, const script_value *args) {
    return brought_up_to_date(vm)->paused = args[0];
}

/* The detail is true for the length. */
static script_value get_setting(script_vm *vm, const script_value *args) {
    (void)args;
    return native_detail(vm) ? state_of(vm)->length : state_of(vm)->paused;
}

static const script_native natives[] = {
    {"string GameTimeOfDayGet()", get_time},
    {"void GameTimeOfDaySet(string)", set_time},
    {"fixed GameTimeOfDayGetLength()", get_setting, true},
    {"void GameTimeOfDaySetLength(fixed)", set_length},
    {"void GameTimeOfDayPause(bool)", set_paused},
    {"bool GameTimeOfDayIsPaused()", get_setting, false},
};

const native_family time_of_day_natives = {NATIVES(natives), sizeof(day_state), start};
