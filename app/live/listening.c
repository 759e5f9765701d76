#include "app/live/listening.h"

#include <math.h>

#include "app/cli/taught_words.h"
#include "app/live/lesson.h"
#include "app/live/own_voice.h"
#include "pipelines/live/phone.h"
#include "pipelines/sound/microphone.h"
#include "pipelines/sound/sound_track.h"
#include "referee/error.h"
#include "referee/spoken/spoken_acts.h"

enum {
    TICK_MILLISECONDS = 250,
    LESSON_PATIENCE = 90, /* seconds with no word, after which the game is listened to again */
};

static const double EXAMPLE_AGE = 1.5; /* seconds since a word began, when its example comes */

struct StkListening {
    StkController *controller;
    const char *profile;
    char *source; /* NULL for the default microphone */
    StkSpokenActs *acts;
    StkSoundState state;
    guint ticker;
    GArray *taught;

    /* From a device. */
    StkMicrophone *microphone;
    StkOwnVoice own_voice;
    StkLesson *lesson; /* NULL unless one is under way */
    double lesson_ends;

    /* From a file. */
    StkRecogniser *recogniser;
    StkSoundTrack *track;
    double track_time;
};

static double now(void)
{
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

static StkAwaited awaited(const StkListening *listening)
{
    return stk_controller_is_paused(listening->controller) || listening->lesson
               ? STK_AWAIT_NOTHING
               : stk_spoken_acts_awaited(listening->acts);
}

static void hear_in_game_time(void *user, const StkHeard *word)
{
    const StkListening *listening = user;
    if (awaited(listening) != STK_AWAIT_NOTHING)
        stk_spoken_acts_hear(listening->acts, word);
}

static void hear_from_device(void *user, const StkHeard *word)
{
    StkListening *listening = user;
    double middle = (word->start + word->end) / 2;
    if (stk_own_voice_covers(&listening->own_voice, middle, middle))
        return;
    double offset = stk_input_time(stk_controller_input(listening->controller)) - now();
    StkHeard timed = *word;
    timed.start += offset;
    timed.end += offset;
    hear_in_game_time(listening, &timed);
}

static char *state_key(const StkListening *listening)
{
    return g_strconcat(listening->recogniser ? "sound_track." : "microphone.",
                       stk_sound_state_name(listening->state), NULL);
}

static void set_state(void *user, StkSoundState state)
{
    StkListening *listening = user;
    if (state == listening->state)
        return;
    listening->state = state;
    g_autofree char *key = state_key(listening);
    if (state == STK_SOUND_ENDED)
        stk_controller_note_change(listening->controller);
    else
        stk_controller_notify(listening->controller, key, NULL);
}

/* NULL ends it. */
static void set_lesson(StkListening *listening, StkLesson *lesson)
{
    if (lesson != listening->lesson)
        g_free(listening->lesson);
    listening->lesson = lesson;
    listening->lesson_ends = now() + LESSON_PATIENCE;
    stk_microphone_learn(listening->microphone, lesson ? stk_lesson_word(lesson) : STK_WORD_COUNT);
    stk_controller_note_change(listening->controller);
}

/* They are in force even if they can't be saved. */
static void set_taught(StkListening *listening, const StkWordExample *examples, int count)
{
    g_array_set_size(listening->taught, 0);
    g_array_append_vals(listening->taught, examples, (guint)count);
    stk_microphone_teach(listening->microphone, listening->taught);
    g_autoptr(GError) error = NULL;
    if (stk_taught_words_save(listening->profile, listening->taught, &error))
        stk_controller_notify(listening->controller, count ? "lesson.done" : "lesson.forgotten",
                              NULL);
    else
        stk_controller_notify(listening->controller, "lesson.unsaved", error->message);
}

static void take_example(void *user, StkExampleQuality quality, const StkWordExample *example)
{
    StkListening *listening = user;
    StkLesson *lesson = listening->lesson;
    if (!lesson || stk_own_voice_covers(&listening->own_voice, now() - EXAMPLE_AGE, now()))
        return;
    stk_lesson_take(lesson, quality, example);
    bool is_done = stk_lesson_word(lesson) == STK_WORD_COUNT;
    if (is_done)
        set_taught(listening, lesson->examples, lesson->count);
    set_lesson(listening, is_done ? NULL : lesson);
}

/* The sound keeps pace with the pictures, and starts again when they do. */
static void follow_file(StkListening *listening)
{
    const StkInput *input = stk_controller_input(listening->controller);
    if (stk_controller_phase(listening->controller) == STK_PHASE_SETUP)
        return;
    double time = input->health == STK_HEALTH_FINISHED ? INFINITY : stk_input_time(input);
    if (time < listening->track_time)
        g_clear_pointer(&listening->track, stk_sound_track_free);
    if (!listening->track)
        listening->track = stk_sound_track_open(listening->source, listening->recogniser);
    listening->track_time = time;
    bool has_more =
        stk_sound_track_advance(listening->track, time, awaited(listening) != STK_AWAIT_NOTHING);
    set_state(listening, has_more ? STK_SOUND_HEARD : stk_sound_track_state(listening->track));
}

static void start_microphone(StkListening *listening)
{
    const StkMicrophoneListener listener = {{hear_from_device, take_example, listening}, set_state};
    g_clear_pointer(&listening->microphone, stk_microphone_free);
    listening->microphone = stk_microphone_start(listening->source, &listener);
    stk_microphone_teach(listening->microphone, listening->taught);
}

/* A phone that stands in for the camera stands in for a missing microphone too. */
static void follow_device(StkListening *listening)
{
    if (!listening->source && listening->state == STK_SOUND_MISSING &&
        stk_phone_is_invited(stk_phone_get())) {
        listening->source = g_strdup(STK_PHONE);
        start_microphone(listening);
        stk_controller_note_change(listening->controller);
    }
    if (listening->lesson && now() > listening->lesson_ends)
        set_lesson(listening, NULL);
    stk_microphone_set_wanted(listening->microphone, awaited(listening) != STK_AWAIT_NOTHING);
}

static void follow(void *user)
{
    StkListening *listening = user;
    stk_spoken_acts_update(listening->acts);
    if (listening->recogniser)
        follow_file(listening);
    else
        follow_device(listening);
}

static gboolean tick(gpointer listening)
{
    follow(listening);
    return G_SOURCE_CONTINUE;
}

static bool attach_acts(StkReferee *referee, void *user, GError **error G_GNUC_UNUSED)
{
    ((StkListening *)user)->acts = stk_spoken_acts_new(referee);
    return true;
}

static bool check_source(const char *source, GError **error)
{
    g_autoptr(GError) cause = NULL;
    if (!source || g_file_test(source, G_FILE_TEST_IS_REGULAR) ||
        stk_sound_device_check(source, &cause))
        return true;
    g_autofree char *label = stk_without_secrets(source);
    g_autofree char *why = stk_without_secrets(cause->message);
    return STK_BAD_INPUT(error,
                         "--listen %s: that is no file, and no source of sound (%s); give 'phone', "
                         "an ALSA name such as plughw:1, or a GStreamer description",
                         label, why);
}

StkListening *stk_listening_new(StkController *controller, const char *source, const char *profile,
                                GError **error)
{
    if (!check_source(source, error))
        return NULL;
    const StkSource *camera = stk_controller_input(controller)->source;
    if (!source && (camera->kind == STK_SOURCE_PHONE || camera->kind == STK_SOURCE_FILE))
        source = camera->location;
    StkListening *listening = g_new0(StkListening, 1);
    listening->controller = controller;
    listening->profile = profile;
    listening->source = g_strdup(source);
    listening->taught = stk_taught_words_load(profile);
    stk_warn_without_sphinx(listening->taught);
    stk_controller_amend(controller, attach_acts, listening, NULL);
    if (source && !g_str_equal(source, STK_PHONE) && g_file_test(source, G_FILE_TEST_IS_REGULAR)) {
        listening->recogniser =
            stk_recogniser_new((StkRecogniserCallbacks){hear_in_game_time, NULL, listening});
        stk_recogniser_teach(listening->recogniser, listening->taught);
    } else {
        start_microphone(listening);
    }
    listening->ticker = g_timeout_add(TICK_MILLISECONDS, tick, listening);
    stk_controller_listen(controller,
                          &(StkControllerListener){.changed = follow, .user = listening});
    return listening;
}

void stk_listening_free(StkListening *listening)
{
    g_source_remove(listening->ticker);
    g_clear_pointer(&listening->microphone, stk_microphone_free);
    g_clear_pointer(&listening->track, stk_sound_track_free);
    stk_recogniser_free(listening->recogniser);
    stk_spoken_acts_free(listening->acts);
    g_array_unref(listening->taught);
    g_free(listening->lesson);
    g_free(listening->source);
    g_free(listening);
}

void stk_listening_note_speech(StkListening *listening, guint loudspeaker, double seconds)
{
    stk_own_voice_note(&listening->own_voice, loudspeaker, now(), seconds);
}

void stk_listening_dismiss(StkListening *listening)
{
    stk_spoken_acts_dismiss(listening->acts);
    stk_controller_note_change(listening->controller);
}

bool stk_listening_teach(StkListening *listening, StkLessonAction action)
{
    if (!listening->microphone)
        return false;
    StkLesson *lesson = action == STK_LESSON_BEGIN ? g_new0(StkLesson, 1) : NULL;
    if (action == STK_LESSON_BACK && listening->lesson)
        stk_lesson_go_back(lesson = listening->lesson);
    else if (action == STK_LESSON_FORGET && listening->taught->len > 0)
        set_taught(listening, NULL, 0);
    set_lesson(listening, lesson);
    return true;
}

void stk_listening_describe(const StkListening *listening, json_t *state, StkLang lang)
{
    static const char *const words[] = {[STK_AWAIT_UNO] = "uno", [STK_AWAIT_COLOUR] = "colour"};
    const char *device = g_strcmp0(listening->source, STK_PHONE) == 0 ? STK_PHONE : "microphone";
    g_autofree char *key = state_key(listening);
    json_object_set_new(
        state, "listening",
        json_pack("{s:s, s:s, s:s, s:s?, s:b, s:o?}", "source",
                  listening->recogniser ? "file" : device, "sound",
                  stk_sound_state_name(listening->state), "text", stk_text(lang, key), "awaits",
                  words[awaited(listening)], "taught", listening->taught->len > 0, "lesson",
                  listening->lesson ? stk_lesson_json(listening->lesson, lang) : NULL));
    json_t *question = stk_spoken_acts_question(listening->acts, lang);
    if (question)
        json_array_insert_new(json_object_get(state, "questions"), 0, question);
}
