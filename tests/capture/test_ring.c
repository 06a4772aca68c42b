#include "capture/ring.h"
#include "tests/support/check.h"

#include <pthread.h>
#include <sched.h>

enum { CHANNELS = 3, CAPACITY = 4099, MAX_BLOCK = 1500, TOTAL = 500000 };

static void *write_numbers(void *ring) {
    uint64_t seed = 1;
    for (size_t next = 0; next < TOTAL;) {
        float frames[MAX_BLOCK * CHANNELS];
        size_t count = (size_t)random_between(&seed, 1, MAX_BLOCK);
        for (size_t i = 0; i < count * CHANNELS; i++)
            frames[i] = (float)(next * CHANNELS + i);
        size_t written = crt_ring_write(ring, frames, CRT_MIN(count, TOTAL - next));
        next += written;
        if (written < count)
            sched_yield();
    }
    return NULL;
}

TEST(two_threads_lose_and_reorder_nothing) {
    crt_ring ring;
    assert_true(crt_ring_create(&ring, 1, CAPACITY, CHANNELS, NULL));
    pthread_t writer;
    assert_int_equal(pthread_create(&writer, NULL, write_numbers, &ring), 0);
    uint64_t seed = 1000000;
    size_t wrong = 0;
    for (size_t next = 0; next < TOTAL;) {
        float frames[MAX_BLOCK * CHANNELS];
        size_t got = crt_ring_read(&ring, frames, (size_t)random_between(&seed, 1, MAX_BLOCK));
        for (size_t i = 0; i < got * CHANNELS; i++)
            wrong += frames[i] != (float)(next * CHANNELS + i);
        next += got;
        if (got == 0)
            sched_yield();
    }
    pthread_join(writer, NULL);
    assert_int_equal(wrong, 0);
    crt_ring_destroy(&ring);
}

TEST(a_full_ring_takes_no_more_and_gaps_wrap) {
    crt_ring ring;
    float frames[100] = {0};
    assert_true(crt_ring_create(&ring, 1, 64, 1, NULL));
    assert_int_equal(crt_ring_write(&ring, frames, 60), 60);
    crt_ring_discard_until(&ring, 50);
    assert_int_equal(crt_ring_write_gap(&ring, 100), 54);
    assert_int_equal(crt_ring_write(&ring, frames, 1), 0);
    assert_int_equal(crt_ring_read(&ring, frames, 100), 64);
    for (int i = 0; i < 64; i++)
        assert_int_equal(isnan(frames[i]) != 0, i >= 10);
    crt_ring_destroy(&ring);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_threads_lose_and_reorder_nothing),
        cmocka_unit_test(a_full_ring_takes_no_more_and_gaps_wrap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
