// Two threads load a program at the same moment.
//
//     loaders PROGRAM
#include <assigner/assigner.h>
#include <dlfcn.h>
#include <pthread.h>
#include <unistd.h>

static pthread_barrier_t both;

// The library calls this one. It keeps the threads in step, so that each worker is born with the
// pipes of both.
pid_t fork(void) {
    pid_t (*system_fork)(void) = (pid_t (*)(void))dlsym(RTLD_NEXT, "fork");
    pthread_barrier_wait(&both);
    pid_t child = system_fork();
    if (child != 0) {
        pthread_barrier_wait(&both);
    }
    return child;
}

static void *load(void *path) {
    assigner_error error = {0};
    assigner_program *program = NULL;
    bool has_loaded = assigner_program_load(&program, path, &error) == ASSIGNER_OK;
    assigner_program_free(program);
    return has_loaded ? path : NULL;
}

int main(int argc, char **argv) {
    enum { SECONDS_BEFORE_GIVING_UP = 60 };
    alarm(SECONDS_BEFORE_GIVING_UP);
    pthread_t other;
    if (argc != 2 || pthread_barrier_init(&both, NULL, 2) != 0 ||
        pthread_create(&other, NULL, load, argv[1]) != 0) {
        return 2;
    }
    void *ours = load(argv[1]);
    void *theirs = NULL;
    pthread_join(other, &theirs);
    return ours && theirs ? 0 : 1;
}
