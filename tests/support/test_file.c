// Outputs appear whole or not at all. Each test runs in an empty folder of its own.
#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/file.h"
#include "support/file_view.h"
#include "testing.h"

// Every test runs again as if /proc were not mounted, which makes temporary files take a name.
#define NO_PROC "TEST_WITHOUT_PROC"

int access_in_tests(const char *path, int mode) __asm__("access");

int access_in_tests(const char *path, int mode) {
    bool is_hidden = getenv(NO_PROC) && strstr(path, "/proc/") == path;
    return is_hidden ? -1 : faccessat(AT_FDCWD, path, mode, 0);
}

static int enter_folder(void **state) {
    char *name = *state = strdup("outputs.XXXXXX");
    umask(022);
    int file = name ? mkstemp(name) : -1;
    return file < 0 || close(file) || unlink(name) || mkdir(name, 0700) || chdir(name) ? -1 : 0;
}

static size_t visit_files(bool removes) {
    DIR *folder = opendir(".");
    size_t count = 0;
    for (const struct dirent *entry = NULL; folder && (entry = readdir(folder));) {
        count += entry->d_name[0] != '.' && (!removes || remove(entry->d_name) == 0);
    }
    assert_true(folder && closedir(folder) == 0);
    return count;
}

static int leave_folder(void **state) {
    visit_files(true);
    bool failed = chdir("..") || rmdir(*state);
    free(*state);
    return failed ? -1 : 0;
}

static Output started(const char *path, OutputPrivacy privacy, const char *text) {
    Diag diag = {0};
    Output output;
    assert_true(output_open(&output, path, privacy, &diag));
    output_write(&output, text, strlen(text));
    return output;
}

static void write_file(const char *path, OutputPrivacy privacy, const char *text) {
    Diag diag = {0};
    Output output = started(path, privacy, text);
    assert_true(output_commit(&output, 1, &diag));
    output_close(&output);
}

static void assert_holds(const char *path, const char *text) {
    Diag diag = {0};
    Text contents = {0};
    assert_true(file_read(&contents, path, strlen(text), &diag));
    assert_string_equal(text_string(&contents), text);
    text_free(&contents);
}

static mode_t mode_of(const char *path) {
    struct stat status;
    assert_int_equal(lstat(path, &status), 0);
    return status.st_mode;
}

TEST(the_old_file_stays_until_the_commit) {
    Diag diag = {0};
    write_file("a", OUTPUT_PUBLIC, "old");
    Output outputs[] = {started("a", OUTPUT_PUBLIC, "new"), {0}, started("b", OUTPUT_PUBLIC, "")};
    output_flush(&outputs[0]);
    assert_holds("a", "old");
    assert_int_not_equal(access("b", F_OK), 0);
    assert_true(output_commit(outputs, COUNT_OF(outputs), &diag));
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        output_close(&outputs[i]);
    }
    assert_holds("a", "new");
    assert_holds("b", "");
    assert_int_equal(visit_files(false), 2);
}

TEST(an_abandoned_output_leaves_nothing) {
    Output output = started("a", OUTPUT_PRIVATE, "secret");
    output_close(&output);
    assert_int_equal(visit_files(false), 0);
}

TEST(an_unfinished_output_has_no_name_where_the_system_allows) {
    int probe = getenv(NO_PROC) ? -1 : open(".", O_WRONLY | O_TMPFILE, 0600);
    bool is_allowed = probe >= 0 && close(probe) == 0 && access("/proc/self/fd", F_OK) == 0;
    Output output = started("a", OUTPUT_PRIVATE, "secret");
    assert_int_equal(visit_files(false), is_allowed ? 0 : 1);
    output_close(&output);
}

