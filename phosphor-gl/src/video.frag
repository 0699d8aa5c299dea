precision highp float;
precision highp sampler2D;

uniform sampler2D luma, blue, red;
// The shares of red and blue in luma; then black and white, from 0 to 1.
uniform vec4 coding;
// A pixel's place in the chroma planes, as a scale and a shift.
uniform vec4 to_chroma;
out vec4 color;

#if TRANSFER != 0
// Light, with 1 for a sheet of white paper: 203 nits. The curves are those of ITU-R BT.2100.
vec3 light(vec3 signal) {
#if TRANSFER == 1
    vec3 upper = (exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12.0;
    vec3 scene = mix(signal * signal / 3.0, upper, step(0.5, signal));
    return scene * pow(dot(scene, vec3(0.2627, 0.678, 0.0593)) + 1e-9, 0.2) * (1000.0 / 203.0);
#else
    vec3 root = pow(signal + 1e-9, vec3(1.0 / 78.84375));
    vec3 ratio = max(root - 0.8359375, 1e-9) / (18.8515625 - 18.6875 * root);
    return pow(ratio, vec3(1.0 / 0.15930176)) * (10000.0 / 203.0);
#endif
}

vec3 display(vec3 signal) {
    const mat3 TO_BT709 = mat3(1.6605, -0.1246, -0.0182, -0.5876, 1.1329, -0.1006, -0.0728, -0.0083, 1.1187);
    vec3 rgb = max(TO_BT709 * light(signal), 1e-9);
    // Up to half of white it is kept. What is brighter is eased in under 1, keeping its hue.
    float peak = max(max(rgb.r, rgb.g), max(rgb.b, 0.5));
    return pow(rgb * (1.0 - 0.25 / peak) / peak, vec3(1.0 / 2.2));
}
#endif

void main() {
    vec2 at = vec2(gl_FragCoord.x, float(textureSize(luma, 0).y) - gl_FragCoord.y);
    vec2 uv = at * to_chroma.xy + to_chroma.zw;
    float y = (texelFetch(luma, ivec2(at), 0).r - coding.z) / (coding.w - coding.z);
    vec2 chroma = vec2(texture(red, uv).r, texture(blue, uv).r) - 128.0 / 255.0;
    vec2 rb = y + 2.0 * (1.0 - coding.xy) * chroma * (coding.z > 0.0 ? 255.0 / 224.0 : 1.0);
    float g = (y - dot(rb, coding.xy)) / (1.0 - coding.x - coding.y);
    color = vec4(clamp(vec3(rb.x, g, rb.y), 0.0, 1.0), 1.0);
#if TRANSFER != 0
    color.rgb = display(color.rgb);
#endif
}
