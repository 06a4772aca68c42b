#include "platform/output_file.h"

#include "base/text.h"
#include "platform/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

static bool is_standard(const char *name) {
    return strcmp(name, "-") == 0;
}

static const char *shown_name(const char *name) {
    return is_standard(name) ? "standard output" : name;
}

static bool cannot_write(const char *name, crt_error *err) {
    return crt_fail(err, "cannot write %s: %s", shown_name(name), strerror(errno));
}

/* Puts `name` in place of the last part of `path`, or of all of it if `name` is absolute. */
static bool replace_name(char path[PATH_MAX], const char *name) {
    const char *slash = strrchr(path, '/');
    size_t kept = slash && name[0] != '/' ? (size_t)(slash + 1 - path) : 0;
    errno = ENAMETOOLONG;
    return (size_t)snprintf(path + kept, PATH_MAX - kept, "%s", name) < PATH_MAX - kept;
}

/* Unlike realpath, this also follows a link to a file that does not exist yet. */
static bool follow_links(const char *name, char target[PATH_MAX]) {
    char link[PATH_MAX];
    target[0] = '\0';
    for (int i = 0; i < MOST_LINKS && replace_name(target, name); i++) {
        ssize_t length = readlink(target, link, sizeof link - 1);
        if (length < 0)
            return true;
        link[length] = '\0';
        name = link;
    }
    return false;
}

/* Sets errno on failure. `old` is all zero when there is no such file yet. */
static bool inspect(const char *name, struct stat *old) {
    if (stat(name, old) != 0) {
        *old = (struct stat){0};
        return errno == ENOENT;
    }
    errno = EISDIR;
    return !S_ISDIR(old->st_mode) && access(name, W_OK) == 0;
}

static bool is_special(const struct stat *status) {
    return status->st_mode != 0 && !S_ISREG(status->st_mode);
}

/* Not mkstemp, so that a new file gets its permissions from the umask and the folder, as any other would. */
static int create_temporary(crt_output_file *file, mode_t mode) {
    static atomic_uint serial;
    for (;;) {
        char name[64];
        snprintf(name, sizeof name, ".crtscope-%ld-%u.part", (long)getpid(), serial++);
        memcpy(file->temporary, file->target, sizeof file->temporary);
        if (!replace_name(file->temporary, name))
            return -1;
        errno = EMFILE;
        if (!crt_interrupt_watch_file(file->temporary))
            return -1;
        int descriptor = open(file->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (descriptor >= 0)
            return descriptor;
        crt_interrupt_forget_file(file->temporary);
        if (errno != EEXIST)
            return -1;
    }
}

static void remove_temporary(const crt_output_file *file) {
    if (file->temporary[0]) {
        unlink(file->temporary);
        crt_interrupt_forget_file(file->temporary);
    }
}

static bool is_regular(const char *name, int standard_descriptor, struct stat *status) {
    return (is_standard(name) ? fstat(standard_descriptor, status) : stat(name, status)) == 0 &&
           S_ISREG(status->st_mode);
}

static bool same_file(const char *name, const char *other, int other_standard_descriptor) {
    struct stat a, b;
    return is_regular(name, STDOUT_FILENO, &a) && is_regular(other, other_standard_descriptor, &b) &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

/* `-o /dev/stdout >> log` must add to the log, not replace it. */
static bool is_standard_output(const char *name) {
    return is_standard(name) || same_file(name, "-", STDOUT_FILENO);
}

static int open_descriptor(crt_output_file *file) {
    struct stat old;
    if (is_standard_output(file->name))
        return fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    if (!inspect(file->name, &old))
        return -1;
    if (is_special(&old))
        return open(file->name, O_WRONLY | O_CLOEXEC | O_NOCTTY);
    if (!follow_links(file->name, file->target))
        return -1;
    mode_t mode = old.st_mode ? old.st_mode & 0777 : 0666;
    int descriptor = create_temporary(file, mode);
    if (descriptor >= 0 && old.st_mode) {
        /* Only root may give a file away, and some file systems have no owners or modes. */
        (void)!fchown(descriptor, geteuid() == 0 ? old.st_uid : (uid_t)-1, old.st_gid);
        fchmod(descriptor, mode);
    }
    return descriptor;
}

bool crt_output_open(crt_output_file *file, const char *name, crt_error *err) {
    *file = (crt_output_file){.name = name};
    int descriptor = open_descriptor(file);
    if (descriptor < 0)
        return cannot_write(name, err);
    file->stream = fdopen(descriptor, "wb");
    if (file->stream)
        return true;
    cannot_write(name, err);
    close(descriptor);
    remove_temporary(file);
    return false;
}

bool crt_output_write(crt_output_file *file, const void *bytes, size_t size, crt_error *err) {
    return fwrite(bytes, 1, size, file->stream) == size || cannot_write(file->name, err);
}

bool crt_output_close(crt_output_file *file, bool complete, crt_error *err) {
    bool failed_earlier = ferror(file->stream);
    bool written = fclose(file->stream) == 0 && !failed_earlier;
    if (complete && !(written && (!file->temporary[0] || rename(file->temporary, file->target) == 0)))
        complete = cannot_write(file->name, err);
    remove_temporary(file);
    return complete;
}

bool crt_output_is_stream(const char *name) {
    struct stat status;
    return is_standard_output(name) || (inspect(name, &status) && is_special(&status));
}

bool crt_output_spares(const char *name, const char *input, crt_error *err) {
    return !same_file(name, input, STDIN_FILENO) ||
           crt_fail(err, "cannot write %s: it is the input", shown_name(name));
}

bool crt_output_is_same(const char *name, const char *other) {
    char paths[2][PATH_MAX];
    struct stat folders[2];
    if (!follow_links(name, paths[0]) || !follow_links(other, paths[1]) ||
        strcmp(crt_without_folder(paths[0]), crt_without_folder(paths[1])) != 0)
        return false;
    for (int i = 0; i < 2; i++)
        if (!replace_name(paths[i], ".") || stat(paths[i], &folders[i]) != 0)
            return false;
    return folders[0].st_dev == folders[1].st_dev && folders[0].st_ino == folders[1].st_ino;
}

bool crt_output_check(const char *name, crt_error *err) {
    if (crt_output_is_stream(name))
        return true; /* Opening and closing a FIFO would end its reader. */
    crt_output_file file;
    if (!crt_output_open(&file, name, err))
        return false;
    crt_output_close(&file, false, NULL);
    return true;
}

bool crt_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}
