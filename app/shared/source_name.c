#include "app/shared/source_name.h"

#include "capture/capture.h"
#include "capture/ilda/ilda.h"
#include "capture/table/table.h"
#include "generator/scene.h"

#include <string.h>

crt_source_form crt_source_form_of(const char *name) {
    if (crt_names_scene(name))
        return CRT_FORM_SCENE;
    if (crt_names_device(name))
        return CRT_FORM_DEVICE;
    if (strcmp(name, "-") == 0)
        return CRT_FORM_STANDARD_INPUT;
    if (crt_names_ilda(name))
        return CRT_FORM_ILDA;
    return crt_names_table(name) ? CRT_FORM_TABLE : CRT_FORM_OTHER_FILE;
}
