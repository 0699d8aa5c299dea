void mainImage(out vec4 color, in vec2 at) {
    vec3 shown = texture(iBuffer_haze, at / iResolution.xy).rgb;

    vec3 middle = glyphs(at, 1, MIDDLE.x, MIDDLE.y), near = glyphs(at, 0, NEAR.x, NEAR.y);
    shown += 0.75 * (1.0 - 0.9 * near.z) * (middle.x * mix(u_trail, u_far, 0.55) + middle.y * mix(u_head, u_trail, 0.35));
    shown += 1.1 * near.x * u_trail + near.y * u_head;

    // A little noise keeps the glow from showing bands.
    float grain = fract(dot(at, vec2(0.7548777, 0.5698403)));
    color = vec4(shown + (grain - 0.5) / 255.0, 1.0);
}
