// A closed velvet curtain, lit from its foot, that stirs a little.
vec3 curtain(vec2 at) {
    vec2 uv = at / iResolution.xy;
    float x = (at.x - 0.5 * iResolution.x) / iResolution.y, t = 0.25 * iTime + 40.0 * iSeed;
    // The pleats are even at the top, and wander as they fall.
    float loose = 1.0 - 0.75 * uv.y;
    float pleat = 46.0 * x + loose * (2.3 * sin(9.1 * x + 0.7) + 1.3 * sin(21.7 * x + 1.4 * uv.y + 2.0))
        + loose * loose * 0.7 * sin(4.0 * x + 1.5 * uv.y - t);
    float swell = sqrt(0.51 + 0.49 * sin(pleat)), flank = cos(pleat);

    // Below the hem, the stage mirrors it.
    float up = uv.y - 0.085 + 0.012 * swell, high = abs(up);
    float lamps = exp(-1.5 * x * x / (0.55 + high)) * (0.05 + exp(-3.6 * high)) * (0.92 + 0.08 * sin(2.0 * x + 0.6 * t));
    vec3 dye = u_velvet * u_velvet;
    // Velvet shines where it turns away from the eye.
    float sheen = swell * pow(0.5 - 0.49 * flank * clamp(3.0 * x, -1.0, 1.0), 3.0);
    vec3 cloth = lamps * (dye * (0.03 + 0.6 * swell * swell + 0.4 * sheen) + vec3(0.03, 0.016, 0.006) * lamps * sheen);
    vec3 stage = lamps * dye * mix(0.07, 0.16 * swell * swell, exp(-30.0 * high)) * smoothstep(-0.004, 0.016, high) * exp(-14.0 * high);
    return sqrt(mix(stage, cloth, clamp(up * iResolution.y + 0.5, 0.0, 1.0)));
}

// A video has no mipmaps, so one that is shown smaller than it is takes four taps a pixel.
vec3 picture(vec2 uv, vec2 size) {
    float shrink = u_videoSize.x / size.x;
    if (shrink < 1.01) return textureLod(u_video, uv, 0.0).rgb;
    vec2 tap = 0.25 * min(shrink - 1.0, 1.0) / size, other = vec2(tap.x, -tap.y);
    return 0.25 * (textureLod(u_video, uv + tap, 0.0) + textureLod(u_video, uv - tap, 0.0)
        + textureLod(u_video, uv + other, 0.0) + textureLod(u_video, uv - other, 0.0)).rgb;
}

void mainImage(out vec4 color, in vec2 at) {
    // A little noise keeps the dark from showing bands.
    float grain = (fract(dot(at, vec2(0.7548777, 0.5698403))) - 0.5) / 256.0;
    if (!hasVideo()) {
        color = vec4(curtain(at) + grain, 1.0);
        return;
    }
    vec2 size = shownSize(), p = at - 0.5 * iResolution.xy, beyond = abs(p) - 0.5 * size;
    float covered = clamp(0.5 - max(beyond.x, beyond.y), 0.0, 1.0);
    vec3 shown = textureLod(iBuffer_glow, at / iResolution.xy, 0.0).rgb + grain;
    if (covered > 0.0) shown = mix(shown, picture(p / size + 0.5, size), covered);
    color = vec4(shown, 1.0);
}
