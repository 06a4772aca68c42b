#include "app/shared/profile_file.h"

#include "base/ini.h"
#include "platform/output_file.h"
#include "platform/whole_file.h"

#include <stdlib.h>

bool crt_profile_load(const char *file, crt_profile *profile, crt_error *err) {
    crt_bytes text = {0};
    bool loaded = crt_whole_file_read(file, CRT_LARGEST_INI_BYTES, &text, err) &&
                  crt_profile_parse(text.items, text.count, profile, err);
    free(text.items);
    return loaded || crt_fail_in(err, "%s", file);
}

bool crt_profile_save(const char *file, const crt_path *path, crt_error *err) {
    crt_profile profile;
    crt_output_file output;
    if (!crt_profile_from_path(path, &profile, err))
        return crt_fail_in(err, "%s", file);
    if (!crt_output_open(&output, file, err))
        return false;
    crt_profile_write(output.stream, &profile);
    return crt_output_close(&output, true, err);
}
