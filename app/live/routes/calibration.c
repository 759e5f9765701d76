/* Calibrating from the page: the light, where the tower is, and another set's print. */
#include "app/cli/advice.h"
#include "app/cli/terminal.h"
#include "app/live/routes/site.h"
#include "app/live/tower_mark.h"
#include "pipelines/draw/ends.h"
#include "pipelines/element/video_frame.h"
#include "referee/error.h"
#include "referee/notation/block_json.h"
#include "referee/text/words.h"
#include "vision/image/vector.h"

static json_t *failure_json(const StkTuning *tuning, const StkInput *input, StkLang lang)
{
    if (tuning->failure->code != STK_CALIB_ERROR_NO_PICTURE)
        return stk_advice_on_failure(&tuning->result, tuning->failure, lang);
    const StkHealth health =
        input->health == STK_HEALTH_RUNNING ? STK_HEALTH_STALLED : input->health;
    g_autofree char *key = g_strconcat("camera.", stk_health_name(health), NULL);
    json_t *findings = json_array();
    stk_advice_add(findings, lang, key, "detail", input->detail ? input->detail : "");
    return findings;
}

static json_t *success_json(StkTuner *tuner, const StkInput *input, StkLang lang)
{
    const StkTuning *tuning = stk_tuner_tuning(tuner);
    json_t *findings = stk_advice_on_calibration(&tuning->result, lang);
    if (!stk_source_is_file(input->source))
        stk_steady_tell(tuning->steady, lang, findings);
    if (tuning->unsaved)
        stk_advice_add(findings, lang, "calibrated.unsaved", "detail", tuning->unsaved->message);
    else
        stk_advice_add(findings, lang, "calibrated.saved", "name", stk_tuner_profile(tuner)->name);
    return findings;
}

static void get_calibration(const StkRequest *request)
{
    const StkSite *site = request->user;
    const StkTuning *tuning = stk_tuner_tuning(site->tuner);
    const StkLang lang = stk_site_lang(request);
    const char *state = tuning->working ? "working" : "none";
    json_t *findings = NULL;
    if (tuning->number > 0 && !tuning->working) {
        state = tuning->failure ? "failed" : "done";
        const StkInput *input = stk_controller_input(site->controller);
        findings = tuning->failure ? failure_json(tuning, input, lang)
                                   : success_json(site->tuner, input, lang);
    }
    stk_reply_json(request->message,
                   json_pack("{s:i, s:s, s:o}", "number", tuning->number, "state", state,
                             "findings", findings ? findings : json_array()));
}

/* The tower as it was read, with no face but those that `examples` name. A Wild with no print
 * was read as a gap. */
static bool label_tower(const json_t *examples, StkTower *tower, bool confirmed[STK_FACE_COUNT],
                        StkLang lang, GError **error)
{
    for (int i = 0; i < tower->layers * STK_SLOTS; i++) {
        StkGuess *guess = &tower->slots[i / STK_SLOTS][i % STK_SLOTS].guess;
        guess->block = (StkBlock){guess->colour_sure ? guess->block.colour : STK_COLOUR_UNKNOWN,
                                  STK_FACE_UNKNOWN};
    }
    if (!json_is_array(examples))
        return STK_TEXT_ERROR(error, STK_ERROR_INPUT, lang, "field.list", "examples");
    for (size_t i = 0; i < json_array_size(examples); i++) {
        StkPlace place;
        StkGuess named;
        const json_t *example = json_array_get(examples, i);
        if (!stk_guess_from_json(example, &named, lang, error) ||
            !stk_place_from_json(example, &place, lang, error))
            return false;
        if (place.layer < 1 || place.layer > tower->layers || place.slot < 1 ||
            !(tower->slots[place.layer - 1][place.slot - 1].filled || named.block.face == STK_WILD))
            return STK_TEXT_ERROR(error, STK_ERROR_INPUT, lang, "http.no_block", NULL);
        StkSlot *slot = &tower->slots[place.layer - 1][place.slot - 1];
        slot->guess.block.face = named.block.face;
        if (named.block.face == STK_WILD)
            *slot = (StkSlot){true, {.block = {STK_PURPLE, STK_WILD}}};
        if (named.block.face != STK_FACE_UNKNOWN)
            confirmed[named.block.face] |= json_is_true(json_object_get(example, "confirmed"));
    }
    return true;
}

