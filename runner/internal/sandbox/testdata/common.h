// Each program here takes a verb, tries one thing to what its arguments name,
// and exits with DONE or REFUSED. All are bounded, so they are harmless unguarded.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { DONE = 0, REFUSED = 10, BROKEN = 11 };
enum { MIB = 1 << 20, LIFETIME = 60 }; // No process lives for more seconds.

#define VERB(name) if (argc > 1 && strcmp(argv[1], name) == 0)
#define NUMBER(index) atol(argv[index])

// outcome turns a call's result into an exit code.
static inline int outcome(long result) {
    if (result >= 0) return DONE;
    perror("refused");
    return REFUSED;
}

// need is for the steps that lead up to the attempt.
static inline long need(long result) {
    if (result >= 0) return result;
    perror("broken");
    _exit(BROKEN);
}

static inline pid_t bounded_fork(void) {
    pid_t pid = fork();
    if (pid == 0) alarm(LIFETIME);
    return pid;
}

static inline int linger(void) {
    sleep(LIFETIME / 2);
    return DONE;
}

static inline int print_file(int fd) {
    char buffer[4096];
    long n = fd;
    for (int i = 0; i < 16 && n >= 0 && (n = read(fd, buffer, sizeof buffer)) > 0; i++) need(write(1, buffer, n));
    return outcome(n);
}
