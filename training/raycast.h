/* Draws blocks, quickly and roughly, for training pictures and for tests. Lengths are in mm. */
#ifndef STACKO_TRAINING_RAYCAST_H
#define STACKO_TRAINING_RAYCAST_H

#include <stdint.h>

enum {
    RAYCAST_PRINT_WIDTH = 96,
    RAYCAST_PRINT_HEIGHT = 60,
    RAYCAST_BARE = 55, /* a print's value for bare plastic; 255 is white ink, and 0 black */
};

/* These two structs hold only floats, so that Python can fill them as flat arrays. */
typedef struct {
    float axes[3][3]; /* the block's length, width and height directions */
    float centre[3];
    float albedo[3];
    float print;          /* which picture of `prints` is on its ends */
    float print_shift[2]; /* in shares of the end */
    float ink_cover;
} RaycastBlock;

typedef struct {
    float eye[3];
    float axes[3][3]; /* right, down, forward */
    float focal;
    float principal[2];
    float half_size[3];
    float rim;          /* of the pocket in each long side */
    float pocket_depth; /* 0 for solid blocks */
    float pocket_shade;
    float bevel;
    float bevel_shine;
    float ink[3];
    float ambient[3];
    float light_directions[2][3]; /* the first casts shadows */
    float light_colours[2][3];
    float shadow;
    float glare_direction[3];
    float glare;
    float inner_shade; /* how much darker it is inside the tower */
    float top;         /* the height above which nothing is inside */
} RaycastScene;

typedef struct {
    int width;
    int height;
    float *rgb;     /* linear light; pixels that show no block are left alone */
    int16_t *owner; /* 2 * block, plus 1 on a printed end; -1 where there is none */
    float *depth;
} RaycastCanvas;

void raycast_draw(const RaycastScene *scene, const RaycastBlock *blocks, int count,
                  const uint8_t *prints, const RaycastCanvas *canvas);

#endif