static void post_calibrate(const StkRequest *request)
{
    const StkSite *site = request->user;
    const json_t *examples = json_object_get(request->body, "examples");
    StkSight sight;
    stk_shared_watcher_get_sight(stk_controller_input(site->controller)->shared, &sight);
    StkCalibrationRequest wanted = {.labels = examples ? &sight.reading.tower : NULL};
    g_autoptr(GError) error = NULL;
    if (examples && sight.status != STK_READ_OK)
        stk_site_refuse(request, SOUP_STATUS_CONFLICT, "sight.no_tower");
    else if (examples && !label_tower(examples, &sight.reading.tower, wanted.confirmed,
                                      stk_site_lang(request), &error))
        stk_reply_error(request->message, SOUP_STATUS_BAD_REQUEST, error->message);
    else if (!stk_tuner_calibrate(site->tuner, wanted))
        stk_site_refuse(request, SOUP_STATUS_CONFLICT, "calibrated.busy");
    else
        get_calibration(request);
}

/* No corners give an empty box. */
static bool box_from_json(const json_t *corners, const StkSight *sight, StkBox *box)
{
    *box = (StkBox){0};
    for (size_t i = 0; i < json_array_size(corners); i++) {
        double x = 0;
        double y = 0;
        if (json_unpack(json_array_get(corners, i), "[F, F!]", &x, &y) != 0)
            return false;
        StkBox corner =
            stk_box_around((StkPoint){CLAMP(x, 0, sight->width), CLAMP(y, 0, sight->height)}, 0);
        *box = i == 0 ? corner : stk_box_union(*box, corner);
    }
    return json_is_array(corners) &&
           (json_array_size(corners) == 0 || (box->right > box->left && box->bottom > box->top));
}

static void post_corners(const StkRequest *request)
{
    StkSite *site = request->user;
    StkInput *input = stk_controller_input(site->controller);
    StkSight sight;
    stk_shared_watcher_get_sight(input->shared, &sight);
    StkBox box;
    if (!box_from_json(json_object_get(request->body, "corners"), &sight, &box)) {
        stk_site_refuse(request, SOUP_STATUS_BAD_REQUEST, "calibrated.bad_corners");
        return;
    }
    g_autoptr(GError) error = NULL;
    if (!stk_tower_mark_set(input, box, &error))
        stk_warn("the tower's mark will not outlast this run: %s", error->message);
    stk_reply_json(request->message, stk_site_state(site, stk_site_lang(request)));
}

/* The preview is too small to tell glyphs by. */
static void get_ends(const StkRequest *request)
{
    const StkReading *reading = NULL;
    GstSample *still = stk_tuner_still(((StkSite *)request->user)->tuner, &reading);
    g_auto(StkMappedFrame) mapped = {0};
    g_autoptr(StkCanvas) sheet =
        still && stk_sample_map(still, &mapped) ? stk_draw_ends(&mapped.frame, reading) : NULL;
    GBytes *jpeg = sheet ? stk_canvas_encode(sheet, STK_PICTURE_JPEG, NULL) : NULL;
    if (jpeg)
        stk_reply_bytes(request->message, "image/jpeg", jpeg);
    else
        stk_site_refuse(request, SOUP_STATUS_CONFLICT, "sight.no_tower");
}

static const StkRoute ROUTES[] = {
    {"GET", "/api/calibration", get_calibration},
    {"POST", "/api/calibrate", post_calibrate},
    {"POST", "/api/corners", post_corners},
    {"GET", "/api/ends.jpg", get_ends},
};

void stk_site_add_calibration(StkSite *site)
{
    stk_server_add_routes(site->server, ROUTES, G_N_ELEMENTS(ROUTES), site);
}
