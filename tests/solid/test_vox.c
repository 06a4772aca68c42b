#include "tests/solid/models.h"

#include <cglm/vec3.h>
#include <stdarg.h>
#include <stdio.h>

typedef struct file {
    char bytes[1 << 15];
    size_t size;
} file;

typedef struct voxel {
    uint8_t x, y, z, colour;
} voxel;

static void put_number(file *self, size_t at, size_t number) {
    for (size_t i = 0; i < 4; i++)
        self->bytes[at + i] = (char)(number >> 8 * i);
}

static file empty_file(void) {
    return (file){"VOX \x96\0\0\0MAIN", 20};
}

/* Returns where its content, all zero, starts. */
static size_t add_chunk(file *self, const char name[4], size_t size) {
    memcpy(self->bytes + self->size, name, 4);
    put_number(self, self->size + 4, size);
    self->size += 12 + size;
    put_number(self, 16, self->size - 20);
    return self->size - size;
}

static void add_model(file *self, size_t side, const voxel *voxels, size_t count) {
    size_t at = add_chunk(self, "SIZE", 12);
    for (size_t axis = 0; axis < 3; axis++)
        put_number(self, at + 4 * axis, side);
    at = add_chunk(self, "XYZI", 4 + 4 * count);
    put_number(self, at, count);
    memcpy(self->bytes + at + 4, voxels, 4 * count);
}

TEST(a_block_is_six_facets_and_twelve_wires_in_any_order) {
    voxel voxels[2 * 120];
    for (int i = 0; i < 2 * 120; i++) {
        int cell = (i * 77 + 50) % 120;
        voxels[i] = (voxel){cell % 4, cell / 4 % 5, 250 + cell / 20, 1 + i};
    }
    file block = empty_file();
    add_chunk(&block, "NOTE", 7);
    add_model(&block, 256, voxels, CRT_COUNT(voxels));
    crt_solid solid = read_bytes(crt_vox_read, block.bytes, block.size);
    const crt_model *model = solid.frames.items;
    assert_int_equal(model->vertices.count, 8);
    assert_int_equal(model->facets.count, 6);
    assert_int_equal(model->wires.count, 12);
    assert_near(enclosed_volume(model), 120, 1e-3);
    assert_near(total_length(model), 4 * (4 + 5 + 6), 1e-3);
    crt_solid_release(&solid);
}

TEST(a_step_has_no_seam_where_its_facets_meet) {
    file step = empty_file();
    add_model(&step, 2, (voxel[]){{0, 0, 0, 1}, {1, 0, 0, 1}, {0, 0, 1, 1}}, 3);
    crt_solid solid = read_bytes(crt_vox_read, step.bytes, step.size);
    assert_int_equal(solid.frames.items->wires.count, 18);
    crt_solid_release(&solid);
}

enum { SIDE = 7 };

/* Counts exposed faces, and unit edges by the four cells about each. A chequer is two creases. */
static void count_surface(bool cells[SIDE + 2][SIDE + 2][SIDE + 2], int *faces, int *creases) {
    for (int i = 0; i < 3 * (SIDE + 1) * (SIDE + 1) * (SIDE + 1); i++) {
        bool about[4];
        for (int j = 0; j < 4; j++) {
            int at[3] = {i / 3 % (SIDE + 1), i / 3 / (SIDE + 1) % (SIDE + 1),
                         i / 3 / (SIDE + 1) / (SIDE + 1)};
            at[i % 3] += j % 2;
            at[(i + 1) % 3] += j / 2;
            about[j] = cells[at[0]][at[1]][at[2]];
        }
        int filled = about[0] + about[1] + about[2] + about[3];
        *faces += about[0] != about[1];
        *creases += filled == 2 && about[0] == about[3] ? 2 : filled % 2;
    }
}

TEST(random_heaps_keep_their_volume_area_and_creases) {
    for (uint64_t seed = 0; seed < 10000;) {
        bool cells[SIDE + 2][SIDE + 2][SIDE + 2] = {0};
        voxel voxels[SIDE * SIDE * SIDE];
        int count = 0, faces = 0, creases = 0;
        double density = random_between(&seed, 0.1, 1);
        for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
            voxel at = voxels[count] = (voxel){i % SIDE, i / SIDE % SIDE, i / SIDE / SIDE, 1};
            count += cells[at.x + 1][at.y + 1][at.z + 1] = random_between(&seed, 0, 1) < density;
        }
        count_surface(cells, &faces, &creases);
        file heap = empty_file();
        add_model(&heap, SIDE, voxels, count);
        crt_solid solid = read_bytes(crt_vox_read, heap.bytes, heap.size);
        assert_near(enclosed_volume(solid.frames.items), count, 1e-3);
        assert_near(total_area(solid.frames.items), faces, 1e-3);
        assert_near(total_length(solid.frames.items), creases, 1e-3);
        assert_wires_lie_on_facets(solid.frames.items);
        crt_solid_release(&solid);
    }
}

