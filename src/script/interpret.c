/* Runs one thread's instructions, which bytecode.h explains. */
#include <string.h>

#include "base/fixed.h"
#include "base/limits.h"
#include "script/machine.h"

/* What takes longer than an instruction costs more steps, so that the limit is one on time. */
enum {
    STEPS_PER_JUMP = 3,
    STEPS_PER_CALL = 4,
    STEPS_PER_HEAP_ACCESS = 4,
    STEPS_PER_NATIVE = 128,
    STEPS_PER_JOIN = 32,
    BYTES_PER_STEP = 8,
};

static inline order_set order_of_floats(float left, float right) {
    return left < right    ? ORDER_BELOW
           : left == right ? ORDER_SAME
           : left > right  ? ORDER_ABOVE
                           : ORDER_NONE;
}

/* Null comes before the empty string, which it does not equal. */
static order_set order_of_strings(script_vm *vm, script_value left, script_value right) {
    if (left == right) {
        return ORDER_SAME;
    }
    if (left == 0 || right == 0) {
        return left == 0 ? ORDER_BELOW : ORDER_ABOVE;
    }
    const span a = script_string(vm, left), b = script_string(vm, right);
    const size_t shared = MIN_OF(a.size, b.size);
    const int order = memcmp(a.data, b.data, shared);
    vm->steps_left -= STEPS_PER_HEAP_ACCESS + (int64_t)(shared / BYTES_PER_STEP);
    if (order == 0 && a.size == b.size) {
        return ORDER_SAME;
    }
    return order < 0 || (order == 0 && a.size < b.size) ? ORDER_BELOW : ORDER_ABOVE;
}

static script_value join(script_vm *vm, script_value left, script_value right) {
    if (vm->collection_due) {
        heap_collect(vm);
    }
    vm->steps_left -= STEPS_PER_JOIN;
    return heap_join(vm, left, right);
}

static script_value get_item(const script_vm *vm, script_value list, uint32_t index) {
    const script_value *items = script_object(vm, list, LIST_OBJECT);
    return items && index < SCRIPT_LIST_COUNT(vm, list, script_value) ? items[index] : 0;
}

static void set_item(script_vm *vm, script_value *list, uint32_t index, script_value value) {
    const size_t needed = ((size_t)index + 1) * sizeof value;
    if (script_object_size(vm, *list) < needed) {
        if (*list == 0) {
            *list = script_new_object(vm, LIST_OBJECT, needed);
        } else if (!script_resize(vm, *list, needed)) {
            return;
        }
    }
    script_value *items = script_object(vm, *list, LIST_OBJECT);
    if (items) {
        items[index] = value;
    }
}

static script_value call_native(script_vm *vm, const instruction *call, const script_value *args) {
    const program_native *callee = &vm->program->natives.items[call->b];
    if (callee->support != NATIVE_IMPLEMENTED) {
        vm->native_calls[call->b]++;
    }
    if (callee->support == NATIVE_MISSING) {
        if (vm->native_calls[call->b] == 1 && vm->desc.on_missing) {
            vm->desc.on_missing(vm->desc.host, callee->name);
        }
        return call->d ? script_fail(vm, "%s is not implemented, and its result is needed",
                                     callee->name)
                       : 0;
    }
    if (vm->collection_due) {
        heap_collect(vm);
    }
    vm->native = callee->native;
    vm->meter = &vm->steps_left;
    const script_value result = callee->native->run(vm, args);
    vm->meter = NULL;
    return result;
}

/* NULL for null. A host can start a function with any number where a reference belongs, so one is
 * never trusted. */
static inline script_value *follow(const script_vm *vm, const script_thread *thread,
                                   script_value reference, uint32_t offset) {
    if (reference > 0) {
        const size_t slot = (size_t)reference - 1 + offset;
        return slot < vm->program->global_slots ? vm->globals + slot : NULL;
    }
    const size_t slot = (size_t)(uint32_t)~reference + offset;
    return slot < thread->stack_capacity ? thread->stack + slot : NULL;
}

