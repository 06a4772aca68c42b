pkg_check_modules(EXPAT REQUIRED IMPORTED_TARGET expat>=2.4)

crt_library(crt_svg
  animation.c bare_path.c budget.c calc.c cascade.c colour.c css_animation.c easing.c ink.c layout.c markup.c
  match.c names.c outline.c paint.c path_data.c property.c region.c scan.c selector.c shape.c sheet.c smil.c
  smil_timing.c svg.c text.c timeline.c transform.c transform_text.c tree.c value.c variables.c)
target_link_libraries(crt_svg PUBLIC crt_drawing PRIVATE PkgConfig::EXPAT PkgConfig::CGLM)
