#include "capture/table/columns.h"

#include "base/numeric.h"
#include "capture/table/stamps.h"

enum { FEWEST_UNEVEN_ROWS = 8 };

double crt_column_scale(const crt_column *column, crt_unit otherwise) {
    crt_unit unit = column->label.unit.kind == CRT_NO_UNIT ? otherwise : column->label.unit;
    return unit.kind == CRT_NO_UNIT ? 1 : unit.kind == CRT_DIVISIONS ? CRT_TABLE_VOLTS_PER_DIV : unit.scale;
}

/* The first row whose value is below an earlier one, or 0. */
static size_t first_fall(const crt_column *column) {
    double highest = -INFINITY;
    for (size_t i = 0; i < column->values.count; i++) {
        if (column->values.items[i] < highest)
            return i;
        highest = column->values.items[i] > highest ? column->values.items[i] : highest;
    }
    return 0;
}

/* Whether it steps by whole numbers, and mostly by one. */
static bool counts(const crt_column *column) {
    const double *values = column->values.items;
    size_t ones = 0;
    for (size_t i = 1; i < column->values.count; i++) {
        if (values[i] <= values[i - 1] || values[i] > floor(values[i]))
            return false;
        ones += values[i] == values[i - 1] + 1;
    }
    return 2 * ones >= column->values.count;
}

static bool is_called_time(const crt_column *column) {
    crt_label label = column->label;
    return label.unit.kind == CRT_NO_UNIT ? label.name == CRT_NAMED_TIME : label.unit.kind == CRT_SECONDS;
}

/* Whether its heading leaves open that it is an axis. */
static bool may_be_axis(const crt_column *column) {
    crt_label label = column->label;
    return label.unit.kind == CRT_NO_UNIT &&
           (label.name == CRT_NAMED_NOTHING || label.name == CRT_NAMED_X || label.name == CRT_NAMED_INDEX);
}

static bool rises_like_time(const crt_column *column, bool may_be_uneven) {
    crt_stamps stamps = {column->values.items, column->values.count};
    if (first_fall(column) > 0)
        return false;
    size_t repeats = 0;
    for (size_t i = 1; i < stamps.count; i++)
        repeats += stamps.times[i] == stamps.times[i - 1];
    if (may_be_uneven && stamps.count >= FEWEST_UNEVEN_ROWS && repeats <= stamps.count / 10)
        return true;
    return stamps.count - repeats > CRT_MIN(stamps.count - 1, FEWEST_UNEVEN_ROWS) &&
           crt_stamps_even_step(stamps, 0) > 0;
}

static crt_column *find_index(crt_table_grid *grid, bool has_rate) {
    for (int i = 0; i < grid->column_count && grid->column_count > 1; i++) {
        crt_column *column = &grid->columns[i];
        crt_label label = column->label;
        bool is_bare_time = label.name == CRT_NAMED_TIME && label.unit.kind == CRT_NO_UNIT && has_rate;
        bool is_named = label.name == CRT_NAMED_INDEX || label.name == CRT_NAMED_X;
        if ((is_bare_time || (may_be_axis(column) && (i == 0 || is_named))) && counts(column))
            return column;
    }
    return NULL;
}

static crt_column *find_time(crt_table_grid *grid, const crt_column *index, bool has_rate) {
    for (int i = 0; i < grid->column_count; i++) {
        crt_column *column = &grid->columns[i];
        if (column != index && is_called_time(column) && (i == 0 || first_fall(column) == 0))
            return column;
    }
    if (index && has_rate)
        return NULL;
    int first = index == grid->columns;
    for (int i = first; i < grid->column_count && grid->column_count > first + 1; i++) {
        crt_column *column = &grid->columns[i];
        if (column != index && may_be_axis(column) && (i == first || column->label.name == CRT_NAMED_X) &&
            rises_like_time(column, i == 0))
            return column;
    }
    return NULL;
}

static bool has_values(const crt_table_grid *grid, size_t row) {
    for (int i = 0; i < grid->column_count; i++)
        if (isfinite(grid->columns[i].values.items[row]))
            return true;
    return false;
}

/* Where the stamps keep in step with their rows, a row between them needs none of its own. One before or
 * after them could as well be a heading or a total. */
static void fill_in_times(const crt_column *time) {
    double *times = time->values.items;
    size_t first = 0, last = time->values.count - 1;
    while (first < last && !isfinite(times[first]))
        first++;
    while (first < last && !isfinite(times[last]))
        last--;
    double step = (times[last] - times[first]) / (double)CRT_MAX(last - first, 1);
    for (size_t row = first; row < last; row++)
        if (isfinite(times[row]) &&
            !(fabs(times[first] + (double)(row - first) * step - times[row]) < step / 4))
            return;
    for (size_t row = first; row < last; row++)
        if (!isfinite(times[row]))
            times[row] = times[first] + (double)(row - first) * step;
}

