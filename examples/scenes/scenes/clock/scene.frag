// The bevel's width in texels. Normals are only given within 7 of the edge.
const float BEVEL = 4.5;

vec3 figure(vec2 p, vec4 field, float depth) {
    // A rounded shoulder: steep at the edge, and level where it meets the face.
    float slope = u_bevel * (1.0 - smoothstep(-1.5, BEVEL, depth));
    vec3 normal = normalize(vec3(1.7 * slope * vec2(field.g, -field.b), 1.0));

    // The lamp swings slowly overhead, and the background lights the edges that face away from it.
    float swing = sin(0.07 * iTime - 0.8);
    vec3 lamp = normalize(vec3(0.7 * swing, 0.75, 0.65));
    float facing = dot(normal, lamp), across = p.x / u_time_size.x;
    vec3 around = mix(u_cool, u_warm, clamp(0.5 + across, 0.0, 1.0));
    vec3 face = u_ink * mix(0.66 + 0.3 * around, vec3(0.97), smoothstep(-90.0, 50.0, p.y));
    vec3 shade = 0.2 * u_ink + 0.45 * around;
    return mix(shade, face, smoothstep(-0.35, 0.75, facing)) + 0.3 * u_ink * smoothstep(0.75, 1.0, facing);
}

void mainImage(out vec4 color, in vec2 at) {
    vec2 p = placeOf(at);
    vec3 shown = texture(iBuffer_silk, at / iResolution.xy).rgb;

    vec4 field = timeAt(p);
    float depth = (field.r - 0.5) * 64.0;
    // Inside a thin stroke the field levels off, so fwidth alone would come out too small.
    float pixel = max(fwidth(depth), 1.0 / zoom());
    float covered = clamp(depth / pixel + 0.5, 0.0, 1.0);
    if (field.r > 0.0) {
        shown *= 1.0 - 0.4 * u_bevel * smoothstep(0.36, 0.56, timeAt(p + vec2(0.0, 4.0)).r);
        shown = mix(shown, figure(p, field, depth), covered);
    }

    float scale = dateScale();
    vec2 small = (p + vec2(0.0, dateDrop())) / (scale * u_date_size);
    if (abs(small.y) < 0.5) {
        float level = -log2(scale * zoom()) - 0.5;
        shown = mix(shown, u_ink, 0.8 * textureLod(u_date, small + 0.5, level).a);
    }

    // A little noise keeps the dark folds from showing bands.
    float grain = fract(dot(at, vec2(0.7548777, 0.5698403)));
    color = vec4(shown + (grain - 0.5) / 255.0, 1.0);
}
