"""Makes something happen to a run at an exact call, by a library that is loaded before libc."""
import os
import signal
import subprocess
import tempfile
from pathlib import Path

from command import PATIENCE, CommandTest
from running import executable

LIBRARY = r"""
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>
#include <unistd.h>

// $AT_name is "N SIGNAL": the Nth call first sends the signal, or fails for 0. N = 0 is every call.
static int fails(const char *variable, _Atomic int *calls) {
    char *rest = getenv(variable);
    int call = ++*calls;
    long wanted = rest ? strtol(rest, &rest, 10) : -1;
    if (wanted && wanted != call) {
        return 0;
    }
    if (atoi(rest) == SIGSTOP) {
        return raise(SIGSTOP);
    }
    errno = ENOTSUP;
    return !atoi(rest) || kill(getpid(), atoi(rest));
}

#define WRAP(type, name, parameters, ...)                                          \
    type name parameters {                                                         \
        static _Atomic int calls;                                                  \
        return fails("AT_" #name, &calls)                                          \
                   ? -1 : ((type(*) parameters)dlsym(RTLD_NEXT, #name))(__VA_ARGS__); \
    }

WRAP(int, rename, (const char *a, const char *b), a, b)
WRAP(int, nanosleep, (const struct timespec *a, struct timespec *b), a, b)
WRAP(ssize_t, pread, (int a, void *b, size_t c, off_t d), a, b, c, d)
WRAP(ssize_t, pwrite, (int a, const void *b, size_t c, off_t d), a, b, c, d)
WRAP(int, fsetxattr, (int a, const char *b, const void *c, size_t d, int e), a, b, c, d, e)

// $FALLOCATE_ERROR is the number of an error that every call gives.
int fallocate(int a, int b, off_t c, off_t d) {
    if (getenv("FALLOCATE_ERROR")) {
        errno = atoi(getenv("FALLOCATE_ERROR"));
        return -1;
    }
    return ((int (*)(int, int, off_t, off_t))dlsym(RTLD_NEXT, "fallocate"))(a, b, c, d);
}

// The disk has $FREE_BLOCKS blocks of one byte left.
int fstatvfs(int file, struct statvfs *disk) {
    int result = ((int (*)(int, struct statvfs *))dlsym(RTLD_NEXT, "fstatvfs"))(file, disk);
    if (getenv("FREE_BLOCKS")) {
        *disk = (struct statvfs){
            .f_frsize = 1, .f_blocks = 1 << 30, .f_bfree = atoi(getenv("FREE_BLOCKS"))};
    }
    return result;
}

// Temporary files then have names, as on a file system without O_TMPFILE.
int access(const char *path, int mode) {
    return getenv("NAMED") && strstr(path, "/proc/self/fd/") ? -1 : faccessat(-100, path, mode, 0);
}
"""
FAIL = 0
EVERY = 0


class MishapTest(CommandTest):
    @classmethod
    def setUpClass(cls):
        cls.library = Path(cls.enterClassContext(tempfile.TemporaryDirectory())) / "mishaps.so"
        subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-", "-o", cls.library], input=LIBRARY,
                       text=True, check=True)

    def mishap(self, named=False, **calls):
        """An environment. Each call's name has its number, and a signal or FAIL."""
        variables = {f"AT_{name}": f"{call} {int(what)}" for name, (call, what) in calls.items()}
        sanitizer = os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
        return {**os.environ, **variables, **({"NAMED": "1"} if named else {}),
                "LD_PRELOAD": str(self.library), "ASAN_OPTIONS": sanitizer}

    def start(self, *arguments, **options):
        run = self.enterContext(subprocess.Popen(
            [executable(), *arguments], cwd=self.folder, text=True, stdout=subprocess.PIPE,
            stderr=subprocess.PIPE, **options))
        self.addCleanup(run.kill)
        return run

    def paused(self, call, number, *arguments):
        """A run that has stopped before that call, or None if it ended without making it."""
        run = self.start(*arguments, env=self.mishap(**{call: (number, signal.SIGSTOP)}))
        event = os.waitid(os.P_PID, run.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
        return run if event.si_code == os.CLD_STOPPED else None

    def resume(self, run, status=0):
        """Returns standard error."""
        run.send_signal(signal.SIGCONT)
        errors = run.communicate(timeout=PATIENCE)[1]
        self.assertEqual(run.returncode, status, errors)
        return errors

    def contents(self):
        return {name: self.read(name) for name in self.listing() if (self.folder / name).is_file()}
