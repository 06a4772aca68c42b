/* Real time, for pacing and deadlines. The simulation itself reads no clock. */
#pragma once

/* Seconds since some fixed moment. Never goes back. */
double crt_clock_now_s(void);

/* A signal may end the sleep early. */
void crt_clock_sleep(double duration_s);
