#include "app/inside/parts.h"

#include "base/numeric.h"
#include "sim/tube.h"

static const float MARGIN = 12, GAP = 12, FIGURES_HEIGHT = 46, WIDE_FROM = 860;
static const float LEAST_PLOT = 48, PICTURE_SHARE = 0.8F;
static const vec2 LABEL_ROOM = {36, 66};
static const double DEGREES_PER_UNIT = 0.35, ZOOM_PER_NOTCH = 1.15, FIGURE_HOLD_S = 0.25;
static const double LIGHT_KM_PER_S = 299792.458;

static crt_rect slice(crt_rect whole, int axis, float from, float to) {
    float *start = axis == CRT_X ? &whole.x : &whole.y,
          *length = axis == CRT_X ? &whole.width : &whole.height;
    float gap = axis == CRT_X ? GAP : 4;
    *start += from * (*length + gap);
    *length = fmaxf((to - from) * (*length + gap) - gap, LEAST_PLOT);
    return whole;
}

/* The tube lies over the waveforms. The other two plots stand beside both, or if the view is narrow beside
 * the waveforms alone. */
static crt_inside_layout layout_for(crt_rect whole, float scale) {
    crt_inside_layout layout = {.scale = scale, .whole = whole};
    layout.figures =
        (crt_rect){whole.x, crt_rect_bottom(whole) - FIGURES_HEIGHT, whole.width, FIGURES_HEIGHT};
    crt_rect rest = {whole.x + MARGIN / 2, whole.y + MARGIN / 2, whole.width - 1.5F * MARGIN,
                     whole.height - FIGURES_HEIGHT - MARGIN};
    bool wide = whole.width >= WIDE_FROM;
    crt_rect lower = slice(rest, CRT_Y, wide ? 0.72F : 0.56F, 1);
    crt_rect waves = slice(lower, CRT_X, 0, wide ? 0.71F : 0.49F);
    crt_rect curves = slice(wide ? rest : lower, CRT_X, wide ? 0.71F : 0.49F, 1);
    layout.tube =
        (crt_rect){whole.x, whole.y, wide ? curves.x - whole.x : whole.width, lower.y - whole.y - 4};
    layout.waves[CRT_X] = slice(waves, wide ? CRT_X : CRT_Y, 0, 0.5F);
    layout.waves[CRT_Y] = slice(waves, wide ? CRT_X : CRT_Y, 0.5F, 1);
    layout.step = slice(curves, CRT_Y, 0, 0.56F);
    layout.decay = slice(curves, CRT_Y, 0.56F, 1);
    return layout;
}

static void follow_mouse(crt_inside *inside, crt_ui *ui) {
    crt_orbit *orbit = &inside->orbit;
    int notches = crt_ui_take_scroll(ui, inside->layout.tube);
    crt_touch touch = crt_ui_touch(ui, (crt_widget){orbit, 0}, inside->layout.tube, NULL);
    crt_param_set(&crt_orbit_table[CRT_ORBIT_ZOOM], orbit, orbit->zoom * pow(ZOOM_PER_NOTCH, notches));
    inside->in_hand = touch.held && ui->event.kind != CRT_EVENT_RELEASE;
    if (touch.held) {
        orbit->yaw_deg = remainder(orbit->yaw_deg - DEGREES_PER_UNIT * ui->drag[0], 360);
        crt_param_set(&crt_orbit_table[CRT_ORBIT_PITCH], orbit,
                      orbit->pitch_deg + DEGREES_PER_UNIT * ui->drag[1]);
    }
    if (touch.reset)
        crt_params_reset(crt_orbit_table, orbit);
}

static void aim(crt_inside *inside) {
    crt_rect area = inside->layout.tube;
    float scale = inside->layout.scale;
    crt_rect area_px = {roundf(area.x * scale), roundf(area.y * scale), fmaxf(roundf(area.width * scale), 1),
                        fmaxf(roundf(area.height * scale), 1)};
    vec2 margin_px = {LABEL_ROOM[0] * scale, fminf(LABEL_ROOM[1] * scale, area_px.height / 2)};
    inside->tube = crt_geometry_for(inside->settings);
    inside->camera = crt_camera_for(&inside->tube, inside->orbit, area_px, margin_px);
}

static crt_short_text speed_text(double m_per_s) {
    if (m_per_s >= 1000)
        return crt_phrase("%g km/s", crt_significant(m_per_s / 1000, 3));
    return crt_phrase("%g m/s", m_per_s < 1e-3 ? 0 : crt_significant(m_per_s, 3));
}

