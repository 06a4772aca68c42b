/* The ILDA Image Data Transfer Format: sections, each a header and its records. Numbers are big-endian. */
#pragma once

#define CRT_ILDA_SIGNATURE "ILDA\0\0\0"
#define CRT_ILDA_FULL_SCALE 32767.0F

/* Offsets in a section's header. */
enum {
    CRT_ILDA_FORMAT_AT = 7,
    CRT_ILDA_COMPANY_AT = 16,
    CRT_ILDA_COUNT_AT = 24,
    CRT_ILDA_NUMBER_AT = 26,
    CRT_ILDA_TOTAL_AT = 28,
    CRT_ILDA_HEADER_BYTES = 32
};

enum {
    CRT_ILDA_INDEXED_3D,
    CRT_ILDA_INDEXED_2D,
    CRT_ILDA_PALETTE,
    CRT_ILDA_POINT_COLOURS, /* For the next frame. It never became standard, but programs wrote it. */
    CRT_ILDA_TRUE_3D,
    CRT_ILDA_TRUE_2D,
    CRT_ILDA_FORMAT_COUNT
};

/* Bits of a point's status byte. */
enum { CRT_ILDA_BLANKED = 0x40, CRT_ILDA_LAST_POINT = 0x80 };
