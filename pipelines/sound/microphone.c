#include "pipelines/sound/microphone.h"

static const gint64 RETRY_AFTER = 3 * G_TIME_SPAN_SECOND;
/* A microphone that filters out noise gives pure silence between words. */
static const gint64 SILENT_AFTER = 15 * G_TIME_SPAN_SECOND;

/* One callback on its way to the main context. */
typedef struct {
    enum {
        NEWS_OF_WORD,
        NEWS_OF_EXAMPLE,
        NEWS_OF_STATE,
    } kind;
    StkHeard word;
    StkExampleQuality quality;
    StkWordExample example;
    StkSoundState state;
} MicrophoneNews;

struct StkMicrophone {
    char *source;
    StkMicrophoneListener listener;
    GThread *thread;
    StkSoundState state; /* the thread's own */
    GAsyncQueue *news;

    GMutex lock; /* for the rest */
    GCond stop_asked;
    bool stopping;
    bool wanted;
    StkWord learning;
    GArray *examples; /* that the thread is yet to take, or NULL */
};

static gboolean deliver(gpointer data)
{
    StkMicrophone *microphone = data;
    const StkRecogniserCallbacks *words = &microphone->listener.words;
    g_autofree MicrophoneNews *news = g_async_queue_pop(microphone->news);
    if (news->kind == NEWS_OF_WORD)
        words->heard(words->user, &news->word);
    else if (news->kind == NEWS_OF_STATE)
        microphone->listener.state(words->user, news->state);
    else
        words->learnt(words->user, news->quality,
                      news->quality == STK_EXAMPLE_GOOD ? &news->example : NULL);
    return G_SOURCE_REMOVE;
}

static void post(StkMicrophone *microphone, const MicrophoneNews *news)
{
    g_async_queue_push(microphone->news, g_memdup2(news, sizeof *news));
    g_idle_add_full(G_PRIORITY_DEFAULT, deliver, microphone, NULL);
}

static void post_word(void *user, const StkHeard *word)
{
    post(user, &(MicrophoneNews){.kind = NEWS_OF_WORD, .word = *word});
}

static void post_example(void *user, StkExampleQuality quality, const StkWordExample *example)
{
    post(user, &(MicrophoneNews){.kind = NEWS_OF_EXAMPLE,
                                 .quality = quality,
                                 .example = example ? *example : (StkWordExample){0}});
}

static void set_state(StkMicrophone *microphone, StkSoundState state)
{
    if (state != microphone->state)
        post(microphone, &(MicrophoneNews){.kind = NEWS_OF_STATE, .state = state});
    microphone->state = state;
}

/* Returns whether to go on. */
static bool take_orders(StkMicrophone *microphone, StkRecogniser *recogniser, bool *wanted)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&microphone->lock);
    g_autoptr(GArray) examples = g_steal_pointer(&microphone->examples);
    if (examples)
        stk_recogniser_teach(recogniser, examples);
    stk_recogniser_learn(recogniser, microphone->learning);
    *wanted = microphone->wanted || microphone->learning != STK_WORD_COUNT;
    return !microphone->stopping;
}

/* Returns whether the source is worth opening again. */
static bool listen_until_end(StkMicrophone *microphone, StkRecogniser *recogniser)
{
    g_autoptr(StkSoundInput) input = stk_sound_input_of_device(microphone->source);
    gint64 first_sound = g_get_monotonic_time();
    bool wanted = false;
    while (take_orders(microphone, recogniser, &wanted)) {
        bool has_more = stk_sound_input_pass(input, wanted ? recogniser : NULL);
        StkSoundState state = stk_sound_input_state(input);
        if (state == STK_SOUND_STARTING)
            first_sound = g_get_monotonic_time();
        if (!has_more)
            stk_recogniser_flush(recogniser);
        bool is_early = has_more && g_get_monotonic_time() - first_sound < SILENT_AFTER;
        if (state != STK_SOUND_STARTING)
            set_state(microphone, state == STK_SOUND_SILENT && is_early ? STK_SOUND_HEARD : state);
        if (!has_more)
            return state == STK_SOUND_MISSING || state == STK_SOUND_FAILED;
    }
    return false;
}

/* Returns whether to go on. */
static bool rest(StkMicrophone *microphone)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&microphone->lock);
    gint64 until = g_get_monotonic_time() + RETRY_AFTER;
    while (!microphone->stopping &&
           g_cond_wait_until(&microphone->stop_asked, &microphone->lock, until))
        continue;
    return !microphone->stopping;
}

static gpointer run(gpointer microphone)
{
    g_autoptr(StkRecogniser) recogniser =
        stk_recogniser_new((StkRecogniserCallbacks){post_word, post_example, microphone});
    while (listen_until_end(microphone, recogniser) && rest(microphone))
        continue;
    return NULL;
}

StkMicrophone *stk_microphone_start(const char *source, const StkMicrophoneListener *listener)
{
    StkMicrophone *microphone = g_new0(StkMicrophone, 1);
    microphone->source = g_strdup(source);
    microphone->listener = *listener;
    microphone->learning = STK_WORD_COUNT;
    microphone->news = g_async_queue_new_full(g_free);
    g_mutex_init(&microphone->lock);
    g_cond_init(&microphone->stop_asked);
    microphone->thread = g_thread_new("microphone", run, microphone);
    return microphone;
}

void stk_microphone_free(StkMicrophone *microphone)
{
    g_mutex_lock(&microphone->lock);
    microphone->stopping = true;
    g_cond_signal(&microphone->stop_asked);
    g_mutex_unlock(&microphone->lock);
    g_thread_join(microphone->thread);
    while (g_idle_remove_by_data(microphone))
        continue;
    g_async_queue_unref(microphone->news);
    g_clear_pointer(&microphone->examples, g_array_unref);
    g_cond_clear(&microphone->stop_asked);
    g_mutex_clear(&microphone->lock);
    g_free(microphone->source);
    g_free(microphone);
}

void stk_microphone_set_wanted(StkMicrophone *microphone, bool wanted)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&microphone->lock);
    microphone->wanted = wanted;
}

void stk_microphone_learn(StkMicrophone *microphone, StkWord word)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&microphone->lock);
    microphone->learning = word;
}

void stk_microphone_teach(StkMicrophone *microphone, const GArray *examples)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&microphone->lock);
    g_clear_pointer(&microphone->examples, g_array_unref);
    microphone->examples = g_array_copy((GArray *)examples);
}
