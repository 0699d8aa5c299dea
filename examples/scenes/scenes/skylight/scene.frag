float stars(vec2 p, float cells, float pixel) {
    vec3 star = dice(ivec2(floor(p * cells)));
    vec2 offset = (fract(p * cells) - 0.2 - 0.6 * star.xy) / cells;
    float radius = max(0.0007, 0.7 * pixel), rare = star.z * star.z * star.z;
    float twinkle = 0.8 + 0.2 * sin(iTime * (1.0 + 2.0 * star.x) + 40.0 * star.y);
    return exp(-dot(offset, offset) / (radius * radius)) * 0.0007 / radius * rare * rare * twinkle;
}

// How much of this pixel lies under a line of treetops. Two rows of firs overlap.
float wood(float x, float above, float spacing, float pixel) {
    float covered = clamp(0.5 - above / pixel, 0.0, 1.0);
    int rows = covered < 1.0 && above < 2.5 * spacing ? 2 : 0;
    for (int row = 0; row < rows; row++) {
        float along = x / spacing + 0.43 * float(row);
        vec3 tree = dice(ivec2(floor(along), row));
        float below = spacing * (0.8 + 1.7 * tree.x * tree.y) - above;
        float reach = min(below * (0.2 + 0.12 * fract(4.0 * below / spacing + tree.z)), 0.55 * spacing);
        covered = max(covered, clamp((reach - abs(fract(along) - 0.5) * spacing) / pixel + 0.3, 0.0, 1.0) * step(0.0, below));
    }
    return covered;
}

// Five ridges, from the farthest: each is darker and lower than the last, with mist at its foot.
vec3 hills(vec3 shown, vec2 p, float pixel, float snow) {
    vec4 weather = air(CLOUD);
    vec4 haze = textureLod(iBuffer_sky, vec2(p.x * iResolution.y / iResolution.x + 0.5, HORIZON - 0.02 + 0.6 * min(p.y - 0.1, 0.0)), 0.0);
    vec3 far = byHour(vec3(0.04, 0.07, 0.15), vec3(0.17, 0.15, 0.34), vec3(0.38, 0.26, 0.43), vec3(0.22, 0.44, 0.64));
    vec3 near = byHour(vec3(0.006, 0.012, 0.03), vec3(0.02, 0.025, 0.07), vec3(0.06, 0.055, 0.12), vec3(0.035, 0.15, 0.17));
    far = mix(far, haze.rgb * vec3(0.42, 0.52, 0.6), min(1.5 * weather.y, 1.0));
    near = mix(near * (1.0 - 0.35 * weather.y), haze.rgb * vec3(0.17, 0.24, 0.33), snow);

    // Only the ridges that can show at this height are visited.
    int first = clamp(int((-0.01 - p.y) / 0.04), 0, 4), last = min(int(floor((0.135 - p.y) / 0.04)), 4);
    for (int i = first; i <= last; i++) {
        float n = float(i), closeness = n / 4.0, x = p.x * (4.4 - 0.65 * n) + 13.7 * n + 3.0;
        float crags = (0.3 - abs(noise(6.1 * x, 11) - 0.5)) * max(0.022 - 0.008 * n, 0.0);
        float top = 0.055 - 0.04 * n + (0.075 - 0.005 * n) * (noise(x, i) - 0.5) + (0.03 - 0.004 * n) * (noise(2.7 * x, 9) - 0.5) + crags;
        float covered = wood(p.x, p.y - top, 0.001 * exp2(n), pixel);
        float mist = smoothstep(0.0, 0.075, top - p.y) * (0.1 + (0.35 + 0.4 * weather.z) * haze.a) * (1.0 - closeness * closeness);
        float clear = (1.0 - 0.66 * (1.0 - closeness) * (1.0 - closeness)) * (1.0 - weather.z * (0.85 - 0.7 * closeness)) * (1.0 - mist);
        shown = mix(shown, mix(haze.rgb, mix(far, near, closeness), clear), covered);
    }
    return shown * (1.0 + 1.3 * min(p.y + 0.1, 0.0));
}

// Streaks at one distance. `amount` is the share of the cells that hold one.
float rain(vec2 p, float cells, float amount, float pixel) {
    float column = floor(p.x * cells);
    vec3 lane = dice(ivec2(column, cells));
    float along = p.y * cells / 14.0 + iTime * (3.4 + 1.6 * lane.x) + 9.0 * lane.y;
    vec3 drop = dice(ivec2(column, along));
    float aside = abs(p.x * cells - column - 0.2 - 0.6 * drop.x) / cells;
    float width = 0.04 / cells, wide = max(width, pixel), tail = fract(along) / (0.15 + 0.4 * min(amount, 1.0));
    return max(1.0 - aside / wide, 0.0) * width / wide * max(4.0 * tail * (1.0 - tail), 0.0) * smoothstep(0.0, 0.3, amount - 0.7 * drop.y);
}

