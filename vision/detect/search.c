#include "vision/detect/search.h"

#include <stdlib.h>

#include "vision/detect/first_survey.h"
#include "vision/detect/overhead_grid.h"
#include "vision/detect/trace.h"

/* The longer side of each picture searched, in pixels. The last is for a thorough search. */
static const float LEVELS[] = {160, 320, 640, 1280};

enum {
    LEAST_BLOCKS = 8,   /* fewer can be had by chance from loose blocks */
    ROW_NEIGHBOURS = 8, /* pairs: four layers' worth */
    LEAST_FRAME_SIDE = 160,
};

static const float CONVINCING_SCORE = 8; /* ends; finer levels would only find the same again */
static const float LEAST_END_SIZE = 9;   /* pixels; a glyph is then four pixels high */
static const float LEAST_CHROMA = 0.06F;
static const float TOP_SCORE = 0.6F;
static const float CLEAR_GAIN = 2; /* blocks; a look in another light may chance on one more */
static const float CONFIRMED_SHARE = 0.85F;

typedef struct {
    StkSearch *search;
    StkView view;
    const StkTrace *trace;
    StkRgb gains;
    StkAssembly best;
    bool one_side; /* some level showed rows of ends */
    float top_score;
} Hunt;

StkSearch *stk_search_new(void)
{
    StkSearch *search = calloc(1, sizeof *search);
    if (!search)
        return NULL;
    search->finder = stk_finder_new();
    search->reader = stk_end_reader_new();
    if (search->finder && search->reader)
        return search;
    stk_search_free(search);
    return NULL;
}

void stk_search_free(StkSearch *search)
{
    if (!search)
        return;
    stk_finder_free(search->finder);
    stk_end_reader_free(search->reader);
    free(search);
}

/* A black or blown-out frame has no colour either, but that is not the camera's fault. */
static bool is_grey(const StkView *view, StkBox box)
{
    enum {
        SIDE = 48
    };
    StkRgb pixels[SIDE * SIDE];
    stk_sample(view, stk_box_patch(box), SIDE, SIDE, pixels);
    float darkest = 1;
    float lightest = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        if (stk_brightest(pixels[i]) - stk_weakest(pixels[i]) > LEAST_CHROMA * pixels[i].g + 0.012F)
            return false;
        darkest = stk_min(darkest, pixels[i].g);
        lightest = stk_max(lightest, pixels[i].g);
    }
    return lightest - darkest > 0.2F;
}

/* Whether many ends stand side by side in rows, as loose blocks don't. */
static bool shows_rows(const StkMarks *marks)
{
    int neighbours = 0;
    for (const StkMark *mark = marks->ends; mark < marks->ends + marks->count; mark++) {
        StkPatch beside = mark->end;
        beside.centre = stk_patch_point(mark->end, 2, 0);
        for (int i = 0; i < marks->count && mark->score > 0.5F; i++)
            neighbours += stk_patch_reach(beside, marks->ends[i].end.centre) < 0.5F;
    }
    return neighbours >= ROW_NEIGHBOURS;
}

static float worth(const StkAssembly *assembly)
{
    return assembly->count ? assembly->score * stk_assembly_end_size(assembly) : 0;
}

static void look_over(Hunt *hunt, const char *stage, StkBox box, float scale)
{
    StkSearch *search = hunt->search;
    double start = stk_trace_start(hunt->trace);
    stk_finder_mark(search->finder, &hunt->view, box, scale, hunt->gains, &search->marks);
    StkAssembly assembly;
    if (stk_assemble(&search->marks, &assembly) && worth(&assembly) > worth(&hunt->best))
        hunt->best = assembly;
    stk_trace_stop(hunt->trace, stage, start);
    stk_trace_marks(hunt->trace, stage, &hunt->view, box, &search->marks);

    hunt->one_side |= shows_rows(&search->marks);
    if (search->marks.top_score > stk_max(hunt->top_score, TOP_SCORE) &&
        stk_overhead_is_top(&hunt->view, search->marks.top)) {
        hunt->top_score = search->marks.top_score;
        search->top = search->marks.top;
    }
}

/* Marks the tower's surroundings again at the size that the finder knows best. */
static void look_closer(Hunt *hunt)
{
    const StkAssembly *rough = &hunt->best;
    float size = stk_assembly_end_size(rough);
    StkBox box = stk_box_around(rough->ends[0].end.centre, 0);
    for (int i = 0; i < rough->count; i++)
        box = stk_box_union(box, stk_box_around(rough->ends[i].end.centre, 3 * size));
    /* A tower that was barely found may go on much further. */
    float beyond = size * (float)stk_clamp_int(30 - rough->count, 2, 16);
    box = stk_box_overlap((StkBox){box.left, box.top - beyond, box.right, box.bottom + beyond},
                          stk_frame_box(hunt->view.frame));
    hunt->best.score *= 0.5F; /* so that the closer look wins unless it fails */
    look_over(hunt, "marks-close", box, STK_FINDER_END_SIZE / size);
}