static bool make_room_for_call(script_vm *vm, script_thread *thread, size_t slots) {
    if (thread->depth >= LIMIT_SCRIPT_CALL_DEPTH) {
        return machine_fail(vm, THAW_ERROR_LIMIT, "calls are nested more than %d deep",
                            LIMIT_SCRIPT_CALL_DEPTH);
    }
    return thread_reserve(vm, thread, slots, (size_t)thread->depth + 1);
}

/* The operands of the instruction `at`. Unsigned arithmetic wraps around, as a script's does. */
#define A (registers[at->a])
#define B (registers[at->b])
#define C (registers[at->c])
#define WRAP(left, operator, right) ((script_value)((uint32_t)(left) operator(uint32_t)(right)))
#define FLOAT(operator) real_value(real_of(B) operator real_of(C))

/* Each instruction ends in a jump of its own to the next, which predicts better than a switch. */
#define HANDLER_ADDRESS(name) __extension__ &&run_##name,
#define DISPATCH() __extension__({ goto *handlers[at->op]; })
#define NEXT(effect) ((effect), at++, DISPATCH())

#define JUMP_IF(condition)                                                                         \
    if (condition) {                                                                               \
        steps += at->d - STEPS_PER_JUMP;                                                           \
        if (steps < 0) {                                                                           \
            goto out_of_steps;                                                                     \
        }                                                                                          \
        NEXT(at += at->d);                                                                         \
    }                                                                                              \
    NEXT((void)0)

#define CHECK_INDEX(value, length)                                                                 \
    if ((uint32_t)(value) >= (uint32_t)(length)) {                                                 \
        bad_index = (value), bad_length = (length);                                                \
        goto out_of_range;                                                                         \
    }

#define FOLLOW(offset)                                                                             \
    slot = follow(vm, thread, B, (uint32_t)(offset));                                              \
    if (!slot) {                                                                                   \
        goto null_reference;                                                                       \
    }

#define CHECK_DIVISOR(is_zero)                                                                     \
    if (is_zero) {                                                                                 \
        goto division_by_zero;                                                                     \
    }

/* Brings the thread up to date for others to see, with that many registers in use. */
#define PUBLISH(in_use)                                                                            \
    (frame->next = (uint32_t)(at + 1 - code), thread->top = frame->base + (uint32_t)(in_use),      \
     thread->depth = (uint32_t)(frame + 1 - thread->frames), vm->steps_left = steps)

#define RESUME()                                                                                   \
    if (vm->interrupted) {                                                                         \
        return false;                                                                              \
    }                                                                                              \
    NEXT(steps = vm->steps_left)

/* Past the last frame that can be used without asking. */
static const call_frame *frames_end(const script_thread *thread) {
    return thread->frames + MIN_OF(thread->frame_capacity, LIMIT_SCRIPT_CALL_DEPTH);
}

/* A thread's first function is paid for as if it had been called. */
static uint32_t price_of_beginning(const script_program *program, const script_thread *thread) {
    const uint32_t next = thread->frames[thread->depth - 1].next;
    const program_function *function = program_function_at(program, next);
    return function->start == next ? function->length : 0;
}

