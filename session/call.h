/* The referee's calls in the form that other programs get. Private to session/. */
#ifndef STACKO_SESSION_CALL_H
#define STACKO_SESSION_CALL_H

#include "referee/core/referee.h"
#include "session/session.h"

/* It borrows from `call`. */
StkSessionCall stk_session_call_of(const StkCall *call, const StkReferee *referee, StkLang lang);

#endif
