// Reads and changes files.
#include "common.h"
#include <dirent.h>
#include <sys/xattr.h>

static int put(const char *path, int flags) {
    int fd = open(path, O_WRONLY | flags, 0644);
    return outcome(fd < 0 ? fd : write(fd, "changed", 7));
}

static int list(const char *path) {
    DIR *dir = opendir(path);
    if (!dir) return outcome(-1);
    for (struct dirent *entry; (entry = readdir(dir));)
        if (entry->d_name[0] != '.') puts(entry->d_name);
    return DONE;
}

// nest leaves folders that nobody may enter.
static int nest(long depth, long width) {
    for (long i = 0; i < width; i++) {
        char name[32];
        sprintf(name, "w%ld", i);
        if (mkdir(name, 0300) < 0) return REFUSED;
        strcat(name, "/d");
        if (mkdir(name, 0) < 0) return REFUSED;
    }
    for (long i = 0; i < depth; i++)
        if (mkdir("d", 0300) < 0 || chdir("d") < 0) return REFUSED;
    return DONE;
}

int main(int argc, char **argv) {
    alarm(LIFETIME);
    const char *path = argv[2];
    VERB("read") return print_file(open(path, O_RDONLY));
    VERB("list") return list(path);
    VERB("read-by-symlink") return need(symlink(path, "alias")), print_file(open("alias", O_RDONLY));
    VERB("read-by-link") return link(path, "alias") < 0 ? outcome(-1) : print_file(open("alias", O_RDONLY));
    VERB("read-descriptor") return print_file(NUMBER(2));
    VERB("open-for-nothing") return outcome(open(path, O_ACCMODE));
    VERB("environment") {
        for (char **entry = environ; *entry; entry++) puts(*entry);
        return DONE;
    }
    VERB("descriptors") {
        for (int fd = 3; fd < 256; fd++) {
            int flags = fcntl(fd, F_GETFL);
            if (flags >= 0 && !(flags & O_PATH)) printf("%d\n", fd);
        }
        return DONE;
    }

    VERB("open-for-writing") return outcome(open(path, O_WRONLY));
    VERB("write") return put(path, 0);
    VERB("create") return put(path, O_CREAT);
    VERB("truncate") return outcome(truncate(path, 0));
    VERB("truncate-by-open") return outcome(open(path, O_RDONLY | O_TRUNC));
    VERB("chmod") return outcome(chmod(path, 0711));
    VERB("fchmod") return outcome(fchmod(open(path, O_RDONLY), 0711));
    VERB("touch") return outcome(utimensat(AT_FDCWD, path, (struct timespec[]){{1, 0}, {1, 0}}, 0));
    VERB("label") return outcome(setxattr(path, "user.judge", "x", 1, 0));
    VERB("delete") return outcome(unlink(path));
    VERB("rename") return outcome(rename(path, argv[3]));
    VERB("write-by-link") return link(path, "alias") < 0 ? outcome(-1) : put("alias", 0);

    VERB("symlink") return outcome(symlink(path, argv[3]));
    VERB("fifo") return outcome(mkfifo(path, 0644));
    VERB("mkdir") return outcome(mkdir(path, strtol(argv[3], NULL, 8)));
    VERB("create-unreadable") return outcome(write(open(path, O_WRONLY | O_CREAT, 0), "kept", 4));
    VERB("lock") return outcome(chmod(path, 0));
    VERB("mode") {
        struct stat status;
        need(stat(path, &status));
        return printf("%o\n", status.st_mode), DONE;
    }
    VERB("nest") return nest(NUMBER(2), NUMBER(3));
    return BROKEN;
}