static void assert_centre(const crt_model *model, vec3 want) {
    vec3 sum = {0};
    for (size_t i = 0; i < model->vertices.count; i++)
        glm_vec3_muladds(model->vertices.items[i], 1.0F / 8, sum);
    assert_near(glm_vec3_distance(sum, want), 0, 1e-6);
}

TEST(models_are_frames_about_their_pivots_with_z_up) {
    file film = empty_file();
    add_model(&film, 5, &(voxel){2, 3, 4, 1}, 1);
    add_model(&film, 5, &(voxel){0}, 0);
    add_model(&film, 8, &(voxel){2, 3, 4, 1}, 1);
    crt_solid solid = read_bytes(crt_vox_read, film.bytes, film.size);
    assert_int_equal(solid.frames.count, 3);
    assert_centre(&solid.frames.items[0], (vec3){0.5F, 2.5F, -1.5F});
    assert_int_equal(solid.frames.items[1].wires.count, 0);
    assert_centre(&solid.frames.items[2], (vec3){-1.5F, 0.5F, 0.5F});
    crt_solid_release(&solid);
}

static crt_solid read_merging(const file *from, int merged) {
    crt_solid solid = {0};
    assert_true(
        crt_vox_read(from->bytes, from->size, &(crt_scene_options){.voxels_merged = merged}, &solid, NULL));
    return solid;
}

/* Every other voxel along each axis, so that no two touch. */
static void add_lattice(file *self, int across) {
    voxel voxels[16 * 16 * 16];
    int count = across * across * across;
    for (int i = 0; i < count; i++)
        voxels[i] = (voxel){3 + i % across * 2, 3 + i / across % across * 2, 3 + i / across / across * 2, 1};
    add_model(self, 40, voxels, count);
}

TEST(merged_blocks_keep_the_models_bounds) {
    file lattice = empty_file();
    add_lattice(&lattice, 6);
    for (int merged = 2; merged <= 32; merged++) {
        crt_solid solid = read_merging(&lattice, merged);
        assert_int_equal(solid.frames.items->wires.count, 12);
        assert_near(enclosed_volume(solid.frames.items), 11 * 11 * 11, 1e-2);
        assert_centre(solid.frames.items, (vec3){-11.5F, -11.5F, 11.5F});
        assert_string_equal(solid.omissions.text, "");
        crt_solid_release(&solid);
    }
}

TEST(only_what_is_too_fine_to_draw_is_merged_unasked) {
    file film = empty_file();
    add_lattice(&film, 11);
    add_lattice(&film, 11);
    crt_solid solid = read_merging(&film, 0);
    assert_int_equal(solid.frames.items[1].wires.count, 12 * 11 * 11 * 11);
    assert_string_equal(solid.omissions.text, "");
    crt_solid_release(&solid);

    add_lattice(&film, 16);
    solid = read_merging(&film, 0);
    assert_int_equal(solid.frames.items[0].wires.count, 12);
    assert_near(enclosed_volume(&solid.frames.items[2]), 31 * 31 * 31, 0.1);
    assert_contains(solid.omissions.text, "blocks of 2 voxels a side");
    crt_solid_release(&solid);

    solid = read_merging(&film, 1);
    assert_int_equal(solid.frames.items[2].wires.count, 12 * 16 * 16 * 16);
    crt_solid_release(&solid);
}

/* `layout` has a letter for each field: n for a number, and t for a text. */
static void add_node(file *self, const char name[4], const char *layout, ...) {
    file content = {0};
    va_list fields;
    va_start(fields, layout);
    for (; *layout; layout++) {
        const char *text = *layout == 't' ? va_arg(fields, const char *) : NULL;
        put_number(&content, content.size, text ? strlen(text) : (size_t)va_arg(fields, int));
        content.size += 4 + (text ? (size_t)sprintf(content.bytes + content.size + 4, "%s", text) : 0);
    }
    va_end(fields);
    memcpy(self->bytes + add_chunk(self, name, content.size), content.bytes, content.size);
}

/* One voxel, centred 0.5, 1.5 and 2.5 from its pivot, shown twice in a group. The second is on layer 1. */
static file pair_of_objects(const char *turn, const char *shift, int group_child) {
    file world = empty_file();
    add_model(&world, 5, &(voxel){2, 3, 4, 1}, 1);
    add_node(&world, "nTRN", "nnnnnnntt", 0, 0, 1, -1, -1, 1, 1, "_t", "0 0 100");
    add_node(&world, "nGRP", "nnnnn", 1, 0, 2, 2, group_child);
    add_node(&world, "nTRN", "nnnnnnntttt", 2, 0, 3, -1, 0, 1, 2, "_r", turn, "_t", shift);
    add_node(&world, "nSHP", "nnnnn", 3, 0, 1, 0, 0);
    add_node(&world, "nTRN", "nnnnnnn", 4, 0, 5, -1, 1, 1, 0);
    add_node(&world, "nSHP", "nnnnn", 5, 0, 1, 0, 0);
    return world;
}

