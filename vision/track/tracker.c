#include "vision/track/tracker.h"

#include <stddef.h>

#include "vision/detect/top_view.h"
#include "vision/detect/trace.h"
#include "vision/track/silhouette.h"

static const struct {
    float disturbed; /* square block widths: two cells; noise changes fewer */
    float drawn_out; /* square block widths of a block in hand; one that is only held shows less */
    float one_move;  /* square block widths; a gap, a new block and its shadow change less */
    float in_place;  /* share of the top that matches, when there is no doubt that it stands */
    double glance;   /* seconds between two runs of the segmenter, when no hand was near */
    float in_view;   /* share of the tower that matches; another picture gives less by chance */
    float sharp;     /* against the template; below it, print no longer reads */
    float dark;      /* against the template; no exposure control lets it sink so far */
    float crowded;   /* share of the picture that is a person who stands before the lens */
    double touch_lapse; /* seconds for which a hand on the tower may go unseen */
    double segment;     /* seconds between two runs of the segmenter; a second hand stays longer */
    double in_use;      /* seconds after a touch or a change in which blocks may still settle */
    double calm;        /* seconds after which the tower is taken to look as it will */
    double learn;       /* seconds between two looks at an idle background */
    double recapture;   /* seconds; the light may drift without any change showing */
    float same_top;     /* of its size; a stump's is some layers further from the camera */
    float top_reach; /* half tops from its middle to a corner, when it has shifted by a third of a
                        width */
} TRACKER = {.disturbed = 0.07F,
             .drawn_out = 0.7F,
             .one_move = 8,
             .in_place = 0.7F,
             .glance = 0.35,
             .in_view = 0.3F,
             .sharp = 0.7F,
             .dark = 0.3F,
             .crowded = 0.4F,
             .touch_lapse = 0.3,
             .segment = 0.12,
             .in_use = 0.8,
             .calm = 0.45,
             .learn = 0.7,
             .recapture = 10,
             .same_top = 0.96F,
             .top_reach = 1.22F};

static StkSlotFrame slot_frame(const StkTracker *tracker, StkSearch *search)
{
    return (StkSlotFrame){search->reader, &tracker->view, &tracker->pose};
}

/* The top's offset from the base along the layers, in widths; a camera's roll leaves it alone. */
static float lean(const StkTracker *tracker)
{
    StkLattice lattice = tracker->slots.survey.lattice;
    stk_lattice_transform(&lattice, tracker->view.pose);
    const float height = (float)STK_FULL_SET / STK_SLOTS;
    StkQuad base = stk_lattice_section(&lattice, 0);
    StkPoint across = stk_subtract(base.corners[2], base.corners[0]);
    StkPoint rise = stk_subtract(stk_camera_project(&lattice.camera, 0, 0, height),
                                 stk_camera_project(&lattice.camera, 0, 0, 0));
    return stk_dot(rise, across) / stk_length(across) / stk_lattice_width(&lattice, height / 2);
}

static void capture(StkTracker *tracker)
{
    stk_pose_capture(&tracker->pose, &tracker->view, &tracker->slots.survey);
    stk_top_watch_capture(&tracker->top, &tracker->view, &tracker->slots.survey);
    tracker->captured = tracker->scene.time;
}

/* The highest layer of which enough is laid to make the square that is seen from above. */
static int square_layer(const StkSurvey *survey)
{
    int layer = stk_top_layer(survey);
    const StkSurveyed *slots = survey->slots[layer];
    return layer - (slots[0].endless + slots[1].endless + slots[2].endless < 2);
}

static StkPatch top_square(const StkSurvey *survey)
{
    StkQuad section = stk_lattice_section(&survey->lattice, (float)square_layer(survey) + 0.5F);
    return stk_quad_patch(&(StkQuad){
        {section.corners[3], section.corners[2], section.corners[1], section.corners[0]}});
}

