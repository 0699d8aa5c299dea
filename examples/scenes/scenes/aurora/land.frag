// The mountains and the forest, which never move: drawn once, and then kept.
// r: how much light they throw back. g: how far off they are. b: how much sky they hide.

// 0, but the compiler cannot know, and so keeps each loop rolled up and cheap to skip.
#define FIRST min(iFrame, 0)

float ridge(float x, int row) {
    float height = 0.0, weight = 0.5;
    for (int i = FIRST; i < 7; i++) {
        float between = fract(x);
        ivec2 cell = ivec2(floor(x), row + i);
        height += weight * mix(dice(cell).x, dice(cell + ivec2(1, 0)).x, between);
        x = x * 2.13 + 0.37;
        weight *= 0.46;
    }
    return height;
}

// Creased noise, for the gullies of a slope.
float rock(vec2 p) {
    float sum = 0.0, weight = 0.5;
    for (int i = FIRST; i < 5; i++) {
        sum += weight * abs(2.0 * noise(p) - 1.0);
        p = mat2(1.7, 1.1, -1.1, 1.7) * p + 3.1;
        weight *= 0.5;
    }
    return sum;
}

vec3 range(vec3 behind, vec2 p, float pixel, float top, float far, float scale) {
    float inside = smoothstep(-pixel, pixel, top - p.y);
    if (inside == 0.0) return behind;
    vec2 q = vec2(p.x + 0.35 * (top - p.y) * sin(9.0 * p.x + 5.0 * far), 0.75 * p.y) * scale + 40.0 * far;
    float here = rock(q), facing = (rock(q + vec2(0.12, -0.05)) - here) * 7.0;
    float snow = smoothstep(0.0, 0.35, p.y * 7.0 - 0.25 + 0.5 * (here - 0.4) + 0.25 * facing);
    float shine = mix(0.05, 1.0, snow) * clamp(0.5 + 0.55 * facing, 0.12, 1.0);
    return mix(behind, vec3(shine, far, 1.0), inside);
}

// How much of this pixel a row of firs covers.
float firs(vec2 p, float pixel, float spacing, float tallest, int row) {
    float covered = 0.0;
    for (int side = FIRST - 1; side <= 1; side++) {
        float cell = floor(p.x / spacing) + float(side);
        vec3 tree = dice(ivec2(cell, row));
        float height = tallest * (0.45 + 0.55 * tree.x), below = height - p.y;
        float boughs = 0.7 + 0.45 * fract(below / tallest * 11.0 + tree.z);
        float reach = min(below * 0.2 * boughs, 1.2 * spacing);
        covered = max(covered, smoothstep(-pixel, pixel, reach - abs(p.x - (cell + 0.2 + 0.6 * tree.y) * spacing)));
    }
    return covered;
}

void mainImage(out vec4 color, in vec2 at) {
    // Alpha marks the layout that it was drawn for, and is 0 in a new buffer.
    float mark = (1.0 + floor(254.0 * dice(ivec2(iMonitorRect.xw + iDesktop.xx * vec2(3.0, 7.0))).x)) / 255.0;
    color = texelFetch(iBuffer_land, ivec2(at), 0);
    if (abs(color.a - mark) < 0.002) return;

    vec2 p = placeOf(at / iResolution.xy);
    p.y = max(p.y, 0.0);
    float pixel = 0.8 / iResolution.y, valley = smoothstep(0.0, 0.8, abs(p.x - 0.08));
    vec3 land = vec3(0.0, 1.0, 0.0);
    land = range(land, p, pixel, (0.19 + 0.12 * valley) * ridge(4.3 * p.x + 17.0, 3), 0.8, 26.0);
    land = range(land, p, pixel, (0.03 + 0.33 * valley) * ridge(3.1 * p.x + 52.4, 20) - 0.012, 0.4, 17.0);

    float bank = smoothstep(0.25, 1.0, abs(p.x - 0.08));
    vec2 wood = p - vec2(0.0, 0.002 + 0.016 * bank);
    float forest = max(firs(wood, pixel, 0.0035, 0.014 * noise(9.0 * p.x, 5) + 0.004, 1), smoothstep(-pixel, pixel, -wood.y));
    land = mix(land, vec3(0.02, 0.22, 1.0), forest);
    land = mix(land, vec3(0.0, 0.03, 1.0), firs(p, pixel, 0.011, 0.095 * bank + 1e-4, 2) * step(0.01, bank));
    color = vec4(land, mark);
}
