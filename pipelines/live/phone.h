/* A phone's browser as a device. The web server puts in the packets that it is sent, and the
 * pipelines that are attached take them out, timed by when the phone captured them. Any thread may
 * call any function. */
#ifndef STACKO_PIPELINES_LIVE_PHONE_H
#define STACKO_PIPELINES_LIVE_PHONE_H

#include <gst/gst.h>
#include <stdbool.h>

/* The appsrc of each track, for a pipeline's description. Its buffers' timestamps are nanoseconds
 * of g_get_monotonic_time(). */
#define STK_PHONE_SOURCE(track) "appsrc name=phone-" track " is-live=true format=time max-bytes=0 "

enum {
    STK_PHONE_MAX_BATCH_BYTES = 2 * 1024 * 1024, /* several of the largest pictures */
};

/* One request's worth. */
typedef struct {
    guint64 sender; /* a number that the page made up; not 0 */
    bool take_over; /* from any other sender */
    gint64 sent_us; /* on the sender's clock */
    GBytes *packets;
} StkPhoneBatch;

typedef enum {
    STK_PHONE_TAKEN,
    STK_PHONE_UNWANTED, /* no pipeline is attached */
    STK_PHONE_REPLACED, /* another phone is sending */
    STK_PHONE_TOO_FAST, /* over the rate, or too much waits already: send it again later */
    STK_PHONE_MALFORMED,
} StkPhoneVerdict;

typedef struct {
    StkPhoneVerdict verdict;
    bool needs_key_frame;
    double backlog; /* seconds of what was taken that still wait to be decoded */
} StkPhoneReceipt;

typedef struct StkPhone StkPhone;

/* The one of this process, which lasts as long as it does: like a camera, it is found by its name.
 */
StkPhone *stk_phone_get(void);

/* A batch is taken whole or not at all, and what was taken before is passed over, so a sender that
 * got no answer just sends it again. */
StkPhoneReceipt stk_phone_receive(StkPhone *phone, const StkPhoneBatch *batch);

/* Feeds each STK_PHONE_SOURCE in `pipeline`, which is playing. Fails if another pipeline has one of
 * those tracks. */
bool stk_phone_attach(StkPhone *phone, GstElement *pipeline);
void stk_phone_detach(StkPhone *phone, GstElement *pipeline);

/* Whether any pipeline is attached. */
bool stk_phone_is_wanted(StkPhone *phone);

/* Lets the phone stand in when no camera is found. */
void stk_phone_invite(StkPhone *phone);
bool stk_phone_is_invited(StkPhone *phone);

#endif
