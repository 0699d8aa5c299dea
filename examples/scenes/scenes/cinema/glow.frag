// The light of the video's nearest edge, which spreads and dims with distance.

void mainImage(out vec4 color, in vec2 at) {
    color = vec4(0.0);
    if (!hasVideo()) return;
    vec2 size = shownSize(), p = at - 0.5 * iResolution.xy, edge = clamp(p, -0.5 * size, 0.5 * size);
    float unit = sqrt(iResolution.x * iResolution.y), away = distance(p, edge) / unit;
    float spread = unit * (0.1 + 0.6 * away);

    // The taps lie on a spiral.
    vec2 arm = vec2(1.0, 0.0);
    for (int i = 0; i < 64; i++) {
        float area = (float(i) + 0.5) / 64.0;
        vec2 uv = (edge + arm * spread * sqrt(area)) / size + 0.5;
        color += (1.0 - area) * (1.0 - area) * vec4(textureLod(iBuffer_colours, uv, 0.0).rgb, 1.0);
        arm = mat2(-0.7374, 0.6755, -0.6755, -0.7374) * arm;
    }
    color = vec4(sqrt(color.rgb / color.a) * u_glow * 0.85 * exp(-4.5 * away), 1.0);
}
