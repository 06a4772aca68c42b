crt_library(crt_model model.c)
target_link_libraries(crt_model PUBLIC crt_drawing PkgConfig::CGLM)

crt_library(crt_solid_readers folds.c obj.c phosphor3d.c polygon.c shapes.c vox.c vox_world.c voxels.c)
target_link_libraries(crt_solid_readers PUBLIC crt_model PRIVATE crt_svg PkgConfig::CJSON)

crt_library(crt_view hiding.c joining.c projection.c view.c)
target_link_libraries(crt_view PUBLIC crt_model)

crt_library(crt_turntable turntable.c)
target_link_libraries(crt_turntable PUBLIC crt_view crt_solid_readers)
