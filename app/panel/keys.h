/* The keyboard. */
#pragma once

#include "app/panel/panel.h"

void crt_keys_press(crt_panel *panel, int key);
