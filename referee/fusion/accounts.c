#include "referee/fusion/accounts.h"

#include "referee/fusion/merge.h"

/* Evidence against a move that the camera had already seen past. */
static const float OUT_OF_ORDER = -3;

void stk_accounts_init(StkAccounts *accounts)
{
    *accounts = (StkAccounts){
        .list = g_ptr_array_new_with_free_func(g_free), .arms_of = -1, .lost_at = {-1, -1}};
}

void stk_accounts_clear(StkAccounts *accounts)
{
    g_clear_pointer(&accounts->list, g_ptr_array_unref);
}

StkAccount *stk_account_at(const StkAccounts *accounts, guint index)
{
    return g_ptr_array_index(accounts->list, index);
}

StkAccount *stk_accounts_last(const StkAccounts *accounts, StkObservationKind kind)
{
    for (guint i = accounts->list->len; i-- > 0;)
        if (stk_account_at(accounts, i)->kind == kind && !stk_account_at(accounts, i)->refuted)
            return stk_account_at(accounts, i);
    return NULL;
}

int stk_accounts_count_moves(const StkAccounts *accounts)
{
    int count = 0;
    for (guint i = 0; i < accounts->list->len; i++)
        count += stk_account_at(accounts, i)->kind == STK_SAW_MOVE;
    return count;
}

StkAccount *stk_accounts_find_move(const StkAccounts *accounts, int camera, int id)
{
    for (guint i = accounts->list->len; i-- > 0;) {
        StkAccount *account = stk_account_at(accounts, i);
        if (account->kind == STK_SAW_MOVE && account->has[camera] &&
            account->by[camera].move.id == id)
            return account;
    }
    return NULL;
}

static StkObservation word_of(const StkAccounts *accounts, const StkAccount *account, int camera)
{
    StkObservation word = account->by[camera];
    if (!account->translated[camera])
        stk_views_translate(&accounts->views, camera, &word);
    if (camera != 0)
        word.move.end = (StkQuad){0};
    return word;
}

StkObservation stk_account_merged(const StkAccounts *accounts, const StkAccount *account)
{
    StkObservation first = word_of(accounts, account, account->has[0] ? 0 : 1);
    if (!account->has[0] || !account->has[1])
        return first;
    StkObservation second = word_of(accounts, account, 1);
    if (account->kind == STK_SAW_MOVE)
        return stk_merge_moves(&first, &second);
    if (account->kind == STK_SAW_FALL)
        return stk_merge_falls(&first, &second);
    return second.tower.layers > first.tower.layers ? second : first;
}

static StkAccount *insert(StkAccounts *accounts, guint index, int camera,
                          const StkObservation *seen, double now)
{
    StkAccount *account = g_new0(StkAccount, 1);
    account->kind = seen->kind;
    account->has[camera] = true;
    account->by[camera] = *seen;
    account->since = now;
    g_ptr_array_insert(accounts->list, (gint)index, account);
    for (int each = 0; each < 2; each++)
        accounts->following[each] += accounts->following[each] > index;
    return account;
}

StkAccount *stk_accounts_append(StkAccounts *accounts, int camera, const StkObservation *seen,
                                double now)
{
    return insert(accounts, accounts->list->len, camera, seen, now);
}

/* The index of the other camera's account of the same move, or -1. Of equals, the earliest. */
static int find_partner(const StkAccounts *accounts, int camera, const StkObservation *seen,
                        bool clocks_agree)
{
    StkObservation word = *seen;
    stk_views_translate(&accounts->views, camera, &word);
    int partner = -1;
    float most = 0;
    for (guint i = 0; i < accounts->list->len; i++) {
        const StkAccount *account = stk_account_at(accounts, i);
        if (account->kind != STK_SAW_MOVE || account->has[camera] || account->refuted)
            continue;
        StkObservation other = word_of(accounts, account, !camera);
        /* The slot of a block that was put back is soon filled again. */
        if (account->put_back)
            other.move.to = other.move.from = (StkPlace){0, 0};
        float evidence = stk_same_move_evidence(&word, &other, clocks_agree) +
                         (i < accounts->following[camera] ? OUT_OF_ORDER : 0);
        if (evidence >= STK_SAME_MOVE && evidence > most) {
            most = evidence;
            partner = (int)i;
        }
    }
    return partner;
}

static double time_of(const StkAccount *account)
{
    return account->by[account->has[0] ? 0 : 1].time;
}

/* A move that was not seen has no time to go by, and follows the camera's one before. */
static guint place_in_order(const StkAccounts *accounts, int camera, const StkObservation *seen)
{
    guint index = accounts->list->len;
    for (; index > MAX(accounts->following[camera], 1); index--) {
        const StkAccount *account = stk_account_at(accounts, index - 1);
        if (account->has[camera] || (!seen->move.unseen && time_of(account) <= seen->time))
            break;
    }
    return index;
}

/* A camera that is sure of a move knows the whole tower, and would have reported any move before
 * it. Any move seen well after a fall shows that there was none. */
static void refute_between(StkAccounts *accounts, int camera, guint end, const StkObservation *seen)
{
    for (guint i = accounts->told; i < end; i++) {
        StkAccount *account = stk_account_at(accounts, i);
        if (account->has[camera])
            continue;
        bool is_passed = i >= accounts->following[camera] && !account->put_back;
        if (account->kind == STK_SAW_MOVE)
            account->refuted |= is_passed && seen->move.sure && !account->by[!camera].move.sure;
        if (account->kind == STK_SAW_FALL)
            account->refuted |= seen->time > time_of(account) + STK_FALL_LASTS;
    }
}

static bool has_move_from(const StkAccounts *accounts, guint index)
{
    for (guint i = index; i < accounts->told; i++)
        if (stk_account_at(accounts, i)->kind == STK_SAW_MOVE)
            return true;
    return false;
}

StkAccount *stk_accounts_add_move(StkAccounts *accounts, int camera, const StkObservation *seen,
                                  double now, bool clocks_agree)
{
    int partner = find_partner(accounts, camera, seen, clocks_agree);
    guint index = partner >= 0 ? (guint)partner : place_in_order(accounts, camera, seen);
    StkAccount *account = NULL;
    if (partner >= 0) {
        account = stk_account_at(accounts, index);
        account->has[camera] = true;
        account->by[camera] = *seen;
        if (!account->translated[!camera])
            stk_views_learn(&accounts->views,
                            (StkPlace[]){account->by[0].move.to, account->by[1].move.to});
    } else {
        /* Later moves have been passed on, so this one goes out of its order, and says so. */
        bool is_late = has_move_from(accounts, index);
        index = MAX(index, accounts->told);
        account = insert(accounts, index, camera, seen, now);
        account->by[camera].move.unseen |= is_late;
        account->by[camera].move.sure &= !is_late;
    }
    if (!seen->move.unseen) {
        refute_between(accounts, camera, index, seen);
        accounts->following[camera] = MAX(accounts->following[camera], index + 1);
    }
    return account;
}

void stk_accounts_restart(StkAccounts *accounts, int camera, const StkTower *tower)
{
    for (guint i = 0; i < accounts->list->len; i++) {
        StkAccount *account = stk_account_at(accounts, i);
        if (account->has[camera])
            account->by[camera] = word_of(accounts, account, camera);
        account->translated[camera] = account->has[camera];
    }
    stk_views_renumber(&accounts->views, camera, tower);
    accounts->following[camera] = accounts->list->len;
}
