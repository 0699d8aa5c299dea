const int AUTOMATIC = 0, FILL = 2;
// Automatic crops a photo whose shape is within this of the screen's: 3:2 on 16:9, but not 4:3.
const float CLOSE = 1.25;

// Photo number `index`, `age` seconds after it became A. While it is B its age is below 0. Its place
// depends on nothing else, so it does not jump when it turns from B into A.
vec3 slide(sampler2D photo, vec2 size, sampler2D blur, int index, float age, vec2 at) {
    float life = u_photoHold + 2.0 * u_photoTransition;
    float along = clamp((age + u_photoTransition) / max(life, 1e-3), 0.0, 1.0);
    // Photos zoom in and out by turns. One that is shown briefly goes less far, and so no faster.
    float near = index % 2 == 0 ? along : 1.0 - along;
    float reach = 0.14 * u_motion * min(life / 12.0, 1.0);
    float bearing = 2.39996 * float(index % 1024) + 6.28319 * iSeed;
    vec2 heading = vec2(cos(bearing), sin(bearing));

    float cover = covering(size), whole = min(iResolution.x / size.x, iResolution.y / size.y);
    bool fills = u_fit == FILL || (u_fit == AUTOMATIC && cover < CLOSE * whole);
    float zoom = fills ? cover * (1.0 + reach * (0.3 + 0.7 * near)) : whole / (1.0 + reach * (1.0 - 0.7 * near));

    // It pans within the room that the zoom makes: a filling photo bares no edge, and a whole one loses none.
    vec2 spare = 0.5 * abs(size * zoom - iResolution.xy);
    vec2 shift = min(spare, 0.5 * reach * iResolution.xy) * heading * mix(-0.4, 0.8, near);
    // Faces are mostly above the middle, so a tall photo is cropped more at its foot.
    if (fills) shift.y -= 0.15 * (size.y * cover - iResolution.y) * (1.0 - abs(shift.y) / max(spare.y, 1.0));
    vec2 p = at - 0.5 * iResolution.xy - shift;

    vec2 beyond = abs(p) - 0.5 * size * zoom;
    float shadow = exp(-length(max(beyond, 0.0)) / (0.035 * min(iResolution.x, iResolution.y)));
    vec3 behind = textureLod(blur, at / iResolution.xy, 0.0).rgb * u_surround * (1.0 - 0.4 * shadow);

    // Half a level finer than the pixels keeps a photo crisp where trilinear filtering would soften it.
    vec4 texel = textureLod(photo, p / (size * zoom) + 0.5, -log2(zoom) - 0.5);
    return mix(behind, texel.rgb, texel.a * clamp(0.5 - max(beyond.x, beyond.y), 0.0, 1.0));
}

// The caption belongs to A, so it leaves as the change begins and comes back once that is over.
vec3 captioned(vec3 shown, vec2 at) {
    float fade = min(0.7, 0.3 * u_photoHold) + 1e-4;
    float leaves = u_photoHold + min(fade, 0.4 * u_photoTransition);
    float strength = smoothstep(0.0, fade, u_photoTime) * (1.0 - smoothstep(leaves - fade, leaves, u_photoTime));

    float side = min(iResolution.x, iResolution.y);
    float scale = min(max(0.019 * side, 8.0) / 128.0, 0.9 * iResolution.x / u_caption_size.x);
    // Each photo's caption stands a little elsewhere, so that no pixel stays lit.
    vec2 corner = side * (vec2(0.034, 0.022) + 0.008 * fract(float(u_photoIndex % 1024) * vec2(0.7549, 0.5698)));
    vec2 p = (at - corner) / scale, uv = p / u_caption_size;

    // A wide, faint shade keeps it legible on snow.
    vec2 outside = max(abs(p - 0.5 * u_caption_size) - vec2(0.5 * u_caption_size.x - 200.0, 0.0), 0.0) / 420.0;
    shown *= 1.0 - 0.3 * strength * exp(-dot(outside, outside));
    if (any(greaterThan(abs(uv - 0.5), vec2(0.5)))) return shown;
    shown *= 1.0 - 0.5 * strength * textureLod(u_caption, uv + vec2(0.0, 0.03), 0.8 - log2(scale)).a;
    return mix(shown, vec3(1.0), 0.92 * strength * textureLod(u_caption, uv, -log2(scale) - 0.5).a);
}

void mainImage(out vec4 color, in vec2 at) {
    vec3 shown = slide(u_photoA, u_photoASize, iBuffer_blur_a, u_photoIndex, u_photoTime, at);
    if (u_photoMix > 0.0) {
        float age = u_photoTime - u_photoHold - u_photoTransition;
        vec3 next = slide(u_photoB, u_photoBSize, iBuffer_blur_b, u_photoIndex + 1, age, at);
        shown = mix(shown, next, smoothstep(0.0, 1.0, u_photoMix));
    }
    if (u_captioned && u_caption_size.x > 64.0) shown = captioned(shown, at);

    // A little noise keeps the dim background from showing bands.
    float grain = fract(dot(at, vec2(0.7548777, 0.5698403)));
    color = vec4(shown + (grain - 0.5) / 256.0, 1.0);
}
