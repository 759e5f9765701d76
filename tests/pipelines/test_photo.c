/* Every way of saving the card gives the card back, and every damaged photo a reason. */
#include <glib/gstdio.h>
#include <libheif/heif.h>
#include <string.h>
#include <sys/stat.h>

#include "pipelines/photo/photo.h"
#include "tests/pipelines/studio.h"
#include "tests/support/suite.h"

/* The filter that stores the card as a camera would under each EXIF orientation. */
static const char *const STORED_AS[] = {
    NULL,          "null",        "hflip",       "hflip,vflip", "vflip",
    "transpose=0", "transpose=2", "transpose=3", "transpose=1",
};

/* A TIFF header with one tag, whose value is the byte at EXIF_VALUE. */
#define EXIF "MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x01\0\0\0\0\0\0"
enum {
    EXIF_SIZE = 26,
    EXIF_VALUE = 19
};

static bool is_card(const char *path)
{
    g_autoptr(StkPhoto) photo = stk_photo_load(path, NULL);
    return photo && shows_card(&photo->frame);
}

static bool is_refused(const char *path, StkMediaError code)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(StkPhoto) photo = stk_photo_load(path, &error);
    return !photo && g_error_matches(error, STK_MEDIA_ERROR, (int)code);
}

static GString *load(const char *path)
{
    g_autofree char *data = NULL;
    gsize size = 0;
    CU_ASSERT_TRUE_FATAL(g_file_get_contents(path, &data, &size, NULL));
    return g_string_new_len(data, (gssize)size);
}

static void save(const char *path, const GString *file)
{
    g_file_set_contents(path, file->str, (gssize)file->len, NULL);
}

static void insert_exif(GString *file, gssize at, int orientation)
{
    char exif[] = EXIF;
    exif[EXIF_VALUE] = (char)orientation;
    g_string_insert_len(file, at, exif, EXIF_SIZE);
}

