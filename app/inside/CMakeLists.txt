crt_library(crt_orbit orbit.c)
