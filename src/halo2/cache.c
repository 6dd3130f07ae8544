// A file is the parameters as halo2 writes them, and then a checksum of its own name and those.
//
// Whoever chooses a verifier's parameters can forge proofs for it. The checksum finds damage, and a
// file under another's name. Against forgery, a file counts only if it is no link, and no other
// user can have written it or its folder.
#include "halo2/cache.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/cache_folder.h"
#include "support/checksum.h"
#include "support/file.h"

enum { POINT_SIZE = 32, SEAL_SIZE = 8 };

typedef struct {
    unsigned char bytes[SEAL_SIZE];
} Seal;

static bool find_path(Text *path, CacheEntry entry) {
    if (entry.folder && *entry.folder) {
        text_printf(path, "%s", entry.folder);
    } else if (!cache_folder_find(path)) {
        return false;
    }
    text_printf(path, "/halo2-v1-%s-%u.params", entry.field == BRIDGE_PALLAS ? "pallas" : "vesta",
                entry.height_bits);
    return !path->failed;
}

static bool make_seal(Seal *seal, const char *path, const char *bytes, size_t size) {
    const char *name = strrchr(path, '/');
    Checksum *checksum = checksum_start();
    if (!checksum) {
        return false;
    }
    checksum_add(checksum, name, strlen(name));
    checksum_add(checksum, bytes, size);
    const uint64_t sum = checksum_finish(checksum);
    for (size_t i = 0; i < SEAL_SIZE; i++) {
        seal->bytes[i] = (unsigned char)(sum >> (8 * i));
    }
    return true;
}

// Reads from the descriptor that was judged, so that the file cannot be swapped in between.
static bool read_trusted(Text *contents, char *path, size_t size) {
    const int folder = cache_folder_open(path);
    if (folder < 0) {
        return false;
    }
    const int file =
        openat(folder, strrchr(path, '/') + 1, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    (void)close(folder);
    if (file < 0) {
        return false;
    }
    struct stat status;
    if (cache_is_trusted(file, &status) && S_ISREG(status.st_mode) &&
        (uint64_t)status.st_size == size && VEC_RESERVE(contents, size + 1)) {
        for (ssize_t got = 1; got > 0 && contents->count < size;) {
            got = TEMP_FAILURE_RETRY(
                read(file, contents->items + contents->count, size - contents->count));
            contents->count += got > 0 ? (size_t)got : 0;
        }
    }
    (void)close(file);
    return contents->count == size;
}

bool cache_load(CacheEntry entry, Text *parameters) {
    // The height, two bases of that many points, and two more points.
    const size_t size = sizeof(uint32_t) + (((size_t)2 << entry.height_bits) + 2) * POINT_SIZE;
    Text path = {0};
    Seal seal;
    const bool is_sound = find_path(&path, entry) &&
                          read_trusted(parameters, path.items, size + SEAL_SIZE) &&
                          make_seal(&seal, path.items, parameters->items, size) &&
                          memcmp(&seal, parameters->items + size, SEAL_SIZE) == 0;
    parameters->count = is_sound ? size : 0;
    text_free(&path);
    return is_sound;
}

// An output would write through a link or into a pipe.
static bool clear_way(const char *path) {
    struct stat status;
    return lstat(path, &status) != 0 || S_ISREG(status.st_mode) || unlink(path) == 0;
}

// Runs that race write the same bytes, and each moves a whole file into place.
void cache_store(CacheEntry entry, const Text *parameters) {
    Text path = {0};
    Seal seal;
    if (find_path(&path, entry) &&
        make_seal(&seal, path.items, parameters->items, parameters->count)) {
        Output output = {0};
        Diag ignored = {0};
        if (cache_folder_make(path.items) && clear_way(path.items) &&
            output_open(&output, path.items, OUTPUT_PRIVATE, &ignored)) {
            output_write(&output, parameters->items, parameters->count);
            output_write(&output, &seal, sizeof seal);
            (void)!output_commit(&output, 1, &ignored);
        }
        output_close(&output);
    }
    text_free(&path);
}
