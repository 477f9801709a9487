#include "cli/cli.h"

#define COMMAND(name) extern const command name##_command;
#include "command_list.h"
#undef COMMAND

int main(int argc, char **argv) {
    static const command *const commands[] = {
#define COMMAND(name) &name##_command,
#include "command_list.h"
        NULL};
    return cli_main(commands, argc, (const char **)argv);
}
