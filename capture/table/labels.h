/* What the words round a table's numbers mean. */
#pragma once

#include "capture/table/cells.h"

typedef enum crt_quantity_kind {
    CRT_NO_UNIT,
    CRT_SECONDS,
    CRT_LEVEL, /* Volts, or the amperes of a current probe. */
    CRT_DIVISIONS,
    CRT_HERTZ,
} crt_quantity_kind;

typedef struct crt_unit {
    crt_quantity_kind kind;
    double scale; /* To seconds, volts or hertz. */
} crt_unit;

typedef enum crt_column_name {
    CRT_NAMED_NOTHING,
    CRT_NAMED_TIME,
    CRT_NAMED_INDEX,
    CRT_NAMED_CHANNEL,
    CRT_NAMED_X,
    CRT_NAMED_Y,
    CRT_NAMED_Z,
} crt_column_name;

typedef struct crt_label {
    crt_column_name name;
    crt_unit unit;
    int channel_number; /* Of "CH2" and its kin, or 0. */
} crt_label;

/* Fills in what a heading such as "Time (ms)" or "CH1V" says and the label still lacks. */
void crt_label_add(crt_label *label, const crt_cell *heading);

/* Whether the cell holds a unit and nothing else, as "(mV)" and "Second" do. */
bool crt_cell_is_unit(const crt_cell *cell);

/* What the settings written above or beside the numbers say. All zero is nothing. */
typedef struct crt_notes {
    double interval_s;
    crt_unit horizontal, vertical;
} crt_notes;

/* A setting's value is in its own cell, the next one, or the one in the row `below`. */
void crt_notes_add(crt_notes *notes, const crt_row *row, const crt_row *below);
