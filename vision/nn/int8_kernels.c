#include "vision/nn/int8_kernels.h"

#include <stddef.h>
#include <string.h>

static void multiply_scalar(const StkInt8Tile *tile, StkTileSums sums)
{
    memset(sums, 0, sizeof(StkTileSums));
    const StkWeightGroup *group = tile->weights;
    for (int tap = 0; tap < tile->tap_count; tap++)
        for (int first = 0; first < tile->inputs; first += STK_GROUP_INPUTS, group++)
            for (int p = 0; p < STK_TILE_PIXELS; p++)
                for (int output = 0; output < STK_TILE_OUTPUTS; output++)
                    for (int i = 0; i < STK_GROUP_INPUTS; i++)
                        sums[p][output] +=
                            tile->pixels[p][tile->taps[tap] + first + i] * (*group)[output][i];
}

static const StkInt8Kernel SCALAR = {"scalar", multiply_scalar};

enum {
    HALF_TILE = STK_TILE_PIXELS / 2 /* fills the registers of the narrower kernels */
};

#if defined(__x86_64__)
#include <immintrin.h>

static inline int group_at(const uint8_t *inputs)
{
    int group = 0;
    memcpy(&group, inputs, sizeof group);
    return group;
}

__attribute__((target("avx2"))) static inline __m256i dot_avx2(__m256i sum, __m256i inputs,
                                                               const int8_t *weights)
{
    __m256i pairs = _mm256_maddubs_epi16(inputs, _mm256_loadu_si256((const __m256i *)weights));
    return _mm256_add_epi32(sum, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
}

__attribute__((target("avx2"))) static void multiply_avx2(const StkInt8Tile *tile, StkTileSums sums)
{
    for (int half = 0; half < STK_TILE_PIXELS; half += HALF_TILE) {
        __m256i total[HALF_TILE][2] = {0};
        const StkWeightGroup *group = tile->weights;
        for (int tap = 0; tap < tile->tap_count; tap++) {
            ptrdiff_t at = tile->taps[tap];
            for (ptrdiff_t end = at + tile->inputs; at < end; at += STK_GROUP_INPUTS, group++) {
                for (int p = 0; p < HALF_TILE; p++) {
                    __m256i inputs = _mm256_set1_epi32(group_at(tile->pixels[half + p] + at));
                    total[p][0] = dot_avx2(total[p][0], inputs, (*group)[0]);
                    total[p][1] = dot_avx2(total[p][1], inputs, (*group)[STK_TILE_OUTPUTS / 2]);
                }
            }
        }
        for (int p = 0; p < HALF_TILE; p++) {
            _mm256_storeu_si256((__m256i *)sums[half + p], total[p][0]);
            _mm256_storeu_si256((__m256i *)sums[half + p] + 1, total[p][1]);
        }
    }
}

__attribute__((target("avx512f,avx512vnni"))) static void multiply_vnni(const StkInt8Tile *tile,
                                                                        StkTileSums sums)
{
    __m512i total[STK_TILE_PIXELS] = {0};
    const StkWeightGroup *group = tile->weights;
    for (int tap = 0; tap < tile->tap_count; tap++) {
        ptrdiff_t at = tile->taps[tap];
        for (ptrdiff_t end = at + tile->inputs; at < end; at += STK_GROUP_INPUTS, group++) {
            __m512i weights = _mm512_loadu_si512(group);
            for (int p = 0; p < STK_TILE_PIXELS; p++)
                total[p] = _mm512_dpbusd_epi32(
                    total[p], _mm512_set1_epi32(group_at(tile->pixels[p] + at)), weights);
        }
    }
    for (int p = 0; p < STK_TILE_PIXELS; p++)
        _mm512_storeu_si512(sums[p], total[p]);
}

const StkInt8Kernel *stk_int8_kernel(int index)
{
    static const StkInt8Kernel avx2 = {"AVX2", multiply_avx2};
    static const StkInt8Kernel vnni = {"AVX-512 VNNI", multiply_vnni};
    if (index == 1 && __builtin_cpu_supports("avx2"))
        return &avx2;
    if (index == 2 && __builtin_cpu_supports("avx512vnni"))
        return &vnni;
    return index == 0 ? &SCALAR : NULL;
}

#elif defined(__aarch64__) && !defined(__clang__)
#include <arm_neon.h>
#include <sys/auxv.h>

enum {
    VECTORS = STK_TILE_OUTPUTS / 4
};

/* Adds the products of one group, which is lane `lane` of each pixel's sixteen inputs. */
#define ADD_GROUP(lane)                                                                            \
    for (int v = 0; v < VECTORS; v++) {                                                            \
        int8x16_t weights = vld1q_s8(group[lane][4 * v]);                                          \
        for (int p = 0; p < HALF_TILE; p++)                                                        \
            total[p][v] = vdotq_laneq_s32(total[p][v], weights, inputs[p], lane);                  \
    }

/* The instruction takes signed inputs, so each is lowered by 128 and the sums start higher. GCC's
 * first scheduling pass would load all sixteen vectors of weights at once, and spill the sums. */
__attribute__((target("arch=armv8.2-a+dotprod"), optimize("no-schedule-insns"))) static void
multiply_neon(const StkInt8Tile *tile, StkTileSums sums)
{
    for (int half = 0; half < STK_TILE_PIXELS; half += HALF_TILE) {
        int32x4_t total[HALF_TILE][VECTORS];
        for (int p = 0; p < HALF_TILE; p++)
            for (int v = 0; v < VECTORS; v++)
                total[p][v] = vshlq_n_s32(vld1q_s32(tile->weight_sums + 4 * v), 7);
        const StkWeightGroup *group = tile->weights;
        for (int tap = 0; tap < tile->tap_count; tap++) {
            ptrdiff_t at = tile->taps[tap];
            for (ptrdiff_t end = at + tile->inputs; at < end; at += 16, group += 4) {
                int8x16_t inputs[HALF_TILE];
                for (int p = 0; p < HALF_TILE; p++)
                    inputs[p] = vreinterpretq_s8_u8(
                        veorq_u8(vld1q_u8(tile->pixels[half + p] + at), vdupq_n_u8(0x80)));
                ADD_GROUP(0)
                ADD_GROUP(1)
                ADD_GROUP(2)
                ADD_GROUP(3)
            }
        }
        for (int p = 0; p < HALF_TILE; p++)
            for (int v = 0; v < VECTORS; v++)
                vst1q_s32(&sums[half + p][4 * v], total[p][v]);
    }
}

const StkInt8Kernel *stk_int8_kernel(int index)
{
    static const StkInt8Kernel neon = {"NEON dot product", multiply_neon};
    if (index == 1 && getauxval(AT_HWCAP) & HWCAP_ASIMDDP)
        return &neon;
    return index == 0 ? &SCALAR : NULL;
}

#else

const StkInt8Kernel *stk_int8_kernel(int index)
{
    return index == 0 ? &SCALAR : NULL;
}

#endif
