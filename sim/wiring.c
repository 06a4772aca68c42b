#include "sim/wiring.h"

#include "base/source.h"

#include <string.h>
#include <strings.h>

static const char *const role_names[CRT_ROLE_COUNT] = {"x", "y", "z", "red", "green", "blue"};

static crt_wiring unwired(void) {
    crt_wiring wiring = {.listed_count = 0};
    for (int role = 0; role < CRT_ROLE_COUNT; role++)
        wiring.channel[role] = CRT_UNWIRED;
    return wiring;
}

static bool wire(crt_wiring *wiring, const char *word, size_t length, crt_error *err) {
    int channel = wiring->listed_count++;
    if (channel == CRT_MAX_CHANNELS)
        return crt_fail(err, "more than %d channels are listed", CRT_MAX_CHANNELS);
    if (length == 1 && *word == '-')
        return true;
    for (int role = 0; role < CRT_ROLE_COUNT; role++)
        if (length == strlen(role_names[role]) && strncasecmp(word, role_names[role], length) == 0) {
            if (wiring->channel[role] != CRT_UNWIRED)
                return crt_fail(err, "%s is listed twice", role_names[role]);
            wiring->channel[role] = channel;
            return true;
        }
    return crt_fail(err, "expected x, y, z, red, green, blue or - for channel %d, not '%.*s'", channel + 1,
                    (int)length, word);
}

bool crt_wiring_parse(const char *list, crt_wiring *wiring, crt_error *err) {
    *wiring = unwired();
    for (bool more = true; more;) {
        list += strspn(list, " ");
        size_t length = strcspn(list, ", ");
        if (!wire(wiring, list, length, err))
            return false;
        list += length + strspn(list + length, " ");
        more = *list != '\0';
        list += *list == ',';
    }
    if (wiring->channel[CRT_ROLE_X] == CRT_UNWIRED && wiring->channel[CRT_ROLE_Y] == CRT_UNWIRED)
        return crt_fail(err, "no channel is x or y, so nothing would move the beam");
    return true;
}

bool crt_wiring_check(const crt_wiring *wiring, int channel_count, crt_error *err) {
    for (int role = 0; role < CRT_ROLE_COUNT; role++)
        if (wiring->channel[role] >= channel_count)
            return crt_fail(err, "the channel list uses channel %d, but the source has only %d",
                            wiring->channel[role] + 1, channel_count);
    return true;
}

crt_wiring crt_wiring_default(int channel_count) {
    crt_wiring wiring = unwired();
    wiring.listed_count = channel_count > 3 ? 2 : channel_count;
    for (int channel = 0; channel < wiring.listed_count; channel++)
        wiring.channel[channel] = channel;
    return wiring;
}
