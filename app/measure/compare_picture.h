/* A comparison as a PNG: the two long exposures side by side, and their difference. */
#pragma once

#include "app/measure/compare_report.h"

enum { CRT_COMPARE_PICTURE_SIDE = 600 };

/* The exposures are the reference's and the capture's, and are blurred in place. */
bool crt_compare_picture_write(const char *path, crt_exposure exposures[2], const crt_compare_report *report,
                               crt_error *err);
