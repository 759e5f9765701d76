/* --listen at a live table: joins a microphone, or a file's sound, to the referee. Runs on the
 * default main context. */
#ifndef STACKO_APP_LIVE_LISTENING_H
#define STACKO_APP_LIVE_LISTENING_H

#include "app/live/controller.h"

typedef struct StkListening StkListening;

typedef enum {
    STK_LESSON_BEGIN,
    STK_LESSON_BACK,
    STK_LESSON_CANCEL,
    STK_LESSON_FORGET, /* the words that were taught */
} StkLessonAction;

/* `source` is what followed --listen, or NULL for the camera's own sound if it is a phone or a
 * file, and otherwise the default microphone. Borrows `controller` and `profile`, the name under
 * which words are kept. Free it after the controller, with no turn of the main loop between. */
StkListening *stk_listening_new(StkController *controller, const char *source, const char *profile,
                                GError **error);
void stk_listening_free(StkListening *listening);

/* See stk_own_voice_note(). */
void stk_listening_note_speech(StkListening *listening, guint loudspeaker, double seconds);

/* Says no to the question about an UNO call. */
void stk_listening_dismiss(StkListening *listening);

/* Returns false if there is no microphone to teach with. */
bool stk_listening_teach(StkListening *listening, StkLessonAction action);

/* Adds "listening" to a table's state, and any question about an UNO call. */
void stk_listening_describe(const StkListening *listening, json_t *state, StkLang lang);

#endif
