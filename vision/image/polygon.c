#include "vision/image/polygon.h"

/* Gift wrapping. OpenCV's hull would allocate, and this runs for every block. */
StkPolygon stk_polygon_around(const StkPoint *points, int count)
{
    StkPolygon polygon = {.box = stk_box_around(points[0], 0)};
    int first = 0;
    for (int i = 1; i < count; i++) {
        polygon.box = stk_box_union(polygon.box, stk_box_around(points[i], 0));
        first = points[i].x < points[first].x ? i : first;
    }
    int at = first;
    do {
        polygon.corners[polygon.count++] = points[at];
        int next = (at + 1) % count;
        for (int i = 0; i < count; i++) {
            StkPoint best = stk_subtract(points[next], points[at]);
            StkPoint other = stk_subtract(points[i], points[at]);
            float turn = stk_cross(best, other);
            if (turn < 0 || (turn == 0 && stk_dot(other, other) > stk_dot(best, best)))
                next = i;
        }
        at = next;
    } while (stk_distance(points[at], points[first]) > 0 && polygon.count < count);
    polygon.corners[polygon.count] = polygon.corners[0];
    return polygon;
}

bool stk_polygon_contains(const StkPolygon *polygon, StkPoint point, float inset)
{
    StkBox box = polygon->box;
    if (!(point.x >= box.left + inset && point.x <= box.right - inset &&
          point.y >= box.top + inset && point.y <= box.bottom - inset))
        return false;
    for (int i = 0; i < polygon->count; i++) {
        StkPoint edge = stk_subtract(polygon->corners[i + 1], polygon->corners[i]);
        if (stk_cross(edge, stk_subtract(point, polygon->corners[i])) < inset * stk_length(edge))
            return false;
    }
    return true;
}

void stk_polygon_clip_row(const StkPolygon *polygon, float y, float inset, float *left,
                          float *right)
{
    for (int i = 0; i < polygon->count; i++) {
        StkPoint corner = polygon->corners[i];
        StkPoint edge = stk_subtract(polygon->corners[i + 1], corner);
        float room = edge.x * (y - corner.y) - inset * stk_length(edge);
        if (edge.y > 0)
            *right = stk_min(*right, corner.x + room / edge.y);
        else if (edge.y < 0)
            *left = stk_max(*left, corner.x + room / edge.y);
        else if (room < 0)
            *right = -INFINITY;
    }
}
