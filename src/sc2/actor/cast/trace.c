/* The lines of `thaw run --trace actors`. What follows from a message is indented under it. */
#include <inttypes.h>
#include <stdio.h>

#include "sc2/actor/cast/cast.h"

enum {
    LINE_BYTES = 1024,
    LABEL_BYTES = 256,
    DEEPEST_INDENT = 12,
};

typedef struct label {
    char text[LABEL_BYTES];
} label;

static label actor_label(const stage *actors, const actor *self) {
    label made;
    (void)snprintf(made.text, sizeof made.text, "%s#%" PRIu32, word_text(actors, self->plan->id),
                   self->id);
    return made;
}

static label scope_label(const stage *actors, const actor_scope *scope) {
    label made;
    if (scope->unit || scope->missile) {
        (void)snprintf(made.text, sizeof made.text, "%s %" PRIu32 " (%s)",
                       scope->unit ? "unit" : "missile", scope->unit ? scope->unit : scope->missile,
                       word_text(actors, scope->type));
    } else {
        (void)snprintf(made.text, sizeof made.text, "%s %.1f,%.1f",
                       scope->placed ? "doodad at" : "point", scope->position.x, scope->position.y);
    }
    return made;
}

static void write_line(stage *actors, uint32_t depth, const char *who, const char *text) {
    char line[LABEL_BYTES + LINE_BYTES + 64];
    const int indent = 2 * (int)(depth < DEEPEST_INDENT ? depth : DEEPEST_INDENT);
    (void)snprintf(line, sizeof line, "%*s%s%s%s", indent, "", who, *who ? ": " : "", text);
    for (char *at = line; *at; at++) {
        *at = (unsigned char)*at < ' ' ? ' ' : *at;
    }
    actors->desc.trace(actors->desc.trace_context, line);
}

void stage_trace(stage *actors, const actor *about, const char *format, ...) {
    if (!actors->desc.trace) {
        return;
    }
    char text[LINE_BYTES];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(text, sizeof text, format, values);
    va_end(values);
    const label who = about ? actor_label(actors, about) : (label){""};
    write_line(actors, actors->cast->depth, who.text, text);
}

void trace_message(stage *actors, const actor_scope *scope, const actor *target,
                   const message *news) {
    char text[LINE_BYTES];
    const bool has_source =
        news->moment || (news->source && !(target && news->source == target->plan->id));
    const char *source = news->source ? word_text(actors, news->source) : "*";
    (void)snprintf(text, sizeof text, "%s%s%s%s%s%s%s", word_text(actors, news->name),
                   has_source ? "." : "", has_source ? source : "", news->moment ? "." : "",
                   word_text(actors, news->moment), news->subject ? " " : "",
                   word_text(actors, news->subject));
    const label who = target ? actor_label(actors, target) : scope_label(actors, scope);
    write_line(actors, actors->cast->depth - 1, who.text, text);
}

void trace_creation(stage *actors, const actor *self) {
    stage_trace(actors, self, "created, a %s%s%s%s",
                self->plan->record ? self->plan->record->class_name : "stand-in",
                self->content ? " with " : "", word_text(actors, self->content),
                self->plan->reactions->missing_class ? ", which is not implemented" : "");
}

/* Every mod has an ActorData.xml, so the part of the path that tells them apart is kept. */
static const char *short_file(const char *path) {
    const char *start = path;
    for (const char *at = path; *at; at++) {
        if (*at == '/' || *at == '\\') {
            if (text_starts_nocase(at + 1, "Base.SC2Data")) {
                return start;
            }
            start = at + 1;
        }
    }
    return path;
}

void trace_event(stage *actors, const actor *self, word record, const event *rule,
                 const term *obstacle) {
    const char *who = self ? "" : word_text(actors, record), *colon = self ? "" : ": ";
    const char *file = rule->file ? short_file(rule->file) : "";
    const char *send = word_text(actors, rule->send->text);
    if (obstacle) {
        stage_trace(actors, self, "%s%sno %s, as \"%s\" %s  [%s:%" PRIu32 "]", who, colon, send,
                    word_text(actors, obstacle->text),
                    obstacle->kind ? "fails" : "is not implemented", file, rule->line);
    } else {
        stage_trace(actors, self, "%s%s%s%s%s%s  [%s:%" PRIu32 "]", who, colon, send,
                    rule->target ? " -> " : "", word_text(actors, rule->target),
                    rule->send->kind ? "" : ", which is not implemented", file, rule->line);
    }
}