static void add_known_blocks(StkSurvey *survey, const StkTower *known)
{
    if (survey->layers < known->layers)
        survey->layers = known->layers;
    for (int layer = 0; layer < survey->layers; layer++) {
        for (int slot = 0; slot < STK_SLOTS; slot++) {
            StkSurveyed *surveyed = &survey->slots[layer][slot];
            const StkSlot *expected = &known->slots[layer][slot];
            if (!stk_lattice_shows_ends(&survey->lattice, layer))
                surveyed->endless = expected->filled;
            else if (expected->filled && !surveyed->found)
                *surveyed = (StkSurveyed){.has_home = true,
                                          .home = stk_lattice_end(&survey->lattice, layer, slot, 0),
                                          .known = stk_evidence_from_guess(expected->guess)};
        }
    }
}

/* Whether its top is missing, or a third of it. */
static bool is_part(const StkSurvey *found, const StkTower *known)
{
    int ends = 0;
    for (int layer = 0; layer < known->layers; layer++)
        for (int slot = 0; slot < STK_SLOTS; slot++)
            ends +=
                known->slots[layer][slot].filled && stk_lattice_shows_ends(&found->lattice, layer);
    return found->layers + !stk_lattice_shows_ends(&found->lattice, found->layers) <
               known->layers ||
           3 * stk_survey_count(found, 0) < 2 * ends;
}

static void take_survey(StkTracker *tracker, const StkSurvey *found, const StkFrame *frame,
                        const StkTower *known)
{
    StkSurvey *survey = &tracker->slots.survey;
    StkPatch old_pose = tracker->view.pose;
    tracker->view = stk_view_of(frame);
    bool from_above = stk_lattice_is_from_above(&found->lattice);
    if (known && from_above && stk_lattice_is_from_above(&survey->lattice)) {
        /* A top alone does not tell its height, nor which way round its slots count. */
        stk_survey_transform(survey, old_pose);
        stk_lattice_fit_top(&survey->lattice, &tracker->view, square_layer(survey),
                            top_square(found));
        return;
    }
    *survey = *found;
    tracker->found_part = known && is_part(found, known);
    if (known && !from_above)
        add_known_blocks(survey, known);
}

/* `old_pose` leads from the view in which the surroundings lay to the present one, or is NULL. */
static void place_surroundings(StkTracker *tracker, const StkPatch *old_pose, bool camera_stayed)
{
    tracker->near.span = STK_NEAR_SPAN;
    tracker->wide.span = STK_WIDE_SPAN;
    for (int i = 0; i < 2; i++) {
        StkSurroundings *surroundings = i ? &tracker->near : &tracker->wide;
        StkPatch was =
            old_pose ? stk_patch_within(*old_pose, surroundings->grid.area) : (StkPatch){0};
        tracker->scene.knows_room = stk_surroundings_place(surroundings, &tracker->view, &tracker->slots.survey,
                               old_pose ? &was : NULL, camera_stayed);
    }
}

static void start_over(StkTracker *tracker, StkSearch *search, double time,
                       const StkPatch *old_pose)
{
    tracker->scene =
        (StkTowerScene){.time = time,
                        .appearance = {.match = 1, .top_match = 1, .sharpness = 1, .brightness = 1},
                        .in_view = true,
                        .familiar = true};
    tracker->disturbed = tracker->learnt = time;
    tracker->reached = tracker->touched = tracker->segmented = tracker->traced = -INFINITY;
    tracker->first_lean = lean(tracker);
    capture(tracker);
    place_surroundings(tracker, old_pose, false);
    stk_slot_watch_begin(&tracker->slots, slot_frame(tracker, search), time);
}

void stk_tracker_begin(StkTracker *tracker, StkSearch *search, const StkSurvey *found,
                       const StkFrame *frame, double time, const StkTower *known)
{
    take_survey(tracker, found, frame, known);
    start_over(tracker, search, time, NULL);
    if (known)
        stk_slot_watch_doubt(&tracker->slots); /* so that the new view adds its evidence */
}

void stk_tracker_relocate(StkTracker *tracker, StkSearch *search, const StkSurvey *found,
                          const StkFrame *frame, const StkTower *known)
{
    StkPatch was = tracker->view.pose;
    take_survey(tracker, found, frame, known);
    start_over(tracker, search, tracker->scene.time, &was);
    stk_slot_watch_doubt(&tracker->slots);
}

