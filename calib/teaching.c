#include "calib/teaching.h"

#include "calib/glyphs.h"
#include "vision/classify/print.h"
#include "vision/image/statistics.h"

enum {
    MOST_BLOCKS = STK_MAX_LAYERS * STK_SLOTS,
    LEAST_FACES = 4, /* a match is judged against the glyphs that it is not */
};

static const float PLAINLY = -5;         /* log odds of any other face */
static const float MOST_DOUBTED = 0.25F; /* of the named blocks; beyond this it is no slip */

typedef struct {
    StkExample example;
    StkFace named;
    StkFace face; /* that it is an example of, if any */
    bool *doubted;
} Pupil;

typedef struct {
    Pupil pupils[MOST_BLOCKS];
    int count;
    StkPrintMatcher matcher;
} Lesson;

static void gather(Lesson *lesson, const StkSurvey *survey, const StkView *view,
                   const StkTower *labels, bool doubted[STK_MAX_LAYERS][STK_SLOTS])
{
    for (int layer = 0; layer < survey->layers; layer++) {
        StkRgb gains = stk_whitening_gains(
            survey->lighting.palette.white[stk_lattice_side(&survey->lattice, layer)]);
        for (int slot = 0; slot < STK_SLOTS; slot++) {
            const StkSurveyed *block = &survey->slots[layer][slot];
            const StkSlot *label = &labels->slots[layer][slot];
            StkFace face = label->filled ? label->guess.block.face : STK_FACE_UNKNOWN;
            if (stk_is_in_plain_view(block))
                lesson->pupils[lesson->count++] =
                    (Pupil){{view, block->look.end, gains, survey->mirrored},
                            face,
                            face,
                            &doubted[layer][slot]};
        }
    }
}

/* Returns how many faces had an example. */
static int learn(const Lesson *lesson, StkPrint *print)
{
    int faces = 0;
    *print = (StkPrint){0};
    for (StkFace face = 0; face < STK_FACE_COUNT; face++) {
        StkExample examples[MOST_BLOCKS];
        int count = 0;
        for (const Pupil *pupil = lesson->pupils; pupil < lesson->pupils + lesson->count; pupil++)
            if (pupil->face == face)
                examples[count++] = pupil->example;
        if (count > 0)
            stk_glyph_learn(examples, count, &print->glyphs[face]);
        print->taught[face] = count > 0;
        faces += count > 0;
    }
    return faces;
}

static bool is_plainly(const StkPrintMatch *match, StkFace face)
{
    for (StkFace other = 0; other < STK_FACE_COUNT; other++)
        if (other != face && match->faces[other] > PLAINLY)
            return false;
    return stk_print_is_known(match);
}

/* Reads every block by `print`, to find both more examples and wrong ones. */
static bool review(Lesson *lesson, const StkPrint *print, GError **error)
{
    int named = 0;
    int doubted = 0;
    for (Pupil *pupil = lesson->pupils; pupil < lesson->pupils + lesson->count; pupil++) {
        StkInk ink;
        stk_example_ink(&pupil->example, &ink);
        StkPrintMatch match = stk_print_match(&lesson->matcher, print, &ink);
        StkFace read = (StkFace)stk_index_of_highest(match.faces, STK_FACE_COUNT);
        if (pupil->named == STK_FACE_UNKNOWN) {
            pupil->face = is_plainly(&match, read) ? read : STK_FACE_UNKNOWN;
            continue;
        }
        named++;
        if (read != pupil->named) {
            doubted++;
            pupil->face = STK_FACE_UNKNOWN;
            *pupil->doubted |= is_plainly(&match, read);
        }
    }
    return (float)doubted <= MOST_DOUBTED * (float)named ||
           STK_CALIB_FAIL(error, LABELS,
                          "the labels don't fit the picture: %d of %d blocks look unlike the "
                          "others of their face; check the faces, or use a sharper picture",
                          doubted, named);
}

static void ink_of_glyph(const StkGlyph *glyph, StkInk *ink)
{
    *ink = (StkInk){0};
    for (int y = 0; y < STK_GLYPH_HEIGHT; y++)
        for (int x = 0; x < STK_GLYPH_WIDTH; x++)
            ink->at[y + STK_INK_MARGIN_Y][x + STK_INK_MARGIN_X] = glyph->ink[y][x];
}

/* One glyph under two names would be read as whichever it happened to be nearer to. */
static bool check_distinct(Lesson *lesson, const StkPrint *print, GError **error)
{
    for (StkFace face = 0; face < STK_FACE_COUNT; face++) {
        StkInk ink;
        ink_of_glyph(&print->glyphs[face], &ink);
        StkPrintMatch match = stk_print_match(&lesson->matcher, print, &ink);
        for (StkFace other = 0; other < STK_FACE_COUNT && print->taught[face]; other++)
            if (other != face && print->taught[other] && match.faces[other] > PLAINLY * 1.5F)
                return STK_CALIB_FAIL(error, LABELS,
                                      "the blocks named %s and %s look the same; check those "
                                      "faces, or use a sharper picture",
                                      stk_face_name(face), stk_face_name(other));
    }
    return true;
}

bool stk_teach_print(const StkSurvey *survey, const StkView *view, const StkTower *labels,
                     StkPrint *print, bool doubted[STK_MAX_LAYERS][STK_SLOTS], GError **error)
{
    g_autofree Lesson *lesson = g_new0(Lesson, 1);
    gather(lesson, survey, view, labels, doubted);
    if (learn(lesson, print) < LEAST_FACES)
        return STK_CALIB_FAIL(error, LABELS,
                              "the labels name too few kinds of face on blocks in plain view; name "
                              "at least one block of each kind");
    if (!review(lesson, print, error))
        return false;
    learn(lesson, print);
    return check_distinct(lesson, print, error);
}
