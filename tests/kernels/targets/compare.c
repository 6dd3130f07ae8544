// Checks kernels that run in another process against GMP: compare_kernels MODULUS LIMBS COMMAND...
// Each operand has about LIMBS limbs of random elements after its edge values.
// The command reads calls and their blocks on stdin, and answers with the changed blocks.
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "kernels/oracle.h"
#include "testing.h"

typedef struct {
    FILE *requests;
    FILE *answers;
} Pipes;

static void perform_there(const void *context, const KernelCall *call, Limb *block) {
    const Pipes *pipes = context;
    assert_int_equal(fwrite(call, sizeof *call, 1, pipes->requests), 1);
    assert_int_equal(fwrite(block, sizeof *block, call->length, pipes->requests), call->length);
    assert_int_equal(fflush(pipes->requests), 0);
    assert_int_equal(fread(block, sizeof *block, call->length, pipes->answers), call->length);
}

static pid_t start(Pipes *pipes, char **command) {
    int down[2] = {0};
    int up[2] = {0};
    assert_true(pipe(down) == 0 && pipe(up) == 0);
    pid_t child = fork();
    if (child == 0) {
        dup2(down[0], STDIN_FILENO);
        dup2(up[1], STDOUT_FILENO);
        close(down[1]);
        close(up[0]);
        execvp(command[0], command);
        _exit(127);
    }
    close(down[0]);
    close(up[1]);
    *pipes = (Pipes){fdopen(down[1], "w"), fdopen(up[0], "r")};
    assert_true(child > 0 && pipes->requests && pipes->answers);
    return child;
}

static void agrees_with_gmp(void **state) {
    char **arguments = *state;
    mpz_t modulus;
    assert_int_equal(mpz_init_set_str(modulus, arguments[0], 0), 0);
    size_t random_limbs = strtoul(arguments[1], NULL, 10);
    Pipes pipes;
    pid_t child = start(&pipes, arguments + 2);
    check_performer(perform_there, &pipes, modulus, 1 + random_limbs / mpz_size(modulus));
    assert_int_equal(fclose(pipes.requests), 0);
    assert_int_equal(fclose(pipes.answers), 0);
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    mpz_clear(modulus);
}

int main(int argc, char **argv) {
    if (argc < 4) {
        (void)fputs("usage: compare_kernels MODULUS LIMBS COMMAND...\n", stderr);
        return 2;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(agrees_with_gmp, (void *)(argv + 1))};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
