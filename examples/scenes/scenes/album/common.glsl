// Pixels to a texel, for a photo that just covers what is being drawn.
float covering(vec2 size) { return max(iResolution.x / size.x, iResolution.y / size.y); }

// A photo that covers the screen, far out of focus. The taps are one texel of their mipmap apart, and
// their bell is wider than that, so the mipmap's grid does not show.
vec4 blurred(sampler2D photo, vec2 size, vec2 at) {
    float zoom = covering(size), gap = 0.04 * sqrt(iResolution.x * iResolution.y) / zoom;
    vec2 middle = (at - 0.5 * iResolution.xy) / zoom;
    vec4 sum = vec4(0.0);
    for (int y = -3; y <= 3; y++) {
        for (int x = -3; x <= 3; x++) {
            vec2 tap = vec2(x, y);
            vec4 texel = textureLod(photo, (middle + gap * tap) / size + 0.5, log2(gap));
            sum += exp(-0.26 * dot(tap, tap)) * vec4(mix(vec3(0.5), texel.rgb, texel.a), 1.0);
        }
    }
    return sum / sum.a;
}
