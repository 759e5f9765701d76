/* One table, refereed live: joins the eye to the referee, and takes what the players say. It knows
 * nothing of terminals or pages, which listen to it. Runs on the default main context. */
#ifndef STACKO_APP_LIVE_TABLE_H
#define STACKO_APP_LIVE_TABLE_H

#include "app/live/eye.h"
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
} StkTableListener;

typedef struct StkTable StkTable;

/* Borrows `source`. Nothing is called before the main loop runs. `profile` may be NULL. */
StkTable *stk_table_open(const StkSource *source, const StkProfile *profile,
                         const StkResumeOptions *options, GError **error);
void stk_table_free(StkTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StkTable, stk_table_free)

void stk_table_listen(StkTable *table, const StkTableListener *listener);

const StkReferee *stk_table_referee(const StkTable *table);
StkEye *stk_table_eye(StkTable *table);
StkPhase stk_table_phase(const StkTable *table);
bool stk_table_is_paused(const StkTable *table);

/* Says who plays, and by which rules. That ends the set-up; in mid-game it replays the game. */
void stk_table_set_party(StkTable *table, const StkParty *party);

/* As stk_referee_act(). An event with no time happens now. */
bool stk_table_act(StkTable *table, const StkEvent *event, GError **error);

/* While paused, nothing that the camera sees counts. Afterwards the tower is compared with the one
 * before, and moves made meanwhile are worked out. */
void stk_table_pause(StkTable *table, bool paused);

/* Leaves the game as it is, and waits for a new tower. A file is played again. */
void stk_table_play_again(StkTable *table);

/* Announces the catalogue's message `key`, in which {detail} stands for `detail`. */
void stk_table_notify(StkTable *table, const char *key, const char *detail);

#endif
