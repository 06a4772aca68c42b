/* Times `crtscope gen` on every map of the WADs that it is given, at 30 views a second. */
#define _DEFAULT_SOURCE /* For realpath. */
#include "generator/doom/doom.h"
#include "benchmarks/timing.h"
#include "generator/doom/wad.h"
#include "platform/whole_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { SECONDS = 60 };

typedef struct result {
    crt_text map;
    double speed;
} result;

static int slowest_first(const void *a, const void *b) {
    double first = ((const result *)a)->speed, second = ((const result *)b)->speed;
    return (first > second) - (first < second);
}

static double cpu_s_to_generate(const crt_text *map, double duration_s) {
    char words[512];
    snprintf(words, sizeof words, "gen maps.wad --map %s --refresh 30 --duration %g -o -", map->text,
             duration_s);
    return cost_of(CRTSCOPE, words).cpu_s;
}

static bool time_wad(const char *path, crt_error *err) {
    size_t cursor = 0;
    crt_bytes bytes = {0};
    if (!crt_whole_file_read(path, CRT_LARGEST_WAD_BYTES, &bytes, err))
        return false;
    unlink("maps.wad");
    bool going = symlink(path, "maps.wad") == 0; /* Its own path may hold spaces. */
    CRT_ARRAY(result) results = {0};
    double longest_opening_s = 0;
    for (crt_text map; going && (map = crt_wad_next_map(bytes.items, bytes.count, &cursor)).text[0];) {
        longest_opening_s = fmax(longest_opening_s, cpu_s_to_generate(&map, 0.001));
        going = crt_array_push(&results, (result){map, SECONDS / cpu_s_to_generate(&map, SECONDS)});
    }
    going = going && results.count > 0;
    if (going) {
        qsort(results.items, results.count, sizeof(result), slowest_first);
        const result *slowest = results.items, *median = &results.items[results.count / 2];
        printf("%s: %zu maps, each open within %.0f ms of CPU time\n", path, results.count,
               1e3 * longest_opening_s);
        printf("  slowest %-8s %4.0f times real time\n", slowest->map.text, slowest->speed);
        printf("  median  %-8s %4.0f times real time\n", median->map.text, median->speed);
    }
    free(results.items);
    free(bytes.items);
    return going || crt_fail(err, "%s: no map could be timed", path);
}

int main(int count, char **arguments) {
    if (count < 2)
        puts("Give bench_doom the paths of WADs. To get Freedoom's:\n"
             "  apt-get download freedoom && dpkg -x freedoom_*.deb freedoom\n"
             "  build-test/benchmarks/bench_doom freedoom/usr/share/games/doom/*.wad");
    for (int i = 1; i < count; i++) {
        char *whole = realpath(arguments[i], NULL);
        arguments[i] = whole ? whole : arguments[i];
    }
    work_in_scratch_folder();
    crt_error err;
    for (int i = 1; i < count; i++)
        if (!time_wad(arguments[i], &err)) {
            fprintf(stderr, "%s\n", err.text);
            return 2;
        }
    return 0;
}