/* NOLINTNEXTLINE(readability-function-*): one function keeps the machine's state in registers */
bool interpret(script_vm *vm, script_thread *thread) {
    static const void *const handlers[] = {SCRIPT_OPCODES(HANDLER_ADDRESS)};
    const instruction *const code = vm->program->code.items;
    const program_function *const functions = vm->program->functions.items;
    script_value *const globals = vm->globals;
    call_frame *frame = &thread->frames[thread->depth - 1];
    const call_frame *frame_limit = frames_end(thread);
    script_value *registers = thread->stack + frame->base;
    const instruction *at = code + frame->next;
    int64_t steps = vm->steps_left - price_of_beginning(vm->program, thread);

    const program_function *callee;
    script_value *slot, result, bad_index, bad_length;
    DISPATCH();

    /* clang-format off */
run_MOVE:                 NEXT(A = B);
run_CONSTANT:             NEXT(A = at->b);
run_GET_GLOBAL:           NEXT(A = globals[at->b]);
run_SET_GLOBAL:           NEXT(globals[at->b] = A);
run_GET_GLOBAL_AT:        CHECK_INDEX(C, at->d) NEXT(A = globals[at->b + C]);
run_SET_GLOBAL_AT:        CHECK_INDEX(C, at->d) NEXT(globals[at->b + C] = A);
run_GET_LOCAL_AT:         CHECK_INDEX(C, at->d) NEXT(A = registers[at->b + C]);
run_SET_LOCAL_AT:         CHECK_INDEX(C, at->d) NEXT(registers[at->b + C] = A);
run_GET_THROUGH:          FOLLOW(at->c) NEXT(A = *slot);
run_SET_THROUGH:          FOLLOW(at->c) NEXT(*slot = A);
run_GET_THROUGH_AT:       CHECK_INDEX(C, at->d) FOLLOW(C) NEXT(A = *slot);
run_SET_THROUGH_AT:       CHECK_INDEX(C, at->d) FOLLOW(C) NEXT(*slot = A);
run_SCALE_INDEX:          CHECK_INDEX(B, at->d) NEXT(A = B * at->c);
run_ADD_INDEX:            CHECK_INDEX(B, at->d) NEXT(A += B * at->c);
run_REFER_LOCAL:          NEXT(A = ~((script_value)frame->base + at->b));
run_REFER_AFTER:          FOLLOW(C) NEXT(A = B > 0 ? B + C : B - C);

run_ADD:                  NEXT(A = WRAP(B, +, C));
run_SUBTRACT:             NEXT(A = WRAP(B, -, C));
run_MULTIPLY:             NEXT(A = WRAP(B, *, C));
run_DIVIDE:               CHECK_DIVISOR(C == 0) NEXT(A = C == -1 ? WRAP(0, -, B) : B / C);
run_REMAINDER:            CHECK_DIVISOR(C == 0) NEXT(A = C == -1 ? 0 : B % C);
run_SHIFT_LEFT:           NEXT(A = WRAP(B, <<, C & 31));
run_SHIFT_RIGHT:          NEXT(A = B >> (C & 31));
run_BIT_AND:              NEXT(A = B & C);
run_BIT_OR:               NEXT(A = B | C);
run_BIT_XOR:              NEXT(A = B ^ C);
run_ADD_CONSTANT:         NEXT(A = WRAP(B, +, at->c));
run_MULTIPLY_CONSTANT:    NEXT(A = WRAP(B, *, at->c));
run_DIVIDE_CONSTANT:      NEXT(A = B / at->c);
run_REMAINDER_CONSTANT:   NEXT(A = B % at->c);
run_SHIFT_LEFT_CONSTANT:  NEXT(A = WRAP(B, <<, at->c & 31));
run_SHIFT_RIGHT_CONSTANT: NEXT(A = B >> (at->c & 31));
run_BIT_AND_CONSTANT:     NEXT(A = B & at->c);
run_BIT_OR_CONSTANT:      NEXT(A = B | at->c);
run_BIT_XOR_CONSTANT:     NEXT(A = B ^ at->c);
run_MULTIPLY_FIXED:       NEXT(A = fixed_mul(B, C));
run_DIVIDE_FIXED:         CHECK_DIVISOR(C == 0) NEXT(A = (fixed)((int64_t)B * FIXED_ONE / C));
run_ADD_FLOAT:            NEXT(A = FLOAT(+));
run_SUBTRACT_FLOAT:       NEXT(A = FLOAT(-));
run_MULTIPLY_FLOAT:       NEXT(A = FLOAT(*));
run_DIVIDE_FLOAT:         CHECK_DIVISOR(real_of(C) == 0) NEXT(A = FLOAT(/));
run_TO_FLOAT:             NEXT(A = real_value((float)B));
run_COMPARE_FLOATS:       NEXT(A = (int32_t)order_of_floats(real_of(B), real_of(C)) & at->d);

run_JUMP:                    JUMP_IF(true);
run_IF_EQUAL:                JUMP_IF(A == B);
run_IF_NOT_EQUAL:            JUMP_IF(A != B);
run_IF_LESS:                 JUMP_IF(A < B);
run_IF_NOT_LESS:             JUMP_IF(A >= B);
run_IF_GREATER:              JUMP_IF(A > B);
run_IF_NOT_GREATER:          JUMP_IF(A <= B);
run_IF_EQUAL_CONSTANT:       JUMP_IF(A == at->b);
run_IF_NOT_EQUAL_CONSTANT:   JUMP_IF(A != at->b);
run_IF_LESS_CONSTANT:        JUMP_IF(A < at->b);
run_IF_NOT_LESS_CONSTANT:    JUMP_IF(A >= at->b);
run_IF_GREATER_CONSTANT:     JUMP_IF(A > at->b);
run_IF_NOT_GREATER_CONSTANT: JUMP_IF(A <= at->b);

run_COUNT_IF_LESS:                 A = WRAP(A, +, at->c); JUMP_IF(A < B);
run_COUNT_IF_NOT_GREATER:          A = WRAP(A, +, at->c); JUMP_IF(A <= B);
run_COUNT_IF_LESS_CONSTANT:        A = WRAP(A, +, at->c); JUMP_IF(A < at->b);
run_COUNT_IF_NOT_GREATER_CONSTANT: A = WRAP(A, +, at->c); JUMP_IF(A <= at->b);
    /* clang-format on */

run_CLEAR:
    steps -= at->b * (int64_t)sizeof A / BYTES_PER_STEP;
    NEXT(memset(&A, 0, (size_t)at->b * sizeof A));

run_GET_ITEM:
    CHECK_INDEX(C, LIMIT_SCRIPT_LIST_ITEMS)
    steps -= STEPS_PER_HEAP_ACCESS;
    NEXT(A = get_item(vm, B, (uint32_t)C));

run_SET_ITEM:
    CHECK_INDEX(C, LIMIT_SCRIPT_LIST_ITEMS)
    steps -= STEPS_PER_HEAP_ACCESS;
    PUBLISH(at->b + 1);
    set_item(vm, &B, (uint32_t)C, A);
    RESUME();

run_COMPARE_STRINGS:
    vm->steps_left = steps;
    A = (int32_t)order_of_strings(vm, B, C) & at->d;
    NEXT(steps = vm->steps_left);

run_JOIN:
    PUBLISH(at->d);
    A = join(vm, B, C);
    RESUME();

run_CALL_NATIVE:
    steps -= STEPS_PER_NATIVE;
    if (steps < 0) {
        goto out_of_steps;
    }
    PUBLISH(at->a + at->c);
    A = call_native(vm, at, &A);
    thread->top = frame->base + at->a + 1;
    RESUME();

run_CALL_VALUE:
    if ((uint32_t)B - 1 >= vm->program->initialiser ||
        functions[B - 1].parameter_count != (uint32_t)at->c) {
        PUBLISH(0);
        return script_fail(vm, "the function that is called is null");
    }
    callee = &functions[B - 1];
    goto call;

run_CALL:
    callee = &functions[at->b];
call : {
    const uint32_t base = frame->base + at->a;
    steps -= STEPS_PER_CALL + callee->length;
    if (steps < 0) {
        goto out_of_steps;
    }
    if (frame + 1 >= frame_limit || base + callee->frame_slots > thread->stack_capacity) {
        PUBLISH(at->a + at->c);
        if (!make_room_for_call(vm, thread, (size_t)base + callee->frame_slots)) {
            return false;
        }
        frame = &thread->frames[thread->depth - 1];
        frame_limit = frames_end(thread);
    }
    frame->next = (uint32_t)(at + 1 - code);
    (++frame)->base = base;
    registers = thread->stack + base;
    at = code + callee->start;
    DISPATCH();
}

run_RETURN_CONSTANT:
    result = at->b;
    goto leave;

run_RETURN:
    result = A;
leave:
    registers[0] = result;
    steps += at->d;
    if (frame == thread->frames) {
        PUBLISH(1);
        return true;
    }
    frame--;
    registers = thread->stack + frame->base;
    at = code + frame->next;
    DISPATCH();

out_of_steps:
    steps = -1;
    PUBLISH(0);
    return machine_fail(vm, THAW_ERROR_LIMIT, "the script ran more than %lld steps without waiting",
                        (long long)vm->desc.step_limit);

out_of_range:
    PUBLISH(0);
    return script_fail(vm, "index %d is out of range: the array has 0 to %d", bad_index,
                       bad_length - 1);

null_reference:
    PUBLISH(0);
    return script_fail(vm, "the reference is null");

division_by_zero:
    PUBLISH(0);
    return script_fail(vm, "division by zero");
}