bool stk_tracker_would_gain(const StkTracker *tracker, const StkSurvey *found,
                            const StkTower *known, bool lost)
{
    const StkTowerScene *scene = &tracker->scene;
    const StkSurvey *survey = &tracker->slots.survey;
    /* In an unchanged room it is the tower that moves, and it may be falling. */
    if (scene->familiar && scene->appearance.moved > TRACKER.one_move / 2)
        return false;
    if (stk_lattice_is_from_above(&found->lattice)) {
        float size = stk_patch_size(stk_patch_within(tracker->view.pose, top_square(survey)));
        bool is_stump =
            scene->familiar && (stk_patch_size(top_square(found)) < TRACKER.same_top * size ||
                                scene->contact.loose_area > STK_SLOTS * (STK_SLOTS + 1));
        return !is_stump && !scene->contact.at_top &&
               scene->appearance.top_match < TRACKER.in_place;
    }
    if (!lost && (is_part(found, known) || (!scene->in_view && (scene->loss == STK_LOSS_BLURRED ||
                                                                scene->loss == STK_LOSS_DARK))))
        return false;
    return !scene->in_view || (tracker->found_part && !is_part(found, known)) ||
           stk_survey_count(found, 0) > stk_survey_count(survey, 0) + STK_SLOTS;
}

static void follow_pose(StkTracker *tracker)
{
    StkTowerScene *scene = &tracker->scene;
    const StkAppearance *appearance = &scene->appearance;
    scene->appearance = stk_pose_follow(&tracker->pose, &tracker->view, scene->time);
    scene->in_view =
        appearance->match >= TRACKER.in_view && appearance->sharpness >= TRACKER.sharp &&
        appearance->brightness >= TRACKER.dark && appearance->brightness <= 1 / TRACKER.dark;
    if (appearance->moved > 2 * TRACKER.disturbed)
        tracker->disturbed = scene->time;
    scene->stirred = appearance->moved + appearance->rim_moved > TRACKER.disturbed;
    if (scene->stirred)
        tracker->rim_stirred = scene->time;
}

/* Whether the tower's own pixels show a touch: some of it is hidden, or a block has moved. */
static bool is_disturbed(const StkTracker *tracker)
{
    const StkAppearance *appearance = &tracker->scene.appearance;
    return appearance->changed > TRACKER.disturbed ||
           tracker->scene.time - tracker->disturbed < TRACKER.touch_lapse;
}

/* A hand that comes from behind first shows beside the tower, as people who fidget there do. */
static double segment_interval(const StkTracker *tracker, bool awaited)
{
    const StkTowerScene *scene = &tracker->scene;
    if (awaited || !scene->in_view ||
        scene->time - fmax(tracker->reached, tracker->disturbed) <= TRACKER.touch_lapse)
        return TRACKER.segment;
    return tracker->rim_stirred > tracker->segmented ? TRACKER.glance : INFINITY;
}

static void follow_contact(StkTracker *tracker, bool awaited)
{
    StkTowerScene *scene = &tracker->scene;
    const StkSurvey *survey = &tracker->slots.survey;
    scene->segmented = scene->time - tracker->segmented >= segment_interval(tracker, awaited);
    if (!scene->segmented) {
        if (scene->time - tracker->segmented > TRACKER.touch_lapse)
            scene->contact = (StkContact){0};
        return;
    }
    tracker->segmented = scene->time;
    double start = stk_trace_start(tracker->trace);
    bool in_place = scene->in_view && scene->appearance.top_match >= TRACKER.in_place;
    stk_surroundings_look(&tracker->near, &tracker->view, !scene->in_view);
    scene->familiar = scene->in_view || stk_surroundings_are_familiar(&tracker->near);
    scene->top_clear = !in_place && stk_surroundings_leave_top_clear(&tracker->near);
    if (in_place && scene->appearance.changed < STK_SLOTS)
        stk_surroundings_remember(&tracker->near);
    stk_segment(&tracker->segmenter, &tracker->near, stk_lighting_gains(&survey->lighting));
    scene->contact = stk_contact_measure(&tracker->segmenter, &tracker->near, survey);
    stk_trace_stop(tracker->trace, "contact", start);
    if (!scene->contact.reaching || !(scene->in_view || scene->familiar))
        return;
    bool goes_on = tracker->touched == tracker->reached &&
                   scene->time - tracker->reached <= TRACKER.touch_lapse;
    scene->contact.touching =
        goes_on || is_disturbed(tracker) || scene->contact.held_area > TRACKER.drawn_out;
    tracker->reached = scene->time;
    if (scene->contact.touching)
        tracker->touched = scene->time;
}

