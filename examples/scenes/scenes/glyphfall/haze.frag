// What is out of focus, drawn small: the farthest layers, and the glow around the sharp ones.

float glow(vec2 at, int layer, vec2 kind) {
    vec2 grid = gridOf(at, kind.x);
    float sum = 0.0;
    for (int side = -1; side <= 1; side++) {
        float column = floor(grid.x) + float(side), aside = grid.x - column - 0.5;
        // Asking a few rows higher up lets the glow reach ahead of the stream.
        vec3 s = stream(int(column), grid.y - 3.5, layer, kind.y);
        float behind = s.x - 4.0, left = max(1.0 - behind / s.y, 0.0);
        float along = 0.3 * smoothstep(-1.5, 1.0, behind) * left * left + exp(-0.7 * behind * behind);
        float across = 1.0 - smoothstep(0.0, 1.5, abs(aside));
        sum += s.z * along * across * across;
    }
    return sum;
}

void mainImage(out vec4 color, in vec2 at) {
    vec3 far = 0.42 * glyphs(at, 2, 0.36, 1.3) + 0.2 * glyphs(at, 3, 0.23, 1.6);
    vec3 light = u_far * (0.04 + far.x + 1.6 * far.y);
    light += u_glow * 0.36 * u_trail * glow(at, 0, NEAR);
    light += u_glow * 0.2 * mix(u_trail, u_far, 0.55) * glow(at, 1, MIDDLE);
    color = vec4(light, 1.0);
}
