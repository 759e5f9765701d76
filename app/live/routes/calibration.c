/* Calibrating from the page: the light, where the tower is, and another set's print. */
#include "app/cli/advice.h"
#include "app/live/routes/site.h"
#include "pipelines/draw/ends.h"
#include "pipelines/element/video_frame.h"
#include "referee/error.h"
#include "referee/notation/block_json.h"
#include "referee/text/words.h"
#include "vision/image/vector.h"

static json_t *failure_json(const StkTuning *tuning, StkLang lang)
{
    static const char *const KEYS[] = {
        [STK_CALIB_ERROR_COLOUR_MISSING] = "calibrated.colour_missing",
        [STK_CALIB_ERROR_COLOURS_ALIKE] = "calibrated.colours_alike",
        [STK_CALIB_ERROR_LABELS] = "calibrated.labels_unfit",
    };
    if (tuning->failure->code == STK_CALIB_ERROR_NO_TOWER)
        return stk_advice_on_aim(&tuning->result.aim, lang);
    json_t *findings = json_array();
    stk_advice_add(findings, lang, KEYS[tuning->failure->code], "colour",
                   stk_words_colour(lang, tuning->result.missing));
    return findings;
}

static json_t *success_json(const StkTuning *tuning, const StkInput *input, StkLang lang)
{
    json_t *findings = stk_advice_on_calibration(&tuning->result, lang);
    if (!stk_source_is_file(input->source))
        stk_steady_tell(tuning->steady, lang, findings);
    if (tuning->unsaved)
        stk_advice_add(findings, lang, "calibrated.unsaved", "detail", tuning->unsaved->message);
    else
        stk_advice_add(findings, lang, "calibrated.saved", "name", tuning->saved_as);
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
        findings = tuning->failure
                       ? failure_json(tuning, lang)
                       : success_json(tuning, stk_controller_input(site->controller), lang);
    }
    stk_reply_json(request->message,
                   json_pack("{s:i, s:s, s:o}", "number", tuning->number, "state", state,
                             "findings", findings ? findings : json_array()));
}

/* The tower as it was read, with no face but those that `examples` name. */
static bool label_tower(const json_t *examples, StkTower *tower, GError **error)
{
    for (int i = 0; i < tower->layers * STK_SLOTS; i++) {
        StkGuess *guess = &tower->slots[i / STK_SLOTS][i % STK_SLOTS].guess;
        guess->block = (StkBlock){guess->colour_sure ? guess->block.colour : STK_COLOUR_UNKNOWN,
                                  STK_FACE_UNKNOWN};
    }
    if (!json_is_array(examples))
        return STK_BAD_INPUT(error, "\"examples\" must be a list");
    for (size_t i = 0; i < json_array_size(examples); i++) {
        StkPlace place;
        StkGuess named;
        const json_t *example = json_array_get(examples, i);
        if (!stk_guess_from_json(example, &named, error) ||
            !stk_place_from_json(example, &place, error))
            return false;
        if (place.layer < 1 || place.layer > tower->layers || place.slot < 1 ||
            !tower->slots[place.layer - 1][place.slot - 1].filled)
            return STK_BAD_INPUT(error, "there is no block in layer %d, slot %d", place.layer,
                                 place.slot);
        tower->slots[place.layer - 1][place.slot - 1].guess.block.face = named.block.face;
    }
    return true;
}

static void post_calibrate(const StkRequest *request)
{
    const StkSite *site = request->user;
    const json_t *examples = json_object_get(request->body, "examples");
    StkSight sight;
    stk_shared_watcher_get_sight(stk_controller_input(site->controller)->shared, &sight);
    g_autoptr(GError) error = NULL;
    if (examples && sight.status != STK_READ_OK)
        stk_site_refuse(request, SOUP_STATUS_CONFLICT, "sight.no_tower");
    else if (examples && !label_tower(examples, &sight.reading.tower, &error))
        stk_reply_error(request->message, SOUP_STATUS_BAD_REQUEST, error->message);
    else if (!stk_tuner_calibrate(site->tuner, examples ? &sight.reading.tower : NULL))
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
    stk_input_set_hint(input, box);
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
