#include <errno.h>

#include "check/check.h"
#include "commands.h"

static bool run_info(void) {
    bh_backend chosen;
    bh_error error;
    if (!succeeded(bh_default_backend(&chosen, &error), &error))
        return false;
    printf("bulkhit %s\nbackend: %s\nbackends:", bh_version(), bh_backend_name(chosen));
    for (bh_backend backend = BH_BACKEND_SCALAR; bh_backend_name(backend); backend++)
        if (bh_backend_available(backend))
            printf(" %s", bh_backend_name(backend));
    printf("\n");
    return true;
}

static bool run(const arguments *args) {
    if (args->given[OPTION_HELP]) {
        print_help(args->command);
        return true;
    }
    if (args->given[OPTION_VERSION]) {
        printf("bulkhit %s\n", bh_version());
        return true;
    }
    switch (args->command) {
    case DESCRIBE:
        return run_describe(args);
    case INFO:
        return run_info();
    case CHECK:
        return run_self_check(stdout) == 0 || FAIL(EXIT_DATA, "the check failed");
    default:
        return run_search(args);
    }
}

static bool flush_standard_output(void) {
    return (fflush(stdout) == 0 && !ferror(stdout)) || errno == EPIPE ||
           FAIL(EXIT_SYSTEM, "standard output: cannot write: %s", strerror(errno));
}

int main(int argc, char **argv) {
    setvbuf(stderr, NULL, _IOLBF, 0);
    arguments args;
    bool ok = parse_arguments(argc, argv, &args);
    if (!ok)
        fprintf(stderr, "Try 'bulkhit %s%s--help'.\n",
                args.command == NO_COMMAND ? "" : command_table[args.command].name,
                args.command == NO_COMMAND ? "" : " ");
    ok = ok && run(&args) && flush_standard_output();
    free_arguments(&args);
    return (int)(ok ? EXIT_DONE : reported_exit_code());
}
