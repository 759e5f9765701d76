/* One table, refereed live: joins the input to the referee, and takes what the players say. It
 * knows nothing of terminals or pages, which listen to it. Runs on the default main context. */
#ifndef STACKO_APP_LIVE_CONTROLLER_H
#define STACKO_APP_LIVE_CONTROLLER_H

#include "app/live/inputs.h"
#include "app/live/resume.h"
#include "referee/core/reseat.h"

typedef enum {
    STK_PHASE_SETUP,   /* nobody has said who plays */
    STK_PHASE_WAITING, /* for a tower to come into view */
    STK_PHASE_PLAY,
    STK_PHASE_OVER,
} StkPhase;

/* Any callback may be NULL. */
typedef struct {
    StkListener called;
    void (*changed)(void *user); /* once after each batch of changes, and after their calls */
    StkObserver observed;        /* what the camera saw, once the referee has taken it */
    void *user;
} StkControllerListener;

typedef struct StkController StkController;

/* Borrows the sources. Nothing is called before the main loop runs. `second` and `profile` may be
 * NULL. */
StkController *stk_controller_open(const StkSource *source, const StkSource *second,
                                   const StkProfile *profile, const StkResumeOptions *options,
                                   GError **error);
void stk_controller_free(StkController *controller);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StkController, stk_controller_free)

void stk_controller_listen(StkController *controller, const StkControllerListener *listener);

const StkReferee *stk_controller_referee(const StkController *controller);
/* The first camera's; and that of any, from 0, or NULL. */
StkInput *stk_controller_input(StkController *controller);
StkInput *stk_controller_camera(StkController *controller, int camera);
StkPhase stk_controller_phase(const StkController *controller);
bool stk_controller_is_paused(const StkController *controller);

/* As stk_referee_reseat(). The first one ends the set-up. */
bool stk_controller_reseat(StkController *controller, const StkReseating *reseating, StkLang lang,
                           GError **error);

/* Lends the referee to `amend`, and then follows whatever that has done to the game. */
typedef bool (*StkAmendFunc)(StkReferee *referee, void *user, GError **error);
bool stk_controller_amend(StkController *controller, StkAmendFunc amend, void *user,
                          GError **error);

/* While paused, nothing that the camera sees counts. Afterwards the tower is compared with the one
 * before, and moves made meanwhile are worked out. A pause outlives a restart. */
void stk_controller_pause(StkController *controller, bool paused);

/* Leaves the game as it is, and waits for a new tower. A file is played again. */
void stk_controller_play_again(StkController *controller);

/* Announces the catalogue's message `key`, in which {detail} stands for `detail`. */
void stk_controller_notify(StkController *controller, const char *key, const char *detail);

/* The same, but with `speech_key` it is urgent, and spoken in those words. */
void stk_controller_alert(StkController *controller, const char *key, const char *detail,
                          const char *speech_key);

/* Tells the listeners that something which they show has changed. */
void stk_controller_note_change(StkController *controller);

#endif
