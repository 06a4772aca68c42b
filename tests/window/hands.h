/* Works a panel as a user would, with no window. */
#pragma once

#include "app/panel/panel.h"
#include "tests/support/check.h"

/* A panel on the ideal preset, drawn once. There is one at a time, and panel_close ends it. */
crt_panel *panel_open(crt_size size, float density);
int panel_close(void **state);

#define panel_test(name) cmocka_unit_test_teardown(name, panel_close)

/* Lets time pass, and draws. */
void panel_wait(double duration_s);

/* Where a widget is, in pixels. It must be showing. */
crt_rect widget_px(const void *owner, int part);
crt_rect setting_px(const char *key, int part);

void point_at(crt_rect area_px);
void click(crt_rect area_px);
void drag(crt_rect area_px, float right_px, float up_px);
void scroll(crt_rect area_px, float notches);
void press(int key);
