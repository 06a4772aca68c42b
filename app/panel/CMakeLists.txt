pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)

set(font_folders /usr/share/fonts/truetype/roboto/unhinted /usr/share/fonts/truetype/roboto/unhinted/RobotoTTF)
find_file(CRT_TEXT_FONT Roboto-Medium.ttf PATHS ${font_folders} REQUIRED)
find_file(CRT_LEGEND_FONT RobotoCondensed-Bold.ttf PATHS ${font_folders} REQUIRED)

crt_library(crt_panel
  canvas.c control.c damage.c font.c knobs.c layout.c ui.c widgets.c
  cards.c console.c drawer.c helm.c key_help.c keys.c panel.c screen.c sections.c transport.c)
crt_embed(crt_panel crt_font_files ${CRT_TEXT_FONT} ${CRT_LEGEND_FONT})
target_link_libraries(crt_panel PUBLIC crt_sim PkgConfig::CGLM PRIVATE PkgConfig::STB)