TEST(one_failed_write_holds_back_every_output) {
    Diag diag = {0};
    struct rlimit usual;
    write_file("a", OUTPUT_PUBLIC, "old");
    Output outputs[] = {started("a", OUTPUT_PUBLIC, "new"),
                        started("b", OUTPUT_PUBLIC, "more than the limit")};
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_true(signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    int refused = setrlimit(RLIMIT_FSIZE, &(struct rlimit){8, usual.rlim_max});
    bool committed = output_commit(outputs, COUNT_OF(outputs), &diag);
    assert_int_equal(refused | setrlimit(RLIMIT_FSIZE, &usual), 0);
    output_close(&outputs[0]);
    output_close(&outputs[1]);
    assert_false(committed);
    assert_non_null(strstr(diag.message, "b: error: cannot write"));
    assert_holds("a", "old");
    assert_int_equal(visit_files(false), 1);
}

TEST(a_private_file_is_never_readable_by_others) {
    write_file("a", OUTPUT_PUBLIC, "public");
    assert_int_equal(mode_of("a") & 0777, 0644);
    Output output = started("a", OUTPUT_PRIVATE, "secret");
    struct stat status;
    assert_int_equal(fstat(output.file, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
    output_close(&output);
    write_file("a", OUTPUT_PRIVATE, "secret");
    assert_int_equal(mode_of("a") & 0777, 0600);
}

TEST(a_symbolic_link_is_written_through) {
    write_file("target", OUTPUT_PUBLIC, "old");
    assert_int_equal(symlink("target", "link"), 0);
    write_file("link", OUTPUT_PUBLIC, "new");
    assert_true(S_ISLNK(mode_of("link")));
    assert_holds("target", "new");
}

TEST(a_pipe_is_written_directly) {
    char received[8] = {0};
    assert_int_equal(mkfifo("pipe", 0600), 0);
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    if (reader < 0) {
        fail();
        return;
    }
    write_file("pipe", OUTPUT_PUBLIC, "through");
    assert_int_equal(read(reader, received, sizeof received - 1), strlen("through"));
    assert_int_equal(close(reader), 0);
    assert_string_equal(received, "through");
    assert_true(S_ISFIFO(mode_of("pipe")));
}

TEST(a_folder_that_takes_a_name_meanwhile_holds_back_every_output) {
    Diag diag = {0};
    write_file("b", OUTPUT_PUBLIC, "old");
    Output outputs[] = {started("a", OUTPUT_PUBLIC, "new"), started("b", OUTPUT_PUBLIC, "new")};
    assert_int_equal(mkdir("a", 0700), 0);
    assert_false(output_commit(outputs, COUNT_OF(outputs), &diag));
    assert_int_equal(visit_files(false), 2);
    output_close(&outputs[0]);
    output_close(&outputs[1]);
    assert_true(S_ISDIR(mode_of("a")));
    assert_holds("b", "old");
}

TEST(a_view_shows_one_version_or_fails) {
    Diag diag = {0};
    FileView replaced;
    FileView overwritten;
    write_file("a", OUTPUT_PUBLIC, "first");
    assert_true(file_view_open(&replaced, "a", &diag));
    write_file("a", OUTPUT_PUBLIC, "second");
    assert_memory_equal(file_view_at(&replaced, 1, 4), "irst", 4);
    assert_true(file_view_open(&overwritten, "a", &diag));
    assert_int_equal(truncate("a", 1), 0);
    assert_null(file_view_at(&overwritten, 0, 1));
    assert_non_null(strstr(diag.message, "a: error: the file changed"));
    file_view_close(&replaced);
    file_view_close(&overwritten);
}

TEST(errors_name_the_file) {
    Diag unwritable = {0};
    Diag missing = {0};
    Diag too_large = {0};
    Output output;
    Text contents = {0};
    write_file("a", OUTPUT_PUBLIC, "four");
    assert_false(output_open(&output, "nowhere/a", OUTPUT_PUBLIC, &unwritable));
    assert_false(file_read(&contents, "b", 4, &missing));
    assert_false(file_read(&contents, "a", 3, &too_large));
    assert_non_null(strstr(unwritable.message, "nowhere/a: error: cannot write"));
    assert_non_null(strstr(missing.message, "b: error: cannot read"));
    assert_int_equal(too_large.status, ASSIGNER_UNSUPPORTED);
    output_close(&output);
    text_free(&contents);
}

TEST(two_names_for_one_file_are_recognised) {
    assert_true(file_same("a", "./a"));
    assert_false(file_same("a", "b"));
    write_file("a", OUTPUT_PUBLIC, "");
    write_file("b", OUTPUT_PUBLIC, "");
    assert_int_equal(symlink("a", "link"), 0);
    assert_true(file_same("link", "a"));
    assert_false(file_same("link", "b"));
}

#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_folder, leave_folder)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(the_old_file_stays_until_the_commit),
        IN_FOLDER(an_abandoned_output_leaves_nothing),
        IN_FOLDER(an_unfinished_output_has_no_name_where_the_system_allows),
        IN_FOLDER(one_failed_write_holds_back_every_output),
        IN_FOLDER(a_private_file_is_never_readable_by_others),
        IN_FOLDER(a_symbolic_link_is_written_through),
        IN_FOLDER(a_pipe_is_written_directly),
        IN_FOLDER(a_folder_that_takes_a_name_meanwhile_holds_back_every_output),
        IN_FOLDER(a_view_shows_one_version_or_fails),
        IN_FOLDER(errors_name_the_file),
        IN_FOLDER(two_names_for_one_file_are_recognised),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    return failures || setenv(NO_PROC, "1", 1) || cmocka_run_group_tests(tests, NULL, NULL);
}