static void trace_arm(StkTracker *tracker)
{
    StkTowerScene *scene = &tracker->scene;
    const StkSurvey *survey = &tracker->slots.survey;
    scene->arm = (StkArmLook){0};
    if (tracker->reached < scene->time || scene->time - tracker->traced < TRACKER.glance)
        return;
    StkArmLook near = stk_trace_arm(&tracker->segmenter, STK_NEAR_SPAN, survey->mirrored);
    tracker->traced = scene->time;
    double start = stk_trace_start(tracker->trace);
    stk_surroundings_look(&tracker->wide, &tracker->view, false);
    stk_segment(&tracker->segmenter, &tracker->wide, stk_lighting_gains(&survey->lighting));
    scene->arm = stk_trace_arm(&tracker->segmenter, STK_WIDE_SPAN, survey->mirrored);
    if (near.arm_area > 2 * scene->arm.arm_area) /* against a shirt of its own colour, say */
        scene->arm = near;
    stk_trace_stop(tracker->trace, "arm", start);
}

static StkViewLoss explain_loss(const StkTowerScene *scene)
{
    if (scene->appearance.brightness < TRACKER.dark)
        return STK_LOSS_DARK;
    if (scene->appearance.match >= TRACKER.in_view && scene->appearance.sharpness < TRACKER.sharp)
        return STK_LOSS_BLURRED;
    return scene->familiar || scene->contact.people_share > TRACKER.crowded ? STK_LOSS_COVERED
                                                                            : STK_LOSS_OTHER_SCENE;
}

/* From above there are no ends to fit, and the top's square grows and shifts with each layer. */
static void refit_top(StkTracker *tracker)
{
    StkSurvey *survey = &tracker->slots.survey;
    StkPatch expected = top_square(survey);
    StkPatch top = stk_refine_top(&tracker->view, expected);
    /* A block that sticks out has edges too. */
    if (stk_patch_reach(expected, stk_patch_point(top, 1, 1)) < TRACKER.top_reach &&
        stk_patch_reach(expected, stk_patch_point(top, -1, -1)) < TRACKER.top_reach)
        stk_lattice_fit_top(&survey->lattice, &tracker->view, square_layer(survey), top);
    stk_lighting_fit_top(&survey->lighting, &tracker->view, top_square(survey));
}

static void relearn_tower(StkTracker *tracker)
{
    StkSurvey *survey = &tracker->slots.survey;
    int old_top = tracker->pose.top_layer;
    if (stk_lattice_is_from_above(&survey->lattice)) {
        refit_top(tracker);
    } else {
        stk_survey_refit(survey, &tracker->view);
        stk_survey_learn_colours(survey);
    }
    stk_slot_watch_relight(&tracker->slots, &tracker->view);
    capture(tracker);
    if (tracker->pose.top_layer != old_top)
        place_surroundings(tracker, &(StkPatch){.across = {1, 0}, .down = {0, 1}}, true);
}

static bool has_block_out(const StkSurvey *survey)
{
    for (int layer = 0; layer < survey->layers; layer++)
        for (int slot = 0; slot < STK_SLOTS; slot++)
            if (survey->slots[layer][slot].has_home && !survey->slots[layer][slot].found)
                return true;
    return false;
}