static void find(Hunt *hunt, StkBox box, bool thorough)
{
    size_t levels = sizeof LEVELS / sizeof LEVELS[0] - !thorough;
    float longer = stk_max(box.right - box.left, box.bottom - box.top);
    for (size_t i = 0; i < levels && hunt->best.score < CONVINCING_SCORE; i++) {
        if (i > 0 &&
            (LEVELS[i - 1] > longer || (hunt->top_score > 0 && i + 1 == levels && thorough)))
            break;
        look_over(hunt, "marks", box, LEVELS[i] / longer);
    }
    if (hunt->best.count > 0)
        look_closer(hunt);
}

static int count_blocks(const StkSurvey *survey)
{
    int count = 0;
    for (int layer = 0; layer < survey->layers; layer++)
        for (int slot = 0; slot < STK_SLOTS; slot++)
            count +=
                survey->slots[layer][slot].found && survey->slots[layer][slot].look.present > 0.9F;
    return count;
}

static StkReadStatus find_and_read(StkSearch *search, const StkFrame *frame, StkBox box,
                                   const StkVisionOptions *options, const StkLighting *lighting,
                                   bool thorough)
{
    Hunt hunt = {search, stk_view_of(frame), &options->trace,
                 .gains = stk_lighting_gains(lighting)};
    find(&hunt, box, thorough);
    if (hunt.best.count > 0) {
        if (stk_assembly_end_size(&hunt.best) < LEAST_END_SIZE)
            return STK_READ_TOO_SMALL;
        const StkProfile *profile = options->profile;
        double start = stk_trace_start(hunt.trace);
        stk_survey_tower(&search->survey, search->reader, &hunt.view, &hunt.best, lighting,
                         profile && profile->has_print ? &profile->print : NULL);
        stk_trace_stop(hunt.trace, "survey", start);
        stk_trace_survey(hunt.trace, "survey", &hunt.view, &search->survey);
        int blocks = count_blocks(&search->survey);
        /* Every layer of a tower holds a block, and nearly every one two or three. */
        if (blocks >= LEAST_BLOCKS && 2 * blocks >= 3 * search->survey.layers)
            return STK_READ_OK;
    }
    if (hunt.top_score > 0)
        return STK_READ_FROM_ABOVE;
    return hunt.one_side ? STK_READ_NOT_AT_CORNER : STK_READ_NO_TOWER;
}

/* A profile may be stale, so it has to read the tower better than no profile does. But a reading
 * that finds the profile's own colours outranks one that is as sure of others. */
static bool profile_wins(const StkSurvey *with, const StkSurvey *without, const StkPalette *palette)
{
    float merit = stk_survey_merit(without);
    bool confirmed = stk_lighting_agrees(&with->lighting, palette) &&
                     !stk_lighting_agrees(&without->lighting, palette);
    return stk_survey_merit(with) > (confirmed ? CONFIRMED_SHARE * merit : merit + CLEAR_GAIN);
}

static StkReadStatus search_box(StkSearch *search, const StkFrame *frame, StkBox box,
                                const StkVisionOptions *options, const StkLighting *first,
                                bool thorough)
{
    StkLighting lighting = *first;
    StkReadStatus plain = find_and_read(search, frame, box, options, &lighting, thorough);
    if (!options->profile || !options->profile->has_palette)
        return plain;
    search->rival = search->survey;
    lighting = stk_lighting_from_palette(&options->profile->palette);
    StkReadStatus calibrated = find_and_read(search, frame, box, options, &lighting, thorough);
    if (calibrated == STK_READ_OK &&
        (plain != STK_READ_OK ||
         profile_wins(&search->survey, &search->rival, &options->profile->palette)))
        return STK_READ_OK;
    search->survey = search->rival;
    return plain;
}

static StkReadStatus search_frame(StkSearch *search, const StkFrame *frame,
                                  const StkVisionOptions *options, const StkLighting *lighting,
                                  bool thorough)
{
    if (frame->width < LEAST_FRAME_SIDE || frame->height < LEAST_FRAME_SIDE)
        return STK_READ_TOO_SMALL;
    StkView view = stk_view_of(frame);
    StkBox whole = stk_frame_box(frame);
    if (is_grey(&view, whole))
        return STK_READ_NO_COLOUR;

    StkBox hint = options->hint;
    float margin = 0.15F * stk_max(hint.right - hint.left, hint.bottom - hint.top);
    hint = stk_box_overlap(whole, (StkBox){hint.left - margin, hint.top - margin,
                                           hint.right + margin, hint.bottom + margin});
    if (margin > 0 && hint.right > hint.left && hint.bottom > hint.top &&
        search_box(search, frame, hint, options, lighting, false) == STK_READ_OK)
        return STK_READ_OK;
    return search_box(search, frame, whole, options, lighting, thorough);
}

StkReadStatus stk_search_frame(StkSearch *search, const StkFrame *frame,
                               const StkVisionOptions *options, bool thorough)
{
    const StkLighting lighting = stk_lighting_default();
    return search_frame(search, frame, options, &lighting, thorough);
}

StkReadStatus stk_search_lit(StkSearch *search, const StkFrame *frame, StkBox hint,
                             const StkLighting *lighting)
{
    return search_frame(search, frame, &(StkVisionOptions){.hint = hint}, lighting, true);
}
