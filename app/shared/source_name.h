/* What a SOURCE's name says that it is. The commands ask here, and each reader knows its own extensions. */
#pragma once

typedef enum crt_source_form {
    CRT_FORM_SCENE,  /* gen:NAME, or a scene file. */
    CRT_FORM_DEVICE, /* device, device:NAME or monitor. */
    CRT_FORM_STANDARD_INPUT,
    CRT_FORM_ILDA,
    CRT_FORM_TABLE,
    CRT_FORM_OTHER_FILE, /* Sound, unless its first bytes say otherwise. */
} crt_source_form;

/* It looks into a .txt file, which may be path data or a table. */
crt_source_form crt_source_form_of(const char *name);
