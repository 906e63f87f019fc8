// A slow disk, for LD_PRELOAD. While the file named by SLOW_SYNC_FILE exists, every sync takes 30 ms longer,
// and adds a byte to that file so that the benchmark can count them.

#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static void delay(void) {
    const char *path = getenv("SLOW_SYNC_FILE");
    int count = path ? open(path, O_WRONLY | O_APPEND | O_CLOEXEC) : -1;
    if (count < 0) {
        return;
    }
    if (write(count, ".", 1) != 1) {
        abort();
    }
    close(count);
    struct timespec left = {.tv_nsec = 30 * 1000 * 1000};
    while (nanosleep(&left, &left) != 0 && errno == EINTR) {
    }
}

int fsync(int file) {
    delay();
    return syscall(SYS_fsync, file);
}

int fdatasync(int file) {
    delay();
    return syscall(SYS_fdatasync, file);
}
