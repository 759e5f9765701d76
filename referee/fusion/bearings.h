/* Each camera measures an arm's bearing from a zero of its own. Private to fusion/. */
#ifndef STACKO_REFEREE_FUSION_BEARINGS_H
#define STACKO_REFEREE_FUSION_BEARINGS_H

#include "referee/fusion/accounts.h"

/* The account's arm, always as one camera would see it: the one that sees arms best when this is
 * first asked. The arm counts as not seen when the cameras disagree on it. */
StkArm stk_account_arm(StkAccounts *accounts, const StkAccount *account);

#endif
