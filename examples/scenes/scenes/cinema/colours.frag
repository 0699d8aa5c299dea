// The video's light in a few cells. Each follows it with a lag, so that the glow does not flicker.

void mainImage(out vec4 color, in vec2 at) {
    color = vec4(0.0);
    if (!hasVideo()) return;
    for (int i = 0; i < 36; i++) {
        vec2 tap = (vec2(i % 6, i / 6) - 2.5) / 6.0;
        vec3 texel = textureLod(u_video, (at + tap) / iResolution.xy, 0.0).rgb;
        color += vec4(texel * texel, 1.0) / 36.0;
    }
    vec4 before = texelFetch(iBuffer_colours, ivec2(at), 0);
    if (before.a > 0.0) color = mix(color, before, exp(-iTimeDelta / 0.25));
}
