// The sky and its clouds. Alpha is how much of the sun and stars comes through.
// Under the horizon it holds the colour of the haze, with the mist of the valleys in alpha.

// Repeats every 64 cells, which is as far as the wind's travel counts.
float noise(vec2 p) {
    ivec2 a = ivec2(floor(p)) & 63, b = (a + 1) & 63;
    vec2 f = smoothstep(0.0, 1.0, fract(p));
    return mix(mix(dice(a).x, dice(ivec2(b.x, a.y)).x, f.x), mix(dice(ivec2(a.x, b.y)).x, dice(b).x, f.x), f.y);
}

// Whole numbers, so that every octave repeats with the first.
const mat2 FINER = mat2(2.0, 1.0, -1.0, 2.0);

float masses(vec2 q, float churn) {
    vec2 second = FINER * q;
    return 0.5 * noise(q) + 0.26 * noise(second + churn) + 0.13 * noise(FINER * second - churn);
}

float wisps(vec2 q, float churn) {
    q = FINER * FINER * FINER * q;
    return 0.07 * noise(q + 3.0 * churn) + 0.04 * noise(FINER * q - 5.0 * churn) + 0.02 * (noise(FINER * FINER * q) - 0.5);
}

// At most one swell of light in nine seconds, and never a sudden one.
float lightning(vec2 p) {
    if (iWeatherCode != 10 || !u_lightning) return 0.0;
    vec3 bolt = dice(ivec2(iTime / 9.0, 77));
    float age = mod(iTime, 9.0) - 5.0 * bolt.z;
    vec2 away = p - vec2((bolt.x - 0.5) * 0.8 * iResolution.x / iResolution.y, 0.25 + 0.3 * bolt.y);
    return smoothstep(0.0, 0.6, age) * (1.0 - smoothstep(0.6, 3.0, age)) * exp(-7.0 * dot(away, away));
}

void mainImage(out vec4 color, in vec2 at) {
    vec2 p = placeOf(at), sun = sunPlace();
    vec4 weather = air(CLOUD), travel = air(TRAVEL);
    float cover = weather.x, gloom = weather.y, fog = weather.z, up = max(p.y, 0.0);
    vec2 blown = (travel.xy + travel.zw) / 32.0;
    float churn = mod(0.012 * iTime * u_speed, 64.0);

    vec3 zenith = byHour(vec3(0.018, 0.03, 0.095), vec3(0.06, 0.1, 0.28), vec3(0.19, 0.3, 0.55), vec3(0.13, 0.38, 0.78));
    vec3 middle = byHour(vec3(0.05, 0.085, 0.21), vec3(0.27, 0.25, 0.49), vec3(0.66, 0.54, 0.62), vec3(0.39, 0.64, 0.91));
    vec3 low = byHour(vec3(0.15, 0.23, 0.37), vec3(0.74, 0.4, 0.4), vec3(1.0, 0.63, 0.38), vec3(0.78, 0.88, 0.95));
    vec3 rays = byHour(vec3(0.0), vec3(0.8, 0.33, 0.08), vec3(1.0, 0.62, 0.22), vec3(1.0, 0.94, 0.78));
    vec3 grey = byHour(vec3(0.16, 0.19, 0.27), vec3(0.24, 0.24, 0.35), vec3(0.6, 0.53, 0.55), vec3(0.82, 0.85, 0.89));
    grey *= 1.06 - vec3(0.56, 0.5, 0.41) * gloom * gloom;
    float dull = smoothstep(0.0, 0.6, gloom);

    vec2 fromSun = p - sun;
    float near = exp(-3.2 * length(fromSun * vec2(0.7, 1.0))), side = exp(-0.8 * fromSun.x * fromSun.x);
    vec3 sky = mix(mix(middle, zenith, smoothstep(0.05, 0.75, up)), low, exp(-up * up * (30.0 - 17.0 * side)) * (0.6 + 0.4 * side));
    sky += (1.0 - sky) * rays * (0.55 * near + 0.6 * exp(-16.0 * length(fromSun)));
    // A hint of the Milky Way.
    float off = p.y - 0.45 + 0.45 * p.x, dust = masses(9.0 * p + 20.0, 0.0);
    sky += vec3(0.2, 0.18, 0.24) * dust * dust * exp(-45.0 * off * off) * smoothstep(0.05, 0.4, up) * (1.0 - smoothstep(-17.0, -10.0, iSun.x));
    sky = mix(sky, grey + 0.14 * rays * near, 0.85 * dull);
    vec3 haze = mix(sky, grey, 0.8 * fog);

    if (p.y < 0.0) {
        color = vec4(haze, masses(vec2(2.0, 11.0) * p - vec2(blown.x, 0.0), churn));
        return;
    }

    // The clouds lie on a ceiling, and are lit where they thin out towards the sun.
    vec2 q = vec2(p.x, 1.1) / (up + 0.3) * 2.2 - blown + 64.0 * iSeed;
    float mass = masses(q, churn), fine = wisps(q, churn);
    float depth = mass + fine - mix(0.76, 0.24, pow(cover, 0.8)) - 0.1 * (1.0 - smoothstep(0.0, 0.1, cover));
    vec2 sunward = vec2(-0.12 * fromSun.x, mix(0.15, -0.17, smoothstep(0.0, 14.0, iSun.x)));
    float lit = 0.78 + (2.2 - 0.4 * dull) * (mass + 0.6 * (fine - 0.055) - masses(q + sunward, churn)) - (1.7 - 0.8 * dull) * max(depth, 0.0);
    vec3 bright = byHour(vec3(0.17, 0.21, 0.33), vec3(0.62, 0.34, 0.44), vec3(1.0, 0.7, 0.54), vec3(1.0, 0.99, 0.97));
    vec3 shade = byHour(vec3(0.035, 0.05, 0.1), vec3(0.13, 0.13, 0.27), vec3(0.37, 0.32, 0.46), vec3(0.6, 0.69, 0.82));
    bright = mix(bright, grey, 0.9 * dull);
    shade = mix(shade, grey * vec3(0.52, 0.57, 0.66), dull);
    vec3 cloud = mix(shade, bright, smoothstep(-0.1, 1.05, lit));
    cloud += (1.0 - cloud) * rays * near * (0.7 - 0.5 * dull) * exp(-5.0 * max(depth, 0.0));
    cloud += vec3(0.4, 0.4, 0.52) * lightning(p) * clamp(0.3 + lit, 0.0, 1.2);

    float solid = smoothstep(0.0, 0.11 + 0.1 * dull, depth);
    float veil = max(1.0 - smoothstep(0.02, 0.24, up), fog * (1.0 - 0.7 * up));
    // A cloud that is lost in the haze must not hide the sun.
    float gap = 1.0 - solid * (1.0 - veil);
    float through = gap * gap * (1.0 - dull) * (1.0 - fog);
    color = vec4(mix(mix(sky, cloud, solid), haze, veil), through);
}
