#include <stdio.h>
#include <unistd.h>

#include "demo.h"

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: %s FOLDER\nWrites a sample there, and races the backends.\n",
                argv[0]);
        return 2;
    }
    if (chdir(argv[1]) != 0 || !write_sample()) {
        perror(argv[1]);
        return 1;
    }
    return race_backends() ? 0 : 1;
}
