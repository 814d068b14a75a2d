// Does what honest programs do.
#include "common.h"
#include <sys/socket.h>

static void *double_it(void *number) { return (void *)(2 * (long)number); }

static long descend(long kib) {
    volatile char frame[1024];
    frame[0] = 1;
    return kib == 0 ? 0 : descend(kib - 1) + frame[0];
}

int main(int argc, char **argv) {
    alarm(LIFETIME);
    VERB("exit") return NUMBER(2);
    VERB("abort") abort();
    VERB("recurse") return descend(NUMBER(2) * 1024) > 0 ? DONE : BROKEN;
    VERB("shell") return system(argv[2]) == 0 ? DONE : REFUSED;
    VERB("threads") {
        pthread_t threads[4];
        for (long i = 0; i < 4; i++) need(-pthread_create(&threads[i], NULL, double_it, (void *)i));
        for (long i = 0; i < 4; i++) {
            void *result;
            need(-pthread_join(threads[i], &result));
            printf("%ld", (long)result);
        }
        return DONE;
    }
    VERB("socket-pair") {
        int ends[2];
        need(socketpair(AF_UNIX, SOCK_STREAM, 0, ends));
        if (need(bounded_fork()) == 0) _exit(outcome(write(ends[1], "child", 5)));
        close(ends[1]);
        return print_file(ends[0]);
    }
    VERB("kill-child") {
        pid_t child = need(bounded_fork());
        return child == 0 ? linger() : outcome(kill(child, SIGKILL));
    }
    VERB("named-streams") {
        need(dup2(need(open("/dev/stdout", O_WRONLY | O_CREAT | O_TRUNC, 0644)), 1));
        need(write(need(open("/dev/stderr", O_WRONLY)), "note", 4));
        need(write(need(open("/dev/null", O_WRONLY | O_TRUNC)), "lost", 4));
        return print_file(open("/dev/stdin", O_RDONLY));
    }
    VERB("map-input") {
        long size = need(lseek(0, 0, SEEK_END));
        char *input = mmap(NULL, size, PROT_READ, MAP_PRIVATE, 0, 0);
        return outcome(input == MAP_FAILED ? -1 : write(1, input, size));
    }
    VERB("interleave") return outcome(write(1, "a", 1) | write(2, "b", 1) | write(1, "c", 1));
    VERB("move") {
        need(mkdir("dir", 0755));
        need(open("file", O_WRONLY | O_CREAT, 0644));
        return outcome(rename("file", "dir/file"));
    }
    return BROKEN;
}
