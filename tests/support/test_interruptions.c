// A host may handle signals without SA_RESTART. Each test's other end of a pipe interrupts the
// library many times before each of its own steps.
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "support/file.h"
#include "support/file_view.h"
#include "testing.h"

#define PIPE "interrupted.pipe"

enum { PIECES = 8, PIECE = 1 << 16, SIZE = PIECES * PIECE };

typedef struct {
    pthread_t library;
    pthread_t thread;
    uint8_t sent[SIZE];
    uint8_t received[SIZE + 1];
    size_t moved;
} Peer;

static void do_nothing(int number) {
    (void)number;
}

static void interrupt(const Peer *peer) {
    for (int i = 0; i < 10; i++) {
        (void)pthread_kill(peer->library, SIGUSR1);
        (void)nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
}

static void *send_slowly(void *context) {
    Peer *peer = context;
    interrupt(peer);
    int file = open(PIPE, O_WRONLY);
    for (; peer->moved < SIZE; peer->moved += PIECE) {
        interrupt(peer);
        if (write(file, peer->sent + peer->moved, PIECE) != PIECE) {
            break;
        }
    }
    (void)close(file);
    return NULL;
}

static void *receive_slowly(void *context) {
    Peer *peer = context;
    interrupt(peer);
    int file = open(PIPE, O_RDONLY);
    for (ssize_t got = 1; got > 0; peer->moved += got > 0 ? (size_t)got : 0) {
        interrupt(peer);
        got = read(file, peer->received + peer->moved, sizeof peer->received - peer->moved);
    }
    (void)close(file);
    return NULL;
}

static Peer *start(void *(*work)(void *)) {
    Peer *peer = test_calloc(1, sizeof *peer);
    peer->library = pthread_self();
    for (size_t i = 0; i < SIZE; i++) {
        peer->sent[i] = (uint8_t)(i % 251);
    }
    (void)unlink(PIPE);
    assert_int_equal(mkfifo(PIPE, 0600), 0);
    assert_int_equal(sigaction(SIGUSR1, &(struct sigaction){.sa_handler = do_nothing}, NULL), 0);
    assert_int_equal(pthread_create(&peer->thread, NULL, work, peer), 0);
    return peer;
}

static void finish(Peer *peer, const void *bytes) {
    assert_int_equal(pthread_join(peer->thread, NULL), 0);
    assert_int_equal(peer->moved, SIZE);
    assert_memory_equal(bytes, peer->sent, SIZE);
    assert_int_equal(unlink(PIPE), 0);
    test_free(peer);
}

TEST(a_file_is_read_whole) {
    Diag diag = {0};
    Text contents = {0};
    Peer *peer = start(send_slowly);
    assert_true(file_read(&contents, PIPE, SIZE, &diag));
    assert_int_equal(contents.count, SIZE);
    finish(peer, contents.items);
    text_free(&contents);
}

TEST(a_view_is_read_whole) {
    Diag diag = {0};
    FileView view;
    Peer *peer = start(send_slowly);
    assert_true(file_view_open(&view, PIPE, &diag));
    assert_int_equal(view.size, SIZE);
    finish(peer, file_view_at(&view, 0, SIZE));
    file_view_close(&view);
}

static void write_whole(int further_flags) {
    Diag diag = {0};
    Output output;
    Peer *peer = start(receive_slowly);
    assert_true(output_open(&output, PIPE, OUTPUT_PUBLIC, &diag));
    assert_int_equal(fcntl(output.file, F_SETFL, further_flags), 0);
    output_write(&output, peer->sent, 5);
    output_write(&output, peer->sent + 5, SIZE - 12);
    output_write(&output, peer->sent + SIZE - 7, 7);
    assert_true(output_commit(&output, 1, &diag));
    output_close(&output);
    finish(peer, peer->received);
}

TEST(an_output_is_written_whole) {
    write_whole(0);
}

TEST(so_is_one_that_does_not_wait) {
    write_whole(O_NONBLOCK);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_read_whole),
        cmocka_unit_test(a_view_is_read_whole),
        cmocka_unit_test(an_output_is_written_whole),
        cmocka_unit_test(so_is_one_that_does_not_wait),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