static void drop_untimed_rows(crt_table_grid *grid, const crt_column *time, crt_table_layout *layout) {
    size_t kept = 0;
    for (size_t row = 0; row < grid->lines.count; row++) {
        if (!isfinite(time->values.items[row])) {
            if (has_values(grid, row) && layout->untimed_count++ == 0)
                layout->first_untimed_line = grid->lines.items[row];
            continue;
        }
        for (int i = 0; i < grid->column_count && kept < row; i++)
            grid->columns[i].values.items[kept] = grid->columns[i].values.items[row];
        grid->lines.items[kept++] = grid->lines.items[row];
    }
    grid->lines.count = kept;
    for (int i = 0; i < grid->column_count; i++)
        grid->columns[i].values.count = kept;
}

static bool check_time(const crt_table_grid *grid, const crt_column *time, crt_error *err) {
    if (grid->lines.count < 2)
        return crt_fail(err, "holds fewer than two rows with a time");
    size_t row = first_fall(time);
    return row == 0 ||
           crt_fail(err, "line %u: the time goes back from %.10g to %.10g; expected one record, in order",
                    grid->lines.items[row], time->values.items[row - 1], time->values.items[row]);
}

/* The first row at which the two columns are more than a step apart, or the count of rows. */
static size_t first_difference(const crt_column *time, const crt_column *other, double steps) {
    const double *times = time->values.items;
    size_t row = 0, count = time->values.count;
    double allowed = steps * (times[count - 1] - times[0]) / (double)count;
    while (row < count && !(fabs(other->values.items[row] - times[row]) > allowed))
        row++;
    return row;
}

/* Some scopes give every channel a time column of its own. */
static bool gather_channels(const crt_table_grid *grid, const crt_column *index, crt_table_layout *layout,
                            crt_error *err) {
    const crt_column *time = layout->time;
    for (const crt_column *column = grid->columns; column < grid->columns + grid->column_count; column++) {
        if (column == index || column == time)
            continue;
        bool is_time = time && is_called_time(column) && first_fall(column) == 0;
        size_t row = is_time || (time && may_be_axis(column)) ? first_difference(time, column, is_time) : 0;
        bool is_followed = column + 1 < grid->columns + grid->column_count;
        if (row == grid->lines.count && (is_time || is_followed))
            continue;
        if (is_time)
            return crt_fail(err,
                            "line %u: its time columns disagree; expected one time base for all channels",
                            grid->lines.items[row]);
        if (layout->channel_count == CRT_MAX_CHANNELS)
            return crt_fail(err, "has more than %d channels; expected a sample to a row", CRT_MAX_CHANNELS);
        layout->channels[layout->channel_count++] = column;
    }
    return layout->channel_count > 0 || crt_fail(err, "holds times but no channel");
}

static int rank(const crt_column *column) {
    crt_label label = column->label;
    if (label.name >= CRT_NAMED_X)
        return (int)label.name - CRT_NAMED_Z - 1;
    return label.channel_number > 0 ? label.channel_number : CRT_MOST_CELLS;
}

/* X, Y and Z, or CH1, CH2 and so on, come in that order wherever they stand. */
static void sort_channels(crt_table_layout *layout) {
    const crt_column **channels = layout->channels;
    for (int i = 1; i < layout->channel_count; i++)
        for (int k = i; k > 0 && rank(channels[k]) < rank(channels[k - 1]); k--) {
            const crt_column *moved = channels[k];
            channels[k] = channels[k - 1];
            channels[k - 1] = moved;
        }
}

static crt_table_kind kind_of(const crt_table_layout *layout) {
    if (layout->channel_count < 2 || layout->channel_count > 3)
        return CRT_TABLE_WAVES;
    for (int i = 0; i < layout->channel_count; i++)
        if ((int)layout->channels[i]->label.name != CRT_NAMED_X + i)
            return CRT_TABLE_WAVES;
    return layout->channels[0]->label.unit.kind == CRT_DIVISIONS ? CRT_TABLE_TRACE : CRT_TABLE_FIGURE;
}

bool crt_table_layout_find(crt_table_grid *grid, bool has_rate, crt_table_layout *layout, crt_error *err) {
    if (grid->columns[0].label.unit.kind == CRT_HERTZ || grid->notes.horizontal.kind == CRT_HERTZ)
        return crt_fail(err, "is a spectrum, in hertz; expected a waveform against time");
    const crt_column *index = find_index(grid, has_rate);
    *layout = (crt_table_layout){.time = find_time(grid, index, has_rate)};
    layout->index = layout->time ? NULL : index;
    const crt_column *axis = layout->time ? layout->time : index;
    if (axis) {
        fill_in_times(axis);
        drop_untimed_rows(grid, axis, layout);
    }
    if ((axis && !check_time(grid, axis, err)) || !gather_channels(grid, index, layout, err))
        return false;
    sort_channels(layout);
    layout->kind = kind_of(layout);
    return true;
}
