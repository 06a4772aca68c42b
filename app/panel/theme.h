/* The panel's colours and type sizes. */
#pragma once

#define CRT_CASE 0x26221FFFU
#define CRT_FACE 0xC9C3B4FFU
#define CRT_PLATE 0xDDD8CAFFU
#define CRT_BAND 0x4A443EFFU
#define CRT_INK 0x2A2622FFU
#define CRT_FAINT_INK 0x6E675CFFU
#define CRT_RED_INK 0xA8321EFFU
#define CRT_BLUE_INK 0x1F5A8CFFU
#define CRT_IVORY 0xF3EEE0FFU

#define CRT_GREY_CAP 0xB9B5ABFFU
#define CRT_RED_CAP 0xC8452EFFU
#define CRT_YELLOW_CAP 0xE6B23AFFU
#define CRT_BLUE_CAP 0x5B9BCBFFU
#define CRT_GREEN_CAP 0x6F9E78FFU

#define CRT_GREEN_LAMP 0x62F070FFU
#define CRT_RED_LAMP 0xFF4630FFU
#define CRT_AMBER 0xFFB648FFU
#define CRT_DIM_AMBER 0xA87C3CFFU

/* Cards that lie over the panel: menus, hints and the drawer. */
#define CRT_CARD 0x2B2825FFU
#define CRT_CARD_LINE 0x4F4942FFU
#define CRT_CARD_DIM 0xB0A898FFU
#define CRT_SLIP 0x0A0908D8U /* Behind words on the screen. */

#define CRT_LEGEND_SIZE 11.5F
#define CRT_TEXT_SIZE 13.0F

#define CRT_WITH_ALPHA(colour, alpha) (((colour)&0xFFFFFF00U) | (alpha))
#define CRT_CHANNEL_CAP(channel) ((channel) ? CRT_BLUE_CAP : CRT_YELLOW_CAP)
