#include "pipelines/live/cameras.h"

#include <gst/gst.h>

#include "pipelines/live/libcamera.h"

void stk_cameras_hush(void)
{
    g_setenv("LIBCAMERA_LOG_LEVELS", "*:FATAL", FALSE);
}

static void free_camera(gpointer data)
{
    StkCameraDevice *camera = data;
    g_free(camera->source);
    g_free(camera->name);
    g_free(camera);
}

static char *v4l2_source(GstDevice *device)
{
    g_autoptr(GstStructure) properties = gst_device_get_properties(device);
    if (!properties)
        return NULL;
    /* A Pi has a dozen V4L2 nodes on its own chip, which give pictures through libcamera only. */
    const char *bus = gst_structure_get_string(properties, "v4l2.device.bus_info");
    if (bus && g_str_has_prefix(bus, "platform:") && !g_strrstr(bus, "v4l2loopback"))
        return NULL;
    return g_strdup(gst_structure_get_string(properties, "device.path"));
}

static void add_camera(GPtrArray *cameras, GstDevice *device, StkSourceKind kind)
{
    if (!gst_device_has_classes(device, "Source/Video"))
        return;
    g_autofree char *name = gst_device_get_display_name(device);
    if (kind == STK_SOURCE_LIBCAMERA && stk_libcamera_is_usb(name))
        return;
    char *source =
        kind == STK_SOURCE_V4L2 ? v4l2_source(device) : g_strconcat("libcamera:", name, NULL);
    if (!source)
        return;
    StkCameraDevice *camera = g_new(StkCameraDevice, 1);
    *camera = (StkCameraDevice){.source = source, .name = g_steal_pointer(&name)};
    g_ptr_array_add(cameras, camera);
}

GPtrArray *stk_cameras_find(StkSourceKind kind)
{
    GPtrArray *cameras = g_ptr_array_new_with_free_func(free_camera);
    GstDeviceProvider *provider = gst_device_provider_factory_get_by_name(
        kind == STK_SOURCE_V4L2 ? "v4l2deviceprovider" : "libcameraprovider");
    if (!provider)
        return cameras;

    GList *devices = gst_device_provider_get_devices(provider);
    for (const GList *device = devices; device; device = device->next)
        add_camera(cameras, device->data, kind);
    g_list_free_full(devices, gst_object_unref);
    gst_object_unref(provider);
    return cameras;
}

GPtrArray *stk_cameras_find_all(void)
{
    GPtrArray *cameras = stk_cameras_find(STK_SOURCE_LIBCAMERA);
    g_ptr_array_extend_and_steal(cameras, stk_cameras_find(STK_SOURCE_V4L2));
    return cameras;
}
