#include "rules/question.h"

/* What it is worth to settle each thing. */
enum {
    WORTH_WINNER = 24,
    WORTH_TOPPLER = 12,
    WORTH_NEWEST_VERDICT = 12, /* the block can still be put back */
    WORTH_VERDICT = 6,
    WORTH_TURN = 8,
    WORTH_MOVER = 1,
};

enum {
    MOST_BLOCKS_TRIED = 6, /* two layers; older blocks are hard to pick out */
};

static const StkTurnStep *end_of(const StkTrellis *trellis)
{
    return &trellis->steps[trellis->count - 1];
}

/* The share of the possibilities that are wrong: 0 when there is one, and never 1. */
static float openness(StkPlayerSet players)
{
    return 1 - 1 / (float)stk_players_count(players);
}

static StkEnding ending_of(const StkTrellis *trellis)
{
    return stk_ending(trellis->rules, trellis->steps, trellis->count, trellis->fall);
}

static float open_result(const StkTrellis *trellis)
{
    if (!trellis->has_fall)
        return end_of(trellis)->player ? 0 : WORTH_TURN * openness(end_of(trellis)->due);
    StkEnding ending = ending_of(trellis);
    return WORTH_WINNER * openness(ending.winners) + WORTH_TOPPLER * openness(ending.topplers);
}

static float solve_and_weigh(StkTrellis *trellis)
{
    stk_turns_solve(trellis->rules, trellis->steps, trellis->count);
    float open = open_result(trellis);
    for (int i = 0; i < trellis->count; i++)
        if (trellis->steps[i].counts && !trellis->steps[i].mover)
            open += WORTH_MOVER * openness(trellis->steps[i].due);
    return open;
}

static float open_after_player(StkTrellis *trellis, StkQuestionKind kind, int player)
{
    StkTurnStep *asked = &trellis->steps[trellis->count - 1];
    while (kind == STK_ASK_TOPPLER && trellis->fall.by_laying && !asked->counts)
        asked--;
    int suspect = asked->suspect;
    StkFallFacts fall = trellis->fall;
    if (kind == STK_ASK_WINNER)
        trellis->fall.winner = player;
    else if (kind == STK_ASK_TOPPLER)
        trellis->fall.toppler = player;
    if (kind != STK_ASK_WINNER && !suspect && !fall.inferred)
        asked->suspect = player;
    float open = solve_and_weigh(trellis);
    asked->suspect = suspect;
    trellis->fall = fall;
    return open;
}

/* The mean over the answers. */
static float open_after_asking_who(StkTrellis *trellis, StkQuestion question)
{
    float sum = 0;
    for (int player = 0; player <= STK_MAX_PLAYERS; player++)
        if (question.players >> player & 1)
            sum += open_after_player(trellis, question.kind, player);
    return sum / (float)stk_players_count(question.players);
}

static float open_after_asking_face(StkTrellis *trellis, StkTurnStep *step)
{
    stk_turns_solve(trellis->rules, trellis->steps, trellis->count);
    unsigned faces = step->faces ? step->faces : 1;
    StkGuess guess = step->guess;
    float sum = 0;
    for (int face = 0; face < STK_TURN_FACES; face++) {
        step->guess = stk_move_by_hand((StkBlock){STK_RED, stk_turn_face(face)}).guess;
        sum += faces >> face & 1 ? solve_and_weigh(trellis) : 0;
    }
    step->guess = guess;
    return sum / (float)__builtin_popcount(faces);
}

static bool hangs_on_a_face(const StkRuling *ruling)
{
    return ruling->reason == STK_REASON_BLOCK_UNSURE || ruling->reason == STK_REASON_DEMAND_UNSURE;
}

static int worth_in_verdicts(const StkRuling *rulings, int count, int index, bool has_fall)
{
    int own = index + 1 == count && !has_fall ? WORTH_NEWEST_VERDICT : WORTH_VERDICT;
    const StkRuling *ruling = &rulings[index];
    bool colour_fits = ruling->reason == STK_REASON_DEMAND_UNSURE &&
                       ruling->move.guess.block.colour == ruling->demand.colour;
    return (hangs_on_a_face(ruling) && !colour_fits ? own : 0) +
           (index + 1 < count && hangs_on_a_face(&rulings[index + 1]) ? WORTH_VERDICT : 0);
}

static bool is_unread(const StkRuling *ruling)
{
    const StkGuess *guess = &ruling->move.guess;
    bool is_wild = guess->colour_sure && guess->block.colour == STK_PURPLE;
    return !guess->sure && !is_wild && !ruling->put_back;
}

typedef struct {
    StkQuestion question;
    float gain;
    float open; /* before any answer */
} Choice;

static void consider_who(Choice *choice, StkTrellis *trellis, StkQuestion question)
{
    if (stk_players_count(question.players) < 2)
        return;
    float gain = choice->open - open_after_asking_who(trellis, question);
    if (gain > choice->gain)
        *choice = (Choice){question, gain, choice->open};
}

static void consider_blocks(Choice *choice, StkTrellis *trellis, const StkRuling *rulings,
                            int count)
{
    StkTurnStep *step = &trellis->steps[trellis->count - 1];
    for (int i = count - 1, tried = 0; i >= 0 && tried < MOST_BLOCKS_TRIED; i--) {
        while (step->id != rulings[i].id)
            step--;
        int verdicts = worth_in_verdicts(rulings, count, i, trellis->has_fall);
        if (!is_unread(&rulings[i]) || !verdicts)
            continue;
        tried++;
        float gain = (float)verdicts + choice->open - open_after_asking_face(trellis, step);
        if (gain > choice->gain)
            *choice = (Choice){{STK_ASK_BLOCK, rulings[i].id, 0}, gain, choice->open};
    }
}

/* Whether moves were missed, and nobody has twice said whose turn it is since: once tells the
 * player, and the second time the direction. Unread faces alone would have it asked at every move.
 */
static bool has_lost_the_turn(const StkTrellis *trellis)
{
    int told = 0;
    for (int i = trellis->count - 1; i >= 0 && told < 2; i--) {
        if (trellis->steps[i].kind == STK_TURN_GAP)
            return true;
        told += trellis->steps[i].kind == STK_TURN_TOLD;
    }
    return false;
}

StkQuestion stk_question_choose(StkTrellis *trellis, const StkRuling *rulings, int count)
{
    /* Far less than any true gain, and more than rounding. */
    Choice choice = {.gain = 0.001F, .open = solve_and_weigh(trellis)};
    const StkTurnStep *end = end_of(trellis);
    if (trellis->has_fall) {
        StkEnding ending = ending_of(trellis);
        consider_who(&choice, trellis, (StkQuestion){STK_ASK_TOPPLER, end->id, ending.topplers});
        consider_who(&choice, trellis, (StkQuestion){STK_ASK_WINNER, end->id, ending.winners});
        /* Everybody knows who toppled the tower, and nobody can find a block in the heap. */
        if (choice.question.kind != STK_ASK_NOTHING)
            return choice.question;
    } else if (!end->player && has_lost_the_turn(trellis)) {
        consider_who(&choice, trellis, (StkQuestion){STK_ASK_TURN, 0, end->due});
    }
    consider_blocks(&choice, trellis, rulings, count);
    return choice.question;
}