TEST(objects_are_placed_turned_and_hidden_as_in_the_editor) {
    /* The format's own example of a turn takes x, y, z to y, -z, -x. */
    file world = pair_of_objects("105", "10 20 -30", 4);
    add_node(&world, "LAYR", "nnttn", 1, 1, "_hidden", "1", -1);
    crt_solid solid = read_bytes(crt_vox_read, world.bytes, world.size);
    assert_int_equal(solid.frames.items->wires.count, 12);
    assert_centre(solid.frames.items, (vec3){10 + 1.5F, 70 - 0.5F, -(20 - 2.5F)});
    crt_solid_release(&solid);
}

TEST(a_fine_model_that_is_not_placed_merges_nothing) {
    file world = pair_of_objects("4", "10 0 0", 4);
    add_lattice(&world, 16);
    crt_solid solid = read_merging(&world, 0);
    assert_string_equal(solid.omissions.text, "");
    crt_solid_release(&solid);
}

TEST(turned_and_mirrored_objects_still_face_outwards) {
    for (int bits = 0; bits < 128; bits++) {
        char turn[8];
        snprintf(turn, sizeof turn, "%d", bits);
        file world = pair_of_objects(turn, "10 0 0", 4);
        if ((bits & 3) == 3 || (bits >> 2 & 3) == 3 || (bits & 3) == (bits >> 2 & 3)) {
            assert_bytes_refused(crt_vox_read, world.bytes, world.size, "bad turn");
            continue;
        }
        crt_solid solid = read_bytes(crt_vox_read, world.bytes, world.size);
        assert_near(enclosed_volume(solid.frames.items), 2, 1e-2);
        assert_wires_lie_on_facets(solid.frames.items);
        crt_solid_release(&solid);
    }
}

TEST(objects_in_one_place_stay_frames_and_a_broken_tree_is_refused) {
    file world = pair_of_objects("4", "0 0 0", 4);
    add_model(&world, 5, &(voxel){0}, 1);
    crt_solid solid = read_bytes(crt_vox_read, world.bytes, world.size);
    assert_int_equal(solid.frames.count, 2);
    crt_solid_release(&solid);
    world = pair_of_objects("4", "1 0 0", 0);
    assert_bytes_refused(crt_vox_read, world.bytes, world.size, "nested more than");
    world = pair_of_objects("4", "1 0 0", 9);
    assert_bytes_refused(crt_vox_read, world.bytes, world.size, "node 9, which is missing");
}

TEST(refusals_name_the_byte_and_the_cause) {
    file good = empty_file();
    assert_bytes_refused(crt_vox_read, good.bytes, good.size, "no voxels");
    add_model(&good, 2, &(voxel){1, 1, 1, 1}, 1);
    for (size_t size = 0; size < good.size; size++)
        assert_bytes_refused(crt_vox_read, good.bytes, size, size < 8 ? "byte 0: " : "byte 8: ");
    static const struct {
        size_t at, number;
        const char *message;
    } faults[] = {{8, 0, "byte 8: expected the MAIN chunk"},
                  {20, 0, "byte 44: XYZI comes before any SIZE"},
                  {24, 4, "byte 20: SIZE holds 4 bytes"},
                  {28, UINT32_MAX, "byte 20: a chunk claims 4294967307 bytes, but only 32 follow"},
                  {32, 5000, "byte 20: a side of 5000 voxels"},
                  {36, 1, "byte 60: voxel 1, 1, 1 is outside its model of 2 by 1 by 2"},
                  {56, 2, "byte 44: XYZI holds 8 bytes, too few for a count and 2 voxels"}};
    for (size_t i = 0; i < CRT_COUNT(faults); i++) {
        file bad = good;
        put_number(&bad, faults[i].at, faults[i].number);
        assert_bytes_refused(crt_vox_read, bad.bytes, bad.size, faults[i].message);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_block_is_six_facets_and_twelve_wires_in_any_order),
        cmocka_unit_test(a_step_has_no_seam_where_its_facets_meet),
        cmocka_unit_test(random_heaps_keep_their_volume_area_and_creases),
        cmocka_unit_test(models_are_frames_about_their_pivots_with_z_up),
        cmocka_unit_test(merged_blocks_keep_the_models_bounds),
        cmocka_unit_test(only_what_is_too_fine_to_draw_is_merged_unasked),
        cmocka_unit_test(objects_are_placed_turned_and_hidden_as_in_the_editor),
        cmocka_unit_test(a_fine_model_that_is_not_placed_merges_nothing),
        cmocka_unit_test(turned_and_mirrored_objects_still_face_outwards),
        cmocka_unit_test(objects_in_one_place_stay_frames_and_a_broken_tree_is_refused),
        cmocka_unit_test(refusals_name_the_byte_and_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