void stk_tracker_update(StkTracker *tracker, StkSearch *search, const StkFrame *frame, double time,
                        bool awaited)
{
    StkTowerScene *scene = &tracker->scene;
    StkSlotStates *states = &tracker->slots.states;
    tracker->view.frame = frame;
    scene->time = states->time = time;
    double start = stk_trace_start(tracker->trace);
    follow_pose(tracker);
    stk_trace_stop(tracker->trace, "pose", start);
    follow_contact(tracker, awaited);
    trace_arm(tracker);
    states->untouched = !scene->contact.touching;
    states->calm_for =
        scene->contact.reaching ? 0 : time - fmax(tracker->disturbed, tracker->reached);
    scene->calm_for = states->calm_for;
    start = stk_trace_start(tracker->trace);
    bool in_use = states->calm_for < TRACKER.in_use || awaited ||
                  has_block_out(&tracker->slots.survey) ||
                  (states->hides_ends && time - tracker->rim_stirred < TRACKER.in_use);
    if (scene->in_view) {
        stk_slot_watch_update(&tracker->slots, slot_frame(tracker, search), in_use);
    } else {
        scene->loss = explain_loss(scene);
        stk_slot_watch_blind(&tracker->slots);
    }
    /* Blocks that lie about mean a fall, however much the stump looks like a move. */
    bool laid = in_use && (scene->in_view || scene->contact.at_top) &&
                scene->contact.loose_area < STK_SLOTS &&
                stk_top_watch_update(&tracker->top, &tracker->view, &tracker->pose, &scene->contact,
                                     &tracker->slots.survey, states);
    if (scene->in_view)
        stk_slot_watch_read_laid(&tracker->slots, slot_frame(tracker, search));
    if (laid) {
        relearn_tower(tracker);
        scene->appearance.top_match = 1;
    }
    stk_trace_stop(tracker->trace, "slots", start);
}

/* Returns whether any slot has gained or lost a block. A gap has no end to look for. */
static bool forget_gaps(StkSurvey *survey, const StkTower *tower)
{
    bool changed = false;
    for (int layer = 0; layer < survey->layers; layer++) {
        for (int slot = 0; slot < STK_SLOTS; slot++) {
            StkSurveyed *surveyed = &survey->slots[layer][slot];
            if (surveyed->has_home && !surveyed->found && !tower->slots[layer][slot].filled) {
                surveyed->has_home = false;
                changed = true;
            }
        }
    }
    return changed;
}

void stk_tracker_adopt(StkTracker *tracker, const StkTower *tower)
{
    double time = tracker->scene.time;
    if (forget_gaps(&tracker->slots.survey, tower)) {
        stk_survey_refit(&tracker->slots.survey, &tracker->view);
        stk_trace_survey(tracker->trace, "move", &tracker->view, &tracker->slots.survey);
    }
    if (!tracker->scene.in_view)
        return;
    bool covered = tracker->scene.appearance.changed > TRACKER.one_move;
    bool busy = tracker->slots.states.calm_for < (covered ? TRACKER.recapture : TRACKER.calm) ||
                stk_top_watch_is_waiting(&tracker->top);
    bool stale = !busy && (tracker->captured <
                               fmax(tracker->disturbed, tracker->reached) + TRACKER.calm / 2 ||
                           tracker->scene.appearance.changed > 2 * TRACKER.disturbed ||
                           time - tracker->captured > TRACKER.recapture);
    if (stale)
        relearn_tower(tracker);
    if (!stale && time - tracker->learnt < (busy ? 2 : 1) * TRACKER.learn)
        return;
    double seconds = fmin(time - tracker->learnt, TRACKER.learn);
    stk_surroundings_learn(&tracker->near, &tracker->view, seconds, busy);
    stk_surroundings_learn(&tracker->wide, &tracker->view, seconds, busy);
    tracker->learnt = time;
}

StkBox stk_tracker_box(const StkTracker *tracker)
{
    StkQuad quad = stk_patch_quad(stk_patch_within(tracker->view.pose, tracker->pose.grid.area));
    return stk_quad_box(&quad);
}

float stk_tracker_width(const StkTracker *tracker)
{
    const StkSurvey *survey = &tracker->slots.survey;
    float width = stk_lattice_is_from_above(&survey->lattice)
                      ? stk_patch_size(top_square(survey)) / STK_SLOTS
                      : stk_survey_width(survey);
    return width * stk_patch_size(tracker->view.pose) / 2;
}

float stk_tracker_opening_width(const StkTracker *tracker)
{
    const StkSurvey built = {.lattice = tracker->slots.survey.lattice,
                             .layers = STK_FULL_SET / STK_SLOTS};
    return stk_survey_width(&built) * stk_patch_size(tracker->view.pose) / 2;
}

void stk_tracker_describe(const StkTracker *tracker, StkReading *reading)
{
    stk_survey_describe(&tracker->slots.survey, &tracker->view, reading);
    reading->lean += lean(tracker) - tracker->first_lean;
}
