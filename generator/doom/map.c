#include "generator/doom/map.h"

#include <stdlib.h>

enum { BLOCK_SIZE = 128, MOST_IN_BLOCK = 4096, MOST_IN_ALL_BLOCKS = 2000000 };
#define STRAIGHT_COSINE 0.96F /* A turn of 16 degrees. Gentler ones are meant as curves. */

static int block_of(float coordinate, float corner, int count) {
    float block = (coordinate - corner) / BLOCK_SIZE;
    return (int)CRT_CLAMP(block, 0, (float)(count - 1));
}

static void measure_blocks(crt_doom_map *map) {
    crt_point low = map->lines.items[0].ends[0], high = low;
    for (size_t i = 0; i < 2 * map->lines.count; i++) {
        crt_point end = map->lines.items[i / 2].ends[i % 2];
        low = (crt_point){CRT_MIN(low.x, end.x), CRT_MIN(low.y, end.y)};
        high = (crt_point){CRT_MAX(high.x, end.x), CRT_MAX(high.y, end.y)};
    }
    map->corner = low;
    map->columns = (int)(high.x - low.x) / BLOCK_SIZE + 1;
    map->rows = (int)(high.y - low.y) / BLOCK_SIZE + 1;
}

/* Counts a line in each block that it comes within reach of or, once there is room, enters it there. */
static size_t enter_line(crt_doom_map *map, uint32_t index) {
    crt_point from = map->lines.items[index].ends[0], to = map->lines.items[index].ends[1];
    int last_row = block_of(CRT_MAX(from.y, to.y) + CRT_DOOM_REACH, map->corner.y, map->rows);
    size_t count = 0;
    for (int row = block_of(CRT_MIN(from.y, to.y) - CRT_DOOM_REACH, map->corner.y, map->rows);
         row <= last_row; row++) {
        float x[2];
        for (int edge = 0; edge < 2; edge++) {
            float y = map->corner.y + (float)((row + edge) * BLOCK_SIZE) + (edge ? 1 : -1) * CRT_DOOM_REACH;
            float share = from.y == to.y ? (float)edge : (y - from.y) / (to.y - from.y);
            x[edge] = crt_point_between(from, to, CRT_CLAMP(share, 0, 1)).x;
        }
        int last = block_of(CRT_MAX(x[0], x[1]) + CRT_DOOM_REACH, map->corner.x, map->columns);
        for (int column = block_of(CRT_MIN(x[0], x[1]) - CRT_DOOM_REACH, map->corner.x, map->columns);
             column <= last; column++, count++) {
            uint32_t *start = &map->block_starts[row * map->columns + column];
            if (map->block_lines)
                map->block_lines[--*start] = index;
            else
                ++*start;
        }
    }
    return count;
}

static bool fill_blocks(crt_doom_map *map, crt_error *err) {
    measure_blocks(map);
    size_t block_count = (size_t)map->columns * map->rows, total = 0;
    if (!(map->block_starts = crt_allocate(block_count + 1, sizeof(uint32_t), err)))
        return false;
    for (uint32_t i = 0; i < map->lines.count; i++)
        if ((total += enter_line(map, i)) > MOST_IN_ALL_BLOCKS)
            return crt_fail(err, "its lines are too long: together they may pass %d blocks of %d units",
                            MOST_IN_ALL_BLOCKS, BLOCK_SIZE);
    for (size_t i = 0; i <= block_count; i++) {
        if (map->block_starts[i] > MOST_IN_BLOCK)
            return crt_fail(err, "%u lines crowd one block of %d units; the limit is %d",
                            map->block_starts[i], BLOCK_SIZE, MOST_IN_BLOCK);
        map->block_starts[i] += i > 0 ? map->block_starts[i - 1] : 0;
    }
    if (!(map->block_lines = crt_allocate(total, sizeof(uint32_t), err)))
        return false;
    for (uint32_t i = 0; i < map->lines.count; i++)
        enter_line(map, i);
    return true;
}