float snow(vec2 p, float cells, float amount, float lean, float pixel) {
    p *= cells;
    p.y += iTime * (0.55 + 0.35 * dice(ivec2(floor(p.x), cells)).x) + 0.37 * floor(p.x);
    vec3 flake = dice(ivec2(floor(p)));
    vec2 middle = 0.28 + 0.44 * flake.xy + vec2(0.15 * sin(iTime * (0.6 + flake.y) + 30.0 * flake.x), 0.0);
    float radius = 0.025 + 0.035 * fract(31.0 * flake.x);
    // The grid leans with the wind, but the flakes stay round.
    vec2 offset = fract(p) - middle;
    offset.x -= lean * offset.y;
    float disc = 1.0 - smoothstep(0.25 * radius, radius + pixel * cells, length(offset));
    return disc * smoothstep(0.0, 0.2, amount - 0.8 * flake.z);
}

// The two below draw a line of text from its start on the baseline, at `scale` pixels to a texel.
float small(sampler2D text, vec2 size, vec2 at, float scale) {
    vec2 uv = (at / scale + vec2(32.0, 64.0)) / size;
    if (any(greaterThan(abs(uv - 0.5), vec2(0.5)))) return 0.0;
    // One whole mipmap level is sharper than a blend of two, and cheaper.
    return textureLod(text, uv, floor(-log2(scale))).a;
}

float large(sampler2D text, vec2 size, vec2 at, float scale) {
    float field = textureLod(text, (at / scale + vec2(32.0, 96.0)) / size, 0.0).r;
    return clamp((field - 0.5) * 64.0 * scale + 0.5, 0.0, 1.0);
}

float words(vec2 at) {
    float unit = min(iResolution.x, iResolution.y), margin = 0.065 * unit, room = iResolution.x - 2.2 * margin;
    float scale = 0.00088 * unit * u_size, ink = 0.0;
    if (at.y > 1.2 * margin + 200.0 * scale) return 0.0;
    // It all creeps about, against burn-in.
    at += 0.008 * unit * sin(iTime * vec2(0.021, 0.013));
    if (forecast()) {
        float tiny = 0.0001 * unit;
        vec2 start = vec2(iResolution.x - 0.5 * margin - (u_credit_size.x - 64.0) * tiny, 0.36 * margin);
        ink = 0.7 * small(u_credit, u_credit_size, at - start, tiny);
    }
    if (!u_words) return ink;

    at -= vec2(margin, 0.9 * margin);
    if (!forecast()) return large(u_time, u_time_size, at, min(scale, room / u_time_size.x));

    float indent = u_temp_size.x - 36.0;
    scale = min(scale, room / (indent + max(0.23 * u_place_size.x, 0.18 * max(u_weather_size.x, u_range_size.x))));
    if (at.x < (indent - 8.0) * scale) return ink + large(u_temp, u_temp_size, at, scale);
    at.x -= indent * scale;
    ink += small(u_place, u_place_size, at - vec2(0.0, 98.5 * scale), 0.23 * scale);
    ink += 0.9 * small(u_weather, u_weather_size, at - vec2(0.0, 47.0 * scale), 0.18 * scale);
    return ink + 0.78 * small(u_range, u_range_size, at, 0.18 * scale);
}

void mainImage(out vec4 color, in vec2 at) {
    vec2 p = placeOf(at);
    float pixel = 1.0 / iResolution.y;
    vec4 sky = textureLod(iBuffer_sky, at / iResolution.xy, 0.0), fall = air(FALL);
    vec3 shown = sky.rgb;

    if (p.y > 0.0) {
        float dark = (1.0 - smoothstep(-13.0, -4.0, iSun.x)) * smoothstep(0.05, 0.3, p.y) * sky.a;
        for (int i = 0; i < (dark > 0.0 ? 2 : 0); i++) {
            shown += dark * vec3(0.85, 0.92, 1.0) * (i == 0 ? 0.75 : 2.6) * stars(p + 7.0, i == 0 ? 75.0 : 16.0, pixel);
        }
        float disc = 1.0 - smoothstep(0.019, 0.026, distance(p, sunPlace()));
        shown = mix(shown, vec3(1.0, 1.0, 0.96), sky.a * disc * smoothstep(-3.0, -0.5, iSun.x));
    }
    if (p.y < 0.135) shown = hills(shown, p, pixel, fall.w);

    vec3 pale = mix(vec3(0.45, 0.5, 0.62), vec3(0.95, 0.97, 1.0), smoothstep(-10.0, 6.0, iSun.x));
    vec2 leaning = vec2(p.x + fall.z * p.y, p.y + 1.0);
    float falling = 0.0;
    for (int i = 0; i < (fall.x > 0.0 ? 2 : 0); i++) falling += (0.34 + 0.2 * float(i)) * rain(leaning, 38.0 + 57.0 * float(i), fall.x, pixel);
    for (int i = 0; i < (fall.y > 0.0 ? 3 : 0); i++) falling += 0.8 * snow(leaning, float(8 << i), fall.y, fall.z, pixel);
    // It thins out towards the ground, where it would hide the text.
    shown = mix(shown, pale, min(falling, 1.0) * mix(0.2, 1.0, smoothstep(-0.2, -0.05, p.y)));

    shown = mix(shown, mix(pale, vec3(1.0), 0.7), min(words(at), 1.0));
    // A little noise keeps the sky from showing bands.
    float grain = fract(dot(at, vec2(0.7548777, 0.5698403)));
    color = vec4(shown * u_brightness + (grain - 0.5) / 255.0, 1.0);
}
