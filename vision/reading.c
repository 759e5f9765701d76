#include "vision/reading.h"

#include "vision/search.h"

StkReadStatus stk_read_tower(const StkFrame *frame, const StkVisionOptions *options,
                             StkReading *reading)
{
    static const StkVisionOptions defaults;
    StkSearch *search = stk_search_new();
    if (!search)
        return STK_READ_NO_MEMORY;
    StkReadStatus status = stk_search_frame(search, frame, options ? options : &defaults, true);
    if (status == STK_READ_OK) {
        StkView view = stk_view_of(frame);
        *reading = (StkReading){0};
        stk_survey_blocks(&search->survey, &reading->tower);
        stk_survey_describe(&search->survey, &view, reading);
    }
    stk_search_free(search);
    return status;
}
