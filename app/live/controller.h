/* One table, refereed live: joins the input to the referee, and takes what the players say. It
 * knows nothing of terminals or pages, which listen to it. Runs on the default main context. */
#ifndef STACKO_APP_LIVE_CONTROLLER_H
#define STACKO_APP_LIVE_CONTROLLER_H

#include "app/live/input.h"
#include "app/live/resume.h"

typedef enum {
    STK_PHASE_SETUP,   /* nobody has said who plays */
    STK_PHASE_WAITING, /* for a tower to come into view */
    STK_PHASE_PLAY,
    STK_PHASE_OVER,
} StkPhase;

/* Either callback may be NULL. */
typedef struct {
    StkListener called;
    void (*changed)(void *user); /* once after each batch of changes, and after their calls */
    void *user;
} StkControllerListener;

typedef struct StkController StkController;

/* Borrows `source`. Nothing is called before the main loop runs. `profile` may be NULL. */
StkController *stk_controller_open(const StkSource *source, const StkProfile *profile,
                                   const StkResumeOptions *options, GError **error);
void stk_controller_free(StkController *controller);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StkController, stk_controller_free)

void stk_controller_listen(StkController *controller, const StkControllerListener *listener);

const StkReferee *stk_controller_referee(const StkController *controller);
StkInput *stk_controller_input(StkController *controller);
StkPhase stk_controller_phase(const StkController *controller);
bool stk_controller_is_paused(const StkController *controller);

/* Says who plays, and by which rules. That ends the set-up; in mid-game it replays the game. */
void stk_controller_set_party(StkController *controller, const StkParty *party);

/* As stk_referee_act(). An event with no time happens now. */
bool stk_controller_act(StkController *controller, const StkEvent *event, GError **error);

/* While paused, nothing that the camera sees counts. Afterwards the tower is compared with the one
 * before, and moves made meanwhile are worked out. */
void stk_controller_pause(StkController *controller, bool paused);

/* Leaves the game as it is, and waits for a new tower. A file is played again. */
void stk_controller_play_again(StkController *controller);

/* Announces the catalogue's message `key`, in which {detail} stands for `detail`. */
void stk_controller_notify(StkController *controller, const char *key, const char *detail);

#endif
