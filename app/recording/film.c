#include "app/recording/film.h"

#include "app/recording/cues.h"
#include "app/recording/output.h"
#include "app/recording/progress.h"
#include "pipelines/draw/overlay.h"
#include "pipelines/recording/encoding.h"

/* Seconds. The block's mark lingers no longer, lest it stay on while the next one is laid. */
static const double BLOCK_MARKED = 3;

static const StkPenColour INKS[] = {
    [STK_MOOD_PLAIN] = STK_INK_WHITE,
    [STK_MOOD_GOOD] = STK_INK_GOOD,
    [STK_MOOD_BAD] = STK_INK_BAD,
    [STK_MOOD_DOUBT] = STK_INK_DOUBT,
};

typedef struct {
    StkTrack *track;
    const GArray *cues;
} Film;

/* The block's mark moves with the camera. The tower's foot tells how, since its top grows. */
static StkQuad follow_camera(const Film *film, const StkCue *cue, const StkTrackPoint *now)
{
    StkTrackPoint then = stk_track_at(film->track, cue->block_time);
    const StkPoint *from = then.outline.corners;
    const StkPoint *to = now->outline.corners;
    StkQuad block = cue->block;
    for (int i = 0; i < 4; i++) {
        block.corners[i].x += (to[2].x + to[3].x - from[2].x - from[3].x) / 2;
        block.corners[i].y += (to[2].y + to[3].y - from[2].y - from[3].y) / 2;
    }
    return block;
}

static void paint(void *user, double time, StkCanvas *canvas, double scale)
{
    const Film *film = user;
    const StkCue *cue = stk_cue_at(film->cues, time);
    if (!cue)
        return;
    StkTrackPoint point = stk_track_at(film->track, time);
    StkQuad block = follow_camera(film, cue, &point);
    bool standing =
        cue->turn && (point.status == STK_READ_OK || point.status == STK_READ_FROM_ABOVE);
    StkOverlay overlay = {
        .outline = standing ? &point.outline : NULL,
        .foot = point.foot,
        .block = cue->has_block && time < cue->start + BLOCK_MARKED ? &block : NULL,
        .turn = cue->turn,
        .call = time < cue->end || !cue->turn ? cue->call : NULL,
        .call_ink = INKS[cue->mood],
        .scale = scale,
    };
    stk_draw_overlay(canvas, &overlay);
}

bool stk_film_write(const StkAnalysis *analysis, const StkReferee *referee, StkLang lang,
                    const char *path, GError **error)
{
    g_autoptr(StkDraft) draft = stk_draft_new(path, error);
    g_autoptr(StkDraft) scratch = draft ? stk_draft_new(path, error) : NULL;
    if (!scratch)
        return false;
    g_autoptr(GArray) cues = stk_cues_new(referee, lang);
    Film film = {analysis->track, cues};
    StkEncoding encoding = {
        .excerpts = &(StkExcerpt){analysis->path, analysis->span, paint, &film},
        .count = 1,
        .progress = stk_progress_bar(stk_text(lang, "progress.video")),
        .output = stk_draft_path(draft),
        .scratch = stk_draft_path(scratch),
    };
    bool encoded = stk_encode(&encoding, error);
    stk_progress_clear();
    if (!encoded)
        g_prefix_error(error, "cannot write %s: ", path);
    return encoded && stk_draft_publish(draft, error);
}
