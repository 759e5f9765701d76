/* What happened in one game, each thing with what either camera said of it. Private to fusion/. */
#ifndef STACKO_REFEREE_FUSION_ACCOUNTS_H
#define STACKO_REFEREE_FUSION_ACCOUNTS_H

#include <glib.h>

#include "referee/fusion/views.h"

/* Seconds until the last block lies still, in which a camera may see anything. */
#define STK_FALL_LASTS 3.0

typedef struct StkAccount {
    StkObservationKind kind;
    bool has[2];
    StkObservation by[2];
    bool translated[2];      /* into the common numbering, because the camera's own has changed */
    struct StkAccount *move; /* that a STK_SAW_PUT_BACK takes back */
    bool put_back;
    bool refuted;        /* by what the other camera saw next */
    double since;        /* when it was first reported */
    StkObservation told; /* as it was last passed on, if it has been */
} StkAccount;

typedef struct {
    StkViews views;
    GPtrArray *list;    /* in the order of play */
    guint told;         /* how many of them have been passed on, or passed over */
    guint following[2]; /* each camera has seen the game up to this index */
    int arms_of;        /* the camera whose bearings are passed on; -1 until there is one */
    int lost_at[2];     /* how many moves were known when the camera lost its place; or -1 */
} StkAccounts;

void stk_accounts_init(StkAccounts *accounts);
void stk_accounts_clear(StkAccounts *accounts);

StkAccount *stk_account_at(const StkAccounts *accounts, guint index);

/* The last of that kind that is not refuted, or NULL. */
StkAccount *stk_accounts_last(const StkAccounts *accounts, StkObservationKind kind);
int stk_accounts_count_moves(const StkAccounts *accounts);

/* The move that the camera knows by `id`, or NULL. */
StkAccount *stk_accounts_find_move(const StkAccounts *accounts, int camera, int id);

/* Adds an account that so far only this camera has given. */
StkAccount *stk_accounts_append(StkAccounts *accounts, int camera, const StkObservation *seen,
                                double now);

/* Files a move with the other camera's account of it, or else in its place in the order. */
StkAccount *stk_accounts_add_move(StkAccounts *accounts, int camera, const StkObservation *seen,
                                  double now, bool clocks_agree);

/* The camera has lost its place and found it again, at `tower`. */
void stk_accounts_restart(StkAccounts *accounts, int camera, const StkTower *tower);

/* What both cameras' words come to, but for the arm. */
StkObservation stk_account_merged(const StkAccounts *accounts, const StkAccount *account);

#endif
