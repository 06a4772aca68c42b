#include "app/panel/font.h"

#include "base/embedded.h"
#include "base/memory.h"
#include "base/numeric.h"

#include <stb_truetype.h>
#include <string.h>

enum { SLOTS = 1 << 14, PAIR_SLOTS = 1 << 12, SHIFTS = 3, SIZES_PER_PX = 4 };

extern const crt_embedded_file crt_font_files[]; /* In the order of crt_typeface. */

struct crt_font {
    stbtt_fontinfo faces[CRT_TYPEFACE_COUNT];
    struct {
        uint64_t key;
        float advance_em;
    } pairs[PAIR_SLOTS];
    struct {
        uint64_t key; /* 0 when free. */
        crt_glyph glyph;
    } slots[SLOTS];
    int glyph_count, shelf_x, shelf_y, shelf_height;
    unsigned revision;
    uint8_t coverage[CRT_ATLAS_PX * CRT_ATLAS_PX];
};

crt_font *crt_font_create(crt_error *err) {
    crt_font *font = crt_allocate(1, sizeof *font, err);
    for (int face = 0; font && face < CRT_TYPEFACE_COUNT; face++)
        stbtt_InitFont(&font->faces[face], (const unsigned char *)crt_font_files[face].data, 0);
    return font;
}

void crt_font_make_room(crt_font *font) {
    if (font->glyph_count < SLOTS / 2 && font->shelf_y < CRT_ATLAS_PX * 2 / 3)
        return;
    memset(font->slots, 0, sizeof font->slots);
    font->glyph_count = font->shelf_x = font->shelf_y = font->shelf_height = 0;
}

bool crt_font_has(const crt_font *font, crt_typeface face, int character) {
    return stbtt_FindGlyphIndex(&font->faces[face], character) != 0;
}

static uint64_t key_for(crt_typeface face, int character, int detail) {
    return (uint64_t)(face + 1) << 56 | (uint64_t)character << 32 | (uint32_t)detail;
}

float crt_font_advance(crt_font *font, crt_typeface face, int character, int next) {
    uint64_t key = key_for(face, character, next), slot = crt_hash(key) % PAIR_SLOTS;
    if (font->pairs[slot].key != key) {
        const stbtt_fontinfo *info = &font->faces[face];
        int advance;
        stbtt_GetCodepointHMetrics(info, character, &advance, NULL);
        advance += next ? stbtt_GetCodepointKernAdvance(info, character, next) : 0;
        font->pairs[slot].key = key;
        font->pairs[slot].advance_em = (float)advance * stbtt_ScaleForMappingEmToPixels(info, 1);
    }
    return font->pairs[slot].advance_em;
}

static crt_glyph rasterise(crt_font *font, crt_typeface face, int character, float em_px, float shift_px) {
    const stbtt_fontinfo *info = &font->faces[face];
    float scale = stbtt_ScaleForMappingEmToPixels(info, em_px);
    /* Capitals that end on a pixel's edge are as crisp as hinted ones. */
    int capital, left, top, right, bottom;
    stbtt_GetCodepointBox(info, 'H', NULL, NULL, NULL, &capital);
    float y_scale = fmaxf(roundf((float)capital * scale), 1) / (float)capital;
    stbtt_GetCodepointBitmapBoxSubpixel(info, character, scale, y_scale, shift_px, 0, &left, &top, &right,
                                        &bottom);
    int width = right - left, height = bottom - top;
    if (font->shelf_x + width > CRT_ATLAS_PX) {
        font->shelf_y += font->shelf_height;
        font->shelf_x = font->shelf_height = 0;
    }
    if (width > CRT_ATLAS_PX || font->shelf_y + height > CRT_ATLAS_PX)
        return (crt_glyph){0};
    crt_glyph glyph = {(int16_t)font->shelf_x, (int16_t)font->shelf_y, (int16_t)width,
                       (int16_t)height,        (int16_t)left,          (int16_t)top};
    stbtt_MakeCodepointBitmapSubpixel(info, &font->coverage[font->shelf_y * CRT_ATLAS_PX + font->shelf_x],
                                      width, height, CRT_ATLAS_PX, scale, y_scale, shift_px, 0, character);
    font->shelf_x += width;
    font->shelf_height = CRT_MAX(font->shelf_height, height);
    font->revision++;
    return glyph;
}

crt_glyph crt_font_glyph(crt_font *font, crt_typeface face, int character, float em_px, float shift_px) {
    int size = (int)lroundf(em_px * SIZES_PER_PX), shift = CRT_MIN((int)(shift_px * SHIFTS), SHIFTS - 1);
    uint64_t key = key_for(face, character, size * SHIFTS + shift), slot = crt_hash(key) % SLOTS;
    while (font->slots[slot].key && font->slots[slot].key != key)
        slot = (slot + 1) % SLOTS;
    if (!font->slots[slot].key && font->glyph_count < SLOTS - 1) {
        font->glyph_count++;
        font->slots[slot].key = key;
        font->slots[slot].glyph =
            rasterise(font, face, character, (float)size / SIZES_PER_PX, (float)shift / SHIFTS);
    }
    return font->slots[slot].glyph;
}

crt_atlas crt_font_atlas(const crt_font *font) {
    return (crt_atlas){font->coverage, font->shelf_y + font->shelf_height, font->revision};
}
