// The layout is measured in texels of the large line, from its middle. Capitals are 128 high.

// Pixels to a texel: as many as let the large line fit both ways.
float zoom() {
    return u_size * min(0.94 * iResolution.x / max(u_time_size.x, 320.0), iResolution.y / 340.0);
}

// How large the small line is beside the large one. A long one shrinks to fit the screen.
float dateScale() {
    float wanted = clamp(0.00016 * u_size * max(iResolution.y, 0.5 * iResolution.x) / zoom(), 0.17, 0.55);
    return min(wanted, 0.94 * u_size * iResolution.x / (zoom() * u_date_size.x));
}

// How far the middle of the small line is below that of the large one.
float dateDrop() { return 104.0 + 130.0 * dateScale(); }

// The text wanders over the room that it leaves, so that no pixel stays lit.
vec2 placeOf(vec2 pixel) {
    vec2 block = vec2(max(u_time_size.x, u_date_size.x * dateScale()), 280.0) * zoom();
    vec2 room = 0.5 * max(iResolution.xy - block, 0.0);
    vec2 drift = room * vec2(0.6, 0.5) * sin(iTime * vec2(0.0131, 0.0083));
    float lift = u_date_size.x > 64.0 ? 30.0 : 0.0;
    return (pixel - 0.5 * iResolution.xy - drift) / zoom() - vec2(0.0, lift);
}

vec4 timeAt(vec2 p) { return textureLod(u_time, p / u_time_size + 0.5, 0.0); }

vec3 linear(vec3 display) { return pow(display, vec3(2.2)); }
