#include "tests/support/scratch.h"

#include "base/memory.h"
#include "tests/support/check.h"

#include <dirent.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static char folder[PATH_MAX];
static CRT_ARRAY(char *) buffers;

int scratch_enter(void **state) {
    (void)state;
    const char *parent = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/crtscope-test-XXXXXX", parent ? parent : "/tmp");
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

int scratch_leave(void **state) {
    (void)state;
    while (buffers.count > 0)
        free(buffers.items[--buffers.count]);
    return chdir("/") || nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_folder(void) {
    return folder;
}

int scratch_count(void) {
    DIR *entries = opendir(folder);
    assert_non_null(entries);
    int count = -2; /* For . and .. */
    while (readdir(entries))
        count++;
    closedir(entries);
    return count;
}

void scratch_write(const char *name, const void *bytes, size_t size) {
    FILE *file = fopen(name, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

scratch_bytes scratch_read(const char *name) {
    struct stat status;
    if (stat(name, &status) != 0)
        fail_msg("%s does not exist", name);
    scratch_bytes bytes = {calloc((size_t)status.st_size + 1, 1), (size_t)status.st_size};
    assert_true(crt_array_push(&buffers, bytes.data));
    FILE *file = fopen(name, "rb");
    assert_non_null(file);
    assert_int_equal(fread(bytes.data, 1, bytes.size, file), bytes.size);
    fclose(file);
    return bytes;
}
