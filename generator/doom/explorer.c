#include "generator/doom/explorer.h"

#include <stdlib.h>

enum { SPACING = 16, MOST_PLACES = 1 << 18, SLOT_COUNT = 2 * MOST_PLACES, DIRECTIONS = 8 };
enum { SEEN_WITHIN = 288, LEAST_NOVELTY = 96, HORIZON = 5000, STOPS_SHORT_BY = 7, CUT_COST = 400 };
#define PRICE_OF_COST 0.12F /* How much new ground a unit of cost must bring to be worth it. */

/* Straight ones first. */
static const int steps[DIRECTIONS][2] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                         {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

/* Places are made as the search comes to them. Index 0 stands for none. */
typedef struct place {
    int x, y; /* In steps from the map's start. */
    crt_doom_footing footing;
    uint32_t exits[DIRECTIONS];
    uint8_t teleports; /* A bit for each exit. */
    bool has_exits, is_seen;

    uint32_t search, parent; /* The last search that reached it, and from where. */
    float cost, novelty;     /* Of the way here. Novelty is the length of it that had not been seen. */
    bool is_arrival;
} place;

typedef struct candidate {
    float cost;
    uint32_t place;
} candidate;

struct crt_doom_explorer {
    const crt_doom_map *map;
    CRT_ARRAY(place) places;
    CRT_ARRAY(candidate) heap;
    uint32_t search, start, here;
    bool out_of_memory;
    uint32_t slots[SLOT_COUNT]; /* A hash table of places. */
};

static crt_point point_of(const crt_doom_explorer *self, int x, int y) {
    crt_point start = self->map->start.place;
    return (crt_point){start.x + (float)(x * SPACING), start.y + (float)(y * SPACING)};
}

/* None where a body does not fit. It may move the places in memory. */
static uint32_t place_at(crt_doom_explorer *self, int x, int y) {
    size_t slot = crt_hash((uint64_t)(uint32_t)x << 32 | (uint32_t)y) % SLOT_COUNT;
    uint32_t index;
    while ((index = self->slots[slot]) &&
           (self->places.items[index].x != x || self->places.items[index].y != y))
        slot = (slot + 1) % SLOT_COUNT;
    if (!index && self->places.count < MOST_PLACES) {
        place made = {.x = x, .y = y, .footing = crt_doom_footing_at(self->map, point_of(self, x, y))};
        if (crt_array_push(&self->places, made))
            index = self->slots[slot] = (uint32_t)self->places.count - 1;
        else
            self->out_of_memory = true;
    }
    return self->places.items[index].footing.fits ? index : 0;
}

static uint32_t place_near(crt_doom_explorer *self, const crt_doom_thing *thing) {
    int x = (int)lroundf((thing->place.x - self->map->start.place.x) / SPACING);
    int y = (int)lroundf((thing->place.y - self->map->start.place.y) / SPACING);
    uint32_t index = place_at(self, x, y);
    for (int i = 0; i < DIRECTIONS && !index; i++)
        index = place_at(self, x + steps[i][0], y + steps[i][1]);
    return index;
}

/* One move may climb two narrow stairs. */
static bool can_walk(const crt_doom_explorer *self, const place *from, const place *to) {
    if (!to->footing.fits || crt_doom_can_step(&from->footing, &to->footing))
        return to->footing.fits;
    crt_doom_footing halfway = crt_doom_footing_at(
        self->map, crt_point_between(point_of(self, from->x, from->y), point_of(self, to->x, to->y), 0.5F));
    return crt_doom_can_step(&from->footing, &halfway) && crt_doom_can_step(&halfway, &to->footing);
}

static void find_exits(crt_doom_explorer *self, uint32_t index) {
    place from = self->places.items[index];
    for (int i = 0; i < DIRECTIONS; i++) {
        int x = from.x + steps[i][0], y = from.y + steps[i][1];
        uint32_t next = place_at(self, x, y);
        if (!can_walk(self, &from, &self->places.items[next]))
            continue;
        const crt_doom_thing *arrival =
            from.footing.is_near_teleporter
                ? crt_doom_teleport(self->map, point_of(self, from.x, from.y), point_of(self, x, y))
                : NULL;
        from.exits[i] = arrival ? place_near(self, arrival) : next;
        from.teleports |= (uint8_t)((arrival != NULL) << i);
    }
    from.has_exits = true;
    self->places.items[index] = from;
}

static void push(crt_doom_explorer *self, candidate added) {
    if (!crt_array_reserve(&self->heap, 1)) {
        self->out_of_memory = true;
        return;
    }
    size_t at = self->heap.count++;
    for (; at > 0 && self->heap.items[(at - 1) / 2].cost > added.cost; at = (at - 1) / 2)
        self->heap.items[at] = self->heap.items[(at - 1) / 2];
    self->heap.items[at] = added;
}

static candidate pop(crt_doom_explorer *self) {
    candidate *heap = self->heap.items, cheapest = heap[0], last = heap[--self->heap.count];
    size_t at = 0;
    for (size_t child = 1; child < self->heap.count; at = child, child = 2 * at + 1) {
        child += child + 1 < self->heap.count && heap[child + 1].cost < heap[child].cost;
        if (heap[child].cost >= last.cost)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return cheapest;
}

static void begin_at(crt_doom_explorer *self, uint32_t index) {
    place *first = &self->places.items[index];
    first->search = self->search;
    first->parent = 0;
    first->cost = first->novelty = 0;
    push(self, (candidate){0, index});
}

/* A pleasant way keeps to the middle, and to the stairs rather than jumping down or taking a lift. */
static float cost_of_step(const place *from, const place *to, float length) {
    float cramped = 1 - to->footing.clearance / CRT_DOOM_REACH;
    float drop = from->footing.lowest - to->footing.highest;
    return length * (1 + 6 * cramped * cramped + (to->footing.highest > to->footing.lowest ? 1.0F : 0)) +
           (drop > CRT_DOOM_HIGHEST_STEP ? CUT_COST + drop : 0);
}

/* One step of Dijkstra's search, by plain distance on foot or by what is pleasant. Returns the place that it
 * settles, or none at the end. */
static uint32_t settle_next(crt_doom_explorer *self, bool by_distance) {
    candidate next = {0};
    while (self->heap.count > 0 && !next.place) {
        next = pop(self);
        next.place = next.cost == self->places.items[next.place].cost ? next.place : 0;
    }
    if (next.place && !self->places.items[next.place].has_exits)
        find_exits(self, next.place);
    const place *from = &self->places.items[next.place];
    for (int i = 0; i < DIRECTIONS; i++) {
        place *to = &self->places.items[from->exits[i]];
        bool teleports = from->teleports >> i & 1;
        if (!from->exits[i] || (teleports && by_distance))
            continue;
        float length = i < 4 ? SPACING : SPACING * 1.4142F;
        float cost = from->cost + (by_distance ? length
                                   : teleports ? CUT_COST
                                               : cost_of_step(from, to, length));
        if (to->search == self->search && to->cost <= cost)
            continue;
        to->search = self->search;
        to->parent = next.place;
        to->cost = cost;
        to->novelty = from->novelty + (to->is_seen ? 0 : length);
        to->is_arrival = teleports;
        push(self, (candidate){cost, from->exits[i]});
    }
    return next.place;
}

/* A goal lies in the open, so that the walker has something to look at while turning round. */
static uint32_t find_goal(crt_doom_explorer *self) {
    self->search++;
    self->heap.count = 0;
    begin_at(self, self->here);
    uint32_t goal = 0;
    float best = -INFINITY;
    for (uint32_t index; (index = settle_next(self, false));) {
        const place *reached = &self->places.items[index];
        if (goal && reached->cost > HORIZON)
            break;
        float worth = reached->novelty - PRICE_OF_COST * reached->cost;
        if (!reached->is_seen && reached->novelty >= LEAST_NOVELTY && worth > best &&
            reached->footing.clearance >= 2 * CRT_DOOM_BODY_RADIUS) {
            best = worth;
            goal = index;
        }
    }
    return goal;
}

/* The walker stops short of the goal, which is then in full view. */
static void trace_route(crt_doom_explorer *self, uint32_t goal, crt_doom_route *route) {
    const place *places = self->places.items;
    size_t count = 0;
    for (uint32_t index = goal; index; index = places[index].parent)
        count++;
    self->here = goal;
    for (int i = 0; i < STOPS_SHORT_BY && count > STOPS_SHORT_BY; i++, count--)
        self->here = places[self->here].parent;
    if (!crt_array_reserve(route, count)) {
        self->out_of_memory = true;
        return;
    }
    route->count = count;
    for (const place *at = &places[self->here]; at != places; at = &places[at->parent])
        route->items[--count] =
            (crt_doom_waypoint){point_of(self, at->x, at->y), at->footing, at->parent && at->is_arrival};
}

static void see_along_route(crt_doom_explorer *self, uint32_t goal) {
    self->search++;
    self->heap.count = 0;
    for (uint32_t index = goal, parent; index; index = parent) {
        parent = self->places.items[index].parent;
        begin_at(self, index);
    }
    for (uint32_t index; (index = settle_next(self, true)) && self->places.items[index].cost < SEEN_WITHIN;)
        self->places.items[index].is_seen = true;
}

bool crt_doom_explore(crt_doom_explorer *explorer, crt_doom_route *route) {
    route->count = 0;
    uint32_t goal = explorer->here ? find_goal(explorer) : 0;
    bool restarts = !goal && explorer->here != explorer->start;
    if (restarts) {
        explorer->here = explorer->start;
        goal = find_goal(explorer);
    }
    if (goal) {
        trace_route(explorer, goal, route);
        see_along_route(explorer, goal);
    }
    if (route->count > 0)
        route->items[0].is_arrival = restarts;
    return !explorer->out_of_memory;
}

crt_doom_explorer *crt_doom_explorer_create(const crt_doom_map *map, crt_error *err) {
    crt_doom_explorer *self = crt_allocate(1, sizeof *self, err);
    if (!self || !crt_array_push(&self->places, (place){0})) {
        free(self);
        crt_out_of_memory(err);
        return NULL;
    }
    self->map = map;
    self->start = self->here = place_near(self, &map->start);
    return self;
}

void crt_doom_explorer_destroy(crt_doom_explorer *explorer) {
    if (!explorer)
        return;
    free(explorer->places.items);
    free(explorer->heap.items);
    free(explorer);
}
