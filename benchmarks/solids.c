/* Times `gen` on meshes and voxel models that turn, at 30 views a second. Any arguments are the absolute
 * paths of more models to time, such as the Utah teapot. */
#include "base/numeric.h"
#include "benchmarks/timing.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { SECONDS = 12, RINGS = 400, SIDES = 125, VOXELS_ACROSS = 64 };

/* A ring with swellings, of 100,000 triangles. Roughness is in the lengths of their sides. */
static void write_mesh(const char *path, double roughness) {
    FILE *file = fopen(path, "w");
    for (int i = 0; file && i < RINGS * SIDES; i++) {
        int ring = i / SIDES;
        double round = CRT_TAU * ring / RINGS, about = CRT_TAU * (i % SIDES) / SIDES;
        double thickness = 0.4 + 0.1 * sin(7 * round + 2 * about) + 0.02 * roughness * crt_noise((uint64_t)i);
        double reach = 1 + thickness * cos(about);
        fprintf(file, "v %.6f %.6f %.6f\n", reach * cos(round), reach * sin(round), thickness * sin(about));
    }
    for (int i = 0; file && i < RINGS * SIDES; i++) {
        int beside = i - i % SIDES + (i + 1) % SIDES;
        int ahead = (i + SIDES) % (RINGS * SIDES), across = (beside + SIDES) % (RINGS * SIDES);
        fprintf(file, "f %d %d %d\nf %d %d %d\n", i + 1, ahead + 1, across + 1, i + 1, across + 1,
                beside + 1);
    }
    if (file)
        fclose(file);
}

static bool in_hills(int x, int y, int z) {
    return z < 24 + 14 * sin(x / 9.0) * cos(y / 7.0) + 6 * sin((x + y) / 5.0);
}

static bool in_ball(int x, int y, int z) {
    return hypot(hypot(x - 31.5, y - 31.5), z - 31.5) < 32;
}

static bool in_town(int x, int y, int z) {
    bool in_window = z % 4 == 2 && (x % 16 == 0 || y % 16 == 0) && (x + y) % 3 == 1;
    uint64_t plot = (uint64_t)(x / 16) * 4 + (uint64_t)(y / 16);
    return z == 0 || (x % 16 < 11 && y % 16 < 11 && z < 8 + (int)(crt_hash(plot) % 56) && !in_window);
}

static bool in_noise(int x, int y, int z) {
    return crt_hash((uint64_t)(x << 16 | y << 8 | z)) % 2;
}

/* For a little-endian machine. */
static void write_voxels(const char *path, bool (*is_filled)(int x, int y, int z)) {
    static uint8_t voxels[VOXELS_ACROSS * VOXELS_ACROSS * VOXELS_ACROSS][4];
    uint32_t count = 0;
    for (int i = 0; i < VOXELS_ACROSS * VOXELS_ACROSS * VOXELS_ACROSS; i++) {
        uint8_t voxel[4] = {i % VOXELS_ACROSS, i / VOXELS_ACROSS % VOXELS_ACROSS,
                            i / VOXELS_ACROSS / VOXELS_ACROSS, 1};
        if (is_filled(voxel[0], voxel[1], voxel[2]))
            memcpy(voxels[count++], voxel, sizeof voxel);
    }
    struct {
        char id[4];
        uint32_t version;
        char main_id[4];
        uint32_t main_words[2];
        char size_id[4];
        uint32_t size_words[5];
        char voxels_id[4];
        uint32_t voxels_words[3];
    } head = {"VOX ", 150,
              "MAIN", {0, 40 + 4 * count},
              "SIZE", {12, 0, VOXELS_ACROSS, VOXELS_ACROSS, VOXELS_ACROSS},
              "XYZI", {4 + 4 * count, 0, count}};
    FILE *file = fopen(path, "wb");
    if (!file)
        return;
    fwrite(&head, sizeof head, 1, file);
    fwrite(voxels, sizeof *voxels, count, file);
    fclose(file);
}

static double turning_cpu_s(const char *path, double duration_s) {
    char words[1024];
    snprintf(words, sizeof words, "gen %s --spin 0.0833 --refresh 30 --duration %g -o -", path, duration_s);
    return cost_of(CRTSCOPE, words).cpu_s;
}

static void time_model(const char *path) {
    const char *slash = strrchr(path, '/');
    printf("| %s | %.2f s | %.1f |\n", slash ? slash + 1 : path, turning_cpu_s(path, 1e-3),
           SECONDS / turning_cpu_s(path, SECONDS));
}

int main(int argc, char **argv) {
    work_in_scratch_folder();
    write_mesh("smooth-100k.obj", 0);
    write_mesh("rough-100k.obj", 0.3);
    write_voxels("town-64.vox", in_town);
    write_voxels("hills-64.vox", in_hills);
    write_voxels("ball-64.vox", in_ball);
    write_voxels("noise-64.vox", in_noise);
    const char *models[] = {"gen:cube",       "gen:torus",    "smooth-100k.obj",
                            "rough-100k.obj", "town-64.vox",  "hills-64.vox",
                            "ball-64.vox",    "noise-64.vox", "noise-64.vox --merge-voxels 1"};
    puts("| Model | Opens in | Times real time |\n|---|---|---|");
    for (size_t i = 0; i < sizeof models / sizeof *models; i++)
        time_model(models[i]);
    for (int i = 1; i < argc; i++)
        time_model(argv[i]);
    return 0;
}
