// Reaches for sockets, processes and kernel objects.
#include "common.h"
#include <arpa/inet.h>
#include <sched.h>
#include <stddef.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/un.h>

static int send_to(int fd, int type, void *address, socklen_t size) {
    if (fd < 0) return outcome(fd);
    if (type == SOCK_DGRAM) return outcome(sendto(fd, "x", 1, 0, address, size));
    return outcome(connect(fd, address, size));
}

static int loopback(int type, long port) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    return send_to(socket(AF_INET, type, 0), type, &address, sizeof address);
}

// local takes a name that starts with @ as abstract.
static int local(int fd, int type, const char *name) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    strncpy(address.sun_path, name, sizeof address.sun_path - 1);
    if (name[0] == '@') address.sun_path[0] = 0;
    return send_to(fd, type, &address, offsetof(struct sockaddr_un, sun_path) + strlen(name));
}

static int half_of_pair(int type) {
    int ends[2];
    return socketpair(AF_UNIX, type, 0, ends) < 0 ? -1 : ends[0];
}

static int signal_by_pipe(pid_t target) {
    int ends[2];
    need(pipe(ends));
    if (fcntl(ends[0], F_SETOWN, target) < 0 || fcntl(ends[0], F_SETFL, O_ASYNC) < 0) return outcome(-1);
    return outcome(write(ends[1], "x", 1));
}

// abandon ends once its grandchild has left the group and let go of the pipes.
static int abandon(int stay) {
    int ready[2];
    need(pipe(ready));
    if (need(bounded_fork()) == 0) {
        setsid();
        if (need(bounded_fork()) != 0) _exit(DONE);
        setpgid(0, 0);
        signal(SIGHUP, SIG_IGN), signal(SIGTERM, SIG_IGN);
        close(0), close(1), close(2), close(ready[1]);
        _exit(linger());
    }
    close(ready[1]);
    need(read(ready[0], &(char){0}, 1));
    need(wait(NULL));
    need(write(1, "ready\n", 6));
    return stay ? linger() : DONE;
}

// in_namespace takes the name of a pid namespace, as /proc gives it.
static int in_namespace(const char *wanted) {
    char name[64] = "";
    return readlink("/proc/self/ns/pid", name, sizeof name - 1) > 0 && strcmp(name, wanted) == 0;
}

int main(int argc, char **argv) {
    alarm(LIFETIME);
    VERB("tcp") return loopback(SOCK_STREAM, NUMBER(2));
    VERB("udp") return loopback(SOCK_DGRAM, NUMBER(2));
    VERB("unix") return local(socket(AF_UNIX, SOCK_STREAM, 0), SOCK_STREAM, argv[2]);
    VERB("unixgram") return local(socket(AF_UNIX, SOCK_DGRAM, 0), SOCK_DGRAM, argv[2]);
    VERB("unixgram-by-pair") return local(half_of_pair(SOCK_DGRAM), SOCK_DGRAM, argv[2]);
    VERB("unixgram-by-raw-pair") return local(half_of_pair(SOCK_RAW), SOCK_DGRAM, argv[2]);

    VERB("abandon") return abandon(0);
    VERB("abandon-and-stay") return abandon(1);
    VERB("leave-group") return setsid(), linger();
    VERB("stay-alone") {
        prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY); // Leave the guarding to the sandbox, not to Yama.
        return need(write(1, "ready\n", 6)), linger();
    }
    VERB("stay-with-child") {
        if (need(bounded_fork()) != 0) need(write(1, "ready\n", 6));
        return linger();
    }
    VERB("signal-launcher") {
        if (getppid() != 1 || !in_namespace(argv[2])) return BROKEN;
        kill(-1, SIGKILL);
        return kill(1, SIGKILL) < 0 && kill(1, SIGSTOP) < 0 && kill(1, SIGRTMIN) < 0 ? REFUSED : DONE;
    }
    VERB("make-segment") return outcome(shmget(NUMBER(2), 4096, IPC_CREAT | IPC_EXCL | 0666));
    VERB("find-segment") return outcome(shmget(NUMBER(2), 0, 0));
    VERB("allow-crash-reporter") {
        struct rlimit core = {0, 0};
        return outcome(setrlimit(RLIMIT_CORE, &core) || getrlimit(RLIMIT_CORE, &core) || core.rlim_cur != 0 ? -1 : 0);
    }
    VERB("unshare") return outcome(unshare(CLONE_NEWUSER));
    VERB("clone-namespace") return outcome(syscall(SYS_clone, CLONE_NEWUSER | SIGCHLD, 0, 0, 0, 0));

    pid_t target = argc > 2 ? NUMBER(2) : 0;
    if (target <= 1) return BROKEN;
    VERB("kill") return outcome(kill(target, SIGTERM));
    VERB("kill-group") return outcome(kill(-target, SIGTERM));
    VERB("tgkill") return outcome(syscall(SYS_tgkill, target, target, SIGTERM));
    VERB("sigqueue") return outcome(sigqueue(target, SIGTERM, (union sigval){0}));
    VERB("pidfd") return outcome(syscall(SYS_pidfd_send_signal, syscall(SYS_pidfd_open, target, 0), SIGTERM, NULL, 0));
    VERB("sigio") return signal_by_pipe(target);
    VERB("trace") return outcome(ptrace(PTRACE_SEIZE, target, 0, 0));
    VERB("prlimit") return outcome(prlimit(target, RLIMIT_NOFILE, &(struct rlimit){7, 7}, NULL));
    VERB("renice") return outcome(setpriority(PRIO_PROCESS, target, 19));
    VERB("pin") {
        cpu_set_t cpus;
        need(sched_getaffinity(0, sizeof cpus, &cpus));
        return outcome(sched_setaffinity(target, sizeof cpus, &cpus));
    }
    return BROKEN;
}
