crt_library(crt_doom doom.c explorer.c guide.c gun.c map.c movers.c sight.c things.c wad.c walker.c walls.c)
target_link_libraries(crt_doom PUBLIC crt_view)
