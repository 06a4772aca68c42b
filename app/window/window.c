#include "app/window/window.h"

bool crt_window_run(const crt_request *request, crt_error *err) {
    return crt_fail(err, "%s: this build has no window; use `crtscope render`", request->source);
}