crt_doom_line_list crt_doom_lines_near(const crt_doom_map *map, crt_point place) {
    const uint32_t *start = &map->block_starts[block_of(place.y, map->corner.y, map->rows) * map->columns +
                                               block_of(place.x, map->corner.x, map->columns)];
    return (crt_doom_line_list){map->block_lines + start[0], map->block_lines + start[1]};
}

/* The sector is on the near side of the first line due east. */
uint32_t crt_doom_sector_at(const crt_doom_map *map, crt_point place) {
    /* No float cancels this offset, so the ray meets no vertex. */
    double nearest_x = INFINITY, y = place.y + 1e-5;
    uint32_t sector = CRT_DOOM_NONE;
    for (int column = block_of(place.x, map->corner.x, map->columns); column < map->columns; column++) {
        float west = map->corner.x + (float)(column * BLOCK_SIZE);
        if (nearest_x < west)
            break;
        crt_doom_line_list near = crt_doom_lines_near(map, (crt_point){west, place.y});
        for (const uint32_t *index = near.first; index < near.end; index++) {
            const crt_doom_line *line = &map->lines.items[*index];
            crt_point from = line->ends[0], to = line->ends[1];
            if ((from.y < y) == (to.y < y) || line->sectors[0] == line->sectors[1])
                continue;
            double x = from.x + (y - from.y) / (to.y - from.y) * (to.x - from.x);
            if (x >= place.x && x < nearest_x) {
                nearest_x = x;
                sector = line->sectors[to.y > from.y];
            }
        }
    }
    return sector;
}

/* The side that carries a side straight on beyond its start or its end. It is found by place, since a map may
 * hold several vertices at one. */
static uint32_t find_in_line(const crt_doom_map *map, const crt_doom_line *own, int own_side, int end) {
    crt_point joint = own->ends[own_side ^ end], far = own->ends[own_side ^ !end];
    crt_doom_line_list near = crt_doom_lines_near(map, joint);
    uint32_t straightest = CRT_DOOM_NONE;
    float best = STRAIGHT_COSINE * crt_distance(far, joint);
    for (const uint32_t *index = near.first; index < near.end; index++) {
        const crt_doom_line *line = &map->lines.items[*index];
        int meets = crt_squared_distance(line->ends[0], joint) > 0, side = meets ^ !end;
        if (crt_squared_distance(line->ends[meets], joint) > 0 || line->sectors[side] == CRT_DOOM_NONE)
            continue;
        crt_point next = line->ends[!meets];
        float along = ((joint.x - far.x) * (next.x - joint.x) + (joint.y - far.y) * (next.y - joint.y)) /
                      crt_distance(joint, next);
        if (along > best) {
            best = along;
            straightest = 2 * *index + side;
        }
    }
    return straightest;
}

bool crt_doom_map_index(crt_doom_map *map, crt_error *err) {
    if (!fill_blocks(map, err))
        return false;
    for (size_t i = 0; i < map->lines.count; i++) {
        crt_doom_line *line = &map->lines.items[i];
        for (int k = 0; k < 4; k++)
            line->in_line[k / 2][k % 2] = find_in_line(map, line, k / 2, k % 2);
    }
    size_t kept = 0;
    for (size_t i = 0; i < map->things.count; i++) {
        crt_doom_thing thing = map->things.items[i];
        if ((thing.sector = crt_doom_sector_at(map, thing.place)) != CRT_DOOM_NONE)
            map->things.items[kept++] = thing;
    }
    map->things.count = kept;
    map->start.sector = crt_doom_sector_at(map, map->start.place);
    return map->start.sector != CRT_DOOM_NONE ||
           crt_fail(err, "the player's start at (%g, %g) is outside every sector", map->start.place.x,
                    map->start.place.y);
}

void crt_doom_map_release(crt_doom_map *map) {
    free(map->sectors.items);
    free(map->lines.items);
    free(map->things.items);
    free(map->block_starts);
    free(map->block_lines);
    *map = (crt_doom_map){0};
}
