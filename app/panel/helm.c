#include "app/panel/parts.h"

#include <ctype.h>
#include <stdio.h>

static const double LEGEND_S = 12, LINGER_S = 2;

void crt_panel_offer_helm(crt_panel *panel, crt_helm_kind kind) {
    crt_helm *helm = &panel->helm;
    helm->legend_until_s = kind != helm->kind ? panel->ui.now_s + LEGEND_S : helm->legend_until_s;
    helm->kind = kind;
    helm->gathered = (crt_helm_input){0};
}

/* A lesson's text names the instrument's keys, so it keeps them. */
bool crt_helm_has_keys(const crt_panel *panel) {
    return panel->helm.kind != CRT_HELM_NONE && !panel->card.draw;
}

/* Whoever has begun to drive has read the legend. */
static void note_use(crt_panel *panel) {
    panel->helm.legend_until_s = fmin(panel->helm.legend_until_s, panel->ui.now_s + LINGER_S);
}

static bool wants(const crt_panel *panel, crt_event event) {
    bool is_arrow = event.place >= CRT_PLACE_UP && event.place <= CRT_PLACE_RIGHT;
    return event.place != CRT_PLACE_OTHER && !event.control && crt_helm_has_keys(panel) &&
           !(is_arrow && (panel->menu.owner || panel->ui.selected_by_key));
}

/* A key stays the helm's until it is let go, so that its repeats never reach the instrument. */
bool crt_helm_takes_key(crt_panel *panel, crt_event event) {
    crt_helm *helm = &panel->helm;
    unsigned bit = 1U << event.place;
    bool walks = helm->kind == CRT_HELM_WALK;
    if (event.kind == CRT_EVENT_KEY_UP) {
        helm->held &= ~bit;
        return true;
    }
    if (wants(panel, event) && !(helm->held & bit)) {
        helm->held |= bit;
        helm->tapped |= bit;
        note_use(panel);
        if (walks && event.place >= CRT_PLACE_PAGE_UP)
            panel->order = event.place == CRT_PLACE_PAGE_UP ? CRT_ORDER_PREVIOUS_MAP : CRT_ORDER_NEXT_MAP;
    }
    if (walks && event.key == CRT_KEY_HOME) {
        panel->order = CRT_ORDER_RESTART_MAP;
        return true;
    }
    helm->gathered.reset |= event.key == CRT_KEY_HOME;
    return helm->held & bit;
}

void crt_helm_follow_mouse(crt_panel *panel, crt_rect screen) {
    crt_ui *ui = &panel->ui;
    crt_helm *helm = &panel->helm;
    if (helm->kind == CRT_HELM_NONE || panel->inside)
        return;
    helm->gathered.notches += crt_ui_take_scroll(ui, screen);
    crt_touch touch = crt_ui_touch(ui, (crt_widget){helm, 0}, screen, NULL);
    helm->gathered.reset |= touch.reset;
    if (!touch.held)
        return;
    float share = (float)crt_ui_pace(ui) / screen.height;
    glm_vec2_muladds((vec2){ui->drag[0], -ui->drag[1]}, share, helm->gathered.dragged);
    helm->gathered.gripped |= touch.clicked && !touch.reset;
    ui->selected_by_key = false;
    note_use(panel);
}

static float along(unsigned keys, crt_key_place less, crt_key_place more) {
    return (float)(keys >> more & 1) - (float)(keys >> less & 1);
}

crt_helm_input crt_panel_take_helm(crt_panel *panel) {
    crt_helm *helm = &panel->helm;
    unsigned keys = panel->menu.owner ? 0 : helm->held | helm->tapped;
    crt_helm_input input = helm->gathered;
    input.letters[CRT_X] = along(keys, CRT_PLACE_A, CRT_PLACE_D);
    input.letters[CRT_Y] = along(keys, CRT_PLACE_S, CRT_PLACE_W);
    input.arrows[CRT_X] = along(keys, CRT_PLACE_LEFT, CRT_PLACE_RIGHT);
    input.arrows[CRT_Y] = along(keys, CRT_PLACE_DOWN, CRT_PLACE_UP);
    input.pages = along(keys, CRT_PLACE_PAGE_DOWN, CRT_PLACE_PAGE_UP);
    helm->tapped = 0;
    helm->gathered = (crt_helm_input){0};
    return input;
}

size_t crt_helm_list_keys(const crt_helm *helm, crt_key_help lines[CRT_MOST_HELM_KEYS]) {
    /* The most needed come first. An empty cap stands for the four letters. */
    static const crt_key_help orbit[] = {{"Drag", "Turn"},  {"Wheel", "Zoom"},  {"", "Fly"},
                                         {"Home", "Reset"}, {"Arrows", "Turn"}, {"PgUp PgDn", "Rise, sink"}};
    static const crt_key_help walk[] = {{"", "Walk"},
                                        {"Arrows", "Walk, turn"},
                                        {"Drag", "Look"},
                                        {"PgUp PgDn", "Map"},
                                        {"Home", "Back to the tour"}};
    bool walks = helm->kind == CRT_HELM_WALK;
    size_t count = walks ? CRT_COUNT(walk) : CRT_COUNT(orbit);
    const char *letter = helm->letters;
    for (size_t i = 0; i < count; i++) {
        lines[i] = (walks ? walk : orbit)[i];
        if (!lines[i].keys[0])
            snprintf(lines[i].keys, sizeof lines[i].keys, "%c %c %c %c", toupper(letter[0]),
                     toupper(letter[1]), toupper(letter[2]), toupper(letter[3]));
    }
    return count;
}
