/* A lesson in the window: it sets the panel and the source up for each step, and keeps the step's figures in
 * line with the knobs. lesson_card.c draws it. */
#pragma once

#include "app/lesson/observer.h"
#include "app/window/session.h"

enum { CRT_MOST_SHELVED = 16, CRT_CHOOSING = -1 };

struct crt_classroom {
    crt_session *session;
    crt_lesson *shelf[CRT_MOST_SHELVED]; /* The built-in lessons, and then the teacher's own. */
    int shelved_count;
    int chosen, step_index;         /* `chosen` indexes the shelf, or is CRT_CHOOSING. */
    int wished_lesson, wished_step; /* The card sets these and `has_wish`. */
    bool has_wish;

    crt_step step;                  /* With its bench as the student has turned it. */
    crt_param rows[CRT_MOST_TURNS]; /* Of the card's controls, which are other widgets than the panel's. */
    crt_observer *observer;
    crt_results results;
    crt_error trouble; /* Why there are no results. */
};

/* Opens the request's lesson, or a choice of them, in place of a source. */
bool crt_classroom_open(crt_session *session, crt_error *err);
void crt_classroom_close(crt_classroom *room);

/* Call once for each step of the session. */
void crt_classroom_follow(crt_classroom *room);

/* Gives the panel and the scene a value that one of the card's controls has put on the step's bench. */
void crt_classroom_turn(crt_classroom *room, const crt_turn *turn);

/* The `draw` of a crt_exhibit for a classroom. */
void crt_draw_lesson_card(void *classroom, crt_ui *ui, crt_rect area);