static void draw_figures(crt_inside *inside, crt_ui *ui) {
    const crt_settings *settings = inside->settings;
    if (fabs(ui->now_s - inside->speed_shown_at_s) >= FIGURE_HOLD_S || inside->waves->followable) {
        inside->speed_shown_at_s = ui->now_s;
        inside->shown_speed_m_per_s = inside->waves->writing_speed_m_per_s;
    }
    double speed = crt_electron_speed(settings->anode_v), sensitivity = inside->tube.mm_per_drive[CRT_Y];
    const struct {
        const char *caption;
        crt_short_text value, aside;
    } figures[] = {
        {"ELECTRON SPEED", crt_phrase("%.3f c", speed), speed_text(speed * LIGHT_KM_PER_S * 1000)},
        {"Y SENSITIVITY", crt_phrase("%.3g mm/%s", sensitivity, settings->deflector == CRT_YOKE ? "mT" : "V"),
         crt_phrase("%.3g %s/div", CRT_MM_PER_DIV / sensitivity,
                    settings->deflector == CRT_YOKE ? "mT" : "V")},
        {"WRITING SPEED", speed_text(inside->shown_speed_m_per_s),
         crt_phrase("%s", inside->waves->followable ? "now" : "mean")},
    };
    crt_canvas *canvas = &ui->canvas;
    crt_rect area = inside->layout.figures;
    crt_draw_box(canvas, (crt_rect){area.x, area.y, area.width, 1}, (crt_finish){.colour = CRT_CARD_LINE});
    const float starts[] = {0, 0.36F, 0.73F};
    for (size_t i = 0; i < CRT_COUNT(figures); i++) {
        float x = crt_plot_paper(inside->layout.waves[CRT_X]).x + starts[i] * (area.width - 3 * MARGIN);
        crt_draw_text(canvas, x, area.y + 13, crt_caption_type(CRT_DIM_AMBER, CRT_LEFT), figures[i].caption);
        x += crt_draw_text(canvas, x, area.y + 30,
                           (crt_type){.size = 15, .colour = CRT_AMBER, .align = CRT_LEFT},
                           figures[i].value.text);
        crt_draw_text(canvas, x + 8, area.y + 31, crt_note_type(CRT_CARD_DIM, CRT_LEFT),
                      figures[i].aside.text);
    }
}

static void draw_notes(const crt_inside *inside, crt_canvas *canvas) {
    const crt_settings *settings = inside->settings;
    crt_rect area = inside->layout.tube;
    float x = area.x + MARGIN, y = crt_rect_bottom(area) - 9;
    crt_type type = crt_note_type(0x8C8577FF, CRT_LEFT);
    type.size = 10.5F;
    bool is_yoke = settings->deflector == CRT_YOKE;
    crt_short_text gap = crt_phrase(", %.3g mm apart (drawn wider)", settings->plate_gap_mm);
    x += crt_draw_text(canvas, x, y, type,
                       crt_phrase("%s %.3g mm long%s", is_yoke ? "Coils" : "Plates",
                                  settings->plate_length_mm, is_yoke ? "" : gap.text)
                           .text);
    crt_draw_text(canvas, x, y, type,
                  crt_phrase(", %.3g mm from the screen", settings->screen_distance_mm).text);
    const char *hint = inside->in_hand             ? "Double-click for the usual view"
                       : inside->waves->followable ? "Drag to orbit, scroll to zoom"
                                                   : "Pause, or turn SPEED down, to follow the spot";
    if (inside->interactive)
        crt_draw_text(canvas, area.x + MARGIN, y - 14, type, hint);
}

void crt_inside_draw(void *context, crt_ui *ui, crt_rect area) {
    crt_inside *inside = context;
    crt_canvas *canvas = &ui->canvas;
    inside->layout = layout_for(area, canvas->scale);
    follow_mouse(inside, ui);
    aim(inside);
    bool shows_b = inside->waves->mode == CRT_MODE_XY || inside->waves->mode == CRT_MODE_B;
    canvas->out_of_memory |= !crt_step_response_update(&inside->step, inside->settings, shows_b, NULL);
    crt_draw_tube_labels(inside, canvas);
    draw_notes(inside, canvas);
    if (inside->orbit.zoom > 1) /* The tube now runs out of its area. */
        crt_draw_box(canvas, inside->layout.tube, (crt_finish){.colour = CRT_CARD_LINE, .stroke = 1});
    crt_draw_wave_plot(inside, canvas, CRT_X);
    crt_draw_wave_plot(inside, canvas, CRT_Y);
    crt_draw_step_plot(inside, canvas);
    crt_draw_decay_plot(inside, canvas);
    draw_figures(inside, ui);
}

crt_size crt_inside_picture_size(const crt_inside *inside) {
    const float *half = inside->tube.half_screen;
    float longest_px = glm_clamp(PICTURE_SHARE * inside->camera.area_px.height, 64, 2048);
    float px_per_mm = longest_px / fmaxf(half[CRT_X], half[CRT_Y]);
    return (crt_size){(int)fmaxf(half[CRT_X] * px_per_mm, 16), (int)fmaxf(half[CRT_Y] * px_per_mm, 16)};
}
