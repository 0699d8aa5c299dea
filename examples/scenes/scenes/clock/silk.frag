// Everything that is soft, drawn small: the folds of the background, and the glow of the figures.

vec3 folds(vec2 p, vec3 cool, vec3 warm) {
    float t = 0.06 * iTime * u_speed + 40.0 * iSeed;
    vec3 light = 0.035 * cool * smoothstep(-0.6, 0.9, p.y - 0.4 * p.x);
    for (int i = 0; i < 5; i++) {
        float n = float(i);
        float crest = 0.42 - 0.2 * n + 0.2 * p.x
            + 0.15 * sin((1.7 + 0.23 * n) * p.x + 1.9 * n + t)
            + 0.05 * sin(3.7 * p.x - 2.6 * n - 1.3 * t);
        float below = crest - p.y, sheen = 0.5 + 0.5 * sin(1.9 * p.x + 2.3 * n - 0.8 * t);
        vec3 tint = mix(cool, warm, smoothstep(-0.6, 0.9, sin(1.2 * p.x + 0.55 * n + 0.5 * t)));
        vec3 fold = tint * (0.012 + (0.05 + 0.34 * sheen * sheen) * exp(-11.0 * max(below, 0.0)));
        // A fold shades the one behind it, and comes in and out of focus along its length.
        light *= 1.0 - 0.55 * exp(9.0 * min(below, 0.0));
        float blur = mix(0.07, 0.016, sheen);
        light = mix(light, fold, 0.85 * smoothstep(-blur, blur, below));
    }
    return light;
}

// How much of a disc around this place the figures fill. Its samples lie on a spiral.
float halo(vec2 p) {
    if (any(greaterThan(abs(p), 0.5 * u_time_size + 36.0))) return 0.0;
    float sum = 0.0;
    vec2 arm = vec2(1.0, 0.0);
    for (int i = 0; i < 10; i++) {
        sum += smoothstep(0.0, 0.7, timeAt(p + arm * (4.0 + 3.4 * float(i))).r);
        arm = mat2(-0.7374, 0.6755, -0.6755, -0.7374) * arm;
    }
    return sum / 10.0;
}

void mainImage(out vec4 color, in vec2 at) {
    vec2 p = (at - 0.5 * iResolution.xy) / sqrt(iResolution.x * iResolution.y) * 1.33;
    vec3 cool = linear(u_cool), warm = linear(u_warm);
    vec3 light = folds(p, cool, warm) / (1.0 + 0.8 * dot(p, p));
    float near = halo(placeOf(at));
    light += 0.24 * u_glow * near * near * (0.15 * linear(u_ink) + mix(cool, warm, at.x / iResolution.x));
    color = vec4(pow(light, vec3(1.0 / 2.2)), 1.0);
}
