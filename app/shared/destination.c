#include "app/shared/destination.h"

#include "base/memory.h"
#include "platform/output_file.h"

bool crt_destination_check(const char *name, const crt_request *request, crt_error *err) {
    const char *const inputs[] = {request->source,          request->second_source,
                                  request->preset.text,     request->profile.text,
                                  request->compensate.text, request->loopback.limits_file.text};
    for (size_t i = 0; i < CRT_COUNT(inputs); i++)
        if (inputs[i] && !crt_output_spares(name, inputs[i], err))
            return false;
    return crt_output_check(name, err);
}