static void common_formats_are_read(void)
{
    ffmpeg("-i card.ppm -q:v 2 a.jpg a.png a.bmp a.tiff a.webp -lossless 1 lossless.webp");
    const char *names[] = {"a.jpg",  "a.png",         "a.bmp",   "a.tiff",
                           "a.webp", "lossless.webp", "card.ppm"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        CU_ASSERT_TRUE(is_card(names[i]));
}

static void the_name_plays_no_part(void)
{
    ffmpeg("-i card.ppm a.png");
    g_rename("a.png", "Зураг #1 (50%?).JPEG");
    CU_ASSERT_TRUE(is_card("Зураг #1 (50%?).JPEG"));
}

static void png_of_any_depth_is_read(void)
{
    ffmpeg(
        "-i card.ppm -pix_fmt rgba64be deep.png -vf split[a][b];[a]palettegen[p];[b][p]paletteuse "
        "palette.png");
    CU_ASSERT_TRUE(is_card("deep.png"));
    CU_ASSERT_TRUE(is_card("palette.png"));
}

static void what_is_transparent_turns_grey(void)
{
    ffmpeg("-i card.ppm -vf format=rgba,colorchannelmixer=aa=0 clear.png");
    g_autoptr(StkPhoto) photo = stk_photo_load("clear.png", NULL);
    CU_ASSERT_PTR_NOT_NULL_FATAL(photo);
    CU_ASSERT_EQUAL(memcmp(photo->frame.components[0].data, "\x80\x80\x80", 3), 0);
}

static void jpeg_is_turned_by_each_exif_orientation(void)
{
    for (int orientation = 1; orientation <= 8; orientation++) {
        ffmpeg("-i card.ppm -vf %s -q:v 2 turned.jpg", STORED_AS[orientation]);
        g_autoptr(GString) file = load("turned.jpg");
        insert_exif(file, 2, orientation);
        g_string_insert_len(file, 2,
                            "\xff\xe1\0\x22"
                            "Exif\0\0",
                            10);
        save("turned.jpg", file);
        CU_ASSERT_TRUE(is_card("turned.jpg"));
    }
}

static void png_is_turned_by_its_exif_chunk(void)
{
    enum {
        AFTER_HEADER = 33
    };
    ffmpeg("-i card.ppm -vf %s turned.png", STORED_AS[6]);
    g_autoptr(GString) file = load("turned.png");
    g_string_insert_len(file, AFTER_HEADER, "\xd6\x67\x4b\x69", 4); /* the chunk's checksum */
    insert_exif(file, AFTER_HEADER, 6);
    g_string_insert_len(file, AFTER_HEADER,
                        "\0\0\0\x1a"
                        "eXIf",
                        8);
    save("turned.png", file);
    CU_ASSERT_TRUE(is_card("turned.png"));
}

static void webp_is_turned_by_its_exif_chunk(void)
{
    ffmpeg("-i card.ppm -vf %s turned.webp", STORED_AS[8]);
    g_autoptr(GString) file = load("turned.webp");
    /* The extended header: "has EXIF", and the size less one. */
    g_string_insert_len(file, 12, "VP8X\x0a\0\0\0\x08\0\0\0\x7f\0\0\xbf\0\0", 18);
    g_string_append_len(file, "EXIF\x1a\0\0\0", 8);
    insert_exif(file, -1, 8);
    guint32 size = GUINT32_TO_LE((guint32)file->len - 8);
    g_string_overwrite_len(file, 4, (const char *)&size, 4);
    save("turned.webp", file);
    CU_ASSERT_TRUE(is_card("turned.webp"));
}

static void save_card_as_heic(const char *path)
{
    g_autoptr(StkPhoto) card = stk_photo_load("card.ppm", NULL);
    struct heif_image *image = NULL;
    heif_image_create(CARD_WIDTH, CARD_HEIGHT, heif_colorspace_RGB, heif_chroma_interleaved_RGB,
                      &image);
    heif_image_add_plane(image, heif_channel_interleaved, CARD_WIDTH, CARD_HEIGHT, 8);
    int stride = 0;
    guint8 *pixels = heif_image_get_plane(image, heif_channel_interleaved, &stride);
    const StkComponent *from = &card->frame.components[0];
    for (int y = 0; y < CARD_HEIGHT; y++)
        memcpy(pixels + y * stride, from->data + y * from->stride, 3 * CARD_WIDTH);

    struct heif_context *context = heif_context_alloc();
    struct heif_encoder *encoder = NULL;
    CU_ASSERT_FALSE_FATAL(
        heif_context_get_encoder_for_format(context, heif_compression_HEVC, &encoder).code);
    heif_context_encode_image(context, image, encoder, NULL, NULL);
    heif_context_write_to_file(context, path);
    heif_encoder_release(encoder);
    heif_context_free(context);
    heif_image_release(image);
}

static void heic_is_read(void)
{
    save_card_as_heic("phone.heic");
    CU_ASSERT_TRUE(is_card("phone.heic"));
    copy_start("phone.heic", "cut.heic", 0.6);
    CU_ASSERT_TRUE(is_refused("cut.heic", STK_MEDIA_ERROR_DAMAGED));
}

static void a_very_large_photo_is_halved(void)
{
    ffmpeg("-i card.ppm -vf format=yuvj420p,scale=6000:4000:flags=neighbor -q:v 2 large.jpg");
    g_autoptr(StkPhoto) photo = stk_photo_load("large.jpg", NULL);
    CU_ASSERT_PTR_NOT_NULL_FATAL(photo);
    CU_ASSERT_EQUAL(photo->frame.width, 3000);
    CU_ASSERT_TRUE(shows_card(&photo->frame));
}

static void a_photo_past_the_limit_is_refused_unread(void)
{
    ffmpeg("-i card.ppm huge.jpg");
    g_autoptr(GString) file = load("huge.jpg");
    gsize frame_header = 0;
    while (memcmp(file->str + frame_header, "\xff\xc0", 2) != 0)
        frame_header++;
    g_string_overwrite_len(file, frame_header + 5, "\xc0\x00\xc0\x00", 4);
    save("huge.jpg", file);
    CU_ASSERT_TRUE(is_refused("huge.jpg", STK_MEDIA_ERROR_TOO_LARGE));
}

static void a_cut_off_photo_is_refused(void)
{
    ffmpeg("-f lavfi -i testsrc2 -frames:v 1 b.jpg -frames:v 1 b.png -frames:v 1 b.webp");
    const char *names[] = {"b.jpg", "b.png", "b.webp"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        copy_start(names[i], "cut", 0.6);
        CU_ASSERT_TRUE(is_refused("cut", STK_MEDIA_ERROR_DAMAGED));
    }
}

static void what_is_no_photo_is_refused(void)
{
    g_file_set_contents("empty.jpg", "", 0, NULL);
    g_file_set_contents("text.jpg", "not a photo", -1, NULL);
    mkfifo("pipe.jpg", 0600);
    CU_ASSERT_TRUE(is_refused("empty.jpg", STK_MEDIA_ERROR_EMPTY));
    CU_ASSERT_TRUE(is_refused("text.jpg", STK_MEDIA_ERROR_UNKNOWN_KIND));
    CU_ASSERT_TRUE(is_refused("missing.jpg", STK_MEDIA_ERROR_UNREADABLE));
    CU_ASSERT_TRUE(is_refused("pipe.jpg", STK_MEDIA_ERROR_UNREADABLE));
    CU_ASSERT_TRUE(is_refused(".", STK_MEDIA_ERROR_UNREADABLE));
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(common_formats_are_read),
        TEST(the_name_plays_no_part),
        TEST(png_of_any_depth_is_read),
        TEST(what_is_transparent_turns_grey),
        TEST(jpeg_is_turned_by_each_exif_orientation),
        TEST(png_is_turned_by_its_exif_chunk),
        TEST(webp_is_turned_by_its_exif_chunk),
        TEST(heic_is_read),
        TEST(a_very_large_photo_is_halved),
        TEST(a_photo_past_the_limit_is_refused_unread),
        TEST(a_cut_off_photo_is_refused),
        TEST(what_is_no_photo_is_refused),
    };
    studio_open();
    return RUN_SUITE(cases);
}
