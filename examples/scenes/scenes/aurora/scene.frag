float stars(vec2 p, float cells, float pixel) {
    vec3 star = dice(ivec2(floor(p * cells)));
    vec2 offset = (fract(p * cells) - 0.2 - 0.6 * star.xy) / cells;
    // Never smaller than a pixel, and dimmer where it had to be widened.
    float size = 0.00055, radius = max(size, 0.7 * pixel);
    float twinkle = 0.8 + 0.2 * sin(iTime * (1.0 + 3.0 * star.x) + 40.0 * star.y);
    return exp(-dot(offset, offset) / (radius * radius)) * size / radius * pow(star.z, 9.0) * twinkle;
}

vec3 lightsAt(vec2 uv) { return texture(iBuffer_lights, uv).rgb; }

void mainImage(out vec4 color, in vec2 at) {
    vec2 uv = at / iResolution.xy;
    float depth = max(SHORE - uv.y, 0.0), wave = 0.0;
    vec3 kept = vec3(1.0);
    if (depth > 0.0) {
        // The lake shows the place as far above the shore as this is below, moved by the ripples.
        vec2 water = vec2(placeOf(uv).x, 1.0) / (depth + 0.05);
        float t = iTime * (0.3 + 0.2 * u_speed);
        wave = noise(water * vec2(1.6, 11.0) + vec2(0.2, 0.9) * t) + noise(water * vec2(3.7, 23.0) - vec2(0.5, 1.3) * t) - 1.0;
        uv = vec2(uv.x + wave * depth * 0.012 * u_ripples, SHORE + depth * (1.25 + wave * 0.3 * u_ripples));
        kept = vec3(0.5, 0.62, 0.7) * (1.0 - 1.9 * depth);
    }
    vec2 p = placeOf(uv);
    vec3 hem = linear(u_hem) * u_glow, lights = lightsAt(uv);
    vec3 ambient = 0.02 * hem + vec3(0.012, 0.022, 0.05);

    vec3 sky = mix(vec3(0.0008, 0.0015, 0.008), vec3(0.004, 0.013, 0.04), exp(-4.5 * p.y)) + 0.05 * hem * exp(-9.0 * p.y) + lights;
    if (u_stars) {
        float pixel = 1.0 / iResolution.y;
        sky += vec3(0.8, 0.9, 1.0) * (0.35 * stars(p + 9.0, 90.0, pixel) + 2.2 * stars(p + 3.0, 19.0, pixel)) * smoothstep(0.03, 0.3, p.y);
    }

    vec3 land = texture(iBuffer_land, uv).rgb;
    vec3 haze = vec3(0.004, 0.012, 0.026) + 0.012 * hem;
    vec3 ground = land.r * 1.9 * ambient + haze * land.g * (0.75 + 1.3 * exp(-30.0 * p.y));
    vec3 light = mix(sky, ground, land.b) * kept;

    float mist = exp(-70.0 * abs(at.y / iResolution.y - SHORE)) * noise(5.0 * p.x + 0.05 * iTime, 7);
    light += 0.35 * ambient * mist;

    // A little noise keeps the dark sky from showing bands.
    vec3 shown = pow(1.0 - exp(-1.6 * light), vec3(1.0 / 2.2));
    color = vec4(shown + (dice(ivec2(at)).x - 0.5) / 255.0, 1.0);
}
