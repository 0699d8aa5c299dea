// The curtains are upright sheets, one wherever sheet() is a whole number. A ray is followed up
// through them in a few long steps. Each step adds exactly what it crossed, so there is no grain.
const int STEPS = 22;
const float STRIDE = 0.055;
const float THICKNESS = 0.055;

float sheet(vec2 ground, float t) {
    vec2 q = ground + 0.55 * sin(ground.yx * vec2(1.1, 0.7) + vec2(0.9, -0.6) * t);
    return 1.35 * log(ground.y) + 0.13 * ground.x - 0.02 * t
        + 0.26 * sin(0.9 * q.x + 0.5 * q.y + 0.7 * t)
        + 0.10 * sin(2.3 * q.x - 1.4 * q.y - 1.1 * t)
        + 0.03 * sin(5.9 * q.x + 3.1 * q.y + 2.3 * t);
}

// How many sheets lie behind this value, counting a part of the one that it is inside.
float passed(float value) {
    return floor(value + 0.5) + smoothstep(-THICKNESS, THICKNESS, fract(value + 0.5) - 0.5);
}

void mainImage(out vec4 color, in vec2 at) {
    vec2 p = placeOf(at / iResolution.xy);
    color = vec4(0.0);
    if (p.y < -0.02) return;

    float t = 0.16 * iTime * u_speed + 90.0 * iSeed;
    // The rays lean towards a point far overhead, and the Earth's curve brings far ones down.
    vec2 heading = vec2(p.x / (1.15 - 0.3 * p.y), 1.0);
    float climb = (p.y + 0.1) / 1.15;
    vec3 hem = linear(u_hem), crown = linear(u_crown);

    // All the pixels of one ray step on the same spots of ground, so no bands run across it.
    float near = exp(STRIDE * floor(log(0.92 / climb) / STRIDE)), before = sheet(heading * near, t);
    for (int i = 0; i < STEPS; i++) {
        float far = near * exp(STRIDE), after = sheet(heading * far, t);
        float change = after - before;
        change += change < 0.0 ? -1e-4 : 1e-4;
        float crossed = (passed(before + change) - passed(before)) / change * STRIDE;

        // Where this step comes nearest to a sheet, and which sheet that is.
        float middle = before + 0.5 * change, number = floor(middle + 0.5);
        vec2 ground = heading * mix(near, far, clamp(0.5 + (number - middle) * change / (change * change + 4e-4), 0.0, 1.0));
        float run = ground.x + 0.2 * ground.y;

        float rays = noise(6.0 * run + 2.5 * t, int(number));
        float fine = mix(noise(27.0 * run - 5.0 * t, int(number)), 0.5, smoothstep(3.0, 9.0, ground.y));
        float surge = smoothstep(-0.8, 0.9, sin(0.75 * run + 2.4 * number + 0.9 * t));
        float up = ground.y * climb - 1.04 + 0.05 * rays;
        float body = smoothstep(-0.06, 0.05, up) * (1.0 - smoothstep(0.3, 1.75, up)) * (0.5 + 0.7 * fine) * (0.16 + surge);
        vec3 light = hem * 1.7 * exp(-up * (9.0 - 5.0 * rays)) + crown * 0.3 * (0.25 + rays) * smoothstep(0.0, 0.7, up) * exp(-up);
        color.rgb += light * body * crossed * exp(-0.08 * ground.y) * smoothstep(1.2, 2.1, ground.y);

        near = far;
        before = after;
    }
    color.rgb *= u_glow;
}
