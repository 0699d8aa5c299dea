// A made-up desktop of 1280 by 720 points, with enough straight lines to show a warp.
vec3 picture;

float box(vec2 p, vec4 area, float corner) {
    vec2 outside = abs(p - area.xy - 0.5 * area.zw) - 0.5 * area.zw + corner;
    return length(max(outside, 0.0)) + min(max(outside.x, outside.y), 0.0) - corner;
}

void paint(float edge, vec3 color, float opacity) {
    picture = mix(picture, color, opacity * clamp(0.5 - edge * iResolution.y / 720.0, 0.0, 1.0));
}

float scatter(float n) { return fract(n * n * 0.6180339 + n * 0.37); }

vec3 hue(float n) { return 0.62 + 0.33 * cos(6.2832 * (n * 0.137 + vec3(0.0, 0.33, 0.62))); }

void frame(vec2 p, vec4 area, vec3 paper) {
    picture *= 1.0 - 0.35 * smoothstep(-26.0, 8.0, -box(p + vec2(0.0, 8.0), area, 10.0));
    paint(box(p, area, 10.0), paper, 1.0);
    float top = area.y + area.w;
    paint(max(box(p, area, 10.0), top - 32.0 - p.y), vec3(0.5, 0.52, 0.6), 0.2);
    for (float i = 0.0; i < 3.0; i++) paint(length(p - vec2(area.x + 20.0 + 18.0 * i, top - 16.0)) - 5.0, hue(i * 7.3 + i * i * 2.5 + 0.2), 1.0);
}

void writing(vec2 p, vec4 area, float colourful, vec3 ink) {
    float row = floor((area.y + area.w - p.y) / 20.0), x = area.x + 18.0 * floor(3.0 * scatter(row + 3.0)) * colourful;
    if (row < 0.0 || p.y < area.y) return;
    for (float word = 0.0; word < 9.0; word++) {
        float width = 16.0 + 52.0 * scatter(row * 9.0 + word);
        if (x + width > area.x + area.z * (0.6 + 0.4 * scatter(row))) return;
        paint(box(p, vec4(x, area.y + area.w - 20.0 * row - 14.0, width, 7.0), 3.5), mix(ink, hue(row + 3.0 * word), colourful), 1.0);
        x += width + 8.0;
    }
}

void mainImage(out vec4 color, in vec2 at) {
    vec2 p = at / iResolution.xy * vec2(1280.0, 720.0);
    picture = mix(vec3(0.98, 0.66, 0.47), vec3(0.2, 0.3, 0.58), smoothstep(200.0, 760.0, p.y));
    paint(length(p - vec2(1130.0, 400.0)) - 56.0, vec3(1.0, 0.92, 0.74), 1.0);
    for (float i = 0.0; i < 4.0; i++) {
        float top = 340.0 - 72.0 * i + 34.0 * sin(p.x * 0.005 + 2.1 * i) + 13.0 * sin(p.x * 0.013 + 4.0 * i);
        paint(p.y - top, mix(vec3(0.66, 0.43, 0.53), vec3(0.11, 0.14, 0.3), i / 3.0), 1.0);
    }

    paint(694.0 - p.y, vec3(0.06, 0.08, 0.16), 0.7);
    for (float i = 0.0; i < 4.0; i++) paint(box(p, vec4(20.0 + 56.0 * i, 704.0, 40.0, 6.0), 3.0), vec3(0.9), 1.0);
    paint(box(p, vec4(1196.0, 704.0, 64.0, 6.0), 3.0), vec3(0.9), 1.0);
    for (float i = 0.0; i < 4.0; i++) {
        paint(box(p, vec4(28.0, 614.0 - 84.0 * i, 52.0, 44.0), 7.0), hue(4.0 + 0.5 * i), 1.0);
        paint(box(p, vec4(32.0, 600.0 - 84.0 * i, 44.0, 5.0), 2.5), vec3(1.0), 0.85);
    }

    frame(p, vec4(140.0, 230.0, 520.0, 410.0), vec3(0.97, 0.97, 0.95));
    writing(p, vec4(166.0, 410.0, 470.0, 180.0), 0.0, vec3(0.5, 0.53, 0.6));
    for (float i = 0.0; i < 10.0; i++) paint(box(p, vec4(166.0 + 36.0 * i, 254.0, 26.0, 30.0 + 8.0 * i + 36.0 * scatter(i)), 3.0), hue(3.2 + 0.2 * i), 1.0);
    frame(p, vec4(570.0, 130.0, 460.0, 370.0), vec3(0.1, 0.11, 0.16));
    writing(p, vec4(594.0, 152.0, 420.0, 300.0), 1.0, vec3(0.0));

    paint(box(p, vec4(402.0, 14.0, 476.0, 68.0), 18.0), vec3(1.0), 0.22);
    for (float i = 0.0; i < 8.0; i++) paint(box(p, vec4(413.0 + 58.0 * i, 24.0, 48.0, 48.0), 12.0), hue(i), 1.0);
    color = vec4(picture, 1.0);
}
