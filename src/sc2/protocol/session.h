/* The messages of a connection. Each starts with its kind, as a byte; numbers are little-endian.
 * The first three keep their kinds, and a version its place, in every version of the protocol. */
#ifndef SC2_PROTOCOL_SESSION_H
#define SC2_PROTOCOL_SESSION_H

#include "base/common.h"

#define SESSION_TIMEOUT 30.0 /* seconds, by default */
#define SLOWEST_SPEED 0.1
#define FASTEST_SPEED 100.0

enum {
    /* Raise it with any change to these messages, to the wire's tables or to the console. */
    PROTOCOL_VERSION = 2,
};

typedef enum session_message {
    SERVER_CHALLENGE = 1, /* u32 version, u64 challenge */
    CLIENT_HELLO,         /* u32 version, u64 proof, u64 map hash, u64 data hash, u8 player or 0 */
    SERVER_DISMISSAL,     /* text: why the client is refused or dropped */
    SERVER_WELCOME,       /* u8 player, f32 speed */
    CLIENT_RECEIPT,       /* u32 wire acknowledgement; the first says that it is ready to play */
    CLIENT_COMMAND,       /* text: a console line */
    SERVER_VIEW,          /* u32 commands carried out, u8 players awaited, a wire message */
    SERVER_END,           /* follows the last view */
} session_message;

#endif
