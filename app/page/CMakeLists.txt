# Pieces of self-contained HTML pages.
crt_library(crt_page markup.c picture.c plot.c)
crt_embed(crt_page crt_plot_files plot.css)
target_link_libraries(crt_page PUBLIC crt_base PRIVATE crt_png)
